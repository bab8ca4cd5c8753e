// Adventures, the bestiary and their secrets, through a real server.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { adventureFile } from '../../shared/adventure/file.ts';
import { bench } from '../support/bench.ts';
import { point } from '../support/fields.ts';
import { fetched, png, sha256, upload } from '../support/images.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { limbo, startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

const [MAP, LETTER] = [png({ width: 2000 }), png({ colour: [9, 9, 9] })];
const fileOf = (title, steps, ...pictures) =>
  JSON.stringify(
    adventureFile(
      { title, steps },
      Object.fromEntries(pictures.map((each) => [sha256(each), Buffer.from(each).toString('base64')])),
    ),
  );
const LAIR = fileOf(
  'Lair',
  [
    { do: 'place', name: 'Grotto', at: point(9, 0), width: 10, height: 10, picture: sha256(MAP), hidden: true },
    { do: 'note', title: 'Letter', text: 'Come alone.', secret: 'Forged.', picture: sha256(LETTER) },
  ],
  MAP,
  LETTER,
);

test('4. An adventure’s secrets and pictures reach a player only as they are shown', async () => {
  const table = await makeTable(server, 'haven');
  const [gm, player] = [await connect(server, table.gmKey), await join(server, table, { name: 'Ilse' })];
  const { hash, ...summary } = await api(server, 'adventure', gm.key, LAIR);
  expect(summary).toMatchObject({ title: 'Lair', places: 1, notes: 1 });
  expect((await gm.send({ do: 'addAdventure', adventure: hash, at: point(0, 0) })).reason).toBeUndefined();
  await player.send({ do: 'say', text: 'Anything?' });
  const statuses = () =>
    Promise.all(
      [sha256(MAP), sha256(LETTER), hash].map(async (each) => (await fetched(server, player.key, each)).status),
    );
  expect([await statuses(), JSON.stringify(player.updates)]).toEqual([
    [404, 404, 404],
    expect.not.stringMatching(/Lair|Grotto|Letter|alone|Forged/),
  ]);

  await gm.send({ do: 'showNote', note: Object.keys(gm.view.notes)[0] });
  await gm.send({ do: 'editLandmark', landmark: Object.keys(gm.view.landmarks)[0], hidden: false });
  await expect.poll(statuses).toEqual([200, 200, 404]);
  expect(JSON.stringify(player.updates)).not.toContain('Forged');
  expect((await fetched(server, gm.key, hash)).status).toBe(404);
  expect((await upload(server, player.key, MAP)).status).toBe(400);
});

test('4. A whisper and a roll for the GM reach only their own readers, now, on rejoining and in the log', async () => {
  const table = await makeTable(server, 'haven');
  const gm = await connect(server, table.gmKey);
  const [ilse, bo, cy] = [
    await join(server, table, { name: 'Ilse' }),
    await join(server, table, { name: 'Bo' }),
    await join(server, table, { name: 'Cy' }),
  ];
  const watcher = await connect(server, gm.view.gm.watchKey);
  for (const text of ['/w Bo psst', '/w gm filch', '/gmroll 3d sneaking', '/me bows'])
    expect((await ilse.send({ do: 'say', text })).reason).toBeUndefined();
  const again = await Promise.all([bo, cy].map(({ key }) => connect(server, key)));
  const heard = (seat) => JSON.stringify(seat.updates).match(/psst|filch|sneaking|bows/g);
  await expect
    .poll(() => [gm, ilse, bo, cy, watcher, ...again].map(heard))
    .toEqual([
      ['psst', 'filch', 'sneaking', 'bows'],
      ['psst', 'filch', 'sneaking', 'bows'],
      ['psst', 'bows'],
      ['bows'],
      ['bows'],
      ['psst', 'bows'],
      ['bows'],
    ]);
  expect(await download(server, 'log', cy.key)).not.toMatch(/psst|sneaking/);
});

test('a group that is saved to the bestiary at one table is placed at another, after a restart', async () => {
  const gm = await connect(server, (await makeTable(server, 'fight')).gmKey);
  const members = Object.keys(gm.view.creatures).filter((id) => gm.view.creatures[id].secrets.group === 'The undead');
  const { described } = await gm.send({ do: 'describe', title: 'Barrow', members });
  const file = JSON.stringify(adventureFile(described.script));
  const { id } = await api(server, 'bestiary', gm.key, file);
  await api(server, 'bestiary', gm.key, file);
  await server.kill();
  server = await server.restart();

  const other = await connect(server, (await makeTable(server)).gmKey);
  expect(JSON.parse(await download(server, 'bestiary', other.key))).toMatchObject([
    { id, title: 'Barrow', creatures: 5, emblem: 'wight' },
  ]);
  const { hash } = await api(server, 'adventure', other.key, await download(server, `bestiary/${id}`, other.key));
  await other.send({ do: 'addAdventure', adventure: hash, at: point(0, 0) });
  expect(Object.values(other.view.creatures).map(({ secrets }) => secrets.group)).toEqual(Array(5).fill('Barrow'));
  await other.send({ do: 'undo' });
  expect(other.view.creatures).toEqual({});
  await api(server, `bestiary/${id}`, other.key, { deleted: true });
  expect((await api(server, `bestiary/${id}`, other.key)).reason).toBe('That is no longer in the bestiary.');
});

test('an adventure starts a table that has its pictures, and a damaged one leaves no table', async () => {
  const count = async () => (await api(server, 'tables', server.hostKey)).tables.length;
  const before = await count();
  expect(await api(server, 'start', server.hostKey, LAIR.slice(0, -9))).toMatchObject({
    status: 400,
    reason: expect.stringContaining('cut short'),
  });
  const { gmKey, name } = await api(server, 'start', server.hostKey, LAIR);
  expect([name, await count(), (await fetched(server, gmKey, sha256(MAP))).bytes]).toEqual(['Lair', before + 1, MAP]);
});

test('limbo import reads a map', async () => {
  const { code, stdout } = await limbo('import', 'examples/keep.dd2vtt', '--json');
  const { walls, doors, ...size } = JSON.parse(stdout);
  expect([code, size, walls.length, doors[0]]).toEqual([0, { widthYd: 26, heightYd: 18 }, 27, [12, 14, 14, 14]]);
});

test('an adventure can be saved as it was prepared, whatever play has used up since', async () => {
  const gm = await bench().enter();
  const prepared = () => Object.values(gm.view.checkpoints).filter(({ label }) => label === 'As prepared');
  const verbs = async (checkpoint) =>
    (await gm.send({ do: 'describe', title: 'T', checkpoint })).described.script.steps.map((step) => step.do);
  await gm.do({ do: 'story', preparing: true });
  await gm.do({ do: 'undo' });
  expect(prepared()).toEqual([]);

  await gm.do({ do: 'story', preparing: true });
  const { made: orc } = await gm.send({ do: 'spawn', sheet: { name: 'Orc' }, at: point(50, 0) });
  await gm.do({ do: 'story', preparing: false });
  await gm.do({ do: 'story', preparing: true });
  await gm.do({ do: 'schedule', second: 2, command: { do: 'say', text: 'Hark' } });
  await gm.do({ do: 'pass', seconds: 3 });
  await gm.do({ do: 'injure', who: orc, amount: 100 });
  for (const preparing of [true, false]) await gm.do({ do: 'story', preparing });
  expect(prepared()).toMatchObject([{ kind: 'named', tick: 0 }]);
  expect((await verbs(prepared()[0].id)).slice(-2)).toEqual(['spawn', 'schedule']);
  expect((await verbs()).filter((verb) => /spawn|schedule/.test(verb))).toEqual([]);
  expect((await gm.send({ do: 'describe', title: 'T', checkpoint: 999 })).reason).toBe('There is no such checkpoint.');
});

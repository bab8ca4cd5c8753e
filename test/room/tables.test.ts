import { setImmediate as breathe } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readTableFile } from '../../shared/files/table-file.ts';
import { apply, step } from '../../shared/game/game.ts';
import { PRESET_NAMES } from '../../shared/protocol/messages.ts';
import { crowd, monkey } from '../support/monkey.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';
import { writeTableFile } from '../support/at-once.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

const host = (path, body) => api(server, path, server.hostKey, body);

async function played() {
  const table = await makeTable(server, 'ambush');
  const [gm, player] = [await connect(server, table.gmKey), await join(server, table, { name: '=Ada <i>' })];
  await gm.send({ do: 'checkpoint', name: 'Start' });
  await player.send({ do: 'say', text: '<script>hi</script>' });
  const idOf = (name) => Object.keys(gm.view.creatures).find((id) => gm.view.creatures[id].name === name);
  // The table's dice are new in each run, and a poor roll of Mira's would wait for her Luck.
  for (const command of [
    { do: 'orders', as: idOf('Mira'), luck: 'never' },
    { do: 'claim', as: idOf('Slaad'), radius: 5 },
    { do: 'pass', seconds: 3 },
  ])
    expect((await gm.send(command)).reason).toBeUndefined();
  return { table, gm, player };
}

test.each(PRESET_NAMES)('the %s scene opens paused, and passes the checks of an import', async (scene) => {
  const table = await makeTable(server, scene);
  expect((await connect(server, table.gmKey)).view.table.paused).toBe(true);
  expect(readTableFile(await download(server, 'export', table.gmKey)).world.tick).toBe(table.tick);
});

test('an export holds no key, and its import and a copy are the same table with keys of their own', async () => {
  const { table, gm, player } = await played();
  const file = await download(server, 'export', table.gmKey);
  expect(file).not.toMatch(new RegExp([table.gmKey, table.invitation, gm.view.gm.watchKey, player.key].join('|')));
  for (const twin of [await host('import', `\ufeff${file}`), await host(`tables/${table.id}/copy`, {})]) {
    expect(twin.gmKey).not.toBe(table.gmKey);
    expect({ ...readTableFile(await download(server, 'export', twin.gmKey)), name: 'Test' }).toEqual(
      readTableFile(file),
    );
    const again = await connect(server, twin.gmKey);
    expect([again.log, again.view.creatures]).toEqual([gm.log, gm.view.creatures]);
    await again.send({ do: 'rewind', to: Object.values(again.view.checkpoints)[0].id });
    expect(again.tick).toBe(table.tick);
  }
});

test('any world that play can reach passes the checks of an import, unchanged', async () => {
  const [world, next, log] = [crowd('export'), monkey('export'), []];
  for (let count = 1; count <= 600; count++) {
    const { actor, command, ticks } = next(world);
    log.push(...(apply(world, actor, command).log ?? []), ...step(world, ticks));
    if (count % 20 > 0) continue;
    // Otherwise this process misses the server closing an idle connection, and the next test is given it.
    await breathe();
    const contents = {
      name: 'T',
      world,
      log: log.splice(0).map(({ gm, players }) => ({ gm, players })),
      checkpoints: [],
      assets: [],
    };
    expect(readTableFile(writeTableFile(contents))).toEqual(JSON.parse(JSON.stringify(contents)));
  }
});

test('a bad file is refused with its cause, and makes no table', async () => {
  const file = await download(server, 'export', (await makeTable(server, 'haven')).gmKey);
  const { tables } = await host('tables');
  const cases = [
    ['{"version": 5, "attributes": []}', 'The file is not an exported Limbo table.'],
    [file.slice(0, -99), /cut short/],
    [file.replace(/"version":\d+/, '"version":99'), /newer Limbo.*format version 99/],
    [file.replace('"iq":14', '"iq":"high"'), 'The table is damaged. "iq" must be a whole number from 0 to 50.'],
    [
      file.replace(/"holder":"x.{11}"/, '"holder":"x00000000000"'),
      'The table is damaged: its parts do not fit together.',
    ],
  ];
  for (const [text, reason] of cases) expect((await host('import', text)).reason).toMatch(reason);
  expect((await host('tables')).tables).toEqual(tables);
});

test("the players' log has their text as it was typed, and nothing of a hidden slaad", async () => {
  const { table, gm, player } = await played();
  await gm.send({ do: 'injure', who: player.view.self.id, amount: 1 });
  await gm.send({ do: 'undo' });
  const log = await download(server, 'log', player.key);
  expect(log).toMatch(
    /=Ada <i> says: <script>hi<\/script>.*Something unseen .* the contest.*\[taken back\] =Ada <i> loses 1 HP/s,
  );
  expect(await download(server, 'log', table.gmKey)).toBe(log);
  const again = await connect(server, player.key);
  expect(JSON.stringify([log, player.updates, again.updates])).not.toMatch(/Slaad|"Will"/);
});

test('a table can be renamed while in play, deleted, and restored with its seats', async () => {
  const { table, player } = await played();
  await host(`tables/${table.id}`, { name: 'Renamed' });
  await expect.poll(() => player.view.table.name).toBe('Renamed');
  await host(`tables/${table.id}`, { deleted: true });
  await expect.poll(() => player.open).toBe(false);
  for (const key of [player.key, table.gmKey, table.invitation])
    expect((await api(server, 'key', key)).status).toBe(403);
  await host(`tables/${table.id}`, { deleted: false });
  expect((await connect(server, player.key)).view.self.id).toBe(player.view.self.id);
});

test('a watcher sees what the party sees and can do nothing, and renewed or removed keys stop at once', async () => {
  const { table, gm, player } = await played();
  const watcher = await connect(server, gm.view.gm.watchKey);
  expect(Object.keys(watcher.view.creatures)).toEqual(Object.keys(player.view.creatures));
  for (const command of [{ do: 'create', sheet: { name: 'W' } }, { do: 'say', text: 'Hi' }, { do: 'pause' }]) {
    expect((await watcher.send(command)).reason).toBe('This link is for watching only.');
  }
  await gm.send({ do: 'renew' });
  await expect.poll(() => watcher.open).toBe(false);
  expect(await player.send({ do: 'stop' })).toMatchObject({ ok: true });
  await gm.send({ do: 'removeSeat', seat: Object.keys(gm.view.gm.seats)[0] });
  await expect.poll(() => player.open).toBe(false);
  const keys = [watcher.key, table.invitation, player.key, gm.view.gm.invitation];
  expect(await Promise.all(keys.map(async (key) => (await api(server, 'key', key)).status))).toEqual([
    403, 403, 403, 200,
  ]);
});

test('a player who is still loading when the GM paints fire and steps 5 s arrives to the right view', async () => {
  const table = await makeTable(server);
  const [gm, first] = [await connect(server, table.gmKey), await join(server, table, { name: 'Ada', hp: 99 })];
  const loading = connect(server, first.key);
  await gm.send({ do: 'pocket', substance: 'fire', at: { x: 0, y: 0 }, radius: 9 });
  await gm.send({ do: 'pass', seconds: 5 });
  const second = await loading;
  await expect.poll(() => [first.tick, second.tick]).toEqual([50, 50]);
  expect([second.view, second.log]).toEqual([first.view, first.log]);
  expect(Object.values(second.view.pockets)).toMatchObject([{ substance: 'fire' }]);
});

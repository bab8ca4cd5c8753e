import { isDeepStrictEqual } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { apply } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { add } from '../../shared/space/vector.ts';
import { audit, chatter, linked, seated, until } from '../support/links.ts';
import { proxyTo } from '../support/proxy.ts';
import { api, download, makeTable } from '../support/seat.ts';
import { serveWorld, startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

async function behindProxy(names) {
  const [table, proxy] = [await makeTable(server, 'haven'), await proxyTo(server)];
  const players = await Promise.all(names.map((name) => seated(server, table.invitation, { name }, proxy.origin)));
  const gm = await linked(server.origin, table.gmKey);
  onTestFinished(() => [proxy, gm, ...players].forEach((each) => each.close()));
  return { table, proxy, players, gm };
}

/** Each page against a new one in the same seat, which is sent the server's whole view. */
async function expectInStep(players) {
  for (const player of players) {
    const fresh = await linked(server.origin, player.access.key);
    await expect.poll(() => isDeepStrictEqual([player.tick, player.view], [fresh.tick, fresh.view])).toBe(true);
    fresh.close();
  }
}

test('with delay and cuts, each command acts once and every page ends with the server’s view', async () => {
  const { table, proxy, players, gm } = await behindProxy(['A', 'B', 'C']);
  await gm.send({ do: 'run', speed: 10 });
  proxy.delayMs = 80;
  const talk = chatter(players);
  for (let cut = 1; cut <= 5; cut++) {
    const said = talk.acknowledged.length;
    await until(() => talk.acknowledged.length > said + 6 && players.every(({ online }) => online));
    proxy.cut();
  }
  const acknowledged = await talk.stop();
  await gm.send({ do: 'pause' });
  await expectInStep(players);
  expect(audit(await download(server, 'log', table.gmKey), acknowledged)).toEqual({ lost: [], doubled: 0 });
});

test.each(['a cut', 'a restart'])(
  'a command whose answer is lost is sent again after %s, and acts once',
  async (fault) => {
    const {
      table,
      proxy,
      players: [player],
    } = await behindProxy(['A']);
    const log = () => download(server, 'log', table.gmKey);
    proxy.mute = true;
    const reply = player.send({ do: 'say', text: 'line 0/0.' });
    await expect.poll(log).toContain('line 0/0.');
    if (fault === 'a restart') {
      await server.kill();
      server = await server.restart();
    }
    proxy.mute = false;
    proxy.cut();
    expect([await reply, audit(await log(), ['line 0/0.'])]).toEqual([
      { ok: true, made: null },
      { lost: [], doubled: 0 },
    ]);
  },
);

test('a reader that stalls holds nobody up, and comes back with the server’s view', async () => {
  const { proxy, players, gm } = await behindProxy(['A']);
  proxy.stall();
  for (let count = 0; count < 10; count++)
    expect(await gm.send({ do: 'spawn', sheet: { name: `Friend ${count}` }, player: true })).toMatchObject({
      ok: true,
    });
  await until(() => players[0].visits > 1);
  await expectInStep(players);
  expect(Object.keys(players[0].view.roster)).toHaveLength(15);
});

test('the bytes that a player receives hold no hidden name, score or secret, and no reroll that is to come', async () => {
  const world = PRESETS.haven('a-very-secret-seed');
  const give = (command) => apply(world, { role: 'gm' }, command).made;
  const hidden = give({ do: 'spawn', hidden: true, sheet: { name: 'Quiddlewick', hp: 7919, traits: { Zugzwang: 1 } } });
  const seen = give({
    do: 'spawn',
    sheet: { name: 'Ogre', hp: 6863, dr: 4999, skills: { Xylomancy: 47 }, god: 'Yngvar' },
  });
  give({ do: 'landmark', name: 'Vashtakar', at: { x: 9, y: 9 }, hidden: true });
  give({ do: 'schedule', second: 9999, command: { do: 'say', text: 'Wyvernfall' } });
  const own = await serveWorld(world);
  const [[table], proxy] = [(await api(own, 'tables', own.hostKey)).tables, await proxyTo(own)];
  const [gm, player] = [
    await linked(own.origin, table.gmKey),
    await seated(own, table.invitation, { name: 'Ilse' }, proxy.origin),
  ];
  onTestFinished(() => ([proxy, gm, player].forEach((each) => each.close()), own.discard()));
  const areas = structuredClone(player.view.areas);
  const commands = [
    {
      do: 'reroll',
      at: add(player.view.frames[Object.keys(player.view.islands)[0]].origin, { x: 0, y: 0 }),
      when: 'next',
      substance: 'magma',
    },
    { do: 'injure', who: hidden, amount: 3 },
    { do: 'secretRoll', who: seen, against: 'Xylomancy' },
    { do: 'roll', as: seen, against: 'IQ' },
    { do: 'say', text: '/secret 3d+7331' },
    { do: 'startTurns' },
    { do: 'endTurns' },
    { do: 'undo' },
    { do: 'redo' },
  ];
  for (const command of commands) expect(await gm.send(command)).toMatchObject({ ok: true });
  await player.send({ do: 'preview', commands: [hidden, seen].map((target) => ({ do: 'grapple', target })) });
  expect(player.view.areas).toEqual(areas);
  await gm.send({ do: 'pass', seconds: 10 });
  await download(proxy, 'log', player.access.key);
  await until(() => player.tick === gm.tick);
  const bytes = Buffer.concat(proxy.received).toString('latin1');
  const secrets = [
    world.secret,
    hidden,
    'Quiddlewick',
    'Zugzwang',
    'Xylomancy',
    'Yngvar',
    'Vashtakar',
    'Wyvernfall',
    'coming',
    'nextTick',
    table.gmKey,
    own.hostKey,
  ];
  expect([bytes.includes('Ogre'), secrets.filter((secret) => bytes.includes(secret))]).toEqual([true, []]);
  expect(JSON.stringify(player.view) + bytes).not.toMatch(/[:+ ](7919|7916|6863|4999|7331)[,}:.]\D/);
  expect(Object.values(player.view.areas).filter(({ rolled }) => rolled.tick > player.tick)).toEqual([]);
});

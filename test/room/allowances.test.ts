// What one seat may make and store, and what a table may hold.
import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { allCreatures } from '../../shared/gurps/world.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { bench } from '../support/bench.ts';
import { scene } from '../support/scene.ts';

/** A sheet of about that size. */
const sheetOf = (name, kB) => ({
  name,
  skills: Object.fromEntries(Array.from({ length: kB * 5 }, (_, at) => [`${at}`.padEnd(199, 'x'), 12])),
});

/** Sends commands until one is refused. Returns how many were not, and the reason. */
async function untilRefused(send) {
  for (let count = 0; count < 2000; count++) {
    const { reason } = await send(count);
    if (reason) return [count, reason];
  }
  throw new Error('Nothing was refused.');
}

test('a seat makes ten characters, and another once the GM has removed one', async () => {
  const { enter, host, saved } = bench();
  const [gm, player] = [await enter(), await enter('new')];
  const create = (count) =>
    player.do({ do: 'sit', creature: null }).then(() => player.send({ do: 'create', sheet: { name: `C${count}` } }));
  expect(await untilRefused(create)).toEqual([
    10,
    'You have made 10 characters. Pick one, or ask the GM to remove one.',
  ]);
  expect(host.store.save.seats.get('new').made.split(' ')).toHaveLength(10);
  await gm.do({ do: 'remove', who: Object.keys(saved().creatures).at(-1) });
  expect((await create(11)).ok).toBe(true);
});

test.each([
  ['talk', () => ({ do: 'say', text: 'a'.repeat(500) }), 100, /talking and rolling faster/],
  [
    'edits of its sheet',
    (count) => ({ do: 'update', sheet: { ...sheetOf('A', 7), st: 1 + count } }),
    60,
    /saved sheets too often/,
  ],
])('a seat’s %s are held to a rate, which holds no other seat', async (_, commandFor, least, refusal) => {
  const { enter, wait } = bench({ world: scene({ A: {}, B: {} }).world });
  const [flooder, other] = [await enter('A'), await enter('B')];
  const [count, reason] = await untilRefused((at) => flooder.send(commandFor(at)));
  expect([count > least && count < 1.3 * least, reason]).toEqual([true, expect.stringMatching(refusal)]);
  await other.do({ do: 'say', text: 'Hush' });
  await flooder.do({ do: 'stop' });
  await wait(5000);
  await flooder.do(commandFor(count));
});

test('one sheet, the players’ sheets and all sheets each have their room', async () => {
  const table = scene({ A: {} });
  const { enter } = bench({ world: table.world });
  const [gm, player] = [await enter(), await enter('A')];
  expect((await player.send({ do: 'update', sheet: sheetOf('A', 70) })).reason).toMatch(
    /takes 71 kB, and one may take 64 kB/,
  );
  const { made: who } = await gm.send({ do: 'spawn', player: true, sheet: sheetOf('Big', 60) });
  await gm.do({ do: 'duplicate', who, copies: 33 });
  expect((await player.send({ do: 'update', sheet: sheetOf('A', 9) })).reason).toMatch(/2 MB of players’ sheets/);
  await gm.do({ do: 'duplicate', who, copies: 33 });
  for (const command of [
    { do: 'duplicate', who },
    { do: 'spawn', sheet: sheetOf('Last', 60) },
  ])
    expect((await gm.send(command)).reason).toMatch(/room for 4 MB of sheets/);
});

test('a table that is past those limits plays, and its sheets can be changed but not grown', async () => {
  const { world } = scene(Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`C${at}`, {}])));
  for (const creature of allCreatures(world)) creature.sheet = completeSheet(sheetOf(creature.sheet.name, 100));
  const { enter } = bench({ world });
  const [gm, player] = [await enter(), await enter('C0')];
  await gm.do({ do: 'pass', seconds: 1 });
  await player.do({ do: 'update', sheet: { ...sheetOf('C0', 100), st: 11 } });
  expect((await player.send({ do: 'update', sheet: sheetOf('C0', 101) })).reason).toMatch(/one may take 64 kB/);
});

test('planned events have 1 MB', async () => {
  const gm = await bench().enter();
  const plan = { do: 'schedule', second: 9, command: { do: 'spawn', sheet: sheetOf('Later', 60) } };
  expect(await untilRefused(() => gm.send(plan))).toEqual([
    17,
    expect.stringMatching(/room for 1 MB of planned events/),
  ]);
});

test('a flood of commands gives way to other tables, is answered as it goes, and is refused past a seat’s share', async () => {
  const { host, enter, commit } = bench();
  const player = await enter('A');
  // Each command takes a few milliseconds, by a clock that moves whenever it is read.
  host.clock.nowMs = () => ++host.nowMs;
  const giveWay = vi.spyOn(host.clock, 'giveWay');
  commit.mockClear();
  const replies = await Promise.all(Array.from({ length: 200 }, (_, at) => player.send({ do: 'say', text: `${at}` })));
  const said = Array.from({ length: LIMITS.unansweredOfOneSeat }, (_, at) => `A says: ${at}`);
  expect(player.log.map(({ text }) => text)).toEqual(said);
  expect(replies.at(-1).reason).toMatch(/Too many of your commands are waiting/);
  expect([giveWay.mock.calls.length >= 20, commit.mock.calls.length > 1]).toEqual([true, true]);
  await player.do({ do: 'stop' });
});

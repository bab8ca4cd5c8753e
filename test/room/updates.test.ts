// After any update, a page's patched view equals a fresh one. No pause comes first.
import { isDeepStrictEqual } from 'node:util';
import { expect, test, vi } from 'vitest';
import { brokenInvariants } from '../../server/cli/scenario/invariants.ts';
import { view } from '../../shared/game/view/index.ts';
import { PAGE_SECTIONS } from '../../shared/table/view.ts';
import { bench } from '../support/bench.ts';
import { crowd, monkey } from '../support/monkey.ts';
import { ANARCH, scene } from '../support/scene.ts';

/** Checks each update of a page as it arrives. A throw would only stop the table, so what differs goes on a list. */
function watch(page, viewer, faults) {
  page.onUpdate = (world) => {
    const fresh = JSON.parse(JSON.stringify(view(world, viewer)));
    for (const [name, section] of Object.entries(fresh))
      if (!isDeepStrictEqual(page.view[name], section)) faults.push(`${name} at tick ${page.tick}`);
  };
  return page;
}

test.each(['a', 'b', 'c'])('in game %s every update is whole, through undo, rewind and rejoining', async (seed) => {
  const [world, next] = [crowd(seed), monkey(seed)];
  const { enter, wait, saved, idOf, report } = bench({ world, paused: false });
  const names = ['Player 0', 'Player 1', 'Player 2'];
  const faults = [];
  const seat = async (name) => watch(await enter(name), { role: 'player', creature: idOf(name) }, faults);
  const [gm, ...pages] = await Promise.all([enter(), ...names.map(seat)]);
  const focus = { x: 10, y: 0 };
  await gm.do({ do: 'look', at: focus });
  watch(gm, { role: 'gm', creature: null, focus }, faults);
  // There is something to undo, however many of the first commands are refused.
  for (const name of ['Cairn', 'Beacon']) await gm.do({ do: 'landmark', name, at: focus });
  for (let round = 0; round < 40; round++) {
    await gm.send({ do: 'endTurns' });
    await gm.do({ do: 'run', speed: 1 });
    for (let count = 0; count < 4; count++) {
      const { actor, command } = next(saved());
      const page = pages[names.map(idOf).indexOf(actor.creature)];
      await (page ?? gm).send(page || !actor.creature ? command : { ...command, as: actor.creature });
      await wait(300);
    }
    // The table's own sections, against a page that has only now been sent them.
    const { gm: secrets, checkpoints } = gm.view;
    const twin = await enter();
    expect(twin.view).toMatchObject({ gm: secrets, checkpoints });
    await twin.leave();
    if (round % 5 === 2) for (const way of ['undo', 'undo', 'redo']) await gm.do({ do: way });
    if (round % 20 === 3) await gm.do({ do: 'rewind', to: Number(Object.keys(gm.view.checkpoints).at(-5)) });
    if (round % 7 === 2) {
      await pages[round % 3].leave();
      pages[round % 3] = await seat(names[round % 3]);
    }
    expect([faults, brokenInvariants(saved()), report.mock.calls]).toEqual([[], [], []]);
  }
  expect(pages[0].updates.length).toBeGreaterThan(10);
});

test('an area that the GM rerolls inside a second shows in the next update', async () => {
  const { enter, wait, idOf } = bench({ paused: false, world: scene({ A: { hp: 999 } }, { raw: null }).world });
  const faults = [];
  const [gm, page] = [await enter(), watch(await enter('A'), { role: 'player', creature: idOf('A') }, faults)];
  await wait(300);
  await gm.do({ do: 'reroll', at: { x: 0, y: 0 } });
  for (let tick = 0; tick < 100; tick++) {
    await page.do({ do: 'say', text: 'Now?' });
    await wait(100);
  }
  expect([faults, Object.values(page.view.areas).some(({ rolled }) => rolled.cause === 'gm')]).toEqual([[], true]);
});

test('in a crowd every update is whole, those near a change are told at once, and the rest within a second', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `P${index}`);
  // In pairs, far apart.
  const xOf = (index) => 100 * Math.floor(index / 2);
  const { world } = scene(Object.fromEntries(names.map((name, index) => [name, { at: [xOf(index), 0] }])));
  const { enter, wait, idOf } = bench({ world });
  const faults = [];
  const [gm, ...pages] = await Promise.all([undefined, ...names].map((name) => enter(name)));
  for (const [index, page] of pages.entries()) watch(page, { role: 'player', creature: idOf(names[index]) }, faults);
  await gm.do({ do: 'run', speed: 1 });

  const updates = () => pages.reduce((sum, page) => sum + page.updates.length, 0);
  const before = updates();
  for (let count = 0; count < 10; count++) {
    const index = 40 + 2 * count;
    const commands = [
      { do: 'move', to: { x: xOf(index), y: 4 } },
      { do: 'say', text: `Off ${count}` },
      { do: 'roll', against: 'IQ' },
    ];
    const replies = commands.map((command) => pages[index].send(command));
    await wait(100);
    expect((await Promise.all(replies)).map(({ ok }) => ok)).toEqual([true, true, true]);
    expect(pages[index].view.self.goal).not.toBeNull();
    for (const { view } of [pages[index + 1], gm])
      expect(view.creatures[idOf(names[index])].leg.to.y).toBeGreaterThan(0);
  }
  expect(updates() - before).toBeLessThanOrEqual(10 * 26);
  await wait(900);
  for (const { log } of pages)
    expect(log.flatMap(({ text }) => /Off (\d)/.exec(text)?.[1] ?? []).join('')).toBe('0123456789');
  await wait(3000);
  expect([faults, pages.filter(({ view }) => view.self.goal)]).toEqual([[], []]);
});

test('in a crowd, what players do in one tick is one step for an undo, and the GM’s commands are their own', async () => {
  const names = Array.from({ length: 13 }, (_, index) => `P${index}`);
  const { world } = scene(Object.fromEntries(names.map((name, index) => [name, { at: [3 * index, 0] }])));
  const { enter, wait, idOf, saved } = bench({ world });
  const [gm, ...pages] = await Promise.all([undefined, ...names].map((name) => enter(name)));
  await gm.do({ do: 'run', speed: 1 });
  const kneel = (index) => pages[index].send({ do: 'posture', to: 'kneeling' });
  const kneeling = () => names.filter((name) => saved().creatures[idOf(name)].conditions.includes('kneeling'));
  await Promise.all([kneel(0), wait(100)]);
  await Promise.all([
    kneel(1),
    kneel(2),
    kneel(3),
    gm.send({ do: 'posture', as: idOf('P4'), to: 'kneeling' }),
    wait(100),
  ]);
  const undo = () => Promise.all([gm.do({ do: 'undo' }), wait(100)]);
  await undo();
  expect([kneeling(), gm.view.gm.undo]).toEqual([
    names.slice(0, 4),
    expect.stringMatching(/^P1.*, and what others did at that moment$/),
  ]);
  await undo();
  expect([kneeling(), gm.view.gm.undo]).toEqual([['P0'], expect.not.stringContaining('others')]);
  await gm.do({ do: 'redo' });
  expect(kneeling()).toEqual(names.slice(0, 4));
  await gm.do({ do: 'run', speed: 1 });
  await wait(100);
  await Promise.all([gm.send({ do: 'posture', as: idOf('P4'), to: 'kneeling' }), kneel(5), wait(100)]);
  await undo();
  expect(kneeling()).toEqual(names.slice(0, 5));
});

test('a page is sent the ground once, and then only what changes of it', async () => {
  const table = scene({ A: { ...ANARCH, will: 16 }, B: {} });
  table.do('gm', { do: 'grant', who: 'A', radius: 40 });
  table.wait(40);
  for (const x of [10, 20]) table.do('gm', { do: 'shape', as: 'A', feature: 'hut', at: { x, y: 0 } });
  table.wait(30);
  const { enter, wait } = bench({ paused: false, world: table.world });
  const [builder, walker] = [await enter('A'), await enter('B')];
  const made = vi.spyOn(PAGE_SECTIONS.shapes, 'make');
  await walker.do({ do: 'move', to: { x: 0, y: 20 } });
  await wait(2000);
  expect(made).not.toHaveBeenCalled();
  await builder.do({ do: 'shape', feature: 'hut', at: { x: 30, y: 0 } });
  expect([made.mock.calls.length, Object.keys(walker.updates.at(-1).patch.shapes).length]).toEqual([1, 1]);
  made.mockRestore();
});

test('the end of a walk, which others can foresee, is news only to the walker', async () => {
  const { enter, wait } = bench({ paused: false, world: scene({ A: {}, B: {} }).world });
  const [walker, other] = [await enter('A'), await enter('B')];
  await walker.do({ do: 'move', to: { x: 2, y: 0 } });
  const told = other.updates.length;
  await wait(700);
  expect([walker.view.self.goal, other.updates.length]).toEqual([null, told]);
});

test('every update is whole for a page that looks along the shore of a drifting mile-wide hold', async () => {
  const table = scene({ A: ANARCH }, { raw: null, drift: true });
  table.do('gm', { do: 'grant', who: 'A', radius: 880 });
  const { enter, wait, idOf } = bench({ paused: false, world: table.world });
  const faults = [];
  const viewer = { role: 'player', creature: idOf('A') };
  const page = watch(await enter('A'), viewer, faults);
  for (const y of [0, 30, 400]) {
    viewer.focus = { x: 850, y, radiusYd: 60 };
    await page.do({ do: 'look', at: { x: 850, y }, radius: 60 });
    await wait(4000);
    expect(Object.keys(page.view.areas).length).toBeGreaterThan(20);
  }
  expect(faults).toEqual([]);
});

test('a table gives way to others while it works out raw areas that nobody has seen', async () => {
  const { host, enter } = bench({ world: scene({ A: {} }, { raw: null }).world });
  const gm = await enter();
  host.clock.nowMs = () => host.nowMs++;
  const giveWay = vi.spyOn(host.clock, 'giveWay');
  await gm.do({ do: 'look', at: { x: 5000, y: 0 } });
  // Each area now seems to take a millisecond.
  expect(giveWay.mock.calls.length).toBeGreaterThan(Object.keys(gm.view.areas).length / 11);
});

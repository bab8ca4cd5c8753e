// After any update, a page's patched view equals a fresh one. No pause comes first.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { brokenInvariants } from '../../server/cli/scenario/invariants.ts';
import { view } from '../../shared/game/view/index.ts';
import { bench } from '../support/bench.ts';
import { crowd, monkey } from '../support/monkey.ts';
import { scene } from '../support/scene.ts';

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
    if (round % 5 === 1) for (const way of ['undo', 'undo', 'redo']) await gm.do({ do: way });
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

test('in a walking crowd every update is whole, a sender is told at once, and the rest within a second', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `P${index}`);
  const { world } = scene(Object.fromEntries(names.map((name) => [name, {}])), { raw: 'air' });
  const { enter, wait, idOf } = bench({ world });
  const faults = [];
  const [gm, ...pages] = await Promise.all([undefined, ...names].map((name) => enter(name)));
  for (const [index, page] of pages.entries()) watch(page, { role: 'player', creature: idOf(names[index]) }, faults);
  await gm.do({ do: 'run', speed: 1 });
  const updates = () => pages.reduce((sum, page) => sum + page.updates.length, 0);
  const before = updates();
  const senders = pages.slice(-10);
  for (const [index, page] of senders.entries()) {
    const replies = [page.send({ do: 'move', to: { x: index, y: 4 } }), page.send({ do: 'say', text: `Off ${index}` })];
    await wait(100);
    await Promise.all(replies);
    expect(page.view.self.goal).not.toBeNull();
  }
  expect(updates() - before).toBeLessThanOrEqual(10 * 26);
  await wait(1000);
  for (const { log } of pages)
    expect(log.flatMap(({ text }) => /Off (\d)/.exec(text)?.[1] ?? []).join('')).toBe('0123456789');
  await wait(3000);
  expect([faults, pages.filter(({ view }) => view.self.goal)]).toEqual([[], []]);
});

// Saves and checkpoints share what is unchanged, and read back exactly.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { allParts, toSnapshot } from '../../shared/files/parts.ts';
import { apply, step } from '../../shared/game/game.ts';
import { copyWorld, PARTS, swapParts } from '../../shared/game/parts.ts';
import { deltaOf, Baseline, withDelta } from '../../shared/table/delta.ts';
import { restoreWorld } from '../../shared/table/restore.ts';
import { fromSnapshot, Snapshotter } from '../../shared/table/snapshot.ts';
import { bench } from '../support/bench.ts';
import { crowd, monkey } from '../support/monkey.ts';
import { scene } from '../support/scene.ts';

const reloaded = (value) => JSON.parse(JSON.stringify(value));
const skillsOf = (count, level = 12) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`Skill ${at}`, level]));
const checkpointsOf = (gm) => Object.values(gm.view.checkpoints);

function deepFreeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
}

test('a delta turns any value into any other, with its keys in their order', () => {
  const key = fc.constantFrom('id', 'a', 'b', 'c', '1', '0', '__proto__', 'value');
  const { box } = fc.letrec((tie) => ({
    box: fc.oneof(
      fc.array(tie('value'), { maxLength: 4 }),
      fc.array(fc.tuple(key, tie('value')), { maxLength: 5 }).map(Object.fromEntries),
    ),
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(0, -1, 'a', 'b', null, true, undefined), tie('box')),
  }));
  fc.assert(
    fc.property(box, box, (old, next) => {
      const delta = deltaOf(new Baseline(old), next);
      const made = delta === undefined ? old : withDelta(reloaded(old), reloaded(delta));
      expect(JSON.stringify(made)).toBe(JSON.stringify(next));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('all through a seeded game no part is changed in place, and each snapshot and copy stays as the world was', async () => {
  const [world, next, snapshotter, { host }] = [crowd('parts'), monkey('parts'), new Snapshotter(), bench()];
  const taken = [];
  for (let count = 0; count < 300; count++) {
    swapParts(world, PARTS, deepFreeze);
    taken.push([JSON.stringify(world), snapshotter.take(world), copyWorld(world)]);
    const { actor, command, ticks } = next(world);
    apply(world, actor, command);
    step(world, ticks);
  }
  for (const [json, snapshot, copy] of taken)
    for (const each of [fromSnapshot(snapshot), await restoreWorld(snapshot, host), copy])
      expect(JSON.stringify(each) === json).toBe(true);
  expect(new Set(taken.map(([, { uses }]) => uses[0])).size).toBeGreaterThan(3);
});

test('a change in the middle of a long list rewrites little of it', () => {
  const { world } = scene({});
  const spells = Array.from({ length: 2000 }, (_, index) => ({ name: `${index}`.padEnd(400) }));
  const snapshotOf = (list) => toSnapshot({ ...world, lorn: { spells: list } });
  const [before, after] = [
    snapshotOf(spells),
    snapshotOf(spells.toSpliced(1000, 1, { name: 'New' }, { name: 'Newer' })),
  ];
  const written = [...allParts(after.uses, allParts(before.uses)).values()].map(({ text }) => text).join('');
  expect([written.length < 20_000, after.world.length]).toEqual([true, before.world.length]);
  expect(fromSnapshot(after).lorn.spells).toHaveLength(2001);
});

test('what a command stores does not grow with the sheets or the crowd at its table', async () => {
  async function bytesOfCommand(others, skills) {
    const sheets = Array.from({ length: others }, (_, index) => [`Other ${index}`, { skills: skillsOf(skills) }]);
    const { enter, commit, idOf } = bench({ world: scene({ A: { hp: 99 }, ...Object.fromEntries(sheets) }).world });
    const gm = await enter();
    for (const amount of [1, 2]) await gm.do({ do: 'injure', who: idOf('A'), amount });
    const [, { world, uses }, { checkpointWorlds, newParts }] = commit.mock.lastCall;
    return JSON.stringify([world, uses.length, [...checkpointWorlds], newParts]).length;
  }
  expect((await bytesOfCommand(100, 300)) / (await bytesOfCommand(1, 1))).toBeLessThan(1.5);
});

test('an undo keeps the very sheets that it does not change', async () => {
  const { enter, idOf, commit } = bench();
  const gm = await enter();
  const sheets = new Set();
  gm.onUpdate = (world) => sheets.add(world.creatures[idOf('A')].sheet);
  await gm.do({ do: 'injure', who: idOf('A'), amount: 1 });
  await gm.do({ do: 'undo' });
  expect([sheets.size, commit.mock.lastCall[2].newParts]).toEqual([1, []]);
});

test('the parts of thinned checkpoints are deleted, and every checkpoint that stays still opens', async () => {
  const { host, enter, idOf } = bench();
  const gm = await enter();
  for (let hp = 1; hp <= 513; hp++) await gm.do({ do: 'edit', who: idOf('A'), sheet: { name: 'A', hp: 100 + hp } });
  const worlds = await Promise.all(
    checkpointsOf(gm).map(async ({ id }) => fromSnapshot(await host.store.loadCheckpoint(id))),
  );
  expect(worlds.slice(1).map(({ creatures }) => creatures[idOf('A')].sheet.hp - 100)).toEqual(
    checkpointsOf(gm)
      .slice(1)
      .map(({ id }) => id),
  );
  expect([worlds.length < 200, host.store.parts.size < 2 * worlds.length]).toEqual([true, true]);
});

test('deleting a checkpoint asks first, and names the steps that could no longer be undone', async () => {
  const { enter, idOf, saved } = bench();
  const gm = await enter();
  for (const amount of [1, 2, 3]) await gm.do({ do: 'injure', who: idOf('A'), amount });
  const command = { do: 'deleteCheckpoint', checkpoint: 1 };
  const { costs } = await gm.send(command, undefined, []);
  expect(costs.map(({ text }) => text)).toEqual([
    'The checkpoint “Before: A loses 2 HP to a wound” would be gone for good.',
    '2 steps could no longer be undone.',
  ]);
  await gm.send(
    command,
    undefined,
    costs.map(({ id }) => id),
  );
  await gm.do({ do: 'undo' });
  expect([saved().creatures[idOf('A')].hp, gm.view.gm.undo, (await gm.send(command)).reason]).toEqual([
    7,
    null,
    'There is no such checkpoint.',
  ]);
  await gm.do({ do: 'rewind', to: 0 });
  expect(saved().creatures[idOf('A')].hp).toBe(10);
});

test('only the latest rewinds keep their checkpoints, and named ones stay', async () => {
  const gm = await bench().enter();
  await gm.do({ do: 'checkpoint', name: 'Start' });
  for (let count = 0; count < LIMITS.keptCheckpoints + 120; count++) await gm.do({ do: 'rewind', to: 0 });
  expect(checkpointsOf(gm).map(({ kind }) => kind)).toEqual([
    'named',
    ...Array(LIMITS.keptCheckpoints + 100).fill('kept'),
  ]);
});

/** A table whose next sweep will find its checkpoints too large. */
async function overfull() {
  const { host, enter, idOf } = bench();
  const gm = await enter();
  await gm.do({ do: 'checkpoint', name: 'Start' });
  for (let count = 0; count < 110; count++) await gm.do({ do: 'autopilot', who: idOf('A'), policy: null });
  const listParts = host.store.listParts.bind(host.store);
  host.store.listParts = async function* () {
    for await (const parts of listParts()) yield parts.map((part) => ({ ...part, bytes: LIMITS.historyBytes }));
  };
  await gm.do({ do: 'checkpoint', name: 'Spare' });
  return { gm, host };
}

test('a table that is swept as its last page leaves has nothing more to save, since it may be opened anew', async () => {
  const { gm, host } = await overfull();
  const { length } = checkpointsOf(gm);
  await Promise.all([gm.send({ do: 'deleteCheckpoint', checkpoint: 111 }), gm.leave()]);
  // One more cycle, as a late pulse would be.
  await gm.leave();
  expect(host.store.save.timeline.checkpoints).toHaveLength(length - 1);
});

test('checkpoints that take too much room lose their oldest unnamed ones, and no more can be named', async () => {
  const { gm } = await overfull();
  await gm.do({ do: 'deleteCheckpoint', checkpoint: 111 });
  await expect.poll(() => checkpointsOf(gm).length).toBe(101);
  expect([checkpointsOf(gm)[0].label, (await gm.send({ do: 'checkpoint', name: 'More' })).reason]).toEqual([
    'Start',
    expect.stringMatching(/room for 256 MB/),
  ]);
});

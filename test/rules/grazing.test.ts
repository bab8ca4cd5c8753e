import { expect, test } from 'vitest';
import { positionOf } from '../../shared/gurps/world.ts';
import { isBlocked } from '../../shared/rules/limbo/terrain/obstacles.ts';
import { landOf, terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';
import { distance } from '../../shared/space/vector.ts';
import { ANARCH, scene } from '../support/scene.ts';

const HOME = { x: 14, y: 0 };

/** Sheep near the shore of an island in raw fire. */
function pasture(rulings = {}, ...others) {
  const spear = { name: 'Spear', level: 14, damage: '1d impaling' };
  const table = scene({ A: { iq: 18, ...ANARCH, attacks: [spear] } }, { raw: 'fire', ...rulings });
  table.claim('A', { radius: 20 });
  table.wait(20);
  for (const each of [...others, { feature: 'sheep', at: HOME }])
    table.do('A', { do: 'shape', ...each, on: table.hold('A').island });
  table.wait(30);
  const sheep = Object.values(table.world.creatures).filter(({ sheet }) => sheet.name === 'Sheep');
  return { table, sheep, world: table.world };
}

/** Waits until it has just set off on a full stroll. */
function untilOff(table, animal) {
  while (animal.leg.startTick !== table.world.tick || distance(animal.leg.from, animal.leg.to) < 2.9) table.wait(1);
}

test('L13: animals stroll without being walked, and keep off the shore, a pond and a hut of a drifting island', () => {
  const { table, sheep, world } = pasture(
    { drift: true },
    { feature: 'pond', at: { x: 7, y: 7 } },
    { feature: 'hut', at: { x: 9, y: -6 } },
  );
  const strolls = new Set();
  const faults = [];
  for (let tick = 0; tick < 12_000; tick += 5) {
    table.wait(0.5);
    for (const animal of sheep) {
      const at = positionOf(world, animal);
      strolls.add(animal.leg);
      if (animal.goal || terrainAt(world, at).medium !== 'air' || isBlocked(landOf(world), at)) faults.push(at);
    }
  }
  expect([sheep.length, strolls.size > 100, faults.slice(0, 1)]).toEqual([3, true, []]);
});

test('L13: others see an animal move as it strolls', () => {
  const { table, sheep } = pasture();
  untilOff(table, sheep[0]);
  const { from, to } = table.view('A').creatures[sheep[0].id].leg;
  expect(distance(from, to)).toBeGreaterThan(0.5);
});

test('L13: fire harms a strolling animal', () => {
  const { table, sheep } = pasture();
  const [animal] = sheep;
  untilOff(table, animal);
  table.do('gm', { do: 'pocket', substance: 'fire', at: HOME, radius: 12, over: true });
  table.wait(1, 2, 2, 2);
  expect(animal.hp).toBe(animal.sheet.hp - 1);
});

test('L13: a strolling animal can be attacked', () => {
  const { table, sheep, world } = pasture();
  const [animal] = sheep;
  table.do('A', { do: 'orders', foe: animal.id });
  table.wait(60);
  expect(world.creatures[animal.id].hp).toBeLessThan(animal.sheet.hp);
});

test('L13: an animal stops short of boulders that come up at the end of its stroll', () => {
  const { table, sheep, world } = pasture();
  const [animal] = sheep;
  untilOff(table, animal);
  const { to } = animal.leg;
  // Shaping spreads from where its shaper stands.
  const shaper = { name: 'B', iq: 18, ...ANARCH };
  table.do('gm', { do: 'spawn', sheet: shaper, at: to, player: true });
  table.do('gm', { do: 'grant', who: 'B', radius: 1 });
  table.do('B', { do: 'shape', feature: 'boulders', at: to });
  table.wait(10);
  expect(distance(positionOf(world, animal), to)).toBeGreaterThan(2);
});

test('L13: an animal that is given a hold stands still with it', () => {
  const { table, sheep, world } = pasture();
  const [animal] = sheep;
  untilOff(table, animal);
  table.do('gm', { do: 'grant', who: animal.id, radius: 2 });
  const at = positionOf(world, animal);
  table.wait(60);
  expect(positionOf(world, animal)).toEqual(at);
});

test('L13: an animal outlasts another island’s edge that passes over it', () => {
  const table = scene({ High: { at: [34, 60], ...ANARCH }, A: { iq: 18, ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'High', radius: 25 });
  table.claim('A', { radius: 20 });
  table.do('A', { do: 'shape', feature: 'sheep', at: HOME });
  table.wait(30);
  const before = Object.keys(table.world.creatures);
  table.do('gm', { do: 'group', members: [table.named('High').id], at: { x: 34, y: 0 }, teleport: true });
  table.wait(30);
  expect([table.holderAt(14), table.islands().length, before.length]).toEqual(['High', 2, 5]);
  expect(Object.keys(table.world.creatures)).toEqual(before);
});

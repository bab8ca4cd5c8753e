import { expect, test } from 'vitest';
import { apply, step } from '../../shared/game/game.ts';
import { sampleWorld } from '../../shared/game/presets.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { havenOf } from '../../shared/rules/limbo/places/haven.ts';
import { areaAt } from '../../shared/rules/limbo/raw/field.ts';
import { terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';
import { ANARCH, scene } from '../support/scene.ts';

const CAREFUL = { claimInDanger: true };

test('G2: the order claims before the surroundings act', () => {
  const table = scene({ A: CAREFUL }, { raw: 'magma' });
  table.wait(1, 10);
  expect([table.named('A').hp, table.terrain(0).medium]).toEqual([10, 'air']);
});

test('G2: it starts when harm is within 5 s, and tries once a second', () => {
  const table = scene({ A: CAREFUL }, { raw: 'soup' });
  expect(table.wait(4)).toEqual([]);
  expect(table.wait(3, 15, 15, 9)).toHaveLength(3);
  expect(table.wait(60)).toEqual([]);
});

test('G2: it does not act in a second that the creature has used', () => {
  const table = scene({ A: { hp: 30, ...CAREFUL } }, { raw: 'fire' });
  table.claim('A', {}, 15);
  expect(table.wait(1, 2).map(({ label }) => label)).toEqual(['1d-1 burning']);
});

test("G2: it starts as the creature's area churns", () => {
  const secret = Array.from({ length: 99 }, (_, index) => `calm ${index}`).find((each) => {
    const area = areaAt(each, { x: 0, y: 0 }, 0);
    const { substance, nextTick } = area.rerollAt(0);
    return substance === 'air' && nextTick > 100 && nextTick < 900 && areaAt(each, { x: 0, y: 0 }, nextTick) === area;
  });
  const table = scene({ A: CAREFUL }, { raw: null }, secret);
  expect(table.wait(table.terrain(0).reroll.nextTick / 10 - 6)).toEqual([]);
  expect(table.wait(1, 9)).toHaveLength(1);
});

test("G2: it waits for a friend's fill that will come in time, and takes a refuge if it will not", () => {
  const table = scene(
    { A: { iq: 14 }, Near: { at: [10, 0], ...CAREFUL }, Far: { at: [-11, 0], ...CAREFUL } },
    { raw: 'soup' },
  );
  table.claim('A');
  expect(table.wait(12, 9).map(({ who }) => who)).toEqual(['Far']);
  expect([table.named('Near').hp, table.named('Far').hp, table.hold('Far').radiusYd]).toEqual([10, 10, 3]);
});

test('G2: it never starts a contest', () => {
  const table = scene({ Foe: { player: false, ...ANARCH }, A: { at: [1, 0], hp: 99, ...CAREFUL } });
  table.claim('Foe', { medium: 'fire' });
  expect(table.wait(5).filter((roll) => roll.test)).toEqual([]);
});

test("G2: a holder reshapes the GM's fire, but not water of his own making", () => {
  const table = scene({ A: CAREFUL });
  table.claim('A');
  table.wait(20);
  table.do('gm', { do: 'pocket', substance: 'fire', at: { x: 0, y: 0 }, radius: 5, over: true });
  table.wait(3);
  expect([table.named('A').hp, table.terrain(0).medium]).toEqual([10, 'air']);
  table.do('A', { do: 'shape', medium: 'water' });
  table.wait(42);
  expect(table.terrain(0).medium).toBe('water');
});

test("G2: a new player's character has the order on, and arrives on the haven", () => {
  const world = sampleWorld('arrival');
  const { made } = apply(world, { role: 'player', creature: null }, { do: 'create', sheet: { name: 'Newcomer' } });
  expect(world.limbo.visitors[made].standingOrders.claimInDanger).toBe(true);
  expect(terrainAt(world, positionOf(world, world.creatures[made]))).toMatchObject({
    medium: 'air',
    hold: havenOf(world),
  });
});

test('B10: on the sample table a fallen player returns whole at the haven', () => {
  const world = sampleWorld('fallen');
  const mira = Object.values(world.creatures).find(({ player }) => player);
  apply(world, { role: 'gm' }, { do: 'injure', who: mira.id, amount: 99 });
  step(world, 149);
  expect(mira.conditions).toEqual(['dead']);
  step(world, 1);
  expect(mira).toMatchObject({ conditions: [], hp: mira.sheet.hp, leg: { frame: havenOf(world).island } });
});

test.each(['one', 'two', 'three'])('the sample table (%s) is alive and safe for an hour without a GM', (secret) => {
  const world = sampleWorld(secret);
  world.rulings.wilds = 0;
  const party = Object.values(world.creatures).filter(({ player }) => player);
  apply(world, { role: 'player', creature: party[0].id }, { do: 'claim' }, [9]);
  const log = step(world, 36_000).map(({ gm }) => gm.text);
  expect(log.filter((text) => /Slaad (wins|loses|ties) the contest|Slaad collide/.test(text)).length).toBeGreaterThan(
    3,
  );
  expect(log.filter((text) => /loses 1 FP|HP to/.test(text))).toEqual([]);
  expect(havenOf(world).radiusYd).toBe(40);
  expect(world.limbo.islands[havenOf(world).island].edits.length).toBeLessThan(45);
  expect(world.limbo.islands[havenOf(world).island].edits.filter(({ feature }) => feature)).toHaveLength(22);
});

test('the keeper takes the haven back from someone who floods it', () => {
  const world = sampleWorld('flood');
  const zeth = Object.values(world.creatures).find(({ sheet }) => sheet.name === 'Zeth');
  apply(world, { role: 'player', creature: zeth.id }, { do: 'claim', medium: 'magma' }, [9]);
  step(world, 1200);
  const keeper = world.creatures[world.limbo.keeper];
  expect([keeper.conditions, terrainAt(world, positionOf(world, keeper)).medium]).toEqual([[], 'air']);
});

test('a slain keeper returns and makes a haven again, and then the fallen return to it', () => {
  const world = sampleWorld('regicide');
  for (const who of Object.keys(world.creatures)) apply(world, { role: 'gm' }, { do: 'injure', who, amount: 999 });
  step(world, 600);
  expect(havenOf(world).radiusYd).toBe(40);
  expect(
    Object.values(world.creatures).filter(({ player, conditions }) => player && conditions.length === 0),
  ).toHaveLength(4);
});

test('G2: it takes no refuge on the ground of a friend who has said no', () => {
  const table = scene({ A: { iq: 14 }, B: { at: [40, 0], ...CAREFUL } }, { raw: 'soup' });
  table.claim('A');
  table.do('A', { do: 'consent', to: table.named('B').id, allow: false });
  expect(table.wait(12)).toEqual([]);
});

test('the keeper clears up what a departed holder left, and a lost player can come home', () => {
  const world = sampleWorld('mess');
  const actor = {
    role: 'player',
    creature: Object.values(world.creatures).find(({ sheet }) => sheet.name === 'Zeth').id,
  };
  const here = () => terrainAt(world, positionOf(world, world.creatures[actor.creature]));
  apply(world, actor, { do: 'claim', radius: 2, medium: 'ice' }, [9]);
  step(world, 30);
  apply(world, actor, { do: 'release' });
  expect(here().medium).toBe('ice');
  step(world, 800);
  expect(here().medium).toBe('air');
  apply(world, actor, { do: 'move', to: { x: 9000, y: 0 } });
  step(world, 1200);
  expect(here().hold).toBeUndefined();
  apply(world, actor, { do: 'goHome' });
  expect(here().ground).toBe('earth');
});

test('a hidden bot lies in wait', () => {
  const table = scene({ A: { iq: 14 }, Lurker: { at: [5, 0], hidden: true, ...ANARCH } });
  table.claim('A');
  table.do('gm', { do: 'autopilot', who: 'Lurker', policy: 'prowler' });
  expect([table.wait(600), table.at('Lurker')]).toEqual([[], { x: 5, y: 0 }]);
});

test.each(['one', 'two', 'three'])('the plane’s sites (%s) do no harm to a party that stays on the haven', (secret) => {
  const world = sampleWorld(secret);
  const party = Object.values(world.creatures).filter(({ player }) => player);
  const hurt = step(world, 36_000).filter(({ gm }) => gm.hp && party.some(({ id }) => id === gm.about[0]));
  expect(hurt).toEqual([]);
});

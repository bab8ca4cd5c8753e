import { expect, test } from 'vitest';
import { ANARCH, scene, skip } from '../support/scene.ts';

const NIGHT = 8 * 3600;

function party(others = {}) {
  const table = scene(
    { Mira: { iq: 14 }, Galen: { at: [3, 0] }, Brann: { at: [0, 4], iq: 9 }, ...others },
    { raw: 'soup', drift: true },
  );
  table.claim('Mira');
  table.wait(5);
  const camp = (...names) => ({ do: 'camp', seconds: NIGHT, watch: names.map((name) => table.named(name).id) });
  const night = (...dice) => skip(table.world, NIGHT * 10 + 10, dice).map(({ gm }) => gm.text);
  return Object.assign(table, { camp, night });
}

test('G2: a camp that cannot work is warned of beforehand', () => {
  const table = party({ Dolt: { at: [1, 1], iq: 6 }, Stray: { at: [14, 0], fp: null } });
  expect(table.refusal('gm', table.camp())).toMatch(
    /^Mira cannot hold asleep, so Mira, Galen, Brann, Dolt and Stray would sleep in raw Limbo/,
  );
  expect(table.refusal('gm', table.camp('Mira', 'Brann'))).toBe("Brann's 10 yd would not cover Stray.");
  expect(table.refusal('gm', table.camp('Mira', 'Galen'))).toBeUndefined();
});

test('G2: a rota hands the island over through the night, and everyone wakes rested', () => {
  const table = party();
  table.do('gm', { do: 'injure', who: 'Galen', amount: 2 });
  table.do('gm', table.camp('Mira', 'Galen', 'Brann'));
  expect(table.night(14, 9, 9, 10)).toEqual([
    'Mira takes the watch.',
    'Galen fails to take hold of Limbo.',
    'Galen claims 15 yd, and Mira gives way.',
    'Galen takes the watch.',
    'Mira lets go, to sleep.',
    'Brann claims 10 yd, and Galen gives way.',
    'Brann takes the watch.',
    'Galen lets go, to sleep.',
    'The rest is over, and everyone wakes.',
    'Galen heals 1 HP overnight.',
  ]);
  expect(Object.values(table.world.creatures).map(({ hp, conditions }) => [hp, conditions])).toEqual([
    [10, []],
    [9, []],
    [10, []],
  ]);
});

test('G1: a failed hand-over stops the skip, with the old holder still up', () => {
  const table = party();
  table.do('gm', table.camp('Mira', 'Brann'));
  expect(table.night(...Array(10).fill(15)).at(-1)).toMatch(/hand-over to Brann fails/);
  expect([
    Math.floor(table.world.tick / 36_000),
    table.holderAt(table.at('Brann').x, table.at('Brann').y),
    table.named('Mira').conditions,
  ]).toEqual([4, 'Mira', []]);
});

test("G2: on an Anarch's ground nobody need stand watch", () => {
  const table = party({ Zeth: { at: [1, 0], will: 14, ...ANARCH } });
  table.do('Mira', { do: 'orders', consentToFriends: true });
  expect(table.claim('Zeth', { radius: 20 })).toHaveLength(1);
  table.do('gm', table.camp());
  expect(table.night()).toEqual(['Mira lets go, to sleep.', 'The rest is over, and everyone wakes.']);
});

test('G2 making camp moors a drifting island to a landmark that it touches', () => {
  const table = scene({ Zeth: ANARCH }, { drift: true });
  table.claim('Zeth', { radius: 10 });
  table.do('gm', { do: 'landmark', name: 'Inn', at: { x: 5, y: 0 } });
  table.do('gm', { do: 'camp', seconds: 600 });
  table.wait(600);
  expect(table.at('Zeth')).toEqual({ x: 0, y: 0 });
});

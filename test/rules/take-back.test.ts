import { expect, test } from 'vitest';
import { worldSchema } from '../../shared/game/world.ts';
import { isBlocked } from '../../shared/rules/limbo/terrain/obstacles.ts';
import { landOf } from '../../shared/rules/limbo/terrain/terrain.ts';
import { point, times } from '../support/fields.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

const TAKE_BACK = { do: 'takeBack' };
const across = (y) => [point(-12, y), point(12, y)];
const build = (feature, x, y) => ({ do: 'shape', feature, at: point(x, y) });

/** A hut on a meadow, a wall and a baked patch of ice. */
function village(others = {}) {
  const table = scene({ Ilse: { iq: 18, ...ANARCH }, ...others }, { raw: 'smoke' });
  table.do('gm', { do: 'grant', who: 'Ilse', radius: 20 });
  table.do('Ilse', { do: 'paint', ground: 'ice', path: [point(9, -9), point(9, 12)], width: 3 });
  table.do('Ilse', build('meadow', -6, 6));
  table.do('Ilse', build('hut', -6, 10));
  table.do('Ilse', { do: 'shape', feature: 'wall', at: point(3, 2), to: point(3, 12) });
  table.wait(90);
  return table;
}

/** What is at each point of a grid, and whether it blocks. */
const survey = (table) =>
  times(31 * 31, (index) => {
    const at = point((index % 31) - 15.13, Math.floor(index / 31) - 15.21);
    const { ground, medium, feature } = table.terrain(at.x, at.y);
    return [ground, medium, feature, isBlocked(landOf(table.world), at)].join();
  });
const featuresOn = (table) =>
  table
    .islands()
    .flatMap(({ edits }) => edits.flatMap(({ feature }) => feature ?? []))
    .toSorted();

const SHAPINGS = {
  'a house in place of a hut': build('house', -6, 9),
  'a wall with corners': { ...build('wall', -9, -3), to: point(0, -9), more: [{ at: point(0, -9), to: point(9, -3) }] },
  'a stroke through all of it': { do: 'paint', ground: 'water', medium: 'smoke', path: across(6), width: 2 },
  'the eraser': { do: 'paint', path: across(8), width: 8 },
  'a fill': { do: 'shape', ground: 'mud', medium: 'smoke' },
};

test.each(Object.entries(SHAPINGS).flatMap((shaping) => [0, 7, 17].map((seconds) => [...shaping, seconds])))(
  '%s is taken back, and the ground is as it was (%#)',
  (_, command, seconds) => {
    const table = village();
    const before = survey(table);
    table.do('Ilse', command);
    table.wait(seconds);
    expect(String(survey(table)) !== String(before) || seconds < 10).toBe(true);
    // As after a reload, and an import.
    table.world.limbo = worldSchema.parse(JSON.parse(JSON.stringify(table.world))).limbo;
    expect(costsOf(table.world, { role: 'player', creature: table.named('Ilse').id }, TAKE_BACK).costs).toEqual([]);
    table.do('Ilse', TAKE_BACK);
    expect(survey(table)).toEqual(before);
    table.wait(90);
    expect([survey(table), featuresOn(table)]).toEqual([before, ['hut', 'meadow', 'wall']]);
    expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/no shaping to take back/);
  },
);

test('only the last piece goes, and an earlier one that is still spreading does what it would have', () => {
  const [table, without] = [village(), village()];
  for (const each of [table, without]) each.do('Ilse', { do: 'paint', ground: 'mud', path: across(10), width: 1 });
  table.do('Ilse', SHAPINGS['the eraser']);
  for (const each of [table, without]) each.wait(30);
  table.do('Ilse', TAKE_BACK);
  expect([survey(table), featuresOn(table)]).toEqual([survey(without), ['meadow', 'wall']]);
});

test('what another holder has done there since stays done', () => {
  const [table, without] = times(2, () => village({ Bo: { at: [-6, 14], iq: 14, ...ANARCH } }));
  table.do('Ilse', { do: 'paint', ground: 'water', path: across(6), width: 9 });
  for (const each of [table, without]) {
    each.wait(20);
    each.do('gm', { do: 'grant', who: 'Bo', radius: 6 });
    each.do('Bo', { do: 'paint', ground: 'mud', path: [point(-6, 10)], width: 3 });
    each.wait(10);
    each.do('Bo', { do: 'release' });
  }
  table.do('Ilse', TAKE_BACK);
  expect([table.terrain(-6, 10).ground, table.terrain(0, 6).ground]).toEqual(['mud', 'earth']);
  expect(featuresOn(table)).toEqual(featuresOn(without));
  expect(featuresOn(table)).not.toContain('hut');
});

test('a feature whose ground has been lost since does not come back', () => {
  const table = village();
  table.do('Ilse', build('tree', 0, -19));
  table.wait(25);
  table.do('Ilse', { do: 'paint', path: [point(0, -15)], width: 9 });
  table.wait(25);
  for (const y of [3, 0]) {
    table.walk('Ilse', 0, y);
    table.wait(5);
  }
  table.do('Ilse', TAKE_BACK);
  expect(featuresOn(table)).toEqual(['hut', 'meadow', 'wall']);
});

test('harm that was done stays done', () => {
  const table = village({ Bo: { at: [0, -4], hp: 100 } });
  table.do('Ilse', { do: 'paint', medium: 'fire', path: [point(0, -4)], width: 2 });
  table.wait(7);
  const { hp } = table.named('Bo');
  table.do('Ilse', TAKE_BACK);
  table.wait(5);
  expect([hp < 100, table.named('Bo').hp, table.log.at(-1).players.text]).toEqual([
    true,
    hp,
    'Ilse takes back the patch.',
  ]);
});

test.each([
  [false, 'That would put Bo in harm with no warning. Shape over it instead.'],
  [true, undefined],
])('it springs no trap on someone who is seen, and gives away nobody who is hidden (%s)', (hidden, reason) => {
  const table = village();
  table.do('Ilse', { do: 'paint', medium: 'fire', path: [point(0, -4)], width: 2 });
  table.do('Ilse', { do: 'paint', medium: 'air', path: [point(0, -2), point(0, -4)], width: 3 });
  table.wait(10);
  table.do('gm', { do: 'spawn', sheet: { name: 'Bo' }, at: point(0, -4), hidden });
  expect(table.refusal('Ilse', TAKE_BACK)).toBe(reason);
});

test('a stroke sets a minute after it is finished, and is then baked', () => {
  const table = village();
  table.do('Ilse', { do: 'paint', ground: 'mud', path: [point(0, -4)], width: 2 });
  table.wait(64);
  expect(table.view('Ilse').self.lastShaping).toEqual({ what: 'the patch' });
  table.wait(1);
  expect(table.view('Ilse').self.lastShaping).toEqual({ what: null });
  expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/too late: shaping sets 60 s after/);
  expect(table.islands()[0].edits.every(({ feature }) => feature)).toBe(true);
});

test('it says why when a fill has finished or moved, or the ground is another’s', () => {
  const table = village({ Bo: { at: [0, -8], iq: 14, ...ANARCH } });
  table.do('Ilse', { do: 'shape', ground: 'mud' });
  table.wait(20);
  expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/a fill sets when it reaches the edge/);
  table.do('Ilse', { do: 'shape', ground: 'ice' });
  table.walk('Ilse', 1, 0);
  table.wait(2);
  expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/the hold has moved/);
  table.do('Ilse', build('tree', 0, -6));
  table.do('gm', { do: 'grant', who: 'Bo', radius: 4 });
  expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/too late/);
});

test('so much is never kept that a save would swell', () => {
  const table = village();
  for (let count = 0; count < 300; count++) table.do('Ilse', build('flowers', (count % 20) - 10, -count / 30));
  table.do('Ilse', { do: 'paint', path: [point(0, 0)], width: 40 });
  expect(table.hold('Ilse').lastShaping).toBe('too much');
  expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/too many features/);
});

test('it puts no building back on top of someone', () => {
  const table = village();
  table.do('Ilse', { do: 'paint', path: [point(-6, 10)], width: 2 });
  table.wait(15);
  table.do('gm', { do: 'spawn', sheet: { name: 'Bo' }, at: point(-6, 10) });
  expect(table.refusal('Ilse', TAKE_BACK)).toMatch(/^That would put Bo in harm/);
});

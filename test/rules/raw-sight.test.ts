// L4: how much of raw Limbo a player is shown.
import { expect, test } from 'vitest';
import { view } from '../../shared/game/view/index.ts';
import { spotAt, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { MOST_AREAS } from '../../shared/rules/limbo/area-views.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { add, distance, headingVector, ORIGIN, scale } from '../../shared/space/vector.ts';
import { ANARCH, scene } from '../support/scene.ts';

const ring = (radiusYd, centre = ORIGIN) =>
  Array.from({ length: 72 }, (_, index) => add(centre, scale(headingVector(5 * index), radiusYd)));
const centresOf = ({ areas, frames }, tick) => Object.values(areas).map(({ leg }) => onPlane(frames, leg, tick));

/** The points at which a view shows something other than what is there. */
function untrueAt(table, shown, points) {
  const viewAt = viewAtTick(shown, table.world.tick);
  return points.filter((point) => spotAt(viewAt, point).medium !== table.terrain(point.x, point.y).medium);
}

function holding(radius, others = {}) {
  const table = scene({ A: ANARCH, ...others }, { raw: null });
  table.do('gm', { do: 'grant', who: 'A', radius });
  return table;
}

const lookingAt = (table, focus) => view(table.world, { role: 'player', creature: table.named('A').id, focus });

test.each([15, 70, 140])(
  'from a hold of %i yd, raw Limbo shows for 60 yd beyond the shore, and no further',
  (radius) => {
    const table = holding(radius, { Guest: { ...ANARCH, at: [radius - 1, 0] } });
    const shown = table.view('A');
    expect(untrueAt(table, shown, [...ring(radius / 2), ...ring(radius + 1), ...ring(radius + 60)])).toEqual([]);
    expect(Math.max(...centresOf(shown, 0).map((at) => distance(at, ORIGIN)))).toBeLessThanOrEqual(radius + 70);
    expect([shown.areasWithin, table.view('Guest').areas]).toEqual([null, shown.areas]);
  },
);

test('someone who has stepped off the ground sees 60 yd around them', () => {
  const table = holding(70, { B: { ...ANARCH, at: [71, 0] } });
  const awayYd = centresOf(table.view('B'), 0).map((at) => distance(at, { x: 71, y: 0 }));
  expect(Math.max(...awayYd)).toBeLessThanOrEqual(70);
});

test('holds and stabilised ground that touch have one shore', () => {
  const table = holding(30, { B: { ...ANARCH, at: [25, 0] }, C: { ...ANARCH, at: [-100, 0] } });
  table.do('gm', { do: 'grant', who: 'B', radius: 40 });
  table.do('gm', { do: 'landmark', name: 'Rock', kind: 'ground', at: { x: -70, y: 0 }, radius: 45, hidden: true });
  const edge = [...ring(100, { x: 25, y: 0 }), ...ring(105, { x: -70, y: 0 })];
  for (const name of ['A', 'B', 'C']) expect(untrueAt(table, table.view(name), edge)).toEqual([]);
});

test('pockets, storms and other islands show within 60 yd of the shore, but not who is on them', () => {
  const foeAt = (y) => ({ ...ANARCH, hidden: true, at: [0, y] });
  const table = scene({ A: ANARCH, Near: foeAt(139), Far: foeAt(-141) }, { raw: null });
  for (const [who, radius] of Object.entries({ A: 70, Near: 10, Far: 10 }))
    table.do('gm', { do: 'grant', who, radius });
  for (const x of [139, -141]) {
    table.do('gm', { do: 'pocket', substance: 'fire', at: { x, y: 0 }, radius: 10 });
    table.do('gm', { do: 'storm', at: { x, y: 0 }, radius: 10, speed: 0, seconds: 60 });
  }
  const { pockets, storms, holds, creatures } = table.view('A');
  expect(Object.values(pockets).map(({ disc }) => disc.x)).toEqual([139]);
  expect(Object.values(storms).map(({ course }) => course.origin.x)).toEqual([139]);
  expect(Object.keys(holds).toSorted()).toEqual([table.hold('A').id, table.hold('Near').id].toSorted());
  expect(Object.keys(creatures)).toEqual([table.named('A').id]);
});

test('on a mile-wide hold a page is sent what its map shows, up to a limit, and nothing from under shaped ground', () => {
  const table = holding(880);
  const unshaped = lookingAt(table, { x: 0, y: 0, radiusYd: 1e9 });
  expect(Object.keys(unshaped.areas).length).toBeLessThanOrEqual(MOST_AREAS);
  expect(unshaped.areasWithin.radiusYd).toBeGreaterThan(200);
  expect(untrueAt(table, unshaped, ring(unshaped.areasWithin.radiusYd))).toEqual([]);

  table.wait(880);
  expect(table.view('A').areas).toEqual({});
  const shore = lookingAt(table, { x: 880, y: 0, radiusYd: 100 });
  const shown = ring(100, { x: 880, y: 0 }).filter((at) => distance(at, ORIGIN) <= 940);
  expect([untrueAt(table, shore, shown), shore.areasWithin]).toEqual([[], { x: 880, y: 0, radiusYd: 100 }]);
  expect(Object.keys(shore.areas).length).toBeLessThan(250);
  expect(lookingAt(table, { x: 1200, y: 0, radiusYd: 100 }).areas).toEqual({});
});

test('a wide hold that is filled anew goes on showing its shore', () => {
  const table = holding(300);
  table.wait(300);
  table.do('A', { do: 'shape', medium: 'water' });
  table.wait(3);
  const shown = lookingAt(table, { x: 0, y: 0, radiusYd: 500 });
  expect(untrueAt(table, shown, [...ring(1), ...ring(200), ...ring(330)])).toEqual([]);
});

test('the GM is shown 110 yd around the middle of the map, and beyond the shore of any ground there', () => {
  const table = holding(100);
  const shown = view(table.world, { role: 'gm', creature: null, focus: { x: 90, y: 0 } });
  expect(untrueAt(table, shown, [...ring(160), ...ring(110, { x: 90, y: 0 })])).toEqual([]);
});

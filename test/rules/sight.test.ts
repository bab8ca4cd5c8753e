import { expect, test } from 'vitest';
import { areaAt } from '../../shared/rules/limbo/raw/field.ts';
import { MEDIA } from '../../shared/rules/limbo/substances.ts';
import { visionPenalty } from '../../shared/rules/limbo/terrain/sight-lines.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { distance } from '../../shared/space/vector.ts';
import { ANARCH, scene } from '../support/scene.ts';

const names = (view) => Object.values(view.creatures).map(({ name }) => name);
const foeAt = (x) => ({ at: [x, 0], player: false });

test('L4: a creature is sent while the penalty is better than -10, and a friend always', () => {
  const table = scene({ A: {}, Near: foeAt(19.9), Far: foeAt(20), Friend: { at: [5000, 0] } }, { raw: 'soup' });
  expect(names(table.view('A'))).toEqual(['A', 'Near', 'Friend']);
});

test('L4: penalties add up along the line, and earth blocks it', () => {
  const table = scene({});
  const penalty = () => visionPenalty(table.world, { x: 0, y: 0 }, { x: 100, y: 0 }, -1000);
  table.do('gm', { do: 'pocket', substance: 'water', at: { x: 20, y: 0 }, radius: 6 });
  table.do('gm', { do: 'pocket', substance: 'smoke', at: { x: 50, y: 0 }, radius: 1.5 });
  expect(penalty()).toBe(-5);
  table.do('gm', { do: 'pocket', substance: 'earth', at: { x: 70, y: 0 }, radius: 0.5 });
  expect(penalty()).toBe(-Infinity);
});

test('L4: over the real plane, the penalty equals a walk along the line in small steps', () => {
  const table = scene({}, { raw: null });
  for (let y = 0; y < 600; y += 20) {
    const yards = {};
    for (let x = 0.005; x < 25; x += 0.01)
      yards[table.terrain(x, y).medium] = (yards[table.terrain(x, y).medium] ?? 0) + 0.01;
    const costs = Object.entries(yards).map(
      ([medium, length]) =>
        ({ clear: 0, blocked: Infinity })[MEDIA[medium].hazeYd] ?? Math.floor(length / MEDIA[medium].hazeYd + 1e-6),
    );
    expect(visionPenalty(table.world, { x: 0, y }, { x: 25, y }, -1000)).toBe(
      0 - costs.reduce((sum, cost) => sum + cost),
    );
  }
});

test('L4, L2: a player gets the areas within 60 yd, and nothing of a reroll but 5 s of churning', () => {
  const table = scene({ A: ANARCH }, { raw: null });
  const { areas, frames } = table.view('A');
  const distances = Object.values(areas).map(({ leg }) => distance(onPlane(frames, leg, 0), { x: 0, y: 0 }));
  expect(Math.max(...distances)).toBeLessThanOrEqual(70);
  expect(distances.length).toBeGreaterThan(110);
  const area = areaAt('scene', { x: 0, y: 0 }, 0);
  const { tick, nextTick, dice, substance } = area.rerollAt(0);
  table.wait(nextTick / 10 - 1);
  expect(table.view('A').areas[area.id]).toEqual({
    leg: expect.any(Object),
    height: area.height,
    substance,
    rolled: { tick, dice, cause: 'timer' },
    churning: true,
  });
});

test("G3: a hidden holder's ring shows, and neither its name nor its dice do", () => {
  const table = scene({ A: {}, Lurker: { at: [5, 0], iq: 13, hidden: true } });
  table.claim('A');
  table.claim('Lurker', { radius: 7 }, 6, 12);
  const told = table.log.flatMap(({ players }) => players ?? []);
  expect(Object.values(table.view('A').holds)[0]).toMatchObject({ radiusYd: 7, holder: null });
  expect(told.at(-1)).toMatchObject({
    text: 'Something unseen wins the contest, and wrests 7 yd from A.',
    rolls: [{ who: 'A', total: 12 }],
  });
  expect(told.map(({ number }) => number)).toEqual(['1', '2', '3']);
  expect(JSON.stringify([told, table.view('A')])).not.toMatch(new RegExp(`Lurker|${table.named('Lurker').id}`));
});

test("others' legs are cut short, and do not give away where they are going", () => {
  const table = scene({ A: {}, B: foeAt(1) });
  table.walk('B', 400, 0);
  table.wait(3);
  expect(table.view('A').creatures[table.named('B').id].leg).toMatchObject({
    from: { x: 16 },
    to: { x: 26 },
    endTick: 50,
  });
});

test('the status card says what soup does, and how soon the ground will be safe', () => {
  const table = scene({ Mira: { iq: 14 }, Brann: { at: [6, 0] } }, { raw: 'soup' });
  table.claim('Mira');
  expect(table.view('Brann').self).toMatchObject({
    medium: 'soup',
    heldBy: table.hold('Mira').id,
    effects: [
      { text: '1 corrosion', tick: 100 },
      { text: 'Cannot breathe. Breath runs out', tick: 400 },
      { text: 'Vision -1 per 2 yd' },
      { text: 'Moves 1 yd/s' },
    ],
    next: [{ text: 'Safe', tick: 60 }],
  });
});

test('walking toward a far spot says nothing of an island that lies there', () => {
  const table = scene({ A: {}, Lurker: { at: [5000, 0], hidden: true } }, { raw: 'soup' });
  table.claim('Lurker');
  table.walk('A', 5001, 0);
  expect(table.view('A').self.goal).toEqual({ frame: null, at: { x: 5001, y: 0 }, landmark: null });
});

test("G3: holds and pockets on the unseen part of a player's own island are not sent", () => {
  const table = scene({ A: { iq: 25 }, Lurker: { at: [4000, 0], iq: 16, hidden: true } }, { raw: 'soup' });
  table.claim('A');
  table.wait(5);
  const before = structuredClone(table.view('A'));
  table.claim('Lurker', { medium: 'fire' }, 3, 17);
  table.do('gm', { do: 'pocket', substance: 'magma', at: { x: 3000, y: 0 }, radius: 9, over: true });
  const { holds, shapes } = table.view('A');
  expect([holds, Object.keys(shapes)]).toEqual([before.holds, Object.keys(before.shapes)]);
});

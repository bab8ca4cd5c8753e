import { expect, test } from 'vitest';
import { spotAt, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { areaAt } from '../../shared/rules/limbo/raw/field.ts';
import { MEDIA } from '../../shared/rules/limbo/substances.ts';
import { visionPenalty } from '../../shared/rules/limbo/terrain/sight-lines.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { distance } from '../../shared/space/vector.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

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

test.each([{}, { ground: 'ice' }, { ground: 'earth', medium: 'air' }])(
  'G3: an unseen hold with the fill %j leaves no hole in the ground that a player is shown',
  (fill) => {
    const tables = [false, true].map((lurks) => {
      const table = scene(
        {
          A: { iq: 14, ...ANARCH },
          B: { at: [-9, 0], ...ANARCH },
          Lurker: { at: [100, 0], iq: 16, hidden: true, dr: 9000, ...BREATHLESS },
        },
        { raw: 'soup' },
      );
      table.do('gm', { do: 'grant', who: 'A', radius: 120 });
      table.do('A', { do: 'shape', ground: 'dust', medium: 'smoke' });
      table.wait(125);
      table.claim('B', { radius: 5, ground: 'water' }, 3, 17);
      if (lurks) table.claim('Lurker', { radius: 8, ...fill }, 3, 17);
      table.wait(10);
      table.do('A', { do: 'shape', ground: 'mud' });
      return table;
    });
    const spots = [90, 93, 100, 107, 110].map((x) => ({ x, y: 1 }));
    const shownBy = (table) => {
      const view = table.view('A');
      const viewAt = viewAtTick(view, table.world.tick);
      const polygons = [
        ...Object.values(view.shapes).flatMap(({ left = {} }) => Object.values(left)),
        ...Object.values(view.tiles).flatMap(({ regions }) => regions.map(({ polygon }) => polygon)),
      ];
      const corners = polygons
        .flat()
        .flatMap((ring) => ring.flatMap((x, index) => (index % 2 ? [] : { x: x / 1000, y: ring[index + 1] / 1000 })));
      return {
        picture: spots.map((at) => spotAt(viewAt, at)).map(({ ground, medium }) => `${ground} ${medium}`),
        // A tile's cut may pass by, but a rim has dozens of corners.
        hasRim: corners.filter((at) => distance(at, { x: 100, y: 0 }) < 9).length > 4,
      };
    };
    // Before the new fill comes, as it crosses, once it has passed, and once it is baked.
    for (const seconds of [1, 100, 12, 20]) {
      for (const table of tables) table.wait(seconds);
      expect(shownBy(tables[1])).toEqual(shownBy(tables[0]));
    }
    expect(tables.map((table) => table.terrain(100).ground)).toEqual(['mud', fill.ground ?? 'dust']);
  },
);

test('G3: fire that a hold leaves in plain sight is still shown once the hold has walked out of sight', () => {
  const table = scene({
    A: { iq: 14, ...ANARCH },
    Lurker: { at: [12, 0], iq: 16, player: false, dr: 9000, traits: { Anarch: 1, "Doesn't Breathe": 1 } },
  });
  table.do('gm', { do: 'grant', who: 'A', radius: 150 });
  table.do('A', { do: 'shape', medium: 'smoke' });
  table.wait(155);
  table.do('A', { do: 'paint', medium: 'air', path: [0, 10].map((x) => ({ x, y: 0 })), width: 30 });
  table.wait(40);
  table.do('gm', { do: 'grant', who: 'Lurker', radius: 5 });
  table.do('Lurker', { do: 'shape', medium: 'fire' });
  table.wait(8);
  table.walk('Lurker', 140, 0);
  table.wait(20);
  const view = table.view('A');
  const shown = spotAt(viewAtTick(view, table.world.tick), { x: 10, y: 0 });
  expect([Object.keys(view.holds).length, table.terrain(10).medium, shown.medium]).toEqual([1, 'fire', 'fire']);
});

// What the map shows, pixel by pixel, against what the rules apply.
import { describe, expect, test } from 'vitest';
import { findObstacle } from '../../shared/rules/limbo/terrain/obstacles.ts';
import { landOf } from '../../shared/rules/limbo/terrain/terrain.ts';
import { strokeCovers } from '../../shared/space/stroke.ts';
import { add, distance, headingVector, ORIGIN, scale } from '../../shared/space/vector.ts';
import { shot } from '../support/browser.ts';
import { inChromium, pick } from '../support/evening.ts';
import { point, times } from '../support/fields.ts';
import { around, coloursAt, fitMap, gridOf } from '../support/picture.ts';
import { ANARCH, scene } from '../support/scene.ts';

const RADIUS_YD = 24;

/** How each thing is told from the others, by its red, green and blue. */
const LOOKS = {
  soil: ([r, g, b]) => g > r && g < 1.5 * r && r > b + 10 && g > b + 30,
  soup: ([r, g, b]) => b > 1.2 * g && r > 0.85 * g,
  fire: ([r, g, b]) => r > 190 && r > b + 80 && r > g - 15,
  scorched: ([r, g, b]) => r > 170 && r > b + 80 && r > g,
  water: ([r, g, b]) => b > r + 50 && g > r + 15,
  ice: ([r, g, b]) => g > r + 8 && b > r && g > 195,
  green: ([r, g, b]) => g > 1.5 * r && g > b + 25,
  stone: ([r, g, b]) => Math.max(r, g, b) - Math.min(r, g, b) < 32 && r < 215,
  thatch: ([r, g, b]) => r > b + 60 && r > g && g > b + 40,
};

const FEATURE_LOOKS = { meadow: 'green', hedge: 'green', pond: 'water', wall: 'stone', street: 'stone', hut: 'thatch' };

/** What the rules have at a point, and the looks that would be true to that. */
function truthAt(table, at) {
  const { medium, ground, feature, source } = table.terrain(at.x, at.y);
  const solid = findObstacle(landOf(table.world), [at, at], 0, strokeCovers)?.feature;
  const name = [medium, ground, feature, solid && `solid ${solid}`].filter(Boolean).join(', ');
  if (solid && source === 'raw') return { name, looks: ['stone'], isSolid: true };
  if (medium !== 'air') return { name, looks: [solid ? 'scorched' : medium] };
  if (solid) return { name, looks: [FEATURE_LOOKS[solid] ?? 'stone', 'stone'], isSolid: true };
  // A building does not fill its plot.
  return { name, looks: [FEATURE_LOOKS[feature === 'hut' ? '' : feature] ?? (ground === 'earth' ? 'soil' : ground)] };
}

/** The spots that are well inside one thing, and clear of the token, its name, the hold's ring and its rocky rim. */
function probesOf(table) {
  return gridOf(RADIUS_YD + 3, 0.5).flatMap((at) => {
    const awayYd = distance(at, ORIGIN);
    const truth = truthAt(table, at);
    const onRim = awayYd > RADIUS_YD - 3.5 && truth.looks[0] === 'soil';
    const underLabel = (Math.abs(at.x) < 4 && at.y > RADIUS_YD) || awayYd < 3.5;
    if (underLabel || onRim || awayYd > RADIUS_YD + 3 || Math.abs(awayYd - RADIUS_YD) < 0.7) return [];
    // Ground cover thins out toward its edge.
    const marginYd = truth.looks[0] === 'green' && !truth.isSolid ? 0.6 : 0.35;
    return around(at, marginYd).every((each) => truthAt(table, each).name === truth.name) ? { at, ...truth } : [];
  });
}

function garden(...steps) {
  const table = scene({ Ilse: { iq: 18, ...ANARCH } }, { raw: 'soup' });
  table.do('gm', { do: 'grant', who: 'Ilse', radius: RADIUS_YD });
  for (const commands of [[], ...steps]) {
    for (const command of commands) table.do('Ilse', command);
    table.wait(32);
  }
  return table;
}

const build = (feature, x, y, ...to) => ({
  do: 'shape',
  feature,
  at: point(x, y),
  to: to.length > 0 ? point(...to) : undefined,
});
const brush = (layers, width, ...path) => ({ do: 'paint', ...layers, width, path: path.map((at) => point(...at)) });

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  async function expectTrueToRules(table, name, probes) {
    const { gm, faults } = await evening(table.world);
    await gm.setViewportSize({ width: 1280, height: 900 });
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, RADIUS_YD);
    async function lies() {
      const colours = await coloursAt(
        gm,
        probes.map(({ at }) => onPage(at)),
      );
      await shot(gm, name);
      expect(colours.filter(Boolean).length).toBeGreaterThan(0.9 * probes.length);
      const odd = probes
        .map((probe, index) => ({ ...probe, colour: colours[index] }))
        .filter(({ looks, colour }) => colour && !looks.some((look) => LOOKS[look](colour)));
      // A daisy or a lily pad is no lie, but a square yard of the wrong thing is.
      return odd
        .filter(
          ({ at }) => odd.length > probes.length / 200 || odd.filter((each) => distance(each.at, at) < 0.8).length > 3,
        )
        .map(
          ({ name: truth, at, colour }) => `${truth} at ${at.x}, ${at.y} is drawn as ${colour.map(Math.round).join()}`,
        );
    }
    await expect.poll(lies).toEqual([]);
    expect(faults).toEqual([]);
  }

  test('a medium shows over a feature, and paint, the eraser and the shore cut one', async () => {
    const table = garden(
      [
        build('pond', -13, 9),
        brush({ medium: 'fire' }, 4, [7, 14], [16, 8]),
        build('meadow', 21, -6),
        build('pond', -12, -10),
        build('meadow', 3, -14),
        build('hut', -23.8, 0),
        build('wall', -6, 21, -6, 4),
        build('hut', 11, -3),
        build('hut', 1, 9),
      ],
      [
        build('meadow', -9, 11),
        build('meadow', 12, 10),
        brush({}, 3, [-15, -13], [-9, -13]),
        brush({ ground: 'ice' }, 4, [7, -19], [7, -10]),
        brush({ ground: 'ice' }, 2, [12.5, -5], [12.5, -1]),
        brush({ medium: 'fire' }, 8, [1, 11.5]),
        brush({}, 3, [-6, 17]),
      ],
    );
    const probes = probesOf(table);
    expect([...new Set(probes.map(({ name }) => name))]).toEqual(
      expect.arrayContaining([
        'fire, earth, meadow',
        'water, earth, meadow',
        'water, water, pond',
        'air, earth, meadow',
        'air, ice',
        'fire, earth, hut, solid hut',
        'air, ice, solid hut',
        'air, earth, wall, solid wall',
        'air, earth, meadow, solid wall',
        'soup, solid hut',
        'soup',
      ]),
    );
    await expectTrueToRules(table, 'cut', probes);
  });

  test('a building is drawn only where it blocks the way', async () => {
    const table = garden([
      build('palace', -12, -8),
      build('temple', 9, 10),
      build('house', 10, -8),
      build('tower', -6, 13),
    ]);
    // A shadow falls a little way to the south-east.
    const isInTheLight = ({ at }) => !truthAt(table, point(at.x - 0.6, at.y + 0.6)).isSolid;
    const plots = probesOf(table).filter(
      (probe) => !probe.isSolid && /palace|temple|house|tower/.test(probe.name) && isInTheLight(probe),
    );
    expect(plots.length).toBeGreaterThan(300);
    await expectTrueToRules(table, 'plots', plots);
  });

  test('a raw area bleeds by less than a yard, and magma underfoot is darker than magma all round', async () => {
    const table = scene({ Ilse: { iq: 18, ...ANARCH } }, { raw: 'soup' });
    table.do('gm', { do: 'grant', who: 'Ilse', radius: 12 });
    table.do('Ilse', brush({ ground: 'magma' }, 7, [-6, 0]));
    table.do('Ilse', brush({ medium: 'magma' }, 7, [6, 0]));
    table.wait(15);
    const pocket = point(-15, 8);
    table.do('gm', { do: 'pocket', substance: 'water', at: pocket, radius: 4, seconds: 60 });
    const { gm } = await evening(table.world);
    await gm.setViewportSize({ width: 1500, height: 800 });
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, 12);
    const ringOf = (centre, yards) =>
      times(16, (step) => onPage(add(centre, scale(headingVector(step * 22.5), yards))));
    const bluish = async (yards) =>
      (await coloursAt(gm, ringOf(pocket, yards))).flatMap((colour) => (colour ? colour[1] > colour[0] : []));
    await expect
      .poll(async () => [new Set(await bluish(3)), new Set(await bluish(5))])
      .toEqual([new Set([true]), new Set([false])]);
    const redness = async (x) =>
      (await coloursAt(gm, ringOf(point(x, 0), 2))).reduce((sum, [red]) => sum + red / 16, 0);
    expect((await redness(6)) - (await redness(-6))).toBeGreaterThan(40);
    await shot(gm, 'bleeding');
  });

  test('a feature shows only as far as its front has come', async () => {
    const table = garden();
    for (const command of [build('meadow', 14, 0), build('pond', 0, -14), build('street', -6, 4, -20, 4)])
      table.do('Ilse', command);
    table.wait(14);
    const { gm } = await evening(table.world);
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, RADIUS_YD);
    const built = { green: point(13, 0), water: point(0, -13), stone: point(-12, 4) };
    const planned = { green: point(15, 0), water: point(0, -15), stone: point(-15, 4) };
    const looksOf = async (spots) =>
      (await coloursAt(gm, Object.values(spots).map(onPage))).map((colour, index) =>
        LOOKS[Object.keys(spots)[index]](colour),
      );
    await expect.poll(() => looksOf(built)).toEqual([true, true, true]);
    await shot(gm, 'rising');
    expect(await looksOf(planned)).toEqual([false, false, false]);
  });
});

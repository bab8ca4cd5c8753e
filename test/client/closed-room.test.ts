import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { piecesOfPath } from '../../client/map/tools/drawn-path.ts';
import { routeOver } from '../../shared/rules/limbo/terrain/routes.ts';
import { visionPenalty } from '../../shared/rules/limbo/terrain/sight-lines.ts';
import { landOf } from '../../shared/rules/limbo/terrain/terrain.ts';
import { discAt } from '../../shared/space/disc.ts';
import { ORIGIN, scale } from '../../shared/space/vector.ts';
import { polar, times } from '../support/fields.ts';
import { ANARCH, scene } from '../support/scene.ts';

test.each([3, 4, 7])('a closed chain of %i walls lets nobody walk or see out at any corner', (count) => {
  const table = scene({ A: { iq: 18, ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'A', radius: 40 });
  const random = seedrandom(`room ${count}`);
  const corners = times(count, (index) => polar(8 + 8 * random(), ((index + random() / 4) * 2 * Math.PI) / count));
  const ground = { disc: discAt(ORIGIN, 40), higher: [] };
  const [first, ...more] = piecesOfPath([...corners, corners[0]], 1.2, ground, 2).map(([at, to]) => ({ at, to }));
  table.do('A', { do: 'shape', feature: 'wall', ...first, more });
  table.wait(40);
  const ways = () =>
    corners.map((corner) => [
      routeOver(landOf(table.world), ORIGIN, scale(corner, 2)) !== null,
      visionPenalty(table.world, ORIGIN, scale(corner, 2), -100) > -Infinity,
    ]);
  expect(ways()).toEqual(times(count, () => [false, false]));
  table.do('A', { do: 'takeBack' });
  expect(ways()).toEqual(times(count, () => [true, true]));
});

import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { isOn, piecesOfPath } from '../../client/map/tools/drawn-path.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { allEdits } from '../../shared/rules/limbo/state.ts';
import { discAt } from '../../shared/space/disc.ts';
import { strokeCovers } from '../../shared/space/stroke.ts';
import { add } from '../../shared/space/vector.ts';
import { point, polar, times } from '../support/fields.ts';
import { ANARCH, scene } from '../support/scene.ts';

test.each([1, 4, 16])('a scribble %i yd wide becomes a command that the table takes, and that follows it', (width) => {
  const table = scene({ A: { iq: 18, ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'A', radius: 60 });
  const ground = { disc: discAt(point(0, 0), 60), higher: [discAt(point(30, 0), 12)] };
  const random = seedrandom(`scribble ${width}`);
  const drawn = times(1500, (step) => add(polar(45 + 25 * Math.sin(step / 70), step / 110), polar(0.2, random() * 7)));
  const pieces = piecesOfPath(drawn, width, ground, LIMITS.strokePoints);
  const [first, ...more] = pieces;
  table.do('A', { do: 'paint', ground: 'ice', path: first, more, width });
  expect(allEdits(table.world).flatMap(({ stroke }) => (stroke ? [stroke.path] : []))).toEqual(pieces);

  const follows = (paths, at, halfYd) => paths.some((path) => strokeCovers({ path, halfYd }, at));
  const inland = { disc: discAt(point(0, 0), 59 - width / 20), higher: [discAt(point(30, 0), 13 + width / 20)] };
  expect(drawn.filter((at) => isOn(inland, at) && !follows(pieces, at, width / 20))).toEqual([]);
  expect(pieces.flat().filter((at) => !isOn(ground, at) || !follows([drawn], at, width / 10))).toEqual([]);
});

test('a line that is too long for one piece is cut into several that meet', () => {
  const ground = { disc: discAt(point(0, 0), 300), higher: [] };
  const ends = piecesOfPath([point(-250, 0), point(250, 0)], 1.2, ground, 2).map((path) => path.map(({ x }) => x));
  expect(ends.flat().map(Math.round)).toEqual([-250, -50, -50, 150, 150, 250]);
});

import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { Camera } from '../../client/map/camera.ts';
import { layOutTokens, tokenAt } from '../../client/map/token-layout.ts';
import { distance } from '../../shared/space/vector.ts';
import { times } from '../support/fields.ts';
import { scene } from '../support/scene.ts';

function layOut(table, pxPerYd) {
  const camera = Object.assign(new Camera(), { width: 900, height: 700 });
  camera.zoom.value = pxPerYd;
  return layOutTokens({ view: table.view('A'), tick: 0 }, camera);
}

test.each([0.1, 4, 26, 60])('at %f px a yard no token hides another, and all are drawn or counted', (pxPerYd) => {
  const random = seedrandom('tokens');
  const others = times(60, (index) => [`P${index}`, { at: [8 * random() - 4, 8 * random() - 4] }]);
  const table = scene({ ...Object.fromEntries(others), A: {} });
  table.do('gm', { do: 'arrange', members: [table.named('P7').id], yards: 3 });
  const tokens = layOut(table, pxPerYd);
  const overlaps = tokens.flatMap((a, index) =>
    tokens.slice(index + 1).filter((b) => distance(a.at, b.at) < a.radiusPx + b.radiusPx),
  );
  expect([overlaps, tokens.reduce((sum, { more }) => sum + 1 + more, 0)]).toEqual([[], 61]);
  expect(tokens.map(({ at }) => tokenAt(tokens, at))).toEqual(tokens);
  // One's own never steps aside.
  expect(tokens[0]).toMatchObject({ id: table.named('A').id, at: { x: 450, y: 350 } });
});

test('close up a token has its true width, and stands on its spot', () => {
  const table = scene({ A: {}, Dragon: { at: [4, 0] } });
  table.do('gm', { do: 'arrange', members: [table.named('Dragon').id], yards: 5 });
  expect(layOut(table, 40).map(({ at, radiusPx }) => [at.x, radiusPx])).toEqual([
    [450, 20],
    [610, 100],
  ]);
});

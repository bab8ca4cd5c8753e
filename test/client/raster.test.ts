import { expect, test } from 'vitest';
import { FEATURE, GROUND, MEDIUM } from '../../client/map/layers/cells.ts';
import { Raster } from '../../client/map/layers/raster.ts';
import { apply, step } from '../../shared/game/game.ts';
import { view } from '../../shared/game/view/index.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { spotAt, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES } from '../../shared/rules/limbo/terrain/features.ts';
import { landOf, terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';
import { SEAM_YD } from '../../shared/space/polygon.ts';
import { crowd, monkey } from '../support/monkey.ts';

const SIDE = 40;
const YD_PER_CELL = 1.37;

/** Has each holder build something beside him. */
function build(world, round) {
  const feature = ['meadow', 'pond', 'stream', 'tree', 'hedge'][round % 5];
  for (const { holder } of world.limbo.holds) {
    const { x, y } = positionOf(world, world.creatures[holder]);
    apply(world, { role: 'gm' }, { do: 'shape', as: holder, feature, at: { x: x + (round % 3), y: y + 1 } });
  }
}

test.each(['a', 'b', 'c'])('the map of game %s shows the terrain that the rules apply', (seed) => {
  const [world, next, raster] = [crowd(seed), monkey(seed), new Raster(SIDE, SIDE)];
  let [shapedCells, wrongCells, misnamed, intricate, featureCells] = [0, 0, 0, 0, 0];
  for (let count = 0; count < 600; count++) {
    const { actor, command, ticks } = next(world);
    apply(world, actor, command);
    if (count % 20 === 0) build(world, count / 20);
    step(world, ticks);
    if (count % 7 !== 0) continue;
    const viewer = Object.values(world.creatures)[count % 4];
    const at = positionOf(world, viewer);
    const corner = { x: at.x - 27.123, y: at.y + 27.456 };
    const viewAt = viewAtTick(view(world, { role: 'player', creature: viewer.id }), world.tick);
    raster.paint(viewAt, { corner, ydPerCell: YD_PER_CELL });
    intricate += Object.values(viewAt.view.shapes).filter(({ avoids, left }) => avoids ?? left).length;
    const land = landOf(world);
    for (const [index, cell] of raster.cells.entries()) {
      const point = {
        x: corner.x + ((index % SIDE) + 0.5) * YD_PER_CELL,
        y: corner.y - (Math.floor(index / SIDE) + 0.5) * YD_PER_CELL,
      };
      const drawn = [MEDIUM, GROUND].map(({ mask, shift }) => SUBSTANCES[((cell & mask) >> shift) - 1] ?? null);
      // The rules close the seams of baked ground, which the picture is too coarse to show.
      const near = [
        [0, 0],
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].map(([x, y]) => ({ x: point.x + 2 * SEAM_YD * x, y: point.y + 2 * SEAM_YD * y }));
      // Each layer has seams of its own.
      const isDrawn = (spots) =>
        spots.some(({ medium }) => medium === drawn[0]) && spots.some(({ ground }) => ground === drawn[1]);
      const feature = FEATURE_NAMES[(cell >>> FEATURE.shift) - 1];
      const spots = near.map((each) => spotAt(viewAt, each));
      misnamed += isDrawn(spots) && spots.some((spot) => spot.ground === drawn[1] && spot.feature === feature) ? 0 : 1;
      featureCells += feature ? 1 : 0;
      wrongCells += isDrawn(near.map((each) => terrainAt(world, each, land))) ? 0 : 1;
      shapedCells += terrainAt(world, point, land).source === 'shaped' ? 1 : 0;
    }
  }
  expect(shapedCells).toBeGreaterThan(5000);
  expect(featureCells).toBeGreaterThan(50);
  expect(misnamed).toBe(0);
  expect(intricate).toBeGreaterThan(10);
  expect(wrongCells).toBe(0);
});

import { expect, test } from 'vitest';
import { GROUND, MEDIUM, Raster } from '../../client/map/layers/raster.ts';
import { apply, step } from '../../shared/game/game.ts';
import { view } from '../../shared/game/view/index.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { spotAt, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { landOf, terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';
import { crowd, monkey } from '../support/monkey.ts';

const SIDE = 40;
const YD_PER_CELL = 1.37;

test.each(['a', 'b', 'c'])('the map of game %s shows the terrain that the rules apply', (seed) => {
  const [world, next, raster] = [crowd(seed), monkey(seed), new Raster(SIDE, SIDE)];
  let [shapedCells, wrongCells, misnamed, intricate] = [0, 0, 0, 0];
  for (let count = 0; count < 600; count++) {
    const { actor, command, ticks } = next(world);
    apply(world, actor, command);
    step(world, ticks);
    if (count % 7 !== 0) continue;
    const viewer = Object.values(world.creatures)[count % 4];
    const at = positionOf(world, viewer);
    const corner = { x: at.x - 27.123, y: at.y + 27.456 };
    const viewAt = viewAtTick(view(world, { role: 'player', creature: viewer.id }), world.tick);
    raster.paint(viewAt, { corner, ydPerCell: YD_PER_CELL });
    intricate += Object.values(viewAt.view.shapes).filter(({ bars, clips }) => bars.length + clips.length > 0).length;
    const land = landOf(world);
    for (const [index, cell] of raster.cells.entries()) {
      const point = {
        x: corner.x + ((index % SIDE) + 0.5) * YD_PER_CELL,
        y: corner.y - (Math.floor(index / SIDE) + 0.5) * YD_PER_CELL,
      };
      const { medium, ground, source } = terrainAt(world, point, land);
      const drawn = [MEDIUM, GROUND].map(({ mask, shift }) => SUBSTANCES[((cell & mask) >> shift) - 1] ?? null);
      const named = spotAt(viewAt, point);
      misnamed += named.medium === drawn[0] && named.ground === drawn[1] ? 0 : 1;
      shapedCells += source === 'shaped' ? 1 : 0;
      wrongCells += drawn[0] === medium && drawn[1] === ground ? 0 : 1;
    }
  }
  expect(shapedCells).toBeGreaterThan(5000);
  expect(misnamed).toBe(0);
  expect(intricate).toBeGreaterThan(10);
  // A view rounds a holder's position to a thousandth of a yard, which can tip a cell that lies right on an edge.
  expect(wrongCells).toBeLessThanOrEqual(3);
});

// L15: laying one island's ground over another's. One keeps its tiles, and the other's are baked into them again.
import { mintId } from '../../../core/random.ts';
import { discPolygon, liesInDiscs } from '../../../space/clipping.ts';
import { shiftDisc } from '../../../space/disc.ts';
import type { Polygon } from '../../../space/polygon.ts';
import type { Point } from '../../../space/vector.ts';
import { LAYERS, type Edit, type Island, type Layer, type LimboWorld, type Region, type Tile } from '../state.ts';
import { cutFrom, instantEdit, shiftEdit } from './edits.ts';
import { discOfRegion } from './regions.ts';
import { shiftTiles } from './tiles.ts';

/** So many regions and edits can be cut all at once. */
const FEW_PIECES = 50;

/** An island's ground, in the frame that it is going to. */
type Placed = Pick<Island, 'id' | 'edits' | 'tiles' | 'solid'>;

export const shiftGround = ({ id, edits, tiles, solid }: Island, by: Point): Placed => ({
  id,
  edits: edits.map((edit) => shiftEdit(edit, by)),
  tiles: { ground: shiftTiles(tiles.ground, by), medium: shiftTiles(tiles.medium, by) },
  solid: {
    ground: solid.ground.map((disc) => shiftDisc(disc, by)),
    medium: solid.medium.map((disc) => shiftDisc(disc, by)),
  },
});

const regionsOf = (tiles: readonly Tile[]): Region[] => tiles.flatMap(({ regions }) => regions);

const countRegions = ({ tiles }: Placed): number => regionsOf([...tiles.ground, ...tiles.medium]).length;

/** All of an island's ground as edits, lowest first. */
function unbaked(world: LimboWorld, { id, edits, tiles }: Placed): Edit[] {
  const holder = world.limbo.holds.find(({ island }) => island === id)?.holder ?? id;
  const baked = LAYERS.flatMap((layer) =>
    regionsOf(tiles[layer]).map((region) => {
      const { substance, shaper = holder, polygon } = region;
      const edit = instantEdit(mintId(world, id), discOfRegion(region), { [layer]: substance }, shaper);
      return { ...edit, left: { [layer]: polygon } };
    }),
  );
  return [...baked, ...edits];
}

/** All that a layer of tiles covers, as polygons that may overlap. */
function coveredBy({ tiles, solid }: Placed, layer: Layer): Polygon {
  const beyond = regionsOf(tiles[layer]).filter(({ polygon }) => !liesInDiscs(polygon, solid[layer]));
  return [...solid[layer].flatMap(discPolygon), ...beyond.flatMap(({ polygon }) => polygon)];
}

/** The lower island keeps its tiles, unless it has little on it and the upper has much, which would take long to bake. */
export function joinGround(world: LimboWorld, lower: Placed, upper: Placed): Pick<Island, 'edits' | 'tiles'> {
  if (countRegions(upper) <= FEW_PIECES || countRegions(lower) + lower.edits.length > FEW_PIECES)
    return { tiles: lower.tiles, edits: [...lower.edits, ...unbaked(world, upper)] };
  let showing = unbaked(world, lower);
  for (const layer of LAYERS) {
    const covered = coveredBy(upper, layer);
    showing = showing.flatMap((edit) => cutFrom(edit, covered, [layer]) ?? []);
  }
  return { tiles: upper.tiles, edits: [...showing, ...upper.edits] };
}

import { CanvasSource, UniformGroup, type TextureSource } from 'pixi.js';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Shape } from '../../../shared/rules/limbo/state.ts';
import { FEATURES } from '../../../shared/rules/limbo/terrain/features.ts';
import { obstaclesOn, OVERHANG_YD, type Obstacle } from '../../../shared/rules/limbo/terrain/obstacles.ts';
import { endsOf, reachYd, strokesOf } from '../../../shared/rules/limbo/terrain/shapes.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import { distance, ORIGIN, type Point } from '../../../shared/space/vector.ts';
import { paintFeatureAtlas } from '../art/features.ts';
import type { Camera } from '../camera.ts';
import { Pool } from '../pool.ts';
import { FeatureMesh, type FeatureResources, type Piece } from './feature-mesh.ts';
import { numberedIslands, type Draft } from './raster.ts';

const DRAFT_ALPHA = 0.7;

/** Ground that has just been lost, the share of it that is left, and what stood there, in a frame at `offset`. */
export interface LostGround {
  disc: Disc;
  left: number;
  shapes: Shape[];
  offset: Point;
}

/** One for a feature that is a disc, and one for each stretch that stands of a line. */
function piecesOf(shape: Shape, role: Piece['role']): Piece[] {
  const { feature, disc } = shape;
  if (!feature) return [];
  const { medium } = FEATURES[feature];
  return (strokesOf(shape) ?? [{ path: [disc], halfYd: disc.radiusYd }]).map(({ path, halfYd }) => ({
    path,
    halfYd,
    art: feature,
    role,
    medium,
    fromYd: distance(endsOf(shape)[0], path[0] ?? disc),
  }));
}

/** Lowest first: what lies flat, then the foundations of whatever blocks, then what stands on those. */
function piecesOfIsland(shapes: readonly Shape[], obstacles: readonly Obstacle[], tick: number): Piece[] {
  const pieces = shapes.flatMap((shape, place) => {
    const { feature, origin, spread } = shape;
    const front = spread.sinceTick === null ? undefined : discAt(origin, reachYd(spread, tick));
    const role = feature && FEATURES[feature].solid ? 'solid' : 'flat';
    return piecesOf(shape, role).map((piece) => Object.assign(piece, { place, front }));
  });
  return [
    ...pieces.filter(({ role }) => role === 'flat'),
    ...obstacles.map(({ path, halfYd }): Piece => ({
      path,
      halfYd,
      art: path.length > 1 ? 'footing' : 'plinth',
      role: 'foundation',
    })),
    ...pieces.filter(({ role }) => role === 'solid'),
  ];
}

export class FeatureLayer {
  readonly pool = new Pool<FeatureMesh>();
  readonly #screen = new UniformGroup({
    uSize: { type: 'vec2<f32>', value: new Float32Array(2) },
    uPxPerYd: { type: 'f32', value: 1 },
    uCellPx: { type: 'f32', value: 1 },
    uDevicePxPerPx: { type: 'f32', value: 1 },
  });
  readonly #resources: FeatureResources;

  /** `cells` is the terrain's grid, which says where each feature lies. */
  constructor(cells: TextureSource) {
    const uAtlas = new CanvasSource({ resource: paintFeatureAtlas(), autoGenerateMipmaps: true });
    this.#resources = { uAtlas, uCells: cells, screen: this.#screen };
  }

  #mesh(key: string): FeatureMesh {
    return this.pool.take(key, () => new FeatureMesh(this.#resources));
  }

  draw({ view, land, tick }: ViewAtTick, camera: Camera, draft: Draft | undefined, ghost: LostGround | null): void {
    if (ghost) {
      const mesh = this.#mesh('ghost');
      mesh.lay([ghost.shapes], 0, () => ghost.shapes.flatMap((shape) => piecesOf(shape, 'ornament')));
      mesh.place(camera, ghost.offset, { alpha: ghost.left ** 2 });
    }
    for (const [id, { feature, disc }] of Object.entries(view.landmarks)) {
      if (!feature || !camera.showsPartOf(disc)) continue;
      const halfYd = Math.min(disc.radiusYd * 0.8, 2 * FEATURES[feature].radiusYd);
      const mesh = this.#mesh(id);
      mesh.lay([feature, halfYd], 0, () => [{ path: [ORIGIN], halfYd, art: feature, role: 'ornament' }]);
      mesh.place(camera, disc);
    }
    const inSight = land.holds.filter(({ disc }) => camera.showsPartOf(discAt(disc, disc.radiusYd + OVERHANG_YD)));
    for (const { island, offset, firstPlace } of numberedIslands(land)) {
      if (!inSight.some(({ hold }) => hold.island === island)) continue;
      const shapes = land.shapesOn(island);
      const obstacles = obstaclesOn(land, island);
      const mesh = this.#mesh(island);
      mesh.lay([obstacles, ...shapes], tick / TICKS_PER_SECOND, () => piecesOfIsland(shapes, obstacles, tick));
      mesh.place(camera, offset, { firstPlace });
      if (draft?.island !== island) continue;
      const preview = this.#mesh('draft');
      preview.lay([draft], 0, () => draft.shapes.flatMap((shape) => piecesOf(shape, 'draft')));
      preview.place(camera, offset, { alpha: DRAFT_ALPHA });
    }
    this.pool.sweep();
  }

  /** Fits the meshes to the screen, and to the grid as the terrain has just painted it. */
  fit({ width, height, pxPerYd }: Camera, cellPx: number, resolution: number): void {
    const { uniforms } = this.#screen;
    uniforms.uSize.set([width, height]);
    Object.assign(uniforms, { uPxPerYd: pxPerYd, uCellPx: cellPx, uDevicePxPerPx: resolution });
    this.#screen.update();
  }
}

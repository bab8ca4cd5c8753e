import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { FEATURES } from '../../../shared/rules/limbo/terrain/features.ts';
import { framesNear, shapesInFrame } from '../../../shared/rules/limbo/terrain/land.ts';
import { obstaclesOn, OVERHANG_YD } from '../../../shared/rules/limbo/terrain/obstacles.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { ORIGIN } from '../../../shared/space/vector.ts';
import { paintFeatureAtlas } from '../art/features.ts';
import type { Camera } from '../camera.ts';
import { Pool } from '../pool.ts';
import { FeatureMesh } from './feature-mesh.ts';
import { piecesOf, piecesOfIsland } from './feature-pieces.ts';
import { drawingOf, type Materials } from './materials.ts';
import type { Draft } from './raster.ts';
import type { LostGround } from './terrain-events.ts';

const DRAFT_ALPHA = 0.7;

export class FeatureLayer {
  readonly pool = new Pool<FeatureMesh>();
  /** It is painted only once a feature shows. */
  #atlas: object | undefined;

  constructor(readonly materials: Materials) {}

  #mesh(key: string): FeatureMesh {
    if (!this.#atlas) {
      const { colours, relief } = paintFeatureAtlas();
      this.#atlas = { uColours: drawingOf(colours.canvas), uRelief: drawingOf(relief.canvas) };
    }
    const atlas = this.#atlas;
    return this.pool.take(key, () => new FeatureMesh(this.materials, atlas));
  }

  draw({ landmarks, land, tick }: ViewAtTick, camera: Camera, draft: Draft | undefined, lost: LostGround | null): void {
    if (lost?.shapes.some(({ feature }) => feature)) {
      const mesh = this.#mesh('lost');
      mesh.lay([lost.shapes], 0, () => lost.shapes.flatMap((shape) => piecesOf(shape, 'ornament')));
      mesh.place(camera, lost.offset, Math.max(0, 1 - 2 * lost.share));
    }
    for (const {
      place: { id, feature },
      disc,
    } of landmarks) {
      if (!feature || !camera.showsPartOf(disc)) continue;
      const plot = discAt(ORIGIN, Math.min(disc.radiusYd * 0.8, 2 * FEATURES[feature].radiusYd));
      const shape = { id, feature, disc: plot, origin: ORIGIN, spread: { fromYd: plot.radiusYd, sinceTick: null } };
      const mesh = this.#mesh(id);
      mesh.lay([feature, plot.radiusYd], 0, () => piecesOf(shape, 'ornament'));
      mesh.place(camera, disc);
    }
    const frames = framesNear(land, (disc) => camera.showsPartOf(discAt(disc, disc.radiusYd + OVERHANG_YD)));
    for (const [island, offset] of frames) {
      const shapes = shapesInFrame(land, island);
      if (shapes.some(({ feature }) => feature)) {
        const obstacles = obstaclesOn(land, island);
        const mesh = this.#mesh(island);
        mesh.lay([obstacles, ...shapes], tick / TICKS_PER_SECOND, () => piecesOfIsland(shapes, obstacles, tick));
        mesh.place(camera, offset);
      }
      if (draft?.island !== island || !draft.shapes.some(({ feature }) => feature)) continue;
      const preview = this.#mesh('draft');
      preview.lay([draft], 0, () => draft.shapes.flatMap((shape) => piecesOf(shape, 'draft')));
      preview.place(camera, offset, DRAFT_ALPHA);
    }
    this.pool.sweep();
  }
}

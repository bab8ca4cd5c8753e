import { CanvasSource, Container, Rectangle, Sprite, Texture } from 'pixi.js';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { ShapeView } from '../../../shared/protocol/view.ts';
import { FEATURE_NAMES, FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { islandsOf, layersAt } from '../../../shared/rules/limbo/terrain/land.ts';
import { reachYd, strokesOf } from '../../../shared/rules/limbo/terrain/shapes.ts';
import type { Disc } from '../../../shared/space/disc.ts';
import { segmentsOf, type Stroke } from '../../../shared/space/stroke.ts';
import { add, between, distance, type Point } from '../../../shared/space/vector.ts';
import { cellOf, paintFeatureAtlas, TILE_LENGTH } from '../art/features.ts';
import type { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import { Pool } from '../pool.ts';

const PLANNED_ALPHA = 0.22;
const SUBMERGED_ALPHA = 0.4;
const PREVIEW_ALPHA = 0.7;
const LONGEST_TILES = 64;

/** A feature and where it lies, in some frame. */
export interface PlacedFeature {
  feature: FeatureName;
  disc: Disc;
  stroke?: Stroke;
}

/** A feature that is not built yet, in a frame that lies at `offset`. */
export interface FeaturePreview extends PlacedFeature {
  offset: Point;
}

/** Ground that has just been lost, the share of it that is left, and what stood there, measured from its middle. */
export interface LostGround {
  disc: Disc;
  left: number;
  plots: PlacedFeature[];
}

interface Piece extends Point {
  length: number;
  width: number;
  rotation: number;
}

/** The sprites that make a feature: one, or a row of tiles along a line. */
function piecesOf({ disc, stroke }: PlacedFeature): Piece[] {
  if (!stroke) return [{ ...disc, length: 2 * disc.radiusYd, width: 2 * disc.radiusYd, rotation: 0 }];
  const width = 2 * stroke.halfYd;
  return segmentsOf(stroke.path).flatMap(([from, to]) => {
    // It runs on past each end by half its width, as its rules do, which also closes the corner between two walls.
    const yards = distance(from, to) || 0.01;
    const over = stroke.halfYd / yards;
    const count = Math.min(LONGEST_TILES, Math.max(1, Math.round((yards + width) / (width * TILE_LENGTH))));
    return Array.from({ length: count }, (_, index) => ({
      ...between(from, to, -over + ((index + 0.5) / count) * (1 + 2 * over)),
      length: (yards + width) / count,
      width,
      rotation: -Math.atan2(to.y - from.y, to.x - from.x),
    }));
  });
}

/** One frame's features. They are laid out in yards, so that panning and zooming move one transform and no sprite. */
class FeatureGroup extends Container {
  readonly sprites = new Pool<Sprite>();
  readonly laid = new ChangeDetector();

  constructor() {
    super({ isRenderGroup: true });
    this.addChild(this.sprites.container);
  }
}

export class FeatureLayer {
  readonly pool = new Pool<FeatureGroup>();
  readonly #textures: Map<FeatureName, Texture>;

  constructor() {
    const source = new CanvasSource({ resource: paintFeatureAtlas(), autoGenerateMipmaps: true });
    this.#textures = new Map(
      FEATURE_NAMES.map((feature) => {
        const { x, y, size } = cellOf(feature);
        return [feature, new Texture({ source, frame: new Rectangle(x, y, size, size) })];
      }),
    );
  }

  /** Moves a frame's features with the camera, and lays them out again only if `inputs` have changed. */
  #show(
    key: string,
    camera: Camera,
    offset: Point,
    inputs: unknown[],
    plots: () => [id: string, PlacedFeature, (at: Point) => number][],
  ): void {
    const group = this.pool.take(key, () => new FeatureGroup());
    group.position.copyFrom(camera.toScreen(offset));
    group.scale.set(camera.pxPerYd);
    if (!group.laid.changed(inputs)) return;
    for (const [id, plot, alphaAt] of plots()) {
      for (const [index, piece] of piecesOf(plot).entries()) {
        const sprite = group.sprites.take(
          `${id}/${plot.feature}/${index}`,
          () => new Sprite({ texture: this.#textures.get(plot.feature), anchor: 0.5 }),
        );
        sprite.position.set(piece.x, -piece.y);
        sprite.setSize(piece.length, piece.width);
        Object.assign(sprite, { rotation: piece.rotation, alpha: alphaAt(piece) });
      }
    }
    group.sprites.sweep();
  }

  draw(
    { view, land, tick }: ViewAtTick,
    camera: Camera,
    preview: FeaturePreview | undefined,
    ghost: LostGround | null,
  ): void {
    if (ghost)
      this.#show('ghost', camera, ghost.disc, [ghost.left], () =>
        ghost.plots.map((plot, index) => [`${index}`, plot, () => ghost.left ** 2]),
      );
    for (const [id, { feature, disc }] of Object.entries(view.landmarks)) {
      if (!feature) continue;
      const radiusYd = Math.min(disc.radiusYd * 0.8, 2 * FEATURES[feature].radiusYd);
      this.#show(id, camera, disc, [feature, radiusYd], () => [
        [id, { feature, disc: { x: 0, y: 0, radiusYd } }, () => 1],
      ]);
    }
    for (const [island, offset] of islandsOf(land)) {
      const shapes = land.shapesOn(island);
      const spreading = shapes.some(({ spread }) => spread.sinceTick !== null);
      this.#show(island, camera, offset, [shapes, view.tiles, spreading && Math.floor(tick / 2)], () => {
        const mediumAt = (at: Point): string | undefined => layersAt(land, add(at, offset), [], []).medium;
        return shapes.flatMap((shape) => {
          const { id, feature, disc } = shape;
          if (!feature) return [];
          const alphaAt = (at: Point): number =>
            alphaOf(shape, FEATURES[feature].medium ? 'air' : mediumAt(at), at, tick);
          return (strokesOf(shape) ?? [undefined]).map((stroke, index): [string, PlacedFeature, typeof alphaAt] => [
            `${id}/${index}`,
            { feature, disc, stroke },
            alphaAt,
          ]);
        });
      });
    }
    if (preview)
      this.#show('preview', camera, preview.offset, [JSON.stringify(preview)], () => [
        ['preview', preview, () => PREVIEW_ALPHA],
      ]);
    this.pool.sweep();
  }
}

/** A feature is a faint plan until the front comes, firms up as the front crosses it, and dims under anything but air. */
function alphaOf(shape: ShapeView, medium = 'air', at: Point, tick: number): number {
  const { spread, origin, disc, stroke } = shape;
  const halfYd = stroke ? 1 : disc.radiusYd;
  const crossed =
    spread.sinceTick === null ? 1 : (reachYd(spread, tick) - distance(origin, at) + halfYd) / (2 * halfYd);
  return Math.max(PLANNED_ALPHA, Math.min(crossed, medium === 'air' ? 1 : SUBMERGED_ALPHA));
}

import { CanvasSource, Sprite, Texture } from 'pixi.js';
import { FEATURES, type FeatureName } from '../../shared/rules/limbo/features.ts';
import { reachYd, shapedAt, topHoldAt } from '../../shared/rules/limbo/land.ts';
import { add, distance } from '../../shared/space/vector.ts';
import type { Camera } from './camera.ts';
import { pictureOf } from './feature-art.ts';
import type { Moment } from '../../shared/protocol/moment.ts';
import { Pool } from './pool.ts';

const PLANNED_ALPHA = 0.25;
const SUBMERGED_ALPHA = 0.4;

export class FeatureLayer {
  readonly pool = new Pool<Sprite>();
  readonly #textures = new Map<FeatureName, Texture>();

  #spriteOf(feature: FeatureName): Sprite {
    let texture = this.#textures.get(feature);
    if (!texture) {
      texture = new Texture({
        source: new CanvasSource({ resource: pictureOf(feature).canvas, autoGenerateMipmaps: true }),
      });
      this.#textures.set(feature, texture);
    }
    return new Sprite({ texture, anchor: 0.5 });
  }

  draw({ view, land, tick }: Moment, camera: Camera): void {
    for (const [id, { feature, disc }] of Object.entries(view.landmarks)) {
      if (!feature) continue;
      const sprite = this.pool.take(id, () => this.#spriteOf(feature));
      sprite.position.copyFrom(camera.toScreen(disc));
      sprite.setSize(2 * Math.min(disc.radiusYd, 1.5 * FEATURES[feature].radiusYd) * camera.pxPerYd.peek());
    }
    for (const [island, offset] of new Map(land.holds.map((placed) => [placed.hold.island, placed.offset]))) {
      for (const { id, feature, disc, origin, spread } of land.shapesOn(island)) {
        if (!feature) continue;
        const centre = add(disc, offset);
        const sizePx = 2 * disc.radiusYd * camera.pxPerYd.peek();
        const at = camera.toScreen(centre);
        const top = sizePx >= 2 && camera.shows(at, sizePx) ? topHoldAt(land, centre) : undefined;
        if (top?.hold.island !== island) continue;
        const { medium, ground } = shapedAt(land, top, centre);
        // It is a faint plan until the front comes, and firms up as the front crosses it.
        const crossed = (reachYd(spread, tick) - distance(origin, disc) + disc.radiusYd) / (2 * disc.radiusYd);
        const sprite = this.pool.take(id, () => this.#spriteOf(feature));
        sprite.position.copyFrom(at);
        sprite.setSize(sizePx);
        sprite.alpha = Math.max(PLANNED_ALPHA, Math.min(crossed, medium === 'air' ? 1 : SUBMERGED_ALPHA));
        sprite.visible = ground !== 'none' || crossed < 1;
      }
    }
    this.pool.sweep();
  }
}

// The pictures of places, laid out as they lie on the screen. The terrain's shaders show them where the rules have them.
import { ImageSource, RenderTexture, Sprite, Texture, type Renderer } from 'pixi.js';
import { cachedFor } from '../../../shared/core/cache.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { boxOfPlace } from '../../../shared/rules/limbo/places/outline.ts';
import { scale } from '../../../shared/space/vector.ts';
import { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import { Pool } from '../pool.ts';

/** Undefined for one that has yet to arrive. */
export type ImageOf = (hash: string) => ImageBitmap | undefined;

const textureOf = cachedFor(
  (resource: ImageBitmap) =>
    new Texture({ source: new ImageSource({ resource, autoGenerateMipmaps: true, autoGarbageCollect: true }) }),
);

export class MapPictures {
  readonly target = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  readonly #pool = new Pool<Sprite>();
  readonly #drawn = new ChangeDetector();

  draw(renderer: Renderer, { land }: ViewAtTick, camera: Camera, imageOf: ImageOf | undefined): void {
    const { resolution } = renderer;
    const inputs: unknown[] = [];
    for (const each of land.places) {
      const { id, picture } = each.place;
      const image = picture && camera.showsPartOf(each.disc) && imageOf?.(picture);
      if (!image) continue;
      const [west, south, east, north] = boxOfPlace(each);
      const { x, y } = scale(camera.toScreen({ x: west, y: north }), resolution);
      const sprite = this.#pool.take(id, () => new Sprite());
      sprite.texture = textureOf(image);
      sprite.position.set(x, y);
      sprite.setSize((east - west) * camera.pxPerYd * resolution, (north - south) * camera.pxPerYd * resolution);
      inputs.push(sprite.texture, x, y, sprite.width);
    }
    this.#pool.sweep();
    const [width, height] = [camera.width, camera.height].map((px) =>
      inputs.length > 0 ? Math.round(px * resolution) : 1,
    );
    if (!this.#drawn.changed([inputs.length, width, height, ...inputs])) return;
    this.target.resize(width ?? 1, height ?? 1);
    renderer.render({ container: this.#pool.container, target: this.target, clear: true, clearColor: [0, 0, 0, 0] });
  }

  /** For when the browser has thrown the texture away. */
  forget(): void {
    this.#drawn.changed([]);
  }
}

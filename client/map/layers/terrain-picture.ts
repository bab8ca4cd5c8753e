import { Container, Mesh, RenderTexture, Shader, type Renderer } from 'pixi.js';
import { placeAt, planeOf, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { ORIGIN } from '../../../shared/space/vector.ts';
import type { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import { RepaintPace } from '../repaint-pace.ts';
import { SLIDE } from '../shaders/slide.ts';
import { sightOf } from '../sight.ts';
import { EffectLayer } from './effects.ts';
import { FeatureLayer } from './features.ts';
import type { ImageOf } from './map-pictures.ts';
import { Materials, square, Uniforms } from './materials.ts';
import type { Draft } from './raster.ts';
import { TerrainEvents } from './terrain-events.ts';
import { TerrainLayer } from './terrain.ts';

/** A picture that has slid this far leaves a gap that shows. */
const FAR_SLIDE_PX = 24;

export interface PictureOptions {
  nowMs: number;
  /** The time that patterns move by. */
  seconds: number;
  reducedMotion: boolean;
  gm: boolean;
  grid: boolean;
  draft: Draft | undefined;
  imageOf?: ImageOf;
  /** Whatever else it should be painted again for. */
  others?: unknown[];
  /** Whether it has to be up to date, however slow the machine. */
  exact?: boolean;
}

/**
 * The terrain and its features, painted into one sharp texture.
 * A slow machine paints that seldom, and in between slides it along with the ground in the middle of the screen.
 */
export class TerrainPicture {
  readonly pace = new RepaintPace();
  readonly #texture = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  readonly #slide = new Uniforms({ uSlide: [3] });
  /** The picture, over the whole canvas. A sprite's shader, made for batches, costs far more a pixel. */
  readonly backdrop = new Mesh({
    geometry: square(),
    shader: Shader.from({ gl: SLIDE, resources: { uPicture: this.#texture.source, slide: this.#slide.group } }),
    blendMode: 'none',
  });
  readonly #materials = new Materials();
  readonly #terrain: TerrainLayer;
  readonly #effects = new EffectLayer(this.#materials);
  readonly #features = new FeatureLayer(this.#materials);
  readonly #events = new TerrainEvents();
  readonly #layers = new Container();
  readonly #inputs = new ChangeDetector();
  /** What was in the middle of the picture when it was painted, and how it was painted. */
  #painted: { middle: FramePoint; pxPerYd: number; width: number; height: number; drafted: boolean } | undefined;
  #stale = true;
  /** Whether someone is waiting to see it, as when they zoom or draw. */
  #awaited = false;

  constructor(readonly renderer: Renderer) {
    this.#terrain = new TerrainLayer(renderer, this.#materials);
    const { mesh, hexes } = this.#terrain;
    this.#layers.addChild(mesh, this.#effects.pool.container, this.#features.pool.container, hexes);
  }

  /** Whether it has something to paint, even if nothing else changes. */
  wantsFrame(nowMs: number): boolean {
    return (this.#stale || this.#events.busy) && this.pace.allows(nowMs, this.#awaited);
  }

  /** For when the browser has thrown the texture away. */
  forget(): void {
    this.#painted = undefined;
    this.#materials.maps.forget();
  }

  draw(viewAt: ViewAtTick, camera: Camera, options: PictureOptions): void {
    const { nowMs, seconds, reducedMotion, grid, draft, others = [], exact } = options;
    const { width, height, pxPerYd } = camera;
    if (reducedMotion) this.#events.clear();
    else this.#events.observe(viewAt, nowMs);
    const corner = camera.toScreen(ORIGIN);
    const moving = this.#events.busy && nowMs;
    const inputs = [viewAt.view, viewAt.tick, corner.x.toFixed(1), corner.y.toFixed(1), pxPerYd, seconds, moving];
    if (this.#inputs.changed([...inputs, ...others, grid, draft && JSON.stringify(draft)])) this.#stale = true;

    const painted = this.#painted;
    const frameIsGone = Boolean(painted?.middle.frame && !viewAt.view.frames[painted.middle.frame]);
    if (painted?.width === width && painted.height === height && !frameIsGone && !exact) {
      const at = camera.toScreen(planeOf(viewAt, painted.middle));
      const scale = painted.pxPerYd / pxPerYd;
      const { resolution } = this.renderer;
      // By whole pixels, which keeps it sharp.
      const x = Math.round((at.x - width / 2) * resolution) / resolution;
      const y = Math.round((at.y - height / 2) * resolution) / resolution;
      const slidFar = scale !== 1 || Math.hypot(x, y) > FAR_SLIDE_PX;
      this.#awaited = slidFar || painted.drafted || draft !== undefined || this.#events.crumbling;
      if (!this.#stale || !this.pace.allows(nowMs, this.#awaited)) {
        this.#slide.set({ uSlide: [0.5 - (0.5 + x / width) * scale, 0.5 - (0.5 + y / height) * scale, scale] });
        return;
      }
    }
    this.#paint(viewAt, camera, options);
  }

  #paint(viewAt: ViewAtTick, camera: Camera, { nowMs, seconds, gm, grid, draft, imageOf }: PictureOptions): void {
    const { width, height, pxPerYd, centre } = camera;
    const { self } = viewAt.view;
    const { resolution } = this.renderer;
    const sight = sightOf(viewAt, centre, gm);
    const lost = this.#events.lostGround(viewAt, nowMs);
    this.#materials.maps.draw(this.renderer, viewAt, camera, imageOf);
    this.#terrain.prepare(viewAt, camera, { sight, hazy: !gm && self !== null, seconds, grid, draft });
    this.#effects.draw(viewAt, camera, this.#events.boils(viewAt, nowMs), lost);
    this.#features.draw(viewAt, camera, draft, lost);
    this.#texture.resize(Math.round(width * resolution), Math.round(height * resolution));
    this.renderer.render({ container: this.#layers, target: this.#texture, clear: false });
    this.#slide.set({ uSlide: [0, 0, 1] });
    this.#painted = { middle: placeAt(viewAt, centre), pxPerYd, width, height, drafted: draft !== undefined };
    this.#stale = false;
    this.pace.painted(nowMs);
  }
}

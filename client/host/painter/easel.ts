// oxlint-disable-next-line import/no-unassigned-import -- makes Pixi run without eval, which the page's policy forbids
import 'pixi.js/unsafe-eval';
import { DOMAdapter, WebGLRenderer, WebWorkerAdapter } from 'pixi.js';
import type { Postcard } from '../../../shared/protocol/postcard.ts';
import { viewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Camera } from '../../map/camera.ts';
import { TerrainPicture } from '../../map/layers/terrain-picture.ts';

/** The map's own terrain, on a canvas that no page shows. */
export class Easel {
  readonly #renderer: WebGLRenderer<OffscreenCanvas>;
  readonly #terrain: TerrainPicture;

  /** Rejects if the browser has no WebGL 2. */
  static async open(): Promise<Easel> {
    const canvas = new OffscreenCanvas(1, 1);
    const context = canvas.getContext('webgl2', {
      alpha: false,
      antialias: false,
      stencil: true,
      powerPreference: 'low-power',
    });
    if (!context) throw new Error('This browser has no WebGL 2.');
    DOMAdapter.set(WebWorkerAdapter);
    const renderer = new WebGLRenderer<OffscreenCanvas>();
    await renderer.init({ canvas, context, width: 1, height: 1, clearBeforeRender: false });
    return new Easel(renderer);
  }

  private constructor(renderer: WebGLRenderer<OffscreenCanvas>) {
    this.#renderer = renderer;
    this.#terrain = new TerrainPicture(renderer as unknown as WebGLRenderer);
  }

  /** Without `seconds`, nothing is shown on the move. */
  paint({ view, tick, allRaw }: Postcard, camera: Camera, resolution: number, seconds?: number): ImageBitmap {
    const renderer = this.#renderer;
    const { gl, screen } = renderer;
    if (gl.isContextLost()) throw new Error('The browser has taken its graphics away.');
    if (screen.width !== camera.width || screen.height !== camera.height || renderer.resolution !== resolution)
      renderer.resize(camera.width, camera.height, resolution);
    this.#terrain.draw(viewAtTick(view, tick), camera, {
      nowMs: performance.now(),
      seconds: seconds ?? 0,
      reducedMotion: seconds === undefined,
      gm: allRaw,
      grid: false,
      draft: undefined,
      exact: true,
    });
    renderer.render(this.#terrain.backdrop);
    // Waits for the graphics chip, so that work never queues up in it, and the page can tell how long a frame takes.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return renderer.canvas.transferToImageBitmap();
  }
}

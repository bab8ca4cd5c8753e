import {
  BufferImageSource,
  Geometry,
  Mesh,
  RenderTexture,
  Shader,
  Texture,
  UniformGroup,
  type Renderer,
} from 'pixi.js';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { outermost } from '../../../shared/rules/limbo/shore-sight.ts';
import { CURRENT } from '../../../shared/rules/limbo/state.ts';
import type { Disc } from '../../../shared/space/disc.ts';
import { frameOffset } from '../../../shared/space/leg.ts';
import { ORIGIN, scale } from '../../../shared/space/vector.ts';
import { paintAtlas } from '../art/tiles.ts';
import type { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import type { MapSight } from '../sight.ts';
import { FRAME_SLOTS } from './cells.ts';
import type { LostGround } from './features.ts';
import { paintHaze, RAYS, STEPS } from './haze.ts';
import { Raster, type Draft } from './raster.ts';
import { FRAGMENT, MOST_SHORES, MOST_SIGHTS, STRETCH, VERTEX } from './terrain-shader.ts';

const MOST_CELLS = 700_000;
const SMALLEST_TILE_PX = 150;
const TILE_YD = 28;
const SMALLEST_HEX_PX = 7;
const RIM_YD = 1.8;
/** Raw Limbo fades out over this share of how far one sees. */
const FADE = 0.14;

export interface TerrainOptions {
  sight: MapSight;
  /** Whether the media dim what lies beyond them. */
  hazy: boolean;
  seconds: number;
  grid: boolean;
  /** The share of the screen's resolution to draw it at. */
  detail: number;
  ghost: LostGround | null;
  draft: Draft | undefined;
}

const fraction = (value: number): number => value - Math.floor(value);

const sourceOf = (texels: Uint32Array, width: number, height: number, smooth: boolean): BufferImageSource =>
  new BufferImageSource({
    resource: new Uint8Array(texels.buffer),
    width,
    height,
    format: 'rgba8unorm',
    scaleMode: smooth ? 'linear' : 'nearest',
    addressModeU: smooth ? 'repeat' : 'clamp-to-edge',
    alphaMode: 'no-premultiply-alpha',
  });

const floats = (type: 'vec2<f32>' | 'vec3<f32>' | 'vec4<f32>', size = 1) => ({
  type,
  size,
  value: new Float32Array(Number(type[3]) * size),
});
const float = () => ({ type: 'f32' as const, value: 0 });

const square = (): Geometry =>
  new Geometry({ attributes: { aPosition: [0, 0, 1, 0, 1, 1, 0, 1] }, indexBuffer: [0, 1, 2, 0, 2, 3] });

/** The whole plane as one quad, whatever the zoom and however many edits are in view. */
export class TerrainLayer {
  readonly #uniforms = new UniformGroup({
    uSize: floats('vec2<f32>'),
    uCellPx: float(),
    uTilePx: float(),
    uRimPx: float(),
    uHazePx: float(),
    uSeconds: float(),
    uShoreCount: float(),
    uShores: floats('vec3<f32>', MOST_SHORES),
    uEye: floats('vec2<f32>'),
    uSights: floats('vec3<f32>', MOST_SIGHTS),
    uSightCount: float(),
    uSent: floats('vec3<f32>'),
    uFadePx: float(),
    uGrid: floats('vec3<f32>'),
    uGhost: floats('vec4<f32>'),
    uOffsets: floats('vec2<f32>', FRAME_SLOTS),
  });
  #raster = new Raster(1, 1);
  /** The raster as a texture, and how wide its cells are on screen. */
  readonly cells = sourceOf(this.#raster.cells, 1, 1, false);
  cellPx = 1;
  readonly #painted = new ChangeDetector();
  #islands: string[] = [];
  readonly #hazeTexels = new Uint32Array(RAYS * STEPS);
  readonly #haze = sourceOf(this.#hazeTexels, RAYS, STEPS, true);
  readonly #shader = Shader.from({
    gl: { vertex: VERTEX, fragment: FRAGMENT },
    resources: {
      uniforms: this.#uniforms,
      uCells: this.cells,
      uHaze: this.#haze,
      uAtlas: Texture.from(paintAtlas()).source,
    },
  });
  readonly #mesh = new Mesh({ geometry: square(), shader: this.#shader });
  readonly #picture = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  /** The picture, stretched over the canvas. A sprite's shader, made for batches, costs far more a pixel. */
  readonly backdrop = new Mesh({
    geometry: square(),
    shader: Shader.from({ gl: STRETCH, resources: { uPicture: this.#picture.source } }),
  });

  constructor(readonly renderer: Renderer) {
    for (const mesh of [this.#mesh, this.backdrop]) mesh.blendMode = 'none';
  }

  draw(viewAt: ViewAtTick, camera: Camera, { sight, hazy, seconds, grid, ghost, draft, detail }: TerrainOptions): void {
    const { width, height } = camera;
    const { frames, plane, areasWithin } = viewAt.view;
    const { pxPerYd } = camera;
    const resolution = detail * this.renderer.resolution;
    const cellPx = Math.max(1, 1 / resolution, Math.sqrt((width * height) / MOST_CELLS));
    const eye = camera.toScreen(sight.eye);
    const furthestPx = Math.hypot(Math.max(eye.x, width - eye.x), Math.max(eye.y, height - eye.y));
    const hazePx = hazy && camera.shows(eye, 0) ? furthestPx : 0;

    // While the clock is paused only the patterns move, and the cells stay as they are.
    const corner = camera.toPlane(ORIGIN);
    const inputs = [viewAt.view, viewAt.tick, corner.x, corner.y, pxPerYd, width, height, cellPx, draft];
    if (this.#painted.changed(inputs)) {
      this.#resize(Math.ceil(width / cellPx), Math.ceil(height / cellPx));
      this.#islands = this.#raster.paint(viewAt, { corner, ydPerCell: cellPx / pxPerYd }, draft);
      this.cellPx = cellPx;
      this.cells.update();
      if (hazePx > 0)
        paintHaze(
          this.#hazeTexels,
          this.#raster,
          scale(eye, 1 / cellPx),
          hazePx / STEPS / cellPx,
          hazePx / STEPS / pxPerYd,
          plane.rulings,
        );
      this.#haze.update();
    }

    // Patterns grow with the zoom, and start again smaller before they blur or shimmer.
    const tilePx = SMALLEST_TILE_PX * 3 ** fraction(Math.log((TILE_YD * pxPerYd) / SMALLEST_TILE_PX) / Math.log(3));
    const { uniforms } = this.#uniforms;
    const onScreen = (disc: Disc): number[] => [...Object.values(camera.toScreen(disc)), disc.radiusYd * pxPerYd];
    for (const [slot, frame] of [null, CURRENT, ...this.#islands].slice(0, FRAME_SLOTS).entries()) {
      const { x, y } = camera.toScreen(frameOffset(frames, frame, viewAt.tick));
      uniforms.uOffsets.set([x % (2 * tilePx), y % (2 * tilePx)], slot * 2);
    }
    const shores = shoresOf(viewAt, camera);
    const hexes = camera.toScreen(frameOffset(frames, camera.frame, viewAt.tick));
    uniforms.uShores.set(shores.flatMap(onScreen));
    uniforms.uGrid.set([
      hexes.x % pxPerYd,
      hexes.y % (pxPerYd * Math.sqrt(3)),
      grid && pxPerYd >= SMALLEST_HEX_PX ? pxPerYd : 0,
    ]);
    uniforms.uGhost.set(ghost ? [...onScreen(ghost.disc), ghost.left] : [0, 0, 0, 0]);
    uniforms.uSize.set([width, height]);
    const sights = sight.discs.filter((disc) => camera.showsPartOf(disc)).slice(0, MOST_SIGHTS);
    uniforms.uEye.set([eye.x, eye.y]);
    uniforms.uSights.set(sights.flatMap(onScreen));
    uniforms.uSent.set(areasWithin ? onScreen(areasWithin) : [0, 0, 1e9]);
    const rimPx = Math.min(30, Math.max(4, RIM_YD * pxPerYd));
    Object.assign(uniforms, {
      uCellPx: cellPx,
      uTilePx: tilePx,
      uRimPx: rimPx,
      uHazePx: hazePx,
      uSeconds: seconds % 3600,
      uShoreCount: shores.length,
      uSightCount: sights.length,
      uFadePx: FADE * plane.sightYd * pxPerYd,
    });
    this.#uniforms.update();
    this.#picture.resize(Math.ceil(width * resolution), Math.ceil(height * resolution));
    this.renderer.render({ container: this.#mesh, target: this.#picture, clear: false });
  }

  #resize(columns: number, rows: number): void {
    if (columns === this.#raster.columns && rows === this.#raster.rows) return;
    this.#raster = new Raster(columns, rows);
    this.cells.resource = new Uint8Array(this.#raster.cells.buffer);
    this.cells.resize(columns, rows);
  }
}

/** The widest of the discs on screen that make an island's edge. */
const shoresOf = ({ land, stable }: ViewAtTick, camera: Camera): Disc[] =>
  outermost([...land.holds, ...stable].map(({ disc }) => disc).filter((disc) => camera.showsPartOf(disc))).slice(
    0,
    MOST_SHORES,
  );

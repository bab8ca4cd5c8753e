import { Container, RenderTexture, type Renderer } from 'pixi.js';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { CURRENT } from '../../../shared/rules/limbo/state.ts';
import type { Disc } from '../../../shared/space/disc.ts';
import { frameOffset } from '../../../shared/space/leg.ts';
import { ORIGIN, scale, type Point } from '../../../shared/space/vector.ts';
import { paintBlades, paintLitter } from '../art/turf.ts';
import type { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import { LIGHT, WASH } from '../shaders/blurs.ts';
import { MOST_SIGHTS } from '../shaders/common.ts';
import { BILLOW_YD, HEXES, TERRAIN } from '../shaders/terrain.ts';
import type { MapSight } from '../sight.ts';
import { FRAME_SLOTS } from './cells.ts';
import { paintHaze, RAYS, STEPS } from './haze.ts';
import { drawingOf, sourceOf, type Materials } from './materials.ts';
import { Raster, type Draft } from './raster.ts';

const MOST_CELLS = 700_000;
/** How many cells wide a pixel of the blurred pictures is. */
const BLUR_CELLS = 3;
const SMALLEST_TILE_PX = 190;
/** Every pattern repeats within this many tiles, so a frame's offset can be kept small enough for a graphics chip. */
const TILES_IN_PERIOD = 256;
const SMALLEST_HEX_PX = 7;
const GLOW_YD = 3.2;
const CLIFF_YD = 9;
/** Raw Limbo fades out over this share of how far one sees. */
const FADE = 0.14;

export interface TerrainOptions {
  sight: MapSight;
  /** Whether the media dim what lies beyond them. */
  hazy: boolean;
  seconds: number;
  grid: boolean;
  draft: Draft | undefined;
}

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** A disc as a shader takes it. */
export function onScreen(camera: Camera, disc: Disc): number[] {
  const { x, y } = camera.toScreen(disc);
  return [x, y, disc.radiusYd * camera.pxPerYd];
}

/** The whole plane as one quad, whatever the zoom and however many edits are in view. */
export class TerrainLayer {
  readonly mesh: Container;
  readonly hexes: Container;
  readonly #blurs: { container: Container; target: RenderTexture }[];
  #raster = new Raster(1, 1);
  readonly #painted = new ChangeDetector();
  #frames: Point[] = [];
  readonly #hazeTexels = new Uint32Array(RAYS * STEPS);
  readonly #haze = sourceOf(
    { bytes: new Uint8ClampedArray(this.#hazeTexels.buffer), width: RAYS, height: STEPS },
    'repeat',
  );

  constructor(
    readonly renderer: Renderer,
    readonly materials: Materials,
  ) {
    const blurOf = (fragment: string): { container: Container; target: RenderTexture } => ({
      // Pixi ignores the blend mode of the very thing that it is told to render.
      container: new Container({ children: [materials.screen(fragment, 'none')] }),
      target: RenderTexture.create({ width: 1, height: 1, dynamic: true }),
    });
    const wash = blurOf(WASH);
    const light = blurOf(LIGHT);
    this.#blurs = [wash, light];
    this.hexes = materials.screen(HEXES, 'normal');
    this.mesh = materials.screen(TERRAIN, 'none', {
      uWash: wash.target.source,
      uLight: light.target.source,
      uHaze: this.#haze,
      uBlades: drawingOf(paintBlades()),
      uLitter: drawingOf(paintLitter()),
    });
  }

  /** Makes the cells, the uniforms and the blurred pictures ready for its meshes, and for all others of the picture. */
  prepare(viewAt: ViewAtTick, camera: Camera, { sight, hazy, seconds, grid, draft }: TerrainOptions): void {
    const { width, height, pxPerYd } = camera;
    const { frames, plane, areasWithin } = viewAt.view;
    const cellPx = Math.max(1 / this.renderer.resolution, Math.sqrt((width * height) / MOST_CELLS));
    const eye = camera.toScreen(sight.eye);
    const furthestPx = Math.hypot(Math.max(eye.x, width - eye.x), Math.max(eye.y, height - eye.y));
    const hazePx = hazy && camera.shows(eye, 0) ? furthestPx : 0;

    // While the clock is paused only the patterns move, and the cells stay as they are.
    const corner = camera.toPlane(ORIGIN);
    if (
      this.#painted.changed([
        viewAt.view,
        viewAt.tick,
        corner.x,
        corner.y,
        pxPerYd,
        width,
        height,
        draft,
        ...viewAt.land.places.map(({ place }) => place.stability),
      ])
    ) {
      this.#resize(Math.ceil(width / cellPx), Math.ceil(height / cellPx));
      this.#frames = this.#raster.paint(viewAt, { corner, ydPerCell: cellPx / pxPerYd }, draft);
      this.materials.cells.update();
      const stepPx = hazePx / STEPS;
      if (hazePx > 0)
        paintHaze(
          this.#hazeTexels,
          this.#raster,
          scale(eye, 1 / cellPx),
          stepPx / cellPx,
          stepPx / pxPerYd,
          plane.rulings,
        );
      this.#haze.update();
    }

    // A tile is a power of two yards wide. It grows with the zoom, and is halved before it blurs.
    const octaves = Math.log2(pxPerYd / SMALLEST_TILE_PX);
    const octave = octaves - Math.floor(octaves);
    const tilePx = SMALLEST_TILE_PX * 2 ** octave;
    const originOf = (frame: string | null): Point => camera.toScreen(frameOffset(frames, frame, viewAt.tick));
    const offsets = [...[null, CURRENT].map(originOf), ...this.#frames.map((offset) => camera.toScreen(offset))].slice(
      0,
      FRAME_SLOTS,
    );
    const hexes = originOf(camera.frame);
    const sights = sight.discs.filter((disc) => camera.showsPartOf(disc)).slice(0, MOST_SIGHTS);
    this.hexes.visible = grid && pxPerYd >= SMALLEST_HEX_PX;
    this.materials.uniforms.set({
      uSize: [width, height],
      uPxPerYd: pxPerYd,
      uDevicePxPerPx: this.renderer.resolution,
      uCellPx: cellPx,
      uSeconds: seconds % 3600,
      uTilePx: tilePx,
      uOctave: octave,
      uOffsets: offsets.flatMap(({ x, y }) => [x, y]).map((px) => px % (TILES_IN_PERIOD * tilePx)),
      uBleedPx: clamp((1 - BILLOW_YD) * pxPerYd, BLUR_CELLS * cellPx, 20),
      uGlowPx: clamp(GLOW_YD * pxPerYd, 9, 60),
      uCliffPx: clamp(CLIFF_YD * pxPerYd, 20, 140),
      uEye: [eye.x, eye.y],
      uHazePx: hazePx,
      uSights: sights.flatMap((disc) => onScreen(camera, disc)),
      uPreparing: Number(viewAt.view.story.preparing),
      uSightCount: sights.length,
      uFadePx: FADE * plane.sightYd * pxPerYd,
      uSent: areasWithin ? onScreen(camera, areasWithin) : [0, 0, 1e9],
      uGrid: [hexes.x % pxPerYd, hexes.y % (pxPerYd * Math.sqrt(3))],
    });
    for (const { container, target } of this.#blurs) {
      target.resize(Math.ceil(this.#raster.columns / BLUR_CELLS), Math.ceil(this.#raster.rows / BLUR_CELLS));
      this.renderer.render({ container, target, clear: false });
    }
  }

  #resize(columns: number, rows: number): void {
    if (columns === this.#raster.columns && rows === this.#raster.rows) return;
    this.#raster = new Raster(columns, rows);
    const { cells } = this.materials;
    cells.resource = new Uint8Array(this.#raster.cells.buffer);
    cells.resize(columns, rows);
  }
}

import { BufferImageSource, Geometry, Mesh, Shader, Texture, UniformGroup } from 'pixi.js';
import { CURRENT } from '../../shared/rules/limbo/state.ts';
import { frameOffset } from '../../shared/space/leg.ts';
import type { Point } from '../../shared/space/vector.ts';
import type { Camera } from './camera.ts';
import { paintAtlas } from './looks.ts';
import type { Moment } from '../../shared/protocol/moment.ts';
import { FRAME_SLOTS, Raster } from './raster.ts';
import { FRAGMENT, VERTEX } from './terrain-shader.ts';

const MOST_CELLS = 360_000;
const SMALLEST_TILE_PX = 150;
const TILE_YD = 28;
const SMALLEST_HEX_PX = 7;

/** The whole plane as one quad, whatever the zoom and however many edits are in view. */
export class TerrainLayer {
  readonly #uniforms = new UniformGroup({
    uSize: { type: 'vec2<f32>', value: new Float32Array(2) },
    uCellPx: { type: 'f32', value: 1 },
    uTilePx: { type: 'f32', value: 1 },
    uSeconds: { type: 'f32', value: 0 },
    uSight: { type: 'vec3<f32>', value: new Float32Array(3) },
    uGrid: { type: 'vec3<f32>', value: new Float32Array(3) },
    uOffsets: { type: 'vec2<f32>', value: new Float32Array(2 * FRAME_SLOTS), size: FRAME_SLOTS },
  });
  #raster = new Raster(1, 1);
  #cells = sourceOf(this.#raster);
  readonly #shader = Shader.from({
    gl: { vertex: VERTEX, fragment: FRAGMENT },
    resources: { uniforms: this.#uniforms, uCells: this.#cells, uAtlas: Texture.from(paintAtlas()).source },
  });
  readonly mesh = new Mesh({
    geometry: new Geometry({ attributes: { aPosition: [0, 0, 1, 0, 1, 1, 0, 1] }, indexBuffer: [0, 1, 2, 0, 2, 3] }),
    shader: this.#shader,
  });

  draw(moment: Moment, camera: Camera, sightCentre: Point, seconds: number, grid: boolean): void {
    const { width, height } = camera;
    const pxPerYd = camera.pxPerYd.peek();
    const cellPx = Math.max(1, Math.sqrt((width * height) / MOST_CELLS));
    this.#resize(Math.ceil(width / cellPx), Math.ceil(height / cellPx));
    const islands = this.#raster.paint(moment, { corner: camera.toPlane({ x: 0, y: 0 }), ydPerCell: cellPx / pxPerYd });
    this.#cells.update();

    // Looks grow with the zoom, and start again smaller before they blur or shimmer.
    const tilePx = SMALLEST_TILE_PX * 3 ** fraction(Math.log((TILE_YD * pxPerYd) / SMALLEST_TILE_PX) / Math.log(3));
    const { uniforms } = this.#uniforms;
    for (const [slot, frame] of [null, CURRENT, ...islands].slice(0, FRAME_SLOTS).entries()) {
      const { x, y } = camera.toScreen(frameOffset(moment.view.frames, frame, moment.tick));
      uniforms.uOffsets.set([x % tilePx, y % tilePx], slot * 2);
    }
    const hexes = camera.toScreen(frameOffset(moment.view.frames, camera.frame, moment.tick));
    uniforms.uGrid.set([
      hexes.x % pxPerYd,
      hexes.y % (pxPerYd * Math.sqrt(3)),
      grid && pxPerYd >= SMALLEST_HEX_PX ? pxPerYd : 0,
    ]);
    const sight = camera.toScreen(sightCentre);
    uniforms.uSize.set([width, height]);
    uniforms.uSight.set([sight.x, sight.y, moment.view.plane.sightYd * pxPerYd]);
    Object.assign(uniforms, { uCellPx: cellPx, uTilePx: tilePx, uSeconds: seconds % 3600 });
    this.#uniforms.update();
  }

  #resize(columns: number, rows: number): void {
    if (columns === this.#raster.columns && rows === this.#raster.rows) return;
    const old = this.#cells;
    this.#raster = new Raster(columns, rows);
    this.#cells = sourceOf(this.#raster);
    Object.assign(this.#shader.resources, { uCells: this.#cells });
    old.destroy();
  }
}

const fraction = (value: number): number => value - Math.floor(value);

const sourceOf = ({ cells, columns, rows }: Raster): BufferImageSource =>
  new BufferImageSource({
    resource: new Uint8Array(cells.buffer),
    width: columns,
    height: rows,
    format: 'rgba8unorm',
    scaleMode: 'nearest',
    alphaMode: 'no-premultiply-alpha',
  });

// Any number of features as one mesh. It is laid out in yards, so that panning and zooming change only its uniforms.
import { Buffer, BufferUsage, Geometry, Mesh, Shader, UniformGroup, type TextureSource } from 'pixi.js';
import type { Substance } from '../../../shared/rules/limbo/substances.ts';
import type { Disc } from '../../../shared/space/disc.ts';
import type { Stroke } from '../../../shared/space/stroke.ts';
import { add, distance, ORIGIN, type Point } from '../../../shared/space/vector.ts';
import { cellOf, TILE_LENGTH, type Art } from '../art/features.ts';
import type { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import { codeOf } from './cells.ts';
import { ATTRIBUTES, FRAGMENT, ROLES, VERTEX } from './feature-shader.ts';

/** One drawing, over a disc or along a straight line. */
export interface Piece extends Stroke {
  art: Art;
  role: keyof typeof ROLES;
  /** The medium that it shows in, if not air. */
  medium?: Substance;
  /** Its shape's place in the island's list. */
  place?: number;
  /** How far along its whole line a stretch starts, so that the pattern stays put when the line is cut. */
  fromYd?: number;
  /** What is built of it so far, if it is still spreading. */
  front?: Disc;
}

/** What all the meshes of a map share. */
export interface FeatureResources {
  uAtlas: TextureSource;
  uCells: TextureSource;
  screen: UniformGroup;
}

const FLOATS_PER_CORNER = Object.values(ATTRIBUTES).reduce((sum: number, count) => sum + count, 0);
const CORNERS = [
  [0, -1],
  [1, -1],
  [1, 1],
  [0, 1],
] as const;
const TRIANGLES = [0, 1, 2, 0, 2, 3];
/** Further than any piece lies from its anchor. */
const BUILT_YD = 1e12;

/** The corners of a piece, in the order of `ATTRIBUTES`. */
function writeCorners(floats: Float32Array, start: number, piece: Piece, anchor: Point): void {
  const { path, halfYd, art, role, medium = 'air', place = 0, fromYd = 0, front } = piece;
  const [from = ORIGIN, to = from] = path;
  const lengthYd = distance(from, to);
  const length = lengthYd / halfYd;
  const alongX = length > 0 ? (to.x - from.x) / length : halfYd;
  const alongY = length > 0 ? (to.y - from.y) / length : 0;
  const phase = path.length > 1 ? (fromYd / halfYd / (2 * TILE_LENGTH)) % 1 : -1;
  const cell = cellOf(art);
  const spread = front ? [front.x - anchor.x, front.y - anchor.y, front.radiusYd] : [0, 0, BUILT_YD];
  const shared = [length, halfYd, cell.x, cell.y, phase, place, ROLES[role], codeOf(medium), ...spread];
  for (const [index, [end, across]] of CORNERS.entries()) {
    const along = end === 0 ? -1 : length + 1;
    const at = start + index * FLOATS_PER_CORNER;
    floats[at] = from.x - anchor.x + along * alongX + across * alongY;
    floats[at + 1] = from.y - anchor.y + along * alongY - across * alongX;
    floats[at + 2] = along;
    floats[at + 3] = across;
    floats.set(shared, at + 4);
  }
}

function geometryOf(pieces: Piece[], anchor: Point): Geometry {
  const floats = new Float32Array(pieces.length * CORNERS.length * FLOATS_PER_CORNER);
  for (const [index, piece] of pieces.entries())
    writeCorners(floats, index * CORNERS.length * FLOATS_PER_CORNER, piece, anchor);
  const buffer = new Buffer({ data: floats, usage: BufferUsage.VERTEX });
  let offset = 0;
  const attributes = Object.entries(ATTRIBUTES).map(([name, count]) => {
    const attribute = { buffer, format: `float32x${count}` as const, stride: FLOATS_PER_CORNER * 4, offset };
    offset += count * 4;
    return [name, attribute] as const;
  });
  return new Geometry({
    attributes: Object.fromEntries(attributes),
    indexBuffer: Uint32Array.from(
      { length: pieces.length * TRIANGLES.length },
      (_, index) => Math.floor(index / TRIANGLES.length) * CORNERS.length + (TRIANGLES[index % TRIANGLES.length] ?? 0),
    ),
  });
}

const float = () => ({ type: 'f32' as const, value: 0 });

export class FeatureMesh extends Mesh<Geometry, Shader> {
  readonly #laid = new ChangeDetector();
  readonly #uniforms;
  /** Corners are measured from the first of them, since a graphics chip's numbers are short. */
  #anchor: Point = ORIGIN;
  #laidSeconds = 0;

  constructor(resources: FeatureResources) {
    const own = new UniformGroup({
      uAnchor: { type: 'vec2<f32>', value: new Float32Array(2) },
      uGrownYd: float(),
      uFirstPlace: float(),
      uAlpha: float(),
    });
    super({
      geometry: geometryOf([], ORIGIN),
      shader: Shader.from({ gl: { vertex: VERTEX, fragment: FRAGMENT }, resources: { ...resources, own } }),
    });
    this.#uniforms = own;
  }

  /** Lays the pieces out again if `inputs` have changed. Fronts grow from that game second on. */
  lay(inputs: unknown[], seconds: number, make: () => Piece[]): void {
    if (this.#laid.changed([inputs.length, ...inputs])) {
      const pieces = make();
      const old = this.geometry;
      this.#anchor = pieces[0]?.path[0] ?? ORIGIN;
      this.#laidSeconds = seconds;
      this.geometry = geometryOf(pieces, this.#anchor);
      this.visible = pieces.length > 0;
      old.destroy(true);
    }
    this.#uniforms.uniforms.uGrownYd = seconds - this.#laidSeconds;
  }

  /** `offset` is where the frame of its pieces lies. */
  place(camera: Camera, offset: Point, { alpha = 1, firstPlace = 0 } = {}): void {
    const { x, y } = camera.toScreen(add(this.#anchor, offset));
    const { uniforms } = this.#uniforms;
    uniforms.uAnchor.set([x, y]);
    Object.assign(uniforms, { uAlpha: alpha, uFirstPlace: firstPlace });
    this.#uniforms.update();
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    geometry.destroy(true);
    shader?.destroy();
  }
}

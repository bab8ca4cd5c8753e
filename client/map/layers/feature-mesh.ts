// Any number of features as one mesh. It is laid out in yards, so that panning and zooming change only its uniforms.
import { Buffer, BufferUsage, Geometry, Mesh, type Shader } from 'pixi.js';
import { FEATURES } from '../../../shared/rules/limbo/terrain/features.ts';
import { add, distance, ORIGIN, subtract, type Point } from '../../../shared/space/vector.ts';
import { DRAWINGS, PLACES } from '../art/features.ts';
import type { Camera } from '../camera.ts';
import { ChangeDetector } from '../change-detector.ts';
import { ATTRIBUTES, FRAGMENT, ROLES, VERTEX } from '../shaders/features.ts';
import { codeOf, featureCodeOf } from './cells.ts';
import type { Piece } from './feature-pieces.ts';
import { Uniforms, type Materials } from './materials.ts';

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
const NORTH_WEST = { x: -Math.SQRT1_2, y: Math.SQRT1_2 };

const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

/** The corners of a piece, in the order of `ATTRIBUTES`. */
function writeCorners(floats: Float32Array, start: number, piece: Piece, anchor: Point): void {
  const { path, halfYd, art, role, feature, middle, right, down, frayYd = 0, shadowYd = 0, warmth = 0, front } = piece;
  const [from = ORIGIN, to = from] = path;
  const lengthYd = distance(from, to);
  const alongX = lengthYd > 0 ? (to.x - from.x) / lengthYd : 1;
  const alongY = lengthYd > 0 ? (to.y - from.y) / lengthYd : 0;
  const drawing = DRAWINGS[art];
  const { x = 0, y = 0, sizePx = 0 } = PLACES.get(drawing) ?? {};
  const size = distance(down, ORIGIN);
  const sharesOf = (offset: Point, axis: Point): number => dot(offset, axis) / (size * size * drawing.yards);
  // Whole repeats are left out, since a graphics chip's numbers are short.
  const fromU = (0.5 + sharesOf(subtract(from, middle), right)) % 1;
  const fromV = (0.5 + sharesOf(subtract(from, middle), down)) % 1;
  const medium = role === 'foundation' ? 'air' : (FEATURES[feature].medium ?? 'air');
  const shared = [
    [dot(NORTH_WEST, right) / size, dot(NORTH_WEST, down) / size],
    [x, y, sizePx, sizePx / drawing.yards / size],
    [ROLES[role], codeOf(medium), featureCodeOf(feature)],
    [frayYd, shadowYd, warmth, Number(piece.ruined ?? false)],
    front ? [front.x - anchor.x, front.y - anchor.y, front.radiusYd] : [0, 0, BUILT_YD],
  ].flat();
  for (const [index, [end, side]] of CORNERS.entries()) {
    const along = end === 0 ? -halfYd : lengthYd + halfYd;
    const across = side * halfYd;
    const offset = { x: along * alongX + across * alongY, y: along * alongY - across * alongX };
    const position = [from.x - anchor.x + offset.x, from.y - anchor.y + offset.y];
    const weave = [fromU + sharesOf(offset, right), fromV + sharesOf(offset, down)];
    floats.set([...position, along, across, lengthYd, halfYd, ...weave, ...shared], start + index * FLOATS_PER_CORNER);
  }
}

function geometryOf(pieces: Piece[], anchor: Point): Geometry {
  const floats = new Float32Array(pieces.length * CORNERS.length * FLOATS_PER_CORNER);
  for (const [index, piece] of pieces.toSorted((a, b) => a.level - b.level).entries())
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

export class FeatureMesh extends Mesh<Geometry, Shader> {
  readonly #laid = new ChangeDetector();
  readonly #uniforms;
  /** Corners are measured from the first of them, since a graphics chip's numbers are short. */
  #anchor: Point = ORIGIN;
  #laidSeconds = 0;

  /** `atlas` has the textures of the drawings. */
  constructor(materials: Materials, atlas: object) {
    const own = new Uniforms({ uAnchor: [2], uGrownYd: [1], uAlpha: [1] });
    super({
      geometry: geometryOf([], ORIGIN),
      shader: materials.shader(VERTEX, FRAGMENT, { ...atlas, own: own.group }),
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
    this.#uniforms.set({ uGrownYd: seconds - this.#laidSeconds });
  }

  /** `offset` is where the frame of its pieces lies. */
  place(camera: Camera, offset: Point, alpha = 1): void {
    const { x, y } = camera.toScreen(add(this.#anchor, offset));
    this.#uniforms.set({ uAnchor: [x, y], uAlpha: alpha });
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    geometry.destroy(true);
    shader?.destroy();
  }
}

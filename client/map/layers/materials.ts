// The textures and uniforms that the shaders of the terrain's picture share.
import { BufferImageSource, CanvasSource, Geometry, Mesh, Shader, UniformGroup, type WRAP_MODE } from 'pixi.js';
import { paintClouds, paintPatterns, paintPlates, paintRamps, type Texels } from '../art/tiles.ts';
import { FLOWS, TRAITS, UNIFORMS, WHOLE_SCREEN } from '../shaders/common.ts';
import { MapPictures } from './map-pictures.ts';

const TYPES = ['f32', 'vec2<f32>', 'vec3<f32>', 'vec4<f32>'] as const;

/** Uniforms of floats, from how many each has and, for a list, its length. */
export class Uniforms<Name extends string> {
  readonly group: UniformGroup;

  constructor(sizes: Record<Name, number[]>) {
    const entries = Object.entries<number[]>(sizes).map(([name, [floats = 1, size = 1]]) => {
      const value = floats === 1 ? 0 : new Float32Array(floats * size);
      return [name, { type: TYPES[floats - 1] ?? 'f32', size, value }] as const;
    });
    this.group = new UniformGroup(Object.fromEntries(entries));
  }

  set(values: Partial<Record<Name, number | number[]>>): void {
    const { uniforms } = this.group;
    for (const [name, value] of Object.entries(values)) {
      const floats = uniforms[name];
      if (floats instanceof Float32Array && Array.isArray(value)) floats.set(value);
      else uniforms[name] = value;
    }
    this.group.update();
  }
}

export const sourceOf = (
  { bytes, width, height }: Texels,
  addressMode: WRAP_MODE,
  scaleMode: 'linear' | 'nearest' = 'linear',
): BufferImageSource =>
  new BufferImageSource({
    resource: new Uint8Array(bytes.buffer),
    width,
    height,
    format: 'rgba8unorm',
    scaleMode,
    addressMode,
    alphaMode: 'no-premultiply-alpha',
  });

export const drawingOf = (resource: HTMLCanvasElement): CanvasSource =>
  new CanvasSource({ resource, autoGenerateMipmaps: true, addressMode: 'repeat' });

export const square = (): Geometry =>
  new Geometry({ attributes: { aPosition: [0, 0, 1, 0, 1, 1, 0, 1] }, indexBuffer: [0, 1, 2, 0, 2, 3] });

export class Materials {
  readonly uniforms = new Uniforms(UNIFORMS);
  /** The raster, as a texture. */
  readonly cells = sourceOf({ bytes: new Uint8ClampedArray(4), width: 1, height: 1 }, 'clamp-to-edge', 'nearest');
  readonly maps = new MapPictures();
  readonly #resources = {
    uMaps: this.maps.target.source,
    shared: this.uniforms.group,
    uCells: this.cells,
    uPatterns: sourceOf(paintPatterns(), 'clamp-to-edge'),
    uRamps: sourceOf(paintRamps(), 'clamp-to-edge'),
    uClouds: sourceOf(paintClouds(), 'repeat'),
    uPlates: sourceOf(paintPlates(), 'repeat'),
  };

  constructor() {
    this.uniforms.set({ uFlows: FLOWS, uTraits: TRAITS });
  }

  /** A shader that has all of these, and more of its own. */
  shader(vertex: string, fragment: string, more: object = {}): Shader {
    return Shader.from({ gl: { vertex, fragment }, resources: { ...this.#resources, ...more } });
  }

  /** A quad that fills its target. */
  screen(fragment: string, blendMode: 'none' | 'normal', more?: object): Mesh<Geometry, Shader> {
    return new Mesh({ geometry: square(), shader: this.shader(WHOLE_SCREEN, fragment, more), blendMode });
  }
}

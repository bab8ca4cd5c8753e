// Areas boil over, lost ground crumbles, and new ground knits together.
import { Geometry, Mesh, type Shader } from 'pixi.js';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import type { Camera } from '../camera.ts';
import { Pool } from '../pool.ts';
import { EFFECTS, RING, RING_SIDES } from '../shaders/effects.ts';
import { codeOf } from './cells.ts';
import { Uniforms, type Materials } from './materials.ts';
import { frontsOf } from './rings.ts';
import type { Boil, LostGround } from './terrain-events.ts';
import { onScreen } from './terrain.ts';

const KNIT_YD = 2.2;
const WIDEST_KNIT_PX = 44;
const NARROWEST_KNIT_PX = 5;
const MOST_KNITS = 12;
/** Falling ground comes this many radii from its middle. */
const FALL_REACH = 1.45;

const ring = (): Geometry =>
  new Geometry({
    attributes: {
      aPosition: Array.from({ length: RING_SIDES + 1 }, (_, side) => (side / RING_SIDES) * 2 * Math.PI).flatMap(
        (angle) => [angle, 0, angle, 1],
      ),
    },
    topology: 'triangle-strip',
  });

class EffectMesh extends Mesh<Geometry, Shader> {
  readonly uniforms;

  constructor(geometry: Geometry, materials: Materials, kind: keyof typeof EFFECTS) {
    const own = new Uniforms({ uDisc: [3], uBand: [2], uShare: [1], uSubstance: [1], uMark: [1] });
    super({ geometry, shader: materials.shader(RING, EFFECTS[kind], { own: own.group }) });
    this.uniforms = own;
  }

  override destroy(): void {
    const { shader } = this;
    super.destroy();
    shader?.destroy();
  }
}

export class EffectLayer {
  readonly pool = new Pool<EffectMesh>();
  readonly #ring = ring();

  constructor(readonly materials: Materials) {}

  draw(viewAt: ViewAtTick, camera: Camera, boils: Boil[], lost: LostGround | null): void {
    const { pxPerYd } = camera;
    const place = (kind: keyof typeof EFFECTS, index: number, disc: Disc): EffectMesh['uniforms'] => {
      const { uniforms } = this.pool.take(`${kind} ${index}`, () => new EffectMesh(this.#ring, this.materials, kind));
      uniforms.set({ uDisc: onScreen(camera, disc), uBand: [0, disc.radiusYd * pxPerYd] });
      return uniforms;
    };
    for (const [index, { disc, mark, was, share }] of boils.entries())
      place('boil', index, disc).set({ uShare: share, uSubstance: codeOf(was), uMark: mark });
    if (lost && lost.was !== 'none') {
      const uBand = [0, FALL_REACH * lost.disc.radiusYd * pxPerYd];
      place('crumble', 0, lost.disc).set({ uBand, uShare: lost.share, uSubstance: codeOf(lost.was) });
    }

    const halfPx = Math.min(WIDEST_KNIT_PX, KNIT_YD * pxPerYd);
    const fronts = (halfPx < NARROWEST_KNIT_PX ? [] : viewAt.land.holds)
      .flatMap((placed) => frontsOf(viewAt, placed))
      .filter((front) => front.radiusYd > 0 && camera.showsPartOf(discAt(front, front.radiusYd + KNIT_YD)));
    for (const [index, front] of fronts.slice(0, MOST_KNITS).entries()) {
      const radiusPx = front.radiusYd * pxPerYd;
      place('knit', index, front).set({ uBand: [Math.max(0, radiusPx - halfPx), radiusPx + halfPx] });
    }
    this.pool.sweep();
  }
}

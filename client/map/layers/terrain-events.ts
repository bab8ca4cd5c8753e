// An area rerolls, or ground is lost. These run on real time, and are only decoration.
import { planeOf, positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Shape } from '../../../shared/rules/limbo/state.ts';
import type { Ground, Substance } from '../../../shared/rules/limbo/substances.ts';
import { filledYd } from '../../../shared/rules/limbo/terrain/land.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { add, distance, subtract, type Point } from '../../../shared/space/vector.ts';
import { markOf } from './cells.ts';

const BOIL_MS = 1300;
const CRUMBLE_MS = 1600;
const MOST_BOILS = 24;

/** An area that has just rerolled, and the `share` of its boiling that is done. */
export interface Boil {
  disc: Disc;
  mark: number;
  was: Substance;
  share: number;
}

/** Ground that has just been lost, the share of it that has crumbled, and what stood there, in a frame at `offset`. */
export interface LostGround {
  disc: Disc;
  was: Ground;
  share: number;
  shapes: Shape[];
  offset: Point;
}

interface Loss extends Pick<LostGround, 'was' | 'shapes'> {
  place: FramePoint;
  radiusYd: number;
  sinceMs: number;
  toFrame: Point;
}

export class TerrainEvents {
  #rerolls: { id: string; was: Substance; sinceMs: number }[] = [];
  #loss: Loss | null = null;
  #before: ViewAtTick | null = null;

  get busy(): boolean {
    return this.#rerolls.length > 0 || this.#loss !== null;
  }

  get crumbling(): boolean {
    return this.#loss !== null;
  }

  /** Compares the table with how it was in the last frame. */
  observe(viewAt: ViewAtTick, nowMs: number): void {
    if (this.#before && this.#before.view !== viewAt.view) this.#noteChanges(this.#before, viewAt, nowMs);
    this.#before = viewAt;
    this.#rerolls = this.#rerolls.filter(({ sinceMs }) => nowMs - sinceMs < BOIL_MS).slice(-MOST_BOILS);
    if (this.#loss && nowMs - this.#loss.sinceMs >= CRUMBLE_MS) this.#loss = null;
  }

  /** Ends them all, and forgets how the table was. */
  clear(): void {
    this.#rerolls = [];
    this.#loss = null;
    this.#before = null;
  }

  #noteChanges(before: ViewAtTick, viewAt: ViewAtTick, sinceMs: number): void {
    const { view } = viewAt;
    for (const [id, { rolled }] of Object.entries(view.areas)) {
      const old = before.view.areas[id];
      if (old && rolled.tick > old.rolled.tick) this.#rerolls.push({ id, was: old.substance, sinceMs });
    }
    for (const { hold, disc, offset } of before.land.holds) {
      // A hold that has only gone out of sight is not lost.
      const lost =
        (view.holds[hold.id]?.radiusYd ?? 0) < hold.radiusYd &&
        distance(disc, positionIn(viewAt, view.self?.id) ?? disc) < hold.radiusYd + 40;
      if (!lost) continue;
      this.#loss = {
        place: view.frames[hold.island]
          ? { frame: hold.island, at: subtract(disc, offset) }
          : { frame: null, at: disc },
        radiusYd: filledYd(hold, 'ground', viewAt.tick),
        was: hold.fill.ground,
        sinceMs,
        shapes: before.land.shapesOn(hold.island).filter(({ id }) => !view.shapes[id]),
        toFrame: subtract(offset, disc),
      };
    }
  }

  boils({ view, areas }: ViewAtTick, nowMs: number): Boil[] {
    return this.#rerolls.flatMap(({ id, was, sinceMs }) => {
      const placed = areas.find(({ area }) => area === view.areas[id]);
      const share = (nowMs - sinceMs) / BOIL_MS;
      return placed ? { disc: placed.disc, mark: markOf(placed.area.height), was, share } : [];
    });
  }

  lostGround(viewAt: ViewAtTick, nowMs: number): LostGround | null {
    if (!this.#loss) return null;
    const { place, radiusYd, was, sinceMs, shapes, toFrame } = this.#loss;
    const disc = discAt(planeOf(viewAt, place), radiusYd);
    return { disc, was, shapes, offset: add(disc, toFrame), share: (nowMs - sinceMs) / CRUMBLE_MS };
  }
}

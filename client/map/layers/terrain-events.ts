// An area rerolls, or ground is lost. These run on real time, and are only decoration.
import { planeOf, positionIn, spotAt, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Shape } from '../../../shared/rules/limbo/state.ts';
import { filledYd } from '../../../shared/rules/limbo/terrain/land.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { add, distance, subtract, type Point } from '../../../shared/space/vector.ts';
import type { Overlay } from '../overlay.ts';
import type { LostGround } from './features.ts';

const REROLL_MS = 700;
const DISSOLVE_MS = 1400;
const MOST_REROLLS = 6;

export class TerrainEvents {
  #rerolls: { area: string; sinceMs: number }[] = [];
  #loss: { place: FramePoint; radiusYd: number; sinceMs: number; shapes: Shape[]; toFrame: Point } | null = null;
  #before: ViewAtTick | null = null;

  get busy(): boolean {
    return this.#rerolls.length > 0 || this.#loss !== null;
  }

  /** Compares the table with how it was in the last frame. */
  observe(viewAt: ViewAtTick, nowMs: number): void {
    if (this.#before && this.#before.view !== viewAt.view) this.#noteChanges(this.#before, viewAt, nowMs);
    this.#before = viewAt;
    this.#rerolls = this.#rerolls.filter(({ sinceMs }) => nowMs - sinceMs < REROLL_MS).slice(-MOST_REROLLS);
    if (this.#loss && nowMs - this.#loss.sinceMs >= DISSOLVE_MS) this.#loss = null;
  }

  #noteChanges(before: ViewAtTick, viewAt: ViewAtTick, sinceMs: number): void {
    const { view } = viewAt;
    for (const [area, { rolled }] of Object.entries(view.areas))
      if (rolled.tick > (before.view.areas[area]?.rolled.tick ?? Infinity)) this.#rerolls.push({ area, sinceMs });
    for (const { hold, disc, offset } of before.land.holds) {
      // A hold that has only gone out of sight is not lost.
      const lost =
        (view.holds[hold.id]?.radiusYd ?? 0) < hold.radiusYd &&
        distance(disc, positionIn(viewAt, view.self?.id) ?? disc) < hold.radiusYd + 40;
      if (!lost) continue;
      const place = view.frames[hold.island]
        ? { frame: hold.island, at: subtract(disc, offset) }
        : { frame: null, at: disc };
      const shapes = before.land.shapesOn(hold.island).filter(({ id }) => !view.shapes[id]);
      this.#loss = {
        place,
        radiusYd: filledYd(hold, 'ground', viewAt.tick),
        sinceMs,
        shapes,
        toFrame: subtract(offset, disc),
      };
    }
  }

  ghost(viewAt: ViewAtTick, nowMs: number): LostGround | null {
    if (!this.#loss) return null;
    const { place, radiusYd, sinceMs, shapes, toFrame } = this.#loss;
    const disc = discAt(planeOf(viewAt, place), radiusYd);
    return {
      shapes,
      disc,
      offset: add(disc, toFrame),
      left: 1 - (nowMs - sinceMs) / DISSOLVE_MS,
    };
  }

  draw(viewAt: ViewAtTick, overlay: Overlay, nowMs: number): void {
    for (const { area: id, sinceMs } of this.#rerolls) {
      const placed = viewAt.areas.find(({ area }) => area === viewAt.view.areas[id]);
      const share = (nowMs - sinceMs) / REROLL_MS;
      if (!placed) continue;
      const where = (at: Point): boolean => spotAt(viewAt, at).area === placed.area;
      overlay.ring(discAt(placed.disc, placed.disc.radiusYd * Math.sqrt(share)), {
        width: 2 + 10 * (1 - share),
        glow: true,
        where,
      });
    }
  }
}

// Moments worth seeing: an area rerolls, two wills clash, ground is lost. They run on real time, and are only decoration.
import type { LogLine } from '../../shared/core/log.ts';
import { planeOf, positionIn, spotAt, type Moment } from '../../shared/protocol/moment.ts';
import { filledYd } from '../../shared/rules/limbo/land.ts';
import { discAt, shiftDisc } from '../../shared/space/disc.ts';
import { shiftStroke } from '../../shared/space/stroke.ts';
import type { Place } from '../../shared/space/leg.ts';
import { add, between, distance, scale, subtract, type Point } from '../../shared/space/vector.ts';
import { hash } from '../art/noise.ts';
import { colourOf } from './colours.ts';
import type { Pen } from './pen.ts';
import type { Ghost, Plot } from './features.ts';

const REROLL_MS = 700;
const CLASH_MS = 1600;
const DISSOLVE_MS = 1400;
const MOST_REROLLS = 6;
const BOLT_JOINTS = 9;

export class Effects {
  #rerolls: { area: string; sinceMs: number }[] = [];
  #clashes: { about: string[]; sinceMs: number }[] = [];
  #loss: { place: Place; radiusYd: number; sinceMs: number; plots: Plot[] } | null = null;
  #before: Moment | null = null;
  #lastLine: LogLine | undefined;

  get busy(): boolean {
    return this.#rerolls.length + this.#clashes.length > 0 || this.#loss !== null;
  }

  /** Compares the table with how it was in the last frame. */
  notice(moment: Moment, log: LogLine[], nowMs: number): void {
    const [before, { view }] = [this.#before, moment];
    const news = before ? log.slice(this.#lastLine ? log.lastIndexOf(this.#lastLine) + 1 || log.length : 0) : [];
    [this.#before, this.#lastLine] = [moment, log.at(-1)];
    for (const { rule, about, text } of news.slice(-3)) {
      if ((rule === 'L9' || rule === 'L11') && /contest|collide/.test(text))
        this.#clashes.push({ about, sinceMs: nowMs });
    }
    if (before && before.view.areas !== view.areas) {
      const rerolled = Object.entries(view.areas).filter(
        ([id, { rolled }]) => rolled.tick > (before.view.areas[id]?.rolled.tick ?? Infinity),
      );
      this.#rerolls.push(...rerolled.map(([area]) => ({ area, sinceMs: nowMs })));
    }
    for (const { hold, disc, offset } of before && before.view.holds !== view.holds ? before.land.holds : []) {
      // A hold that has only gone out of sight is not lost.
      const lost =
        (view.holds[hold.id]?.radiusYd ?? 0) < hold.radiusYd &&
        distance(disc, positionIn(moment, view.self?.id) ?? disc) < hold.radiusYd + 40;
      const place = view.frames[hold.island]
        ? { frame: hold.island, at: subtract(disc, offset) }
        : { frame: null, at: disc };
      if (!lost) continue;
      const toHolder = subtract(offset, disc);
      const plots = (before?.land.shapesOn(hold.island) ?? []).flatMap(({ id, feature, stroke, disc: spot }) =>
        feature && !view.shapes[id]
          ? [{ feature, disc: shiftDisc(spot, toHolder), stroke: stroke && shiftStroke(stroke, toHolder) }]
          : [],
      );
      this.#loss = { place, radiusYd: filledYd(hold, 'ground', moment.tick), sinceMs: nowMs, plots };
    }
    this.#rerolls = this.#rerolls.filter(({ sinceMs }) => nowMs - sinceMs < REROLL_MS).slice(-MOST_REROLLS);
    this.#clashes = this.#clashes.filter(({ sinceMs }) => nowMs - sinceMs < CLASH_MS);
    if (this.#loss && nowMs - this.#loss.sinceMs >= DISSOLVE_MS) this.#loss = null;
  }

  ghost(moment: Moment, nowMs: number): Ghost | null {
    if (!this.#loss) return null;
    const { place, radiusYd, sinceMs, plots } = this.#loss;
    return {
      plots,
      disc: discAt(planeOf(moment, place), radiusYd),
      left: 1 - (nowMs - sinceMs) / DISSOLVE_MS,
    };
  }

  draw(moment: Moment, pen: Pen, nowMs: number): void {
    for (const { area: id, sinceMs } of this.#rerolls) {
      const placed = moment.areas.find(({ area }) => area === moment.view.areas[id]);
      const share = (nowMs - sinceMs) / REROLL_MS;
      if (!placed) continue;
      const where = (at: Point): boolean => spotAt(moment, at).area === placed.area;
      pen.ring(discAt(placed.disc, placed.disc.radiusYd * Math.sqrt(share)), {
        colour: '#ffffff',
        width: 2 + 10 * (1 - share),
        glow: true,
        where,
      });
    }
    for (const { about, sinceMs } of this.#clashes) drawClash(moment, pen, about, nowMs - sinceMs);
  }
}

/** Waves from each side, and a bolt between them if both can be seen. */
function drawClash(moment: Moment, pen: Pen, about: string[], ageMs: number): void {
  const share = ageMs / CLASH_MS;
  const sides = about.flatMap((id) => {
    const at = positionIn(moment, id);
    return at ? [{ at, colour: colourOf(moment.view, id) }] : [];
  });
  for (const { at, colour } of sides) {
    for (const wave of [share, share * 0.6])
      pen.mark(at, 16 + 110 * Math.sqrt(wave), { colour, width: 1 + 6 * (1 - share), glow: true });
  }
  const [a, b] = sides;
  if (!a || !b || share > 0.7) return;
  const jitterYd = Math.max(distance(a.at, b.at) / 8, 14 / pen.camera.pxPerYd.peek());
  const flicker = Math.floor(ageMs / 120);
  const joints = Array.from({ length: BOLT_JOINTS + 1 }, (_, joint) => {
    const jitter = { x: hash(joint, flicker, 1) - 0.5, y: hash(joint, flicker, 2) - 0.5 };
    return add(between(a.at, b.at, joint / BOLT_JOINTS), scale(jitter, joint % BOLT_JOINTS === 0 ? 0 : 2 * jitterYd));
  });
  pen.path(joints, { colour: '#ffffff', width: 3, glow: true });
}

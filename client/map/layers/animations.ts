// Events worth seeing: an area rerolls, two wills clash, ground is lost. They run on real time, and are only decoration.
import type { Cue, LogLine } from '../../../shared/core/log.ts';
import { planeOf, positionIn, spotAt, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Shape } from '../../../shared/rules/limbo/state.ts';
import { filledYd } from '../../../shared/rules/limbo/terrain/land.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { add, between, distance, ORIGIN, scale, subtract, type Point } from '../../../shared/space/vector.ts';
import { hash } from '../art/noise.ts';
import { colourOf } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import type { LostGround } from './features.ts';
import { drawCue } from './fight.ts';

const REROLL_MS = 700;
const CUE_MS: Record<Cue, number> = { clash: 1600, attack: 600, hit: 600, turning: 1200, dust: 1600, spell: 900 };
const MOST_CUES = 8;
const SLIDE_MS = 300;
const LONGEST_SLIDE_YD = 20;
const DISSOLVE_MS = 1400;
const MOST_REROLLS = 6;
const BOLT_JOINTS = 9;

export class Animations {
  #rerolls: { area: string; sinceMs: number }[] = [];
  #cues: { cue: Cue; about: string[]; sinceMs: number }[] = [];
  /** Tokens that have moved at once, as in turns, and are drawn catching up. */
  readonly #slides = new Map<string, { from: Point; sinceMs: number }>();
  #loss: { place: FramePoint; radiusYd: number; sinceMs: number; shapes: Shape[]; toFrame: Point } | null = null;
  #before: ViewAtTick | null = null;
  #lastLine: LogLine | undefined;

  get busy(): boolean {
    return this.#rerolls.length + this.#cues.length + this.#slides.size > 0 || this.#loss !== null;
  }

  /** Compares the table with how it was in the last frame. */
  observe(viewAt: ViewAtTick, log: LogLine[], nowMs: number): void {
    if (this.#before) this.#noteChanges(this.#before, viewAt, log, nowMs);
    this.#before = viewAt;
    this.#lastLine = log.at(-1);
    for (const [id, { sinceMs }] of this.#slides) if (nowMs - sinceMs >= SLIDE_MS) this.#slides.delete(id);
    this.#rerolls = this.#rerolls.filter(({ sinceMs }) => nowMs - sinceMs < REROLL_MS).slice(-MOST_REROLLS);
    this.#cues = this.#cues.filter(({ cue, sinceMs }) => nowMs - sinceMs < CUE_MS[cue]).slice(-MOST_CUES);
    if (this.#loss && nowMs - this.#loss.sinceMs >= DISSOLVE_MS) this.#loss = null;
  }

  #noteChanges(before: ViewAtTick, viewAt: ViewAtTick, log: LogLine[], sinceMs: number): void {
    const { view } = viewAt;
    const news = log.slice(this.#lastLine ? log.lastIndexOf(this.#lastLine) + 1 || log.length : 0);
    for (const { cue, about } of news.slice(-MOST_CUES)) if (cue) this.#cues.push({ cue, about, sinceMs });
    if (view === before.view) return;
    for (const [id, { leg }] of Object.entries(view.creatures)) {
      const was = before.view.creatures[id]?.leg;
      if (was?.frame !== leg.frame || leg.endTick + was.endTick !== 0) continue;
      const jumpYd = distance(was.to, leg.to);
      if (jumpYd > 0.01 && jumpYd < LONGEST_SLIDE_YD) this.#slides.set(id, { from: subtract(was.to, leg.to), sinceMs });
    }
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

  lagOf(id: string, nowMs: number): Point {
    const slide = this.#slides.get(id);
    return slide ? scale(slide.from, Math.max(0, 1 - (nowMs - slide.sinceMs) / SLIDE_MS)) : ORIGIN;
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
    for (const { cue, about, sinceMs } of this.#cues) {
      if (cue === 'clash') drawClash(viewAt, overlay, about, nowMs - sinceMs);
      else drawCue(viewAt, overlay, cue, about, (nowMs - sinceMs) / CUE_MS[cue]);
    }
  }
}

/** Waves from each side, and a bolt between them if both can be seen. */
function drawClash(viewAt: ViewAtTick, overlay: Overlay, about: string[], ageMs: number): void {
  const share = ageMs / CUE_MS.clash;
  const sides = about.flatMap((id) => {
    const at = positionIn(viewAt, id);
    return at ? [{ at, colour: colourOf(viewAt.view, id) }] : [];
  });
  for (const { at, colour } of sides) {
    for (const wave of [share, share * 0.6])
      overlay.mark(at, 16 + 110 * Math.sqrt(wave), { colour, width: 1 + 6 * (1 - share), glow: true });
  }
  const [a, b] = sides;
  if (!a || !b || share > 0.7) return;
  const jitterYd = Math.max(distance(a.at, b.at) / 8, 14 / overlay.camera.pxPerYd);
  const flicker = Math.floor(ageMs / 120);
  const joints = Array.from({ length: BOLT_JOINTS + 1 }, (_, joint) => {
    const jitter = { x: hash(joint, flicker, 1) - 0.5, y: hash(joint, flicker, 2) - 0.5 };
    return add(between(a.at, b.at, joint / BOLT_JOINTS), scale(jitter, joint % BOLT_JOINTS === 0 ? 0 : 2 * jitterYd));
  });
  overlay.path(joints, { width: 3, glow: true });
}

// Events worth seeing: two wills clash, a blow lands, a token slides. They run on real time, and are only decoration.
import type { Cue } from '../../../shared/core/log.ts';
import type { Caption } from '../../../shared/protocol/recording.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { add, between, distance, ORIGIN, scale, subtract, type Point } from '../../../shared/space/vector.ts';
import { hash } from '../art/noise.ts';
import { colourOf } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import { drawCue } from './cues.ts';

const CUE_MS: Record<Cue, number> = {
  clash: 1600,
  attack: 600,
  hit: 600,
  healing: 600,
  turning: 1200,
  dust: 1600,
  spell: 900,
};
const MOST_CUES = 8;
const SLIDE_MS = 300;
const LONGEST_SLIDE_YD = 20;
const BOLT_JOINTS = 9;

export class Animations {
  #cues: { cue: Cue; about: string[]; sinceMs: number }[] = [];
  /** Tokens that have moved at once, as in turns, and are drawn catching up. */
  readonly #slides = new Map<string, { from: Point; sinceMs: number }>();
  /** The tokens that were in the hand in the last frame. */
  readonly #carried = new Set<string>();
  #before: ViewAtTick | null = null;
  #lastLine: Caption | undefined;

  get busy(): boolean {
    return this.#cues.length + this.#slides.size > 0;
  }

  /** Compares the table with how it was in the last frame. */
  observe(viewAt: ViewAtTick, log: Caption[], nowMs: number): void {
    if (this.#before) this.#noteChanges(this.#before, viewAt, log, nowMs);
    this.#carried.clear();
    this.#before = viewAt;
    this.#lastLine = log.at(-1);
    for (const [id, { sinceMs }] of this.#slides) if (nowMs - sinceMs >= SLIDE_MS) this.#slides.delete(id);
    this.#cues = this.#cues.filter(({ cue, sinceMs }) => nowMs - sinceMs < CUE_MS[cue]).slice(-MOST_CUES);
  }

  #noteChanges(before: ViewAtTick, viewAt: ViewAtTick, log: Caption[], sinceMs: number): void {
    const { view } = viewAt;
    const news = log.slice(this.#lastLine ? log.lastIndexOf(this.#lastLine) + 1 || log.length : 0);
    for (const { cue, about } of news.slice(-MOST_CUES)) if (cue) this.#cues.push({ cue, about, sinceMs });
    if (view === before.view) return;
    for (const [id, { leg }] of Object.entries(view.creatures)) {
      const was = before.view.creatures[id]?.leg;
      if (this.#carried.has(id) || was?.frame !== leg.frame || leg.endTick + was.endTick !== 0) continue;
      const jumpYd = distance(was.to, leg.to);
      if (jumpYd > 0.01 && jumpYd < LONGEST_SLIDE_YD) this.#slides.set(id, { from: subtract(was.to, leg.to), sinceMs });
    }
  }

  /** For a token that is in the hand, and so is where it is going already. */
  noteCarried(id: string): void {
    this.#carried.add(id);
  }

  lagOf(id: string, nowMs: number): Point {
    const slide = this.#slides.get(id);
    return slide ? scale(slide.from, Math.max(0, 1 - (nowMs - slide.sinceMs) / SLIDE_MS)) : ORIGIN;
  }

  draw(viewAt: ViewAtTick, overlay: Overlay, nowMs: number): void {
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

// A film as it is watched: how long each frame lasts, what is marked, and where the camera is.
import { isEmpty, must } from '../../shared/core/collections.ts';
import { interestOf } from '../../shared/core/log.ts';
import { TICKS_PER_MINUTE, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import type { Film, Frame } from '../../shared/protocol/film.ts';
import type { Caption, Filmed } from '../../shared/protocol/recording.ts';
import { alongLeg, inFrame, type FramePoint } from '../../shared/space/leg.ts';
import { between, distance } from '../../shared/space/vector.ts';
import type { Camera } from '../map/camera.ts';

/** A walk is carried on for at most this long past its frame. A longer gap was a skip or a fast clock. */
const COAST_TICKS = 2 * TICKS_PER_SECOND;
/** How long a frame lasts if it has no time of its own, as in a fight in turns. */
const STILL_MS = 900;
/** A frame is quiet if nothing is logged this near it, and then passes this much faster. */
const NEAR_FRAMES = 3;
const QUIET_PACE = 20;
const CAPTIONS = 2;
/** A caption from longer ago than this is stale. */
const CAPTION_TICKS = TICKS_PER_MINUTE;
/** Attacks with no longer than this between them are one fight, and lines with the same words are one mark. */
const SAME_MARK_TICKS = TICKS_PER_MINUTE;
const VIEW_YD = { fight: 16, usual: 36 };

const isNews = (line: Caption): boolean => interestOf(line) > 1 || line.rule === 'Chat' || line.cue !== undefined;

type MarkKind = 'Contest' | 'Fight' | 'Death' | 'Find' | 'Arrival' | 'Event';

function markOf({ cue, weight, rule, about }: Caption): MarkKind | undefined {
  if (cue === 'clash') return 'Contest';
  if (cue === 'attack') return 'Fight';
  if (weight === 'death') return about.length > 0 ? 'Death' : 'Event';
  if (weight === 'find') return 'Find';
  if (weight === 'scene') return ['G1', 'G2', 'G5'].includes(rule) && about.length > 0 ? 'Arrival' : 'Event';
  return weight === 'feat' && !rule.startsWith('L') ? 'Event' : undefined;
}

export interface Moment {
  view: Filmed;
  tick: number;
  /** Those of the last few frames, oldest first. */
  lines: Caption[];
  captions: Caption[];
}

export class Playback {
  /** When each frame begins, at the usual speed, and then when the last one ends. */
  readonly #startsMs = [0];
  readonly marks: { ms: number; tick: number; kind: MarkKind; text: string }[] = [];

  constructor(readonly film: Film) {
    const { frames } = film;
    const eventful = frames.map(({ lines }) => lines.some(isNews));
    // There is nothing to see before anyone has come.
    const opening = frames.findIndex((_, index) => !isEmpty(film.viewAt(index).creatures));
    const lastTicks = new Map<string, number>();
    for (const [index, { tick, lines }] of frames.entries()) {
      const ms = this.lengthMs;
      const gap = (frames[index + 1]?.tick ?? tick) - tick;
      const ownMs = gap > 0 && gap <= COAST_TICKS ? (1000 * gap) / TICKS_PER_SECOND : STILL_MS;
      const isQuiet = !eventful.slice(Math.max(0, index - NEAR_FRAMES), index + NEAR_FRAMES).includes(true);
      this.#startsMs.push(index < opening ? ms : ms + Math.ceil(ownMs / (isQuiet ? QUIET_PACE : 1)));
      for (const line of lines) {
        const kind = markOf(line);
        if (!kind) continue;
        const sort = kind === 'Fight' ? kind : line.text;
        const isNew = tick - (lastTicks.get(sort) ?? -Infinity) > SAME_MARK_TICKS;
        lastTicks.set(sort, tick);
        // A frame has one mark, and a death goes before any other.
        if (kind === 'Death' && this.marks.at(-1)?.ms === ms) this.marks.pop();
        if ((isNew || kind === 'Death') && this.marks.at(-1)?.ms !== ms)
          this.marks.push({ ms, tick, kind, text: line.text });
      }
    }
  }

  get lengthMs(): number {
    return this.#startsMs.at(-1) ?? 0;
  }

  momentAt(ms: number): Moment {
    const { frames } = this.film;
    const index = Math.min(
      frames.length - 1,
      this.#startsMs.findLastIndex((start) => start <= ms),
    );
    const { tick } = must<Frame>(frames[index], 'a frame');
    const [start = 0, end = 1] = this.#startsMs.slice(index, index + 2);
    const gap = Math.min(COAST_TICKS, (frames[index + 1]?.tick ?? tick) - tick);
    const lines = frames
      .slice(Math.max(0, index - NEAR_FRAMES), index + 1)
      .flatMap((each) => (tick - each.tick <= CAPTION_TICKS ? each.lines : []));
    const best = lines.toSorted((a, b) => interestOf(a) - interestOf(b)).slice(-CAPTIONS);
    return {
      view: this.film.viewAt(index),
      tick: tick + (Math.max(0, gap) * (ms - start)) / (end - start),
      lines,
      captions: lines.filter((line) => best.includes(line)),
    };
  }
}

/** Between those whom the latest news is about, or else on the party. */
function subjectOf({ view, tick, lines }: Moment): FramePoint | null {
  const { creatures, roster, frames, plane } = view;
  const named = lines.findLast((line) => isNews(line) && line.about.some((id) => id in creatures))?.about;
  const holders = Object.values(view.holds).map(({ holder }) => holder ?? '');
  const ids = named ?? [...holders.filter((id) => id in roster), ...Object.keys(roster), ...Object.keys(creatures)];
  const [first = plane.haven, second] = ids.flatMap((id) => creatures[id]?.leg ?? []);
  if (!first) return null;
  const at = alongLeg(first, tick);
  const other =
    named && second && inFrame(frames, { frame: second.frame, at: alongLeg(second, tick) }, first.frame, tick);
  return { frame: first.frame, at: other && distance(at, other) < VIEW_YD.fight ? between(at, other, 0.5) : at };
}

/** It closes in on a fight, unless the viewer has taken the camera. With no time elapsed, it is there at once. */
export function followAction(camera: Camera, moment: Moment, elapsedMs = Infinity): void {
  const isFight = moment.view.turns !== null || moment.lines.some(({ cue }) => cue === 'attack' || cue === 'clash');
  const wanted = camera.zoomToFit(isFight ? VIEW_YD.fight : VIEW_YD.usual);
  if (camera.following.peek()) camera.zoomBy((wanted / camera.pxPerYd) ** (1 - Math.exp(-elapsedMs / 700)));
  camera.update(moment.view.frames, moment.tick, subjectOf(moment), elapsedMs / 3);
}

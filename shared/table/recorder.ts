// Filming a live table. Each reel goes by what its own viewers see, so the players' one says nothing of the GM's.
import { LIMITS } from '../core/limits.ts';
import { interestOf, type LogEntry, type LogLine } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import { secondOf } from '../core/time.ts';
import type { World } from '../game/world.ts';
import { writePatch, writeWhole } from '../protocol/patch.ts';
import {
  captionOf,
  deflate,
  FILMED,
  picturesInFrames,
  RECORDING_FORMAT,
  REELS,
  type Beat,
  type Clip,
  type Reel,
  type Stamp,
} from '../protocol/recording.ts';
import { entriesOf, isRecord } from '../protocol/settle.ts';
import type { StoredClip, StoredEvening } from './store.ts';

/** The least real time between two frames of a running clock. It lets every second in at the usual speed. */
const FRAME_MS = 800;
/** A crash loses at most this much. */
const CLIP_MS = 10_000;
/** A break this long ends an evening. */
const BREAK_MS = 3 * 3600_000;
/** A whole view is written again once the patches since the last have come to this many times its length. */
const PATCHES_PER_KEY = 4;
const LEAST_KEY_LENGTH = 20_000;
/** Of all that a skip logs, only so many lines are kept. */
const MOST_LINES = 30;

const stampOf = ({ logged, tick }: World, reel: Reel): Stamp => [
  logged.open + (reel === 'gm' ? logged.secret : 0),
  tick,
];

/** A filmed section's settled value, by its name. */
export type Sections = Record<string, unknown>;

/** It yields after each entry, since an island can be megabytes. */
function* wholeText(sections: Sections): Steps<string> {
  const fields: string[] = [];
  for (const [name, section] of Object.entries(sections)) {
    const entries: string[] = [];
    const { keys, values } = entriesOf(isRecord(section) ? section : {});
    for (const [index, key] of keys.entries()) {
      entries.push(`${JSON.stringify(key)}:${writeWhole(values[index])}`);
      yield;
    }
    fields.push(`"${name}":${isRecord(section) ? `{${entries.join()}}` : writeWhole(section)}`);
  }
  return `{${fields.join()}}`;
}

type Unwritten = Omit<Clip, 'bytes'> & { beats: Beat[]; frames: string[] };

class Track {
  /** Those of the last frame. */
  sections: Sections = {};
  tick = -1;
  lines: LogLine[] = [];
  /** How much more may be patched before the next whole view. */
  patchRoom = 0;
  open: Unwritten | null = null;
}

export class Recorder {
  readonly #tracks: Record<Reel, Track> = { players: new Track(), gm: new Track() };
  #unwritten: Unwritten[] = [];
  #evening: number;
  #lastAtMs: number;
  #nextId: number;
  #bytes: number;
  #frameMs = -Infinity;
  /** When the oldest frame that has yet to be written was taken. */
  #waitingMs = Infinity;
  /** Something may have changed since the last frame. */
  #isBehind = true;

  constructor(
    stored: StoredEvening[],
    readonly nowMs: () => number,
    readonly dateMs: () => number,
  ) {
    const most = (field: 'evening' | 'toMs' | 'lastId'): number => Math.max(0, ...stored.map((each) => each[field]));
    this.#evening = most('evening');
    this.#lastAtMs = stored.some(({ evening, bytes }) => evening === this.#evening && bytes > 0)
      ? most('toMs')
      : -Infinity;
    this.#nextId = most('lastId') + 1;
    this.#bytes = stored.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Whether some clips should go with the next save. */
  get isDue(): boolean {
    return this.nowMs() - this.#waitingMs >= CLIP_MS;
  }

  /** Has all that it has filmed go with the next save. */
  hurry(): void {
    if (this.#unwritten.length > 0) this.#waitingMs = -Infinity;
  }

  /** Is told of every cycle, and says whether it wants a frame of this one. */
  notice(
    world: World,
    entries: LogEntry[],
    { eventful, paused, isSteady }: Record<'eventful' | 'paused' | 'isSteady', boolean>,
  ): boolean {
    for (const reel of entries.length > 0 ? REELS : []) {
      const track = this.#tracks[reel];
      const told = entries.flatMap((entry) => entry[reel] ?? []);
      const lines = [
        ...track.lines,
        ...told.filter(({ to, rule, weight }) => !to && rule !== 'Time' && weight !== 'routine'),
      ];
      const kept = new Set(lines.toSorted((a, b) => interestOf(a) - interestOf(b)).slice(-MOST_LINES));
      track.lines = lines.filter((line) => kept.has(line));
    }
    const { tick } = this.#tracks.gm;
    this.#isBehind ||= eventful || entries.length > 0 || world.tick !== tick;
    if (!isSteady || !this.#isBehind || this.#bytes >= LIMITS.recordingBytes) return false;
    return paused || (secondOf(world.tick) !== secondOf(tick) && this.nowMs() - this.#frameMs >= FRAME_MS);
  }

  /** `look` makes a reel's sections, given the last ones. */
  *film(world: World, look: (reel: Reel, before: Sections) => Steps<Sections>): Steps<void> {
    const atMs = this.dateMs();
    if (atMs - this.#lastAtMs >= BREAK_MS) {
      this.#evening++;
      for (const reel of REELS) this.#restart(reel);
    }
    this.#lastAtMs = atMs;
    this.#frameMs = this.nowMs();
    this.#isBehind = false;
    for (const reel of REELS) {
      const track = this.#tracks[reel];
      const sections = yield* look(reel, track.sections);
      const changes = FILMED[reel].flatMap((name) => {
        const change = track.patchRoom > 0 && writePatch(track.sections[name], sections[name], 2);
        return change ? `"${name}":${change}` : [];
      });
      const isNews = changes.length + track.lines.length > 0 || world.tick !== track.tick;
      if (track.patchRoom > 0 && !isNews) continue;
      const frame = `{${changes.join()}}`;
      track.patchRoom -= frame.length;
      const isKey = track.patchRoom <= 0;
      const text = isKey ? yield* wholeText(sections) : frame;
      if (isKey) track.patchRoom = PATCHES_PER_KEY * Math.max(text.length, LEAST_KEY_LENGTH);
      const stamp = stampOf(world, reel);
      const clip = (track.open = (!isKey && track.open) || this.#begin(reel, stamp, isKey, null));
      clip.atMs = atMs;
      clip.beats.push({ stamp, lines: track.lines.length > 0 ? track.lines.map(captionOf) : undefined });
      clip.frames.push(text);
      Object.assign(track, { sections, tick: world.tick, lines: [] });
    }
  }

  #begin(reel: Reel, first: Stamp, isKey: boolean, backTo: Stamp | null): Unwritten {
    const head = { format: RECORDING_FORMAT, reel, evening: Math.max(1, this.#evening), atMs: this.dateMs() };
    const clip = { ...head, first, isKey, backTo, beats: [], frames: [] };
    this.#unwritten.push(clip);
    this.#waitingMs = Math.min(this.#waitingMs, this.nowMs());
    return clip;
  }

  /** The reel's next frame is a whole view. */
  #restart(reel: Reel): void {
    Object.assign(this.#tracks[reel], { patchRoom: 0, open: null });
  }

  /**
   * Is told that `then` is about to take the place of `now`, while it still has its own counts. The cut goes with the
   * same save, so no crash can part them.
   */
  cut(now: World, then: World, reels: readonly Reel[]): void {
    for (const reel of reels) {
      this.#begin(reel, [stampOf(now, reel)[0] + 1, then.tick], false, stampOf(then, reel));
      this.#restart(reel);
      this.#tracks[reel].lines = [];
    }
    this.hurry();
  }

  /** An evening has been deleted. If it is this one, what comes next is another. */
  forget(evening: number, bytes: number): void {
    this.#bytes -= bytes;
    this.#unwritten = this.#unwritten.filter((clip) => clip.evening !== evening || clip.backTo);
    if (evening === this.#evening) this.#lastAtMs = -Infinity;
  }

  /** After a save that failed, which may have taken clips with it. */
  startAfresh(): void {
    this.#unwritten = [];
    this.#waitingMs = Infinity;
    for (const reel of REELS) this.#tracks[reel] = new Track();
  }

  async takeClips(): Promise<StoredClip[]> {
    this.#waitingMs = Infinity;
    for (const reel of REELS) this.#tracks[reel].open = null;
    const clips = this.#unwritten.splice(0).map(async ({ beats, frames, ...head }) => {
      const id = this.#nextId++;
      const text = [JSON.stringify(beats), ...frames].join('\n');
      const bytes = head.backTo ? new Uint8Array() : await deflate(text);
      this.#bytes += bytes.length;
      return { ...head, id, bytes, pictures: picturesInFrames(text) };
    });
    return Promise.all(clips);
  }
}

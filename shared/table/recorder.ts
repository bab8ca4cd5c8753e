// Filming a live table. Each reel goes by what its own viewers see, so the players' one says nothing of the GM's.
import { LIMITS } from '../core/limits.ts';
import { interestOf, type LogEntry } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import { secondOf } from '../core/time.ts';
import type { World } from '../game/world.ts';
import { writePatch, writeWhole } from '../protocol/patch.ts';
import {
  captionOf,
  compareStamps,
  deflate,
  FILMED,
  picturesInFrames,
  RECORDING_FORMAT,
  REELS,
  type Beat,
  type Clip,
  type CountedCaption,
  type Reel,
  type Stamp,
} from '../protocol/recording.ts';
import { entriesOf, isRecord } from '../protocol/settle.ts';
import type { StoredClip, StoredEvening } from './store.ts';

/** The least real time between two frames of a running clock. It lets every second in at the usual speed. */
const FRAME_MS = 800;
/** A crash loses at most this much. */
const CLIP_MS = 10_000;
/** An evening ends when the players have seen nothing happen for this long. */
const BREAK_MS = 3 * 3600_000;
/** A whole view is written again once the patches since the last have come to this many times its length. */
const PATCHES_PER_KEY = 16;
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

/** It has an id once a save has been tried. */
type Unwritten = Omit<Clip, 'bytes'> & { id?: number; beats: Beat[]; frames: string[] };

class Track {
  /** Those of the last frame. */
  sections: Sections = {};
  lines: CountedCaption[] = [];
  /** How much more may be patched before the next whole view. */
  patchRoom = 0;
  open: Unwritten | null = null;
  unwritten: Unwritten[] = [];
  /** When those have to go with a save. */
  dueMs = Infinity;

  /** Its next frame is a whole view. */
  restart(): void {
    this.patchRoom = 0;
    this.open = null;
  }

  /** `stamp` is that of the last frame. */
  constructor(public stamp: Stamp) {}
}

export class Recorder {
  readonly #tracks: Record<Reel, Track>;
  #evening: number;
  /** The date of the players' last frame. */
  #lastAtMs: number;
  #nextId: number;
  #bytes: number;
  #second: number;
  /** When the running clock was last filmed. */
  #frameMs = -Infinity;
  /** Something may have changed since the last frame. */
  #isBehind = true;

  constructor(
    world: World,
    stored: StoredEvening[],
    readonly nowMs: () => number,
    readonly dateMs: () => number,
  ) {
    this.#tracks = { players: new Track(stampOf(world, 'players')), gm: new Track(stampOf(world, 'gm')) };
    this.#second = secondOf(world.tick);
    this.#evening = Math.max(0, ...stored.map(({ evening }) => evening));
    const last = stored.find(
      ({ reel, evening, bytes }) => reel === 'players' && evening === this.#evening && bytes > 0,
    );
    this.#lastAtMs = last?.toMs ?? -Infinity;
    this.#nextId = Math.max(0, ...stored.map(({ lastId }) => lastId)) + 1;
    this.#bytes = stored.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  get #due(): Track[] {
    return Object.values(this.#tracks).filter(({ dueMs }) => dueMs <= this.nowMs());
  }

  /** Whether some clips should go with the next save. */
  get isDue(): boolean {
    return this.#due.length > 0;
  }

  get #isBreak(): boolean {
    return this.dateMs() - this.#lastAtMs >= BREAK_MS;
  }

  /** Has all that it has filmed go with the next save. */
  hurry(): void {
    for (const track of Object.values(this.#tracks)) if (track.unwritten.length > 0) track.dueMs = -Infinity;
  }

  /** Is told of every cycle, and says whether it wants a frame of this one. */
  notice(
    world: World,
    entries: LogEntry[],
    { eventful, paused, isSteady }: Record<'eventful' | 'paused' | 'isSteady', boolean>,
  ): boolean {
    for (const reel of entries.length > 0 ? REELS : []) {
      const track = this.#tracks[reel];
      const counted = entries.flatMap((entry) => entry[reel] ?? []).filter(({ to }) => reel === 'gm' || !to);
      const before = stampOf(world, reel)[0] - counted.length;
      const lines = [
        ...track.lines,
        ...counted.flatMap((line, index) =>
          line.to || line.rule === 'Time' || line.weight === 'routine' ? [] : captionOf(line, before + index + 1),
        ),
      ];
      const kept = new Set(lines.toSorted((a, b) => interestOf(a) - interestOf(b)).slice(-MOST_LINES));
      track.lines = lines.filter((line) => kept.has(line));
    }
    const { stamp } = this.#tracks.players;
    const isNewSecond = secondOf(world.tick) !== this.#second;
    this.#second = secondOf(world.tick);
    this.#isBehind ||= eventful || entries.length > 0 || world.tick !== stamp[1];
    if (!isSteady || !this.#isBehind || this.#bytes >= LIMITS.recordingBytes) return false;
    // Looking in on a table, or preparing it in secret, begins no evening.
    if (this.#isBreak && compareStamps(stampOf(world, 'players'), stamp) === 0) return false;
    if (paused) return true;
    if (!isNewSecond || this.nowMs() - this.#frameMs < FRAME_MS) return false;
    this.#frameMs = this.nowMs();
    return true;
  }

  /** `look` makes a reel's sections, given the last ones. */
  *film(world: World, look: (reel: Reel, before: Sections) => Steps<Sections>): Steps<void> {
    const atMs = this.dateMs();
    const opens = this.#isBreak;
    if (opens) {
      this.#evening++;
      for (const reel of REELS) this.#tracks[reel].restart();
    }
    this.#isBehind = false;
    for (const reel of REELS) {
      const track = this.#tracks[reel];
      const { lines } = track;
      const sections = yield* look(reel, track.sections);
      const changes = FILMED[reel].flatMap((name) => {
        const change = track.patchRoom > 0 && writePatch(track.sections[name], sections[name], 2);
        return change ? `"${name}":${change}` : [];
      });
      const isNews = changes.length + lines.length > 0 || world.tick !== track.stamp[1];
      const stamp = stampOf(world, reel);
      const logged = Math.min(track.stamp[0], (lines[0]?.count ?? Infinity) - 1);
      track.stamp = stamp;
      if (track.patchRoom > 0 && !isNews) continue;
      const frame = `{${changes.join()}}`;
      track.patchRoom -= frame.length;
      const isKey = track.patchRoom <= 0;
      const text = isKey ? yield* wholeText(sections) : frame;
      if (isKey) track.patchRoom = PATCHES_PER_KEY * Math.max(text.length, LEAST_KEY_LENGTH);
      const clip = (track.open = (!isKey && track.open) || this.#begin(reel, [logged, world.tick], isKey, null));
      clip.atMs = atMs;
      clip.beats.push({ stamp, lines: lines.length > 0 ? lines : undefined });
      clip.frames.push(text);
      Object.assign(track, { sections, lines: [] });
      if (reel === 'players') this.#lastAtMs = atMs;
    }
    if (opens) this.hurry();
  }

  #begin(reel: Reel, first: Stamp, isKey: boolean, backTo: Stamp | null): Unwritten {
    const track = this.#tracks[reel];
    const head = { format: RECORDING_FORMAT, reel, evening: Math.max(1, this.#evening), atMs: this.dateMs() };
    const clip = { ...head, first, isKey, backTo, beats: [], frames: [] };
    track.unwritten.push(clip);
    track.dueMs = Math.min(track.dueMs, backTo ? -Infinity : this.nowMs() + CLIP_MS);
    return clip;
  }

  /**
   * Is told that `then` is about to take the place of `now`, while it still has its own counts. The cut goes with the
   * same save, so no crash can part them.
   */
  cut(now: World, then: World, reels: readonly Reel[]): void {
    for (const reel of reels) {
      const track = this.#tracks[reel];
      const backTo = stampOf(then, reel);
      this.#begin(reel, [stampOf(now, reel)[0] + 1, then.tick], false, backTo);
      track.restart();
      track.lines = track.lines.filter(({ count }) => count <= backTo[0]);
    }
  }

  /** An evening has been deleted. If it is this one, what comes next is another. */
  forget(evening: number, bytes: number): void {
    this.#bytes -= bytes;
    for (const track of Object.values(this.#tracks))
      track.unwritten = track.unwritten.filter((clip) => clip.evening !== evening || clip.backTo);
    if (evening === this.#evening) this.#lastAtMs = -Infinity;
  }

  /** The table has gone back to its last save. Only what was saved was filmed, so nothing goes but cuts since. */
  fallBack(): void {
    for (const track of Object.values(this.#tracks)) {
      track.unwritten = track.unwritten.filter(({ backTo }) => !backTo);
      track.dueMs = Infinity;
    }
  }

  /** Hands `commit` the clips that are due, and keeps them if it fails. */
  async save(commit: (clips: StoredClip[]) => Promise<void>): Promise<void> {
    const tracks = this.#due;
    const clips: StoredClip[] = [];
    for (const track of tracks) {
      track.open = null;
      for (const clip of track.unwritten) {
        const { beats, frames, ...head } = clip;
        const text = [JSON.stringify(beats), ...frames].join('\n');
        const bytes = head.backTo ? new Uint8Array() : await deflate(text);
        clips.push({ ...head, id: (clip.id ??= this.#nextId++), bytes, pictures: picturesInFrames(text) });
      }
    }
    await commit(clips);
    for (const track of tracks) Object.assign(track, { unwritten: [], dueMs: Infinity });
    for (const { bytes } of clips) this.#bytes += bytes.length;
  }
}

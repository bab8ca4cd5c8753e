// One reel of an evening, made ready to be looked at in any order.
import { z } from 'zod';
import { must } from '../core/collections.ts';
import { Failure } from '../core/failure.ts';
import { patched, readPatches, type Patch } from './patch.ts';
import {
  compareStamps,
  deflate,
  inflate,
  picturesInFrames,
  RECORDING_FORMAT,
  type Beat,
  type CountedCaption,
  type Filmed,
  type Recording,
  type Reel,
} from './recording.ts';

export interface Frame extends Beat {
  tick: number;
  lines: CountedCaption[];
  isKey: boolean;
  /** It is parsed only when it is wanted. */
  patch: string;
}

type SentClip = Recording['clips'][number];

async function framesOf({ isKey, base64 }: SentClip): Promise<Frame[]> {
  const [head = '', ...patches] = (await inflate(z.util.base64ToUint8Array(base64))).split('\n');
  return (JSON.parse(head) as Beat[]).map(({ stamp, lines = [] }, index) => ({
    stamp,
    tick: stamp[1],
    lines,
    isKey: isKey && index === 0,
    patch: must(patches[index], 'a frame'),
  }));
}

/** Those that were not undone. An undone frame's lines that still stand go to a neighbour. */
async function standingFrames(clips: SentClip[]): Promise<Frame[]> {
  const decoded = await Promise.all(clips.map(framesOf));
  const kept: Frame[] = [];
  const strays: CountedCaption[] = [];
  for (const [index, { until }] of clips.entries())
    for (const frame of decoded[index] ?? []) {
      const last = kept.at(-1);
      // Of those with the very stamp that play went back to, only the first is sure to have come before what was undone.
      const isUndone =
        until && (compareStamps(frame.stamp, until) > 0 || (last && compareStamps(last.stamp, until) >= 0));
      if (isUndone) (last?.lines ?? strays).push(...frame.lines.filter(({ count }) => count <= until[0]));
      else kept.push({ ...frame, lines: [...strays.splice(0), ...frame.lines] });
    }
  return kept;
}

export class Film {
  #last: { index: number; view: Filmed } | null = null;

  /** `raw` is the reel that it borrows the raw areas of. */
  private constructor(
    readonly frames: Frame[],
    readonly raw?: Film,
  ) {}

  static async of(recording: Recording, reel: Reel): Promise<Film> {
    if (recording.format > RECORDING_FORMAT) throw new Failure('A newer Limbo recorded this. Update to watch it.');
    const frames = await standingFrames(recording.clips.filter((clip) => clip.reel === reel)).catch(() => {
      throw new Failure('The recording is damaged.');
    });
    return new Film(frames, reel === 'gm' ? await Film.of(recording, 'players') : undefined);
  }

  /** It starts from the last whole view, or from the frame that was last asked for if that is nearer. */
  #own(index: number): Filmed {
    let from = index;
    while (from > 0 && !this.frames[from]?.isKey && from !== this.#last?.index) from--;
    let view = from === this.#last?.index ? this.#last.view : null;
    for (const { patch } of this.frames.slice(view ? from + 1 : from, index + 1))
      view = patched(view, readPatches(patch) as Patch);
    return (this.#last = { index, view: must(view, 'a frame') }).view;
  }

  viewAt(index: number): Filmed {
    const { raw } = this;
    if (!raw) return this.#own(index);
    const { tick } = must(this.frames[index], 'a frame');
    const then = raw.frames.findLastIndex((each) => each.tick <= tick);
    const { areas = {}, areasWithin = null } = then < 0 ? {} : raw.viewAt(then);
    return { ...this.#own(index), areas, areasWithin };
  }

  /** The players' reel alone, with nothing in it that was undone. */
  async toShare({ title, pictures }: Recording): Promise<Recording> {
    const { frames } = this.raw ?? this;
    const keys = frames.flatMap(({ isKey }, index) => (isKey ? index : []));
    const texts = keys.map((start, index) => {
      const run = frames.slice(start, keys[index + 1]);
      const beats = run.map(({ stamp, lines }): Beat => ({ stamp, lines }));
      return [JSON.stringify(beats), ...run.map(({ patch }) => patch)].join('\n');
    });
    const shown = new Set(texts.flatMap(picturesInFrames));
    return {
      format: RECORDING_FORMAT,
      title,
      clips: await Promise.all(
        texts.map(async (text) => ({
          reel: 'players' as const,
          isKey: true,
          until: null,
          base64: z.util.uint8ArrayToBase64(await deflate(text)),
        })),
      ),
      pictures: Object.fromEntries(Object.entries(pictures).filter(([hash]) => shown.has(hash))),
    };
  }
}

// Reading a table's recording, and the lines that a recap is made from, out of its store.
import { z } from 'zod';
import { LIMITS } from '../core/limits.ts';
import { isStruck } from '../core/log.ts';
import {
  captionOf,
  compareStamps,
  RECORDING_FORMAT,
  type Evenings,
  type Recording,
  type Reel,
  type Stamp,
  type StoryLine,
} from '../protocol/recording.ts';
import { clipsOf, logOf } from './copying.ts';
import type { Clock } from './slices.ts';
import { rootOf } from './snapshot.ts';
import { change, refused } from './state.ts';
import type { RecordingStore, StoredClip, TableSource } from './store.ts';
import { tableCommand } from './table-command.ts';

export async function listEvenings(store: RecordingStore, isGm: boolean): Promise<Evenings> {
  const stored = await store.listEvenings();
  return {
    evenings: stored.flatMap(({ reel, bytes, evening, fromMs, toMs, fromLogged }) =>
      reel === 'players' && bytes > 0 ? { evening, fromMs, toMs, fromLogged } : [],
    ),
    isFull: isGm && stored.reduce((sum, { bytes }) => sum + bytes, 0) >= LIMITS.recordingBytes,
  };
}

/** For each cut, how far its reel's earlier clips lie on the way to the present. One that was itself undone does not count. */
function boundsOf(cuts: StoredClip[]): { id: number; reel: Reel; until: Stamp | null }[] {
  const bounds: Record<Reel, Stamp | null> = { players: null, gm: null };
  return cuts
    .toReversed()
    .map(({ id, reel, first, backTo }) => {
      if (!bounds[reel] || compareStamps(first, bounds[reel]) <= 0) bounds[reel] = backTo;
      return { id, reel, until: bounds[reel] };
    })
    .toReversed();
}

/** A `Recording` as JSON. Only the GM may be given the GM's reel. */
export async function* eveningText(
  source: TableSource & RecordingStore,
  clock: Clock,
  { title, evening, reel: wanted }: { title: string; evening: number; reel: Reel },
): AsyncGenerator<string> {
  const bounds = boundsOf(await source.listCuts());
  const pictures = new Set<string>();
  let comma = '';
  yield `{"format":${RECORDING_FORMAT},"title":${JSON.stringify(title)},"clips":[`;
  for await (const clip of clipsOf(source, clock, evening)) {
    const { reel, isKey, first, backTo, bytes } = clip;
    const until = bounds.find((each) => each.id > clip.id && each.reel === reel)?.until ?? null;
    if (backTo || (reel !== 'players' && reel !== wanted) || (until && compareStamps(first, until) > 0)) continue;
    for (const hash of clip.pictures) pictures.add(hash);
    const sent: Recording['clips'][number] = { reel, isKey, until, base64: z.util.uint8ArrayToBase64(bytes) };
    yield comma + JSON.stringify(sent);
    comma = ',';
  }
  comma = '';
  yield '],"pictures":{';
  for (const hash of pictures) {
    const bytes = await source.assets.load(hash);
    if (!bytes) continue;
    yield `${comma}"${hash}":"${z.util.uint8ArrayToBase64(bytes)}"`;
    comma = ',';
  }
  yield '}}';
}

/** A list, as JSON, of the big events and the wounds that the players were told of, and that stand. */
export async function* storyText(source: TableSource, clock: Clock): AsyncGenerator<string> {
  const { save, logLength } = await source.load();
  const { struck } = rootOf(save);
  let comma = '';
  yield '[';
  for await (const entries of logOf(source, logLength, clock)) {
    const lines = entries.flatMap(({ players: line }): StoryLine[] =>
      line &&
      !line.to &&
      (line.hp || line.cue === 'clash' || (line.weight ?? 'routine') !== 'routine') &&
      !isStruck(line, struck)
        ? [{ ...captionOf(line, Number(line.number)), tick: line.tick }]
        : [],
    );
    if (lines.length === 0) continue;
    yield comma + JSON.stringify(lines).slice(1, -1);
    comma = ',';
  }
  yield ']';
}

export const deleteReplay = tableCommand({
  about: 'Deletes the recording of an evening for good. The log stays.',
  undo: 'never',
  fields: {
    evening: z
      .int32()
      .min(1)
      .meta({ examples: [1] }),
  },
  costs: (_, { evening }) => [{ id: `evening/${evening}`, text: 'The replay of that evening would be gone for good.' }],
  async run(state, { evening }) {
    const stored = (await state.host.store.listEvenings()).filter((each) => each.evening === evening);
    const bytes = stored.reduce((sum, each) => sum + each.bytes, 0);
    if (bytes === 0) return refused('There is no recording of that evening.');
    if (!state.unsaved.deletedEvenings.includes(evening)) state.recorder.forget(evening, bytes);
    state.unsaved.deletedEvenings.push(evening);
    state.usage.sweepNow = true;
    return change(state, {});
  },
});

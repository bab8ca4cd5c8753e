// Reading a table out of its store while it may be played. Each step is short, and holds one world or a piece of the log.
import { must } from '../core/collections.ts';
import { Damaged, readSaved } from '../core/failure.ts';
import { hashOf } from '../core/hash.ts';
import { describeLine, isRehearsed, isStruck, type LogEntry } from '../core/log.ts';
import type { Asset } from '../files/assets.ts';
import { markedBy, type Snapshot } from '../files/parts.ts';
import { WorldPieces, type Piece, type TableContents, type WorldPiece } from '../files/pieces.ts';
import { tableWriter } from '../files/table-file.ts';
import { picturesIn } from '../game/pictures.ts';
import { inSlices, type Clock } from './slices.ts';
import { fromSnapshot, rootOf, withoutDelta } from './snapshot.ts';
import { CLIPS_AT_ONCE, type StoredClip, type TableSource } from './store.ts';

export async function* logOf(source: TableSource, length: number, clock: Clock): AsyncGenerator<LogEntry[]> {
  const giveWay = inSlices(clock);
  for (let from = 0; from < length;) {
    await giveWay();
    const entries = (await source.loadLog(from)).slice(0, length - from);
    if (entries.length === 0) throw new Damaged('some of a log is missing');
    from += entries.length;
    yield entries;
  }
}

export async function* clipsOf(source: TableSource, clock: Clock, evening?: number): AsyncGenerator<StoredClip> {
  const giveWay = inSlices(clock);
  for (let afterId = 0, some; (some = await source.loadClips(afterId, evening)).length > 0; await giveWay()) {
    yield* some;
    afterId = some.at(-1)?.id ?? afterId;
  }
}

/** One that the store lacks is passed over: its checkpoint has just been deleted, or it was never imported. */
async function* assetsOf(source: TableSource, hashes: Iterable<string>): AsyncGenerator<Asset> {
  for (const hash of new Set(hashes)) {
    const bytes = await source.assets.load(hash);
    if (bytes && hashOf(bytes) !== hash) throw new Damaged('a picture cannot be read');
    if (bytes) yield { hash, bytes };
  }
}

/** The table as it is when this begins, but for any checkpoint that is deleted before its turn comes. */
export async function* storedPieces(source: TableSource, clock: Clock): AsyncGenerator<Piece> {
  const { name, save, logLength, lastClip } = await source.load();
  for await (const log of logOf(source, logLength, clock)) yield { log };
  const giveWay = inSlices(clock);
  const worlds = new WorldPieces();
  const hashes: string[] = [];
  async function pieceOf(snapshot: Snapshot): Promise<WorldPiece> {
    await giveWay();
    const piece = worlds.next(withoutDelta(snapshot));
    hashes.push(...markedBy(piece.parts));
    // Text is passed on as it is, so damage has to be looked for.
    for (const { text } of piece.parts) {
      await giveWay();
      readSaved('a world', () => JSON.parse(text));
    }
    await giveWay();
    return piece;
  }
  for (const { id, label, kind } of save.timeline.checkpoints) {
    if (kind === 'auto') continue;
    await giveWay();
    const snapshot = await source.loadCheckpoint(id, worlds.parts);
    if (snapshot) yield { label, kind, ...(await pieceOf(snapshot)) };
  }
  const present = await pieceOf(save);
  for await (const asset of assetsOf(source, [...hashes, ...(await source.listRecordedPictures())])) {
    yield { asset };
    await giveWay();
  }
  // Those that have been filmed since its world was read would be ahead of that.
  for await (const { id, ...clip } of clipsOf(source, clock)) if (id <= lastClip) yield { clip };
  yield { name, ...present };
}

/** Numbers the clips among some pieces, and gathers them into lots to write at once. */
export async function* withClipsInLots(
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
): AsyncGenerator<Exclude<Piece, { clip: unknown }> | { clips: StoredClip[] }> {
  const clips: StoredClip[] = [];
  let id = 0;
  for await (const piece of pieces) {
    if ('clip' in piece) clips.push({ ...piece.clip, id: ++id });
    if (clips.length >= ('clip' in piece ? CLIPS_AT_ONCE : 1)) yield { clips: clips.splice(0) };
    if (!('clip' in piece)) yield piece;
  }
}

export async function* exportText(source: TableSource, clock: Clock): AsyncGenerator<string> {
  const textOf = tableWriter();
  for await (const piece of storedPieces(source, clock)) yield textOf(piece);
}

/** The log as the players may read it, in plain text. */
export async function* playersLog(source: TableSource, clock: Clock): AsyncGenerator<string> {
  const { name, save, logLength } = await source.load();
  const { struck, rehearsedTo } = rootOf(save);
  yield `${name}\n\n`;
  for await (const entries of logOf(source, logLength, clock)) {
    yield entries
      .flatMap(({ players }) =>
        players && !players.to && !isRehearsed(players, { struck, rehearsedTo }) ? players : [],
      )
      .map(
        (line) => `${describeLine(isStruck(line, struck) ? { ...line, text: `[taken back] ${line.text}` } : line)}\n`,
      )
      .join('');
  }
}

/** All that an export would hold, in memory at once. The store must not be written to meanwhile. */
export async function contentsOf(source: TableSource): Promise<TableContents> {
  const { name, save, logLength } = await source.load();
  const log: LogEntry[] = [];
  while (log.length < logLength)
    for (const { gm, players } of await source.loadLog(log.length)) log.push({ gm, players });
  const checkpoints: TableContents['checkpoints'] = [];
  for (const { id, label, kind } of save.timeline.checkpoints) {
    if (kind === 'auto') continue;
    checkpoints.push({ label, kind, world: fromSnapshot(must(await source.loadCheckpoint(id), 'a checkpoint')) });
  }
  const world = fromSnapshot(save);
  const assets: Asset[] = [];
  const hashes = [...checkpoints.map((each) => each.world), world].flatMap(picturesIn);
  for await (const asset of assetsOf(source, hashes)) assets.push(asset);
  return { name, world, log, checkpoints, assets };
}

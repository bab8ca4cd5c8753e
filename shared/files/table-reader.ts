// Reading an exported table of any format, a chunk at a time. It holds a few worlds at most, however long the file is.
import { z } from 'zod';
import { must } from '../core/collections.ts';
import { Failure } from '../core/failure.ts';
import { name, parseOrFail } from '../core/fields.ts';
import { LIMITS, tooLarge } from '../core/limits.ts';
import { logEntrySchema, type LogEntry } from '../core/log.ts';
import { textDecoder } from '../core/text-file.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { apply, step } from '../game/game.ts';
import { copyWorld } from '../game/parts.ts';
import { upgrade } from '../game/upgrade.ts';
import { view } from '../game/view/index.ts';
import { WORLD_FORMAT, worldSchema, type World } from '../game/world.ts';
import { pictureHash } from '../gurps/token.ts';
import { clipHeadSchema } from '../protocol/recording.ts';
import { assetFrom, type Asset } from './assets.ts';
import { JsonMembers, type Member } from './json-members.ts';
import { joinParts, toSnapshot } from './parts.ts';
import { LOG_PIECE, WorldPieces, type FiledClip, type Lasting, type Piece } from './pieces.ts';

export const TABLE_KIND = 'limbo table';

/** A file's long lists, in the order that they are written. */
export const LISTS = ['log', 'checkpoints', 'assets', 'clips'] as const;

const NOT_A_TABLE = 'The file is not an exported Limbo table.';
const MISFIT = 'The table is damaged: its parts do not fit together.';

const parse = <T>(schema: z.ZodType<T>, value: unknown): T => parseOrFail(schema, value, 'The table is damaged. ');

/** Up to format 4 a world was written whole, and had no parts. */
const savedWorld = z.object({ parts: z.record(z.string(), z.unknown()).default({}), world: z.looseObject({}) });
const checkpoint = savedWorld.extend({ label: z.string(), kind: z.enum(['kept', 'named']) });
/** The items of a long list have been taken already. Up to format 5 there were no assets, and up to 8 no clips. */
const taken = z.array(z.never());
const present = savedWorld.extend({
  name,
  log: taken,
  checkpoints: taken,
  assets: taken.optional(),
  clips: taken.optional(),
});
const savedClip = clipHeadSchema.extend({ pictures: z.array(pictureHash), base64: z.base64('must be base64') });

const savedAsset = z.object({ hash: pictureHash, base64: z.string('must be text') });

function assetOf(item: unknown): Asset {
  const { hash, base64 } = parse(savedAsset, item);
  return assetFrom(hash, base64);
}

/** One that cannot be upgraded is left for the check of its shape to explain. */
const anyWorld = z.preprocess((saved) => {
  try {
    return upgrade(saved as World);
  } catch {
    return saved;
  }
}, worldSchema);

/** A world of the right shape can still refer to things that are not in it, which shows as soon as it is played. */
function tryOut(original: World): void {
  const world = copyWorld(original);
  const misfiled = [world.creatures, world.bench, world.limbo.islands].some((all) =>
    Object.entries(all).some(([key, { id }]) => key !== id),
  );
  if (misfiled) throw new Error('misfiled');
  view(world, { role: 'gm', creature: null });
  for (const { id, default: option } of world.prompts.slice())
    apply(world, { role: 'gm' }, { do: 'answer', prompt: id, option });
  step(world, TICKS_PER_SECOND);
}

/** What a file holds, checked and brought up to the present format. The one with the table's name comes last. */
export type Entry =
  | { log: LogEntry[] }
  | { asset: Asset }
  | { clip: FiledClip }
  | (Lasting & { world: World })
  | { name: string; world: World };

/** What is wrong with a file is thrown as a `Failure`. */
export class TableReader {
  readonly #decode = textDecoder();
  readonly #members = new JsonMembers(LISTS);
  readonly #head = new Map<string, unknown>();
  #bytes = 0;
  #log: LogEntry[] = [];
  /** The text of each part of the last world, which the next one may use too. */
  #parts = new Map<string, string>();

  *read(bytes: Uint8Array): Generator<Entry> {
    this.#bytes += bytes.length;
    if (this.#bytes > LIMITS.exportBytes) throw new Failure(tooLarge(LIMITS.exportBytes));
    try {
      for (const member of this.#members.read(this.#decode(bytes))) yield* this.#take(member);
    } catch (error) {
      throw error instanceof SyntaxError ? this.#incomplete() : error;
    }
  }

  *end(): Generator<Entry> {
    if (!this.#members.isComplete) throw this.#incomplete();
    if (!this.#isTable || !Number.isInteger(this.#head.get('version'))) throw new Failure(NOT_A_TABLE);
    const table = parse(present, Object.fromEntries(this.#head));
    yield { log: this.#log };
    yield { name: table.name, world: this.#worldOf(table) };
  }

  get #isTable(): boolean {
    return this.#head.get('kind') === TABLE_KIND;
  }

  #incomplete(): Failure {
    return new Failure(this.#isTable ? 'The file is cut short or damaged: it is not complete JSON.' : NOT_A_TABLE);
  }

  *#take(member: Member): Generator<Entry> {
    if ('value' in member) return this.#note(member.key, member.value);
    if (member.key === 'assets') yield { asset: assetOf(member.item) };
    else if (member.key === 'clips') {
      const { base64, ...head } = parse(savedClip, member.item);
      yield { clip: { ...head, bytes: z.util.base64ToUint8Array(base64) } };
    } else if (member.key === 'checkpoints') {
      const { label, kind, ...saved } = parse(checkpoint, member.item);
      yield { label, kind, world: this.#worldOf(saved) };
    } else if (this.#log.push(parse(logEntrySchema, member.item)) === LOG_PIECE) yield { log: this.#log.splice(0) };
  }

  #note(key: string, value: unknown): void {
    if (key === 'kind' || key === 'version' || Object.hasOwn(present.shape, key)) this.#head.set(key, value);
    if (this.#head.has('kind') && !this.#isTable) throw new Failure(NOT_A_TABLE);
    const version = this.#head.get('version');
    if (this.#isTable && typeof version === 'number' && version > WORLD_FORMAT) {
      throw new Failure(
        `A newer Limbo exported this table: it has format version ${version}, and this one reads up to ${WORLD_FORMAT}. Update to open it.`,
      );
    }
  }

  #worldOf({ parts, world: root }: z.infer<typeof savedWorld>): World {
    const earlier = this.#parts;
    const used = (this.#parts = new Map<string, string>());
    let bytes = 0;
    function textOf(key: string): string {
      const text = Object.hasOwn(parts, key) ? JSON.stringify(parts[key]) : must(earlier.get(key), 'a part');
      // Parts that use each other over and over would come to far more than the file.
      if ((bytes += text.length) > LIMITS.worldBytes) throw new RangeError('too large');
      used.set(key, text);
      return text;
    }
    try {
      const world = parse(anyWorld, joinParts(root, textOf));
      tryOut(world);
      return world;
    } catch (error) {
      throw error instanceof Failure ? error : new Failure(MISFIT);
    }
  }
}

/**
 * Returns a function that gives a store the pieces in each chunk of a file, and for null those at its end. Parts are
 * named afresh, so no key in a file is trusted.
 */
export function pieceReader(): (bytes: Uint8Array | null) => Piece[] {
  const reader = new TableReader();
  const worlds = new WorldPieces();
  const pieceOf = (entry: Entry): Piece =>
    'world' in entry ? { ...entry, ...worlds.next(toSnapshot(entry.world)) } : entry;
  return (bytes) => Array.from(bytes ? reader.read(bytes) : reader.end(), pieceOf);
}

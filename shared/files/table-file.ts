// A table as one file: its world, its log and its lasting checkpoints. It holds secrets, but no key and no seat.
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { isTooDeep, name, parseOrFail } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { describeLine, isStruck, logEntrySchema, type LogEntry } from '../core/log.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { apply, step } from '../game/game.ts';
import { copyWorld } from '../game/parts.ts';
import { upgrade } from '../game/upgrade.ts';
import { view } from '../game/view/index.ts';
import { WORLD_FORMAT, worldSchema, type World } from '../game/world.ts';

/** All that a copy or an export carries over. */
export interface TableContents {
  name: string;
  world: World;
  log: LogEntry[];
  checkpoints: { label: string; kind: 'kept' | 'named'; world: World }[];
}

export const newContents = (name: string, world: World): TableContents => ({ name, world, log: [], checkpoints: [] });

/** The same table under a name that tells it from its original. */
export const marked = (table: TableContents, mark: 'copy' | 'imported'): TableContents => ({
  ...table,
  name: `${table.name.slice(0, LIMITS.nameLength - mark.length - 3)} (${mark})`,
});

const KIND = 'limbo table';

const header = z.object({ kind: z.literal(KIND), version: z.int() });

/** One that cannot be upgraded is left for the check of its shape to explain. */
const anyWorld = z.preprocess((saved) => {
  try {
    return upgrade(saved as World);
  } catch {
    return saved;
  }
}, worldSchema);

const contents = z.object({
  name,
  world: anyWorld,
  log: z.array(logEntrySchema),
  checkpoints: z.array(z.object({ label: z.string(), kind: z.enum(['kept', 'named']), world: anyWorld })),
}) satisfies z.ZodType<TableContents>;

/** Refuses to write a file that could not be read back. */
export function writeTableFile(table: TableContents): string {
  const text = JSON.stringify({ kind: KIND, version: WORLD_FORMAT, ...table });
  if (new Blob([text]).size <= LIMITS.exportBytes) return text;
  throw new Failure(
    `The table is over the ${LIMITS.exportBytes / 1024 / 1024} MB that an import takes. Copy the data folder instead.`,
  );
}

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

export function readTableFile(text: string): TableContents {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Failure(
      text.includes(KIND)
        ? 'The file is cut short or damaged: it is not complete JSON.'
        : 'The file is not an exported Limbo table.',
    );
  }
  const { data: head } = header.safeParse(json);
  if (!head) throw new Failure('The file is not an exported Limbo table.');
  if (head.version > WORLD_FORMAT) {
    throw new Failure(
      `A newer Limbo exported this table: it has format version ${head.version}, and this one reads up to ${WORLD_FORMAT}. Update to open it.`,
    );
  }
  if (isTooDeep(json)) throw new Failure(`The table is damaged: it nests more than ${LIMITS.nesting} deep.`);
  const table = parseOrFail(contents, json, 'The table is damaged. ');
  try {
    for (const { world } of [table, ...table.checkpoints]) tryOut(world);
  } catch {
    throw new Failure('The table is damaged: its parts do not fit together.');
  }
  return table;
}

/** The log as the players may read it, in plain text. */
export function playersLog(title: string, { struck }: World, log: LogEntry[]): string {
  const lines = log.flatMap(({ players }) => players ?? []);
  const texts = lines.map((line) =>
    describeLine(isStruck(line, struck) ? { ...line, text: `[taken back] ${line.text}` } : line),
  );
  return `${[title, '', ...texts].join('\n')}\n`;
}

// Looking a database over. SQLite checks its own pages, but not what the rows say.
import { Damaged } from '../../shared/core/failure.ts';
import { someOf } from '../../shared/core/words.ts';
import { causeOf } from '../system-errors.ts';
import { openExisting } from './data-folder.ts';
import { textOf } from './sqlite.ts';
import { isDamage } from './trouble.ts';
import { zlib } from './zlib.ts';
import type Sqlite from 'libsql';

const MOST_NAMED = 4;

type Depth = 'quick' | 'thorough';
type Check = (text: string) => unknown;
type Part = [name: string, from: string, table: string, columns: string[], Check];

const isPackedJson: Check = (packed) => JSON.parse(zlib.decompress(packed));

/** What it takes to open a table. */
const PRESENT: Part[] = [
  ['the world', 'tables', 'id', ['world', 'timeline'], JSON.parse],
  ['the terrain', 'edits', 'table_id', ['edit'], JSON.parse],
];
/** Most of a database, and too slow to read while the server starts. */
const HISTORY: Part[] = [
  ['the log', 'log', 'table_id', ['gm', 'players'], JSON.parse],
  ['a checkpoint', 'checkpoints', 'table_id', ['world'], isPackedJson],
];

function isReadable(value: unknown, check: Check): boolean {
  try {
    if (value !== null) check(textOf(value as ArrayBuffer));
    return true;
  } catch {
    return false;
  }
}

/** Deleted tables are passed over, so that deleting a damaged one lets the backups go on. */
function unreadable(sqlite: Sqlite.Database, [part, from, table, columns, check]: Part): string[] {
  const bytes = columns.map((column) => `cast(part.${column} as blob)`);
  const rows = sqlite.prepare(
    `select cast(tables.name as blob), ${bytes.join()} from ${from} as part
     join tables on tables.id = part.${table} where tables.deleted = 0`,
  );
  const found = new Set<string>();
  for (const row of rows.raw().iterate([])) {
    const [name, ...values] = row as [ArrayBuffer, ...unknown[]];
    if (!values.every((value) => isReadable(value, check))) found.add(`${part} of “${Buffer.from(name).toString()}”`);
  }
  return [...found];
}

export function requireSound(path: string, depth: Depth = 'thorough'): void {
  const damage = findDamage(path, depth);
  if (damage) throw new Damaged(damage);
}

/** What is wrong with a database file, or null. */
export function findDamage(path: string, depth: Depth): string | null {
  let sqlite: Sqlite.Database | undefined;
  try {
    const open = (sqlite = openExisting(path));
    const verdict = open.prepare("select integrity_check = 'ok' as sound from pragma_integrity_check(1)").all([]);
    if (!(verdict as { sound: number }[])[0]?.sound) return 'some of its pages are out of order or overwritten';
    const parts = (depth === 'quick' ? PRESENT : [...PRESENT, ...HISTORY]).flatMap((part) => unreadable(open, part));
    return parts.length > 0 ? `${someOf(parts, MOST_NAMED)} cannot be read` : null;
  } catch (error) {
    if (isDamage(error)) return causeOf(error);
    throw error;
  } finally {
    sqlite?.close();
  }
}

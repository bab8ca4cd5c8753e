// Looking a database over. SQLite checks its own pages, but not what the rows say.
import { inflateSync } from 'node:zlib';
import { Damaged } from '../../shared/core/failure.ts';
import { hashOf } from '../../shared/core/hash.ts';
import { someOf } from '../../shared/core/words.ts';
import { causeOf } from '../system-errors.ts';
import { openExisting } from './data-folder.ts';
import { splitKeys } from './parts.ts';
import { textOf } from './sqlite.ts';
import { isDamage } from './trouble.ts';
import { inflated } from './zlib.ts';
import type Sqlite from 'libsql';

const MOST_NAMED = 4;

type Depth = 'quick' | 'thorough';
/** Rows whose columns hold JSON, which may be deflated. Those with `uses` also need these parts. */
type Rows = { name: string; from: string; table: string; columns: string[]; uses?: true };

/** What it takes to open a table. */
const PRESENT: Rows[] = [
  { name: 'the world', from: 'tables', table: 'id', columns: ['world', 'timeline'], uses: true },
  { name: 'the terrain', from: 'edits', table: 'table_id', columns: ['edit'] },
];
/** Most of a database, and too slow to read while the server starts. */
const HISTORY: Rows[] = [
  { name: 'the log', from: 'log', table: 'table_id', columns: ['gm', 'players'] },
  { name: 'a checkpoint', from: 'checkpoints', table: 'table_id', columns: ['world'], uses: true },
];

/** Rows that hold bytes. Each belongs to a table, unless they are `shared` by all. `check` may throw. */
interface Files {
  name: string;
  from: string;
  key: string;
  content: string;
  shared?: true;
  check: (content: Buffer, key: string) => boolean;
}

const FILES: Files[] = [
  {
    name: 'a picture',
    from: 'assets',
    key: 'hash',
    content: 'content',
    check: (content, hash) => hashOf(content) === hash,
  },
  {
    name: 'the bestiary',
    from: 'bestiary',
    key: 'id',
    content: 'file',
    shared: true,
    check: (content) => JSON.parse(content.toString()) !== null,
  },
  {
    name: 'a recording',
    from: 'clips',
    key: 'is_cut',
    content: 'content',
    check: (content, isCut) => isCut === '1' || inflateSync(content).length > 0,
  },
];

const has = (sqlite: Sqlite.Database, table: string): boolean =>
  sqlite.prepare('select 1 from sqlite_schema where name = ?').all([table]).length > 0;

/** Returns a check that throws unless a table has those parts whole, and all that they use. Each is read once. */
function partCheck(sqlite: Sqlite.Database): (table: string, uses: ArrayBuffer) => void {
  const select = sqlite.prepare(
    'select cast(text as blob), cast(uses as blob) from parts where table_id = ? and key = ?',
  );
  const sound = new Set<string>();
  return function check(table, uses) {
    for (const key of splitKeys(textOf(uses))) {
      if (sound.has(`${table}/${key}`)) continue;
      const [text, inner] = select.raw().all([table, key])[0] as [ArrayBuffer, ArrayBuffer];
      JSON.parse(textOf(text));
      check(table, inner);
      sound.add(`${table}/${key}`);
    }
  };
}

/** Deleted tables are passed over, so that deleting a damaged one lets the backups go on. */
function unreadable(sqlite: Sqlite.Database, { name, from, table, columns, uses }: Rows): string[] {
  // A backup from before there were parts has edits in their place.
  if (from === 'edits' && has(sqlite, 'parts')) return [];
  const checkParts = uses && has(sqlite, 'parts') ? partCheck(sqlite) : undefined;
  const wanted = [
    'tables.id',
    'tables.name',
    checkParts ? 'own.uses' : 'null',
    ...columns.map((each) => `own.${each}`),
  ];
  const rows = sqlite.prepare(
    `select ${wanted.map((each) => `cast(${each} as blob)`).join()} from ${from} as own
     join tables on tables.id = own.${table} where tables.deleted = 0`,
  );
  const found = new Set<string>();
  for (const row of rows.raw().iterate([])) {
    const [id, title, keys, ...values] = row as [ArrayBuffer, ArrayBuffer, ArrayBuffer, ...(ArrayBuffer | null)[]];
    try {
      for (const value of values) if (value) JSON.parse(inflated(textOf(value)));
      checkParts?.(textOf(id), keys);
    } catch {
      found.add(`${name} of “${Buffer.from(title).toString()}”`);
    }
  }
  return [...found];
}

function isWhole({ check }: Files, name: string, content: Buffer): boolean {
  try {
    return check(content, name);
  } catch {
    return false;
  }
}

/** An older backup lacks some of these. */
function unreadableFiles(sqlite: Sqlite.Database, files: Files): string[] {
  const { name, from, key, content, shared } = files;
  if (!has(sqlite, from)) return [];
  const rows = sqlite.prepare(
    `select cast(${shared ? "''" : 'tables.name'} as blob), cast(own.${key} as blob), cast(own.${content} as blob)
     from ${from} as own ${shared ? '' : 'join tables on tables.id = table_id where tables.deleted = 0'}`,
  );
  const found = new Set<string>();
  for (const row of rows.raw().iterate([])) {
    const [title, id, bytes] = (row as ArrayBuffer[]).map((each) => Buffer.from(each)) as [Buffer, Buffer, Buffer];
    if (!isWhole(files, id.toString(), bytes)) found.add(shared ? name : `${name} of “${title.toString()}”`);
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
    // One moment of a database that may be in use.
    open.exec('begin');
    const verdict = open.prepare("select integrity_check = 'ok' as sound from pragma_integrity_check(1)").all([]);
    if (!(verdict as { sound: number }[])[0]?.sound) return 'some of its pages are out of order or overwritten';
    const parts = (depth === 'quick' ? PRESENT : [...PRESENT, ...HISTORY]).flatMap((part) => unreadable(open, part));
    if (depth === 'thorough') parts.push(...FILES.flatMap((files) => unreadableFiles(open, files)));
    return parts.length > 0 ? `${someOf(parts, MOST_NAMED)} cannot be read` : null;
  } catch (error) {
    if (isDamage(error)) return causeOf(error);
    throw error;
  } finally {
    if (sqlite?.inTransaction) sqlite.exec('rollback');
    sqlite?.close();
  }
}

// The files in a data folder: the database, its lock and its backups.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Damaged, Failure } from '../../shared/core/failure.ts';
import { causeOf, codeOf } from '../system-errors.ts';
import { isDamage, troubleOf } from './trouble.ts';
import Sqlite from 'libsql';

export const DATABASE_FILE = 'limbo.sqlite';
/** The database, and the files in which SQLite keeps its latest changes. */
export const DATABASE_FILES = [DATABASE_FILE, `${DATABASE_FILE}-wal`, `${DATABASE_FILE}-shm`];

const SMALLEST_PAGE_BYTES = 512;

export interface Backup {
  path: string;
  madeMs: number;
}

export const backupFolder = (folder: string): string => join(folder, 'backups');

/** A time as part of a file's name. Windows allows no colon there. */
export const stampOf = (ms: number): string => `${new Date(ms).toISOString().slice(0, 19).replaceAll(':', '-')}Z`;

/** The automatic backups, newest first. Any other file among them is the host's own. */
export function backupsIn(folder: string): Backup[] {
  const names = existsSync(backupFolder(folder)) ? readdirSync(backupFolder(folder)) : [];
  return names
    .filter((name) => /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\dZ\.sqlite$/.test(name))
    .map((name) => ({
      path: join(backupFolder(folder), name),
      madeMs: Date.parse(name.replace(/-(\d\d)-(\d\d)Z.*/, ':$1:$2Z')),
    }))
    .toSorted((a, b) => b.madeMs - a.madeMs);
}

/** The files hold keys and the tables' secrets, so they are made for their owner alone before SQLite sees them. */
export function openPrivate(path: string): Sqlite.Database {
  writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  return new Sqlite(path);
}

/** SQLite would take a file that is missing or all but empty for a new database, and delete its latest changes. */
export function openExisting(path: string): Sqlite.Database {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new Damaged('the file is missing');
  if (size < SMALLEST_PAGE_BYTES) throw new Damaged(size === 0 ? 'the file is empty' : 'the file is cut short');
  const sqlite = new Sqlite(path);
  sqlite.exec('pragma busy_timeout = 10000');
  return sqlite;
}

/**
 * Copies a database as it is at one moment, whether or not a server is using it. The copy is called `part` until it is
 * whole and `check` has passed it.
 */
export function copyDatabase(from: string, to: string, check?: (path: string) => void, part = `${to}.part`): void {
  const sqlite = openExisting(from);
  try {
    mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    // It holds keys, so it is made private before SQLite fills it.
    writeFileSync(part, '', { mode: 0o600 });
    try {
      sqlite.prepare('vacuum into ?').run([part]);
      check?.(part);
      const file = openSync(part, 'r+');
      fsyncSync(file);
      closeSync(file);
      renameSync(part, to);
    } finally {
      rmSync(part, { force: true });
    }
  } finally {
    sqlite.close();
  }
}

/** Whether there is no sign that the folder has ever held tables. */
export const isUnused = (folder: string): boolean =>
  !DATABASE_FILES.some((file) => existsSync(join(folder, file))) && backupsIn(folder).length === 0;

export function requireUsed(folder: string): void {
  if (isUnused(folder)) throw new Failure(`There are no saved tables in ${folder}. Name the folder with --data.`);
}

/** Keeps every other server out of the folder, until the function that it returns is called. */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // An open transaction on a second file is a lock that the system lets go of however the process ends.
  const lock = openPrivate(join(folder, 'limbo.lock'));
  lock.exec('pragma busy_timeout = 0; pragma journal_mode = memory; begin exclusive');
  return () => lock.close();
}

/** Names the damage to a folder's database, and the way out. */
export function damageReport(folder: string, damage: string): string {
  const [newest] = backupsIn(folder);
  const advice = newest
    ? `To go back to the backup of ${new Date(newest.madeMs).toLocaleString()}, run this while no server is running: limbo restore --data "${folder}" (in a checkout, node build/server/cli.js stands for limbo)`
    : 'It has no automatic backup. Put a copy of your own back with limbo restore, or move the folder away to start afresh.';
  return `The database ${join(folder, DATABASE_FILE)} is damaged: ${damage}. ${advice}`;
}

export function folderFailure(folder: string, error: unknown): Failure {
  if (isDamage(error)) return new Failure(damageReport(folder, causeOf(error)));
  if (troubleOf(error)?.kind === 'full')
    return new Failure(`Cannot use the data folder ${folder}: the disk is full. Free some space.`);
  const cause = codeOf(error) === 'SQLITE_BUSY' ? 'another Limbo server is using it' : causeOf(error);
  return new Failure(`Cannot use the data folder ${folder}: ${cause}. Choose another with --data.`);
}

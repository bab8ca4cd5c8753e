// `limbo backup` and `limbo restore`.
import { existsSync, mkdirSync, mkdtempSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../shared/core/failure.ts';
import { findDamage, requireSound } from '../store/damage.ts';
import {
  backupsIn,
  copyDatabase,
  damageReport,
  DATABASE_FILE,
  DATABASE_FILES,
  folderFailure,
  lockFolder,
  requireUsed,
  stampOf,
} from '../store/data-folder.ts';
import { isDamage } from '../store/trouble.ts';
import { causeOf, codeOf } from '../system-errors.ts';

export function backUp(data: string, folder: string): void {
  const to = join(folder, DATABASE_FILE);
  requireUsed(data);
  if (existsSync(to)) throw new Failure(`${folder} holds saved tables already. Choose another folder.`);
  try {
    copyDatabase(join(data, DATABASE_FILE), to);
  } catch (error) {
    throw new Failure(
      isDamage(error) ? damageReport(data, causeOf(error)) : `Cannot back up to ${folder}: ${causeOf(error)}.`,
    );
  }
  // The copy is kept, as its other tables are worth having.
  const damage = findDamage(to, 'thorough');
  if (damage) throw new Failure(`The copy was made, damage and all. ${damageReport(data, damage)}`);
}

/** The files to try, best first, each with what to call it. */
function sourcesFor(data: string, named?: string): { path: string; title: string }[] {
  if (named === undefined) {
    const backups = backupsIn(data);
    if (backups.length === 0)
      throw new Failure(`There is no automatic backup in ${data}. Name a backup, or the data folder with --data.`);
    return backups.map(({ path, madeMs }) => ({ path, title: `the backup of ${new Date(madeMs).toLocaleString()}` }));
  }
  const path = statSync(named, { throwIfNoEntry: false })?.isDirectory() ? join(named, DATABASE_FILE) : named;
  if (!existsSync(path)) throw new Failure(`There is no backup at ${named}.`);
  return [{ path, title: path }];
}

/** Moves a folder's database out of the way, and returns where to. */
function setAside(data: string): string | undefined {
  const files = DATABASE_FILES.filter((file) => existsSync(join(data, file)));
  if (files.length === 0) return undefined;
  mkdirSync(join(data, 'replaced'), { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(data, 'replaced', `${stampOf(Date.now())}-`));
  for (const file of files) renameSync(join(data, file), join(folder, file));
  return folder;
}

/** Puts the named backup in the database's place, or else the newest sound one. Returns what it did. */
export function restore(data: string, named?: string): string {
  const sources = sourcesFor(data, named);
  const restored = join(data, 'restored.sqlite');
  const lines: string[] = [];
  let unlock: () => void;
  try {
    unlock = lockFolder(data);
  } catch (error) {
    throw codeOf(error) === 'SQLITE_BUSY'
      ? new Failure(`A Limbo server is using ${data}. Stop it first.`)
      : folderFailure(data, error);
  }
  try {
    for (const { path, title } of sources) {
      try {
        copyDatabase(path, restored, requireSound);
      } catch (error) {
        if (!isDamage(error)) throw new Failure(`Cannot restore ${title}: ${causeOf(error)}.`);
        lines.push(`Cannot use ${title}, which is damaged: ${causeOf(error)}.`);
        continue;
      }
      const aside = setAside(data);
      renameSync(restored, join(data, DATABASE_FILE));
      lines.push(`Restored ${title}. Links and seats are as they were then.`);
      return [...lines, ...(aside ? [`What it replaced is kept in ${aside}`] : [])].join('\n');
    }
    throw new Failure(`${lines.join(' ')} Nothing was changed.`);
  } finally {
    unlock();
  }
}

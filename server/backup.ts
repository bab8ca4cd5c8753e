import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, Failure } from './failure.ts';
import { DATABASE_FILE } from './store/database.ts';
import Sqlite from 'libsql';

/** Copies a data folder's database as it is at one moment, whether or not a server is using it. */
export function backUp(data: string, folder: string): void {
  const [from, to] = [join(data, DATABASE_FILE), join(folder, DATABASE_FILE)];
  if (!existsSync(from)) throw new Failure(`There are no saved tables in ${data}. Name the folder with --data.`);
  if (existsSync(to)) throw new Failure(`${folder} holds saved tables already. Choose another folder.`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // It holds keys, so it is made private before SQLite fills it. Until it is whole it has another name.
    writeFileSync(`${to}.part`, '', { mode: 0o600 });
    const sqlite = new Sqlite(from);
    sqlite.exec('pragma busy_timeout = 10000');
    sqlite.prepare('vacuum into ?').run([`${to}.part`]);
    sqlite.close();
    renameSync(`${to}.part`, to);
  } catch (error) {
    if (existsSync(`${to}.part`)) rmSync(`${to}.part`);
    throw new Failure(`Cannot back up to ${folder}: ${causeOf(error)}.`);
  }
}

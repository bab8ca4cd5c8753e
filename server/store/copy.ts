import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { openExisting } from './data-folder.ts';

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

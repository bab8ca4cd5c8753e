// Makes one automatic backup, on a thread of its own so that play goes on. It answers with what went wrong, or null.
import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { causeOf } from '../system-errors.ts';
import { requireSound } from './damage.ts';
import { backupFolder, copyDatabase, damageReport, DATABASE_FILE, stampOf } from './data-folder.ts';
import { isDamage } from './trouble.ts';

/** A backup never takes the space that play is about to need. */
const SPARE_BYTES = 50 * 1024 * 1024;

function backUp(folder: string, nowMs: number): string | null {
  const from = join(folder, DATABASE_FILE);
  try {
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < (statSync(from, { throwIfNoEntry: false })?.size ?? 0) + SPARE_BYTES)
      return 'The disk is full, or nearly, so no backup can be made. Free some space.';
    // A copy of damaged pages can be sound itself, and lack rows.
    requireSound(from, 'quick');
    // One name for every unfinished copy, so that those of killed servers do not pile up.
    const to = `${stampOf(nowMs)}.sqlite`;
    const part = 'unfinished';
    copyDatabase(from, join(backupFolder(folder), to), requireSound, join(backupFolder(folder), part));
    return null;
  } catch (error) {
    return isDamage(error) ? damageReport(folder, causeOf(error)) : `No backup can be made: ${causeOf(error)}.`;
  }
}

const { folder, nowMs } = workerData as { folder: string; nowMs: number };
parentPort?.postMessage(backUp(folder, nowMs));

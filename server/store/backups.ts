// Automatic backups of a data folder. An old one goes only after a new one has been read back whole.
import { once } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { StorageView } from '../../shared/protocol/messages.ts';
import { logger } from '../log.ts';
import { causeOf } from '../system-errors.ts';
import { findDamage } from './damage.ts';
import { backupsIn, damageReport, DATABASE_FILE, type Backup } from './data-folder.ts';
import { builtWorker } from './threads.ts';

const EVERY_MS = 15 * 60_000;
const LAST_BACKUP_MS = 5000;
const DAY_MS = 24 * 3_600_000;
const KEPT = { latest: 5, days: 7 };

/** Of backups that come newest first, those that are neither among the latest nor the last of a recent day of use. */
export function outdated(backups: Backup[]): Backup[] {
  const lastOfDay = new Map(backups.toReversed().map((backup) => [Math.floor(backup.madeMs / DAY_MS), backup]));
  const kept = new Set([...backups.slice(0, KEPT.latest), ...[...lastOfDay.values()].slice(-KEPT.days)]);
  return backups.filter((backup) => !kept.has(backup));
}

export class Backups {
  readonly #folder: string;
  #trouble: string | null;
  #timer: NodeJS.Timeout | undefined;
  #last: Promise<void> = Promise.resolve();
  /** When the database had last been written to, as of the last backup. */
  #savedMs = 0;

  /** Looks the database over, so `view` can tell of damage at once. */
  constructor(folder: string) {
    this.#folder = folder;
    const damage = findDamage(join(folder, DATABASE_FILE), 'quick');
    this.#trouble = damage && damageReport(folder, damage);
  }

  get view(): StorageView {
    return { folder: this.#folder, lastBackupMs: backupsIn(this.#folder)[0]?.madeMs ?? null, trouble: this.#trouble };
  }

  start(): void {
    void this.make();
    this.#timer = setInterval(() => void this.make(), EVERY_MS).unref();
  }

  /** Makes a last backup, unless that would hold up the shutdown. */
  stop(): Promise<void> {
    clearInterval(this.#timer);
    return Promise.race([this.make(), pause(LAST_BACKUP_MS, undefined, { ref: false })]);
  }

  /** Makes a backup if anything has changed. What goes wrong is logged and kept for `view`. */
  make(): Promise<void> {
    this.#last = this.#last.then(async () => {
      const trouble = await this.#rotate().catch((error: unknown) => `No backup can be made: ${causeOf(error)}.`);
      if (trouble && trouble !== this.#trouble) logger.error(trouble);
      this.#trouble = trouble;
    });
    return this.#last;
  }

  async #rotate(): Promise<string | null> {
    const folder = this.#folder;
    const writtenMs = (file: string): number => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const savedMs = Math.max(writtenMs(DATABASE_FILE), writtenMs(`${DATABASE_FILE}-wal`));
    if (savedMs === this.#savedMs && !this.#trouble) return null;
    // The newest must have the latest name even if the clock has been put back, or it would be the first to go.
    const nowMs = Math.max(Date.now(), (backupsIn(folder)[0]?.madeMs ?? 0) + 1000);
    const [trouble] = (await once(
      new Worker(builtWorker('backup-worker'), { workerData: { folder, nowMs } }),
      'message',
    )) as [string | null];
    if (trouble) return trouble;
    this.#savedMs = savedMs;
    for (const { path } of outdated(backupsIn(folder))) rmSync(path);
    return null;
  }
}

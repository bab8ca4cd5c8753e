// SQLite waits for the disk at every commit, and holds up the whole process while it does. So tables share commits.
import { setImmediate, setTimeout as pause } from 'node:timers/promises';
import type { Database } from './database.ts';

/** While several tables are saving, commits are at least this far apart. */
const GATHER_MS = 25;

type Write = (transaction: Database) => Promise<void>;

interface Waiting {
  write: Write;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** The function that it returns resolves once that write is committed. One table's failure is not another's. */
export function shareCommits(database: Database): (table: string, write: Write) => Promise<void> {
  const waiting: Waiting[] = [];
  let last = { table: '', ms: -Infinity };

  async function commitAll(batch: Waiting[]): Promise<void> {
    try {
      await database.transaction().execute(async (transaction) => {
        for (const { write } of batch) await write(transaction);
      });
      for (const { resolve } of batch) resolve();
    } catch (error) {
      for (const each of batch) await (batch.length > 1 ? commitAll([each]) : Promise.resolve(each.reject(error)));
    }
  }

  async function gather(table: string): Promise<void> {
    const leftMs = table === last.table ? 0 : last.ms + GATHER_MS - performance.now();
    await (leftMs > 0 ? pause(leftMs) : setImmediate());
    await commitAll(waiting.splice(0));
    last = { table, ms: performance.now() };
  }

  return (table, write) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ write, resolve, reject }) === 1) void gather(table);
    });
}

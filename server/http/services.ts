import { logger } from '../log.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Backups } from '../store/backups.ts';
import type { Database } from '../store/database.ts';
import type { Network } from './network.ts';

/** The parts of a server that its routes use. */
export interface Services {
  database: Database;
  rooms: Rooms;
  network: Network;
  backups: Backups | null;
}

/** A table whose room does not answer can still be copied, without its last few frames. */
export const saveRecordingIfAble = (rooms: Rooms, table: string): Promise<unknown> =>
  rooms.saveRecording(table).catch((err: unknown) => logger.warn({ table, err }, 'A recording was not saved'));

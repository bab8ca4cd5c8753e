import type { Server } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { matchMaker, type IRoomCache } from '@colyseus/core';
import type { Address } from '../../shared/protocol/messages.ts';
import type { Credential } from '../../shared/table/host.ts';
import { LiveTable } from '../../shared/table/live-table.ts';
import type { TableStore } from '../../shared/table/store.ts';
import { clock } from '../clock.ts';
import { logger } from '../log.ts';
import { metrics } from '../metrics.ts';
import type { Database } from '../store/database.ts';
import { newKey } from '../store/keys.ts';
import {
  giveUpLease,
  LeaseLost,
  leaseOn,
  leasesOf,
  soleLease,
  takeLease,
  voidLapsedLease,
  type Lease,
} from '../store/leases.ts';
import { commit, readerOf } from '../store/saves.ts';
import { shareCommits } from '../store/sharing.ts';
import { upgradeOnThread } from '../store/threads.ts';
import { troubleOf } from '../store/trouble.ts';
import { startColyseus } from './colyseus.ts';
import { TableRoom, type RoomOptions } from './room.ts';

/** Colyseus waits 4 s for a dead process. By then a page has given up, and a proxy has blamed this one. */
const PEER_PATIENCE_MS = 1000;

/** The table's room is on its way from one process to another. Asking again will do. */
export class Unavailable extends Error {}

export type Rooms = Awaited<ReturnType<typeof startRooms>>;

export interface Cluster {
  redis: string;
  /** The host and port at which the other processes reach this one. */
  peerAddress: string;
}

const roomIdOf = ({ table, fence }: Lease): string => `${table}-${fence}`;

/** Gives each table that is entered its one room, on this process or another. */
export async function startRooms(server: Server, database: Database, address: () => Address, cluster?: Cluster) {
  const peers = cluster && (await import('./cluster.ts'));
  const colyseus = await startColyseus(server, address, cluster && (await peers?.meetPeers(cluster.redis, database)));
  const { processId } = matchMaker;

  const loading = new Map<string, Promise<IRoomCache | null>>();
  const held = new Set<string>();
  const shut = (roomId: string): void =>
    void matchMaker
      .getLocalRoomById(roomId)
      ?.disconnect()
      .catch(() => {});

  const share = shareCommits(database);
  const spoiled = new WeakSet<Lease>();

  async function save(lease: Lease, ...changes: Parameters<TableStore['commit']>): Promise<void> {
    if (spoiled.has(lease)) throw new LeaseLost('This room is closing after a save that failed.');
    const done = metrics.saves.startTimer();
    try {
      const write = (target: Database): Promise<void> => commit(target, lease, ...changes);
      await (cluster ? write(database) : share(lease.table, write));
      done();
    } catch (error) {
      // Over a network a save can fail and still have happened. So this room saves no more, and the pages ask a fresh one.
      if (cluster) {
        spoiled.add(lease);
        shut(roomIdOf(lease));
      }
      throw error;
    }
  }

  let loads = 0;

  async function load(id: string): Promise<IRoomCache | null> {
    const lease = await (cluster ? takeLease(database, id, processId) : soleLease(database, id));
    if (!lease) return null;
    // A room that is still closing must not share its id with the next.
    const roomId = cluster ? roomIdOf(lease) : `${id}-${++loads}`;
    const release = async (): Promise<void> => cluster && giveUpLease(database, lease);
    try {
      const table = await LiveTable.open({
        store: { ...readerOf(database, id), commit: (...changes) => save(lease, ...changes) },
        clock,
        upgrade: upgradeOnThread,
        newKey,
        dateMs: Date.now,
        address,
        onFault(error) {
          metrics.faults.inc();
          logger.error({ table: id, err: error }, 'A table went back to its last save');
          return troubleOf(error)?.text;
        },
      });
      const onClosed = async (): Promise<void> => {
        loading.delete(id);
        held.delete(roomId);
        metrics.tables.set(held.size);
        logger.info({ table: id }, 'A table was unloaded');
        await release().catch((error: unknown) =>
          logger.warn({ table: id, err: error }, 'A lease could not be given up yet'),
        );
      };
      // An owner that died has left its room listed.
      if (cluster) await matchMaker.driver.remove(roomIdOf({ table: id, fence: lease.fence - 1 }));
      const room = await matchMaker.createRoom('table', { roomId, table, onClosed } satisfies RoomOptions);
      metrics.tables.set(held.add(room.roomId).size);
      logger.info({ table: id, fence: lease.fence }, 'A table was loaded');
      return room;
    } catch (error) {
      await release();
      throw error;
    }
  }

  async function liveRoom(table: string): Promise<IRoomCache | undefined> {
    const lease = await leaseOn(database, table);
    return lease && ((await matchMaker.getRoomById(roomIdOf(lease))) ?? undefined);
  }

  async function roomFor(table: string): Promise<IRoomCache | undefined> {
    const own = loading.get(table) ?? load(table);
    loading.set(table, own);
    let room: IRoomCache | null = null;
    try {
      room = await own;
    } finally {
      if (!room && loading.get(table) === own) loading.delete(table);
    }
    return room ?? liveRoom(table);
  }

  /** Undefined if the table is not loaded. */
  async function ask(
    table: string,
    method: 'rename' | 'refresh' | 'disconnect' | 'shows' | 'saveRecording',
    args: unknown[],
  ): Promise<unknown> {
    const room = (await loading.get(table)) ?? (await liveRoom(table));
    if (!room) return undefined;
    return matchMaker.remoteRoomCall<TableRoom>(room.roomId, method, args).catch(() => {
      throw new Unavailable();
    });
  }

  async function call(table: string, method: 'rename' | 'refresh' | 'disconnect', args: string[]): Promise<void> {
    // A frozen owner would miss the call, and wake to serve a link that has been renewed.
    if (cluster) await voidLapsedLease(database, table);
    await ask(table, method, args);
  }

  /** Shuts rooms whose lease is lost, and gives up leases whose room closed while the database was out of reach. */
  async function reviewLeases(): Promise<void> {
    const rooms = [...held];
    const leases = await leasesOf(database, processId);
    const kept = new Set(leases.map(roomIdOf));
    for (const roomId of rooms) if (!kept.has(roomId)) shut(roomId);
    for (const lease of leases) if (!loading.has(lease.table)) await giveUpLease(database, lease);
  }

  const stopHeartbeat =
    cluster && (await peers?.startHeartbeat(database, processId, cluster.peerAddress, reviewLeases));

  return {
    /** Reserves a place in the table's one room, which is loaded if need be. */
    async enter(credential: Credential) {
      const room = await roomFor(credential.table);
      if (!room) throw new Unavailable();
      const reserving = matchMaker.reserveSeatFor(room, {}, credential).catch(() => undefined);
      const reservation = await (room.processId === processId
        ? reserving
        : Promise.race([reserving, pause(PEER_PATIENCE_MS, undefined)]));
      if (!reservation) throw new Unavailable();
      return reservation;
    },
    /** Whether a page that is open with that credential shows that picture. */
    shows: async (credential: Credential, hash: string) =>
      (await ask(credential.table, 'shows', [credential, hash])) === true,
    isOpen: async (table: string) => loading.has(table) || (await liveRoom(table)) !== undefined,
    /** These do nothing to a table that is not loaded. */
    rename: (table: string, name: string) => call(table, 'rename', [name]),
    saveRecording: (table: string) => ask(table, 'saveRecording', []),
    empty: (table: string) => call(table, 'disconnect', []),
    /** Tells a table of a new seat. */
    refresh: (table: string) => call(table, 'refresh', []),
    /** Tells this process's tables of a new address. */
    refreshAll() {
      for (const roomId of held) (matchMaker.getLocalRoomById(roomId) as TableRoom | undefined)?.refresh();
    },
    async close() {
      await colyseus.gracefullyShutdown(false);
      stopHeartbeat?.();
    },
  };
}

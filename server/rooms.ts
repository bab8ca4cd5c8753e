import type { Server } from 'node:http';
import { LocalDriver, LocalPresence, matchMaker, type IRoomCache } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';
import { LIMITS } from '../shared/protocol/limits.ts';
import type { Address } from '../shared/protocol/messages.ts';
import { isOwnOrigin } from './address.ts';
import { TableRoom, type RoomOptions } from './room.ts';
import type { Database } from './store/database.ts';
import type { Pass } from './store/directory.ts';
import { commit, loadCheckpoint, loadTable } from './store/saves.ts';
import { LiveTable } from './table/live-table.ts';

// Colyseus reads the global WebSocket, which Node 20 lacks.
if (!('WebSocket' in globalThis)) Object.assign(globalThis, { WebSocket });

export interface Rooms {
  /** Reserves a place in the table's one room, which is loaded if need be. */
  enter(pass: Pass): ReturnType<typeof matchMaker.reserveSeatFor>;
  /** Both do nothing to a table that is not loaded. */
  rename(table: string, name: string): Promise<void>;
  empty(table: string): Promise<void>;
  close(): Promise<void>;
}

/**
 * Starts Colyseus on an HTTP server without its `Server` class. That class would add public matchmaking routes, which
 * take bodies of any size and answer any origin; here the only way in is `enter`.
 */
export async function startRooms(server: Server, database: Database, address: Address): Promise<Rooms> {
  await matchMaker.setup(new LocalPresence(), new LocalDriver());
  matchMaker.controller.exposedMethods = [];
  matchMaker.defineRoomType('table', TableRoom);
  await matchMaker.accept();
  const transport = new WebSocketTransport({ noServer: true, maxPayload: LIMITS.messageBytes, pingMaxRetries: 5 });
  transport.attachToServer(server, { filter: (request) => isOwnOrigin(request, address) });
  server.on(
    'upgrade',
    (request, socket) =>
      isOwnOrigin(request, address) ||
      socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n'),
  );

  const open = new Map<string, Promise<{ table: LiveTable; room: IRoomCache }>>();

  async function load(id: string): Promise<{ table: LiveTable; room: IRoomCache }> {
    try {
      const table = new LiveTable(await loadTable(database, id), {
        address,
        commit: (before, after, changes) => commit(database, id, before, after, changes),
        loadCheckpoint: (checkpoint) => loadCheckpoint(database, id, checkpoint),
        nowMs: () => performance.now(),
        report: (error) => console.error(`Table ${id} stopped:`, error),
      });
      const options: RoomOptions = { table, onClosed: () => open.delete(id) };
      return { table, room: await matchMaker.createRoom('table', options) };
    } catch (error) {
      open.delete(id);
      throw error;
    }
  }

  return {
    async enter(pass) {
      const loading = open.get(pass.table) ?? load(pass.table);
      open.set(pass.table, loading);
      return matchMaker.reserveSeatFor((await loading).room, {}, pass);
    },
    rename: async (id, name) => (await open.get(id))?.table.rename(name),
    async empty(id) {
      const loaded = await open.get(id);
      if (loaded) await matchMaker.getLocalRoomById(loaded.room.roomId)?.disconnect();
    },
    async close() {
      await matchMaker.gracefullyShutdown();
      transport.shutdown();
    },
  };
}

// Starting Colyseus. test/room/colyseus.test.ts pins each thing that this folder uses and Colyseus does not document.
import type { IncomingMessage, Server as HttpServer } from 'node:http';
import type { Duplex } from 'node:stream';
import { format } from 'node:util';
import { LocalDriver, LocalPresence, matchMaker, Server, type MatchMakerDriver, type Presence } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';
import { LIMITS } from '../../shared/core/limits.ts';
import type { Address } from '../../shared/protocol/messages.ts';
import { isOwnOrigin } from '../http/address.ts';
import { logger } from '../log.ts';
import { TableRoom } from './room.ts';

/** How a process meets the others of its cluster. */
export interface Peers {
  presence: Presence;
  driver: MatchMakerDriver;
  /** Passes a socket on to the process that has its room, so that any process can be the one that a page reaches. */
  forward(process: string, request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void>;
}

const relay =
  (level: 'debug' | 'info' | 'warn') =>
  (...parts: unknown[]): void =>
    logger[level]({ from: 'colyseus' }, format(...parts));

const processIn = (request: IncomingMessage): string => /^\/([\w-]+)\//.exec(request.url ?? '')?.[1] ?? '';

/** Takes the sockets of an HTTP server, and none of its requests. */
export async function startColyseus(server: HttpServer, address: () => Address, peers?: Peers): Promise<Server> {
  // Colyseus reads the global WebSocket, which Node 20 lacks.
  if (!('WebSocket' in globalThis)) Object.assign(globalThis, { WebSocket });
  // It reads `Headers` too, which Node takes 50 ms to load when that is first asked for. No table should wait for that.
  Reflect.get(globalThis, 'Headers');
  const transport = new WebSocketTransport({
    noServer: true,
    maxPayload: LIMITS.messageBytes,
    pingMaxRetries: 5,
    // Or a burst of long messages from one page would all be decoded before anything else had a turn.
    allowSynchronousEvents: false,
  });
  const colyseus = new Server({
    transport,
    presence: peers?.presence ?? new LocalPresence(),
    driver: peers?.driver ?? new LocalDriver(),
    gracefullyShutdown: false,
    // A room is made where its table's lease was taken.
    selectProcessIdToCreateRoom: async () => matchMaker.processId,
    // What Colyseus calls errors are mostly a page's doing, such as a message that is too long.
    logger: {
      trace: relay('debug'),
      debug: relay('debug'),
      info: relay('info'),
      warn: relay('warn'),
      error: relay('warn'),
    },
  });
  colyseus.define('table', TableRoom);
  matchMaker.controller.exposedMethods = [];
  // `listen` would do this, but would also mount public matchmaking, which takes bodies of any size from any origin.
  await matchMaker.accept();

  const isForMe = (request: IncomingMessage): boolean =>
    isOwnOrigin(request, address()) && processIn(request) === matchMaker.processId;
  transport.attachToServer(server, { filter: isForMe });
  server.on('upgrade', (request, socket, head) => {
    if (isForMe(request)) return;
    socket.on('error', () => {});
    if (peers && isOwnOrigin(request, address()))
      peers.forward(processIn(request), request, socket, head).catch(() => socket.destroy());
    else socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
  });
  return colyseus;
}

import { ClientState, type Client } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { LIMITS } from '../../shared/core/limits.ts';
import type { Connection } from '../../shared/table/state.ts';

/**
 * Sends a page its updates, in pieces that are small enough for a slow line to keep showing signs of life. A page that
 * has stopped reading is cut off before its backlog grows, and is sent everything afresh when it returns.
 */
export function updateSender(client: Client): Connection['send'] {
  const socket = client.ref as WebSocket;
  /** The bytes of the update that is being sent, all its parts together, and of the largest that may still be waiting. */
  let updateBytes = 0;
  let excusedBytes = 0;
  // The transport drops a page that answers no ping, but pings wait behind updates. Any word from it will do instead.
  socket.on('message', () => socket.emit('pong'));
  return (text, more) => {
    if (updateBytes === 0) {
      const waitingBytes = socket.bufferedAmount;
      if (waitingBytes > LIMITS.backlogBytes + excusedBytes) return socket.terminate();
      // Until a page has joined, Colyseus keeps its messages from the socket.
      if (client.state === ClientState.JOINED) excusedBytes = Math.min(excusedBytes, waitingBytes);
    }
    const bytes = Buffer.from(text);
    for (let start = 0; start < bytes.length; start += LIMITS.pieceBytes) {
      const piece = bytes.length > LIMITS.pieceBytes ? bytes.subarray(start, start + LIMITS.pieceBytes) : bytes;
      client.sendBytes(start + piece.length < bytes.length ? 'piece' : 'update', piece);
    }
    updateBytes += bytes.length;
    excusedBytes = Math.max(excusedBytes, updateBytes);
    if (!more) updateBytes = 0;
  };
}

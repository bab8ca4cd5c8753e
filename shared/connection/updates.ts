import type { Room } from '@colyseus/sdk';

/** Hears each of a room's updates as text. A long one comes in pieces, and `onBytes` is called for each. */
export function listenForUpdates(room: Room, onUpdate: (text: string) => void, onBytes?: () => void): void {
  const decoder = new TextDecoder();
  let begun = '';
  room.onMessage('piece', (bytes: Uint8Array) => {
    onBytes?.();
    begun += decoder.decode(bytes, { stream: true });
  });
  room.onMessage('update', (bytes: Uint8Array) => {
    onBytes?.();
    const text = begun + decoder.decode(bytes);
    begun = '';
    onUpdate(text);
  });
}

// A link carries its key after the #, which browsers never send. The key is then put away and the address rewritten,
// so that copying the address bar or sharing a screen gives nothing away.
import { Refused } from '../link/api.ts';
import type { Address, Door } from '../shared/protocol/messages.ts';
import { call } from './api.ts';

export type Route = { page: 'welcome' } | { page: 'host'; key: string } | { page: 'table'; key: string; slot: string };

type LinkKind = 'host' | 'gm' | 'join' | 'seat' | 'watch';

const SLOTS = { gm: 'gm', watcher: 'watch', player: 'play', invitation: 'play' };

const stored = (slot: string): string | null => localStorage.getItem(`limbo/${slot}`);

export const hasHostKey = (): boolean => stored('tables') !== null;

async function stillOpens(key: string | null): Promise<boolean> {
  if (key === null) return false;
  return call('door', key).then(
    () => true,
    (error: unknown) => {
      if (error instanceof Refused && error.status === 403) return false;
      throw error;
    },
  );
}

/** Stores the key that a link brought, and returns the slot that it went into. */
async function putAway(linkKey: string): Promise<string> {
  const door = await call<Door>('door', linkKey);
  const slot = door.kind === 'host' ? 'tables' : `${SLOTS[door.kind]}/${door.table}`;
  // Following the invitation again must not cost a player their seat.
  if (door.kind === 'invitation' && (await stillOpens(stored(slot)))) return slot;
  const { key } = door.kind === 'invitation' ? await call<{ key: string }>('seats', linkKey, {}) : { key: linkKey };
  localStorage.setItem(`limbo/${slot}`, key);
  return slot;
}

export async function currentRoute(): Promise<Route> {
  const linkKey = /^#\w+=([\w-]*)/.exec(location.hash)?.[1];
  const slot = linkKey === undefined ? location.hash.slice(1) || (stored('last') ?? '') : await putAway(linkKey);
  const key = slot === 'last' ? null : stored(slot);
  if (key === null) return { page: 'welcome' };
  localStorage.setItem('limbo/last', slot);
  history.replaceState(null, '', `#${slot}`);
  return slot === 'tables' ? { page: 'host', key } : { page: 'table', key, slot };
}

/** A page that was itself reached from elsewhere, as through a tunnel, knows a better address than the server does. */
export function reachable(address: Address): Address {
  const here = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  return address.localOnly && !here ? { origin: location.origin, localOnly: false } : address;
}

export const linkTo = (address: Address, kind: LinkKind, key: string): string =>
  `${reachable(address).origin}/#${kind}=${key}`;

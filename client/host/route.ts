// A link carries its key after the #, which browsers never send. The key is then put away and the address rewritten,
// so that copying the address bar or sharing a screen gives nothing away.
import { Refused } from '../../shared/connection/api.ts';
import type { Address, KeyInfo } from '../../shared/protocol/messages.ts';
import { choose } from '../page/start.tsx';
import { call } from './api.ts';

type LinkKind = 'host' | 'gm' | 'join' | 'seat' | 'watch';
type SeatKeyInfo = Extract<KeyInfo, { kind: 'player' }>;

export const HOST_SLOT = 'tables';
export const HOST_PAGE = `#${HOST_SLOT}`;

const ownSeatSlot = (table: string): string => `play/${table}`;
/** A second seat at a table is kept beside this browser's own, and is never where a bare address leads. */
const OTHER_SEAT = 'other-seat/';

const stored = (slot: string): string | null => localStorage.getItem(`limbo/${slot}`);

function store(slot: string, key: string): string {
  localStorage.setItem(`limbo/${slot}`, key);
  return slot;
}

export const hasHostKey = (): boolean => stored(HOST_SLOT) !== null;
export const storeHostKey = (key: string): void => void store(HOST_SLOT, key);

/** What a key opens, or why it opens nothing. */
const lookUpKey = <T extends KeyInfo>(key: string): Promise<T | Refused> =>
  call<T>('key', key).catch((error: unknown) => {
    if (error instanceof Refused && error.status === 403) return error;
    throw error;
  });

/** The key leaves the address first, since the question may stay on screen for long. */
const ask: typeof choose = (...question) => {
  history.replaceState(null, '', location.pathname);
  return choose(...question);
};

async function ownSeat(table: string): Promise<SeatKeyInfo | Refused | null> {
  const key = stored(ownSeatSlot(table));
  return key === null ? null : lookUpKey<SeatKeyInfo>(key);
}

async function followInvitation(table: string, invitation: string): Promise<string> {
  const own = await ownSeat(table);
  // Following the invitation again must not cost a player their seat.
  if (own && !(own instanceof Refused)) return ownSeatSlot(table);
  if (own?.ended) await ask(own.message, [['Take a new seat', true]]);
  return store(ownSeatSlot(table), (await call<{ key: string }>('seats', invitation, {})).key);
}

async function followSeatLink({ table, seat, character }: SeatKeyInfo, key: string): Promise<string> {
  const own = await ownSeat(table);
  if (!own || own instanceof Refused || own.character === null || own.seat === seat)
    return store(ownSeatSlot(table), key);
  const theirs = character ? `the seat of ${character}` : 'a seat with no character';
  const stays = await ask(
    `This link opens ${theirs}, but in this browser you play ${own.character}. You keep your own seat either way, and the invitation leads back to it.`,
    [
      [`Stay as ${own.character}`, true],
      [`Open ${theirs} too`, false],
    ],
  );
  return stays ? ownSeatSlot(table) : store(`${OTHER_SEAT}${seat}`, key);
}

/** Stores the key that a link brought, and returns the slot to open. */
async function follow(key: string): Promise<string> {
  const info = await lookUpKey(key);
  if (info instanceof Refused) {
    // For a player who has a seat, the old invitation is still the way back to it, or to why it ended.
    const slot = info.ended?.cause === 'invitationRenewed' && ownSeatSlot(info.ended.table);
    if (slot && stored(slot) !== null) return slot;
    throw info;
  }
  switch (info.kind) {
    case 'host':
      return store(HOST_SLOT, key);
    case 'gm':
      return store(`gm/${info.table}`, key);
    case 'watcher':
      return store(`watch/${info.table}`, key);
    case 'invitation':
      return followInvitation(info.table, key);
    case 'player':
      return followSeatLink(info, key);
  }
}

/** The key that the address leads to, and the slot that it is kept in. */
export async function currentRoute(): Promise<{ key: string; slot: string } | null> {
  const linkKey = /^#\w+=([\w-]*)/.exec(location.hash)?.[1];
  const slot = linkKey === undefined ? location.hash.slice(1) || (stored('last') ?? '') : await follow(linkKey);
  const key = slot === 'last' ? null : stored(slot);
  if (key === null) return null;
  if (!slot.startsWith(OTHER_SEAT)) store('last', slot);
  history.replaceState(null, '', `#${slot}`);
  return { key, slot };
}

/** A page that was itself reached from elsewhere, as through a tunnel, knows a better address than the server does. */
export function reachable(address: Address): Address {
  const here = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  return address.localOnly && !here ? { origin: location.origin, localOnly: false } : address;
}

export const linkTo = (address: Address, kind: LinkKind, key: string): string =>
  `${reachable(address).origin}/#${kind}=${key}`;

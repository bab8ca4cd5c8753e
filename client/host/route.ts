// A link carries its key after the #, which browsers never send. The key is then put away and the address rewritten,
// so that copying the address bar or sharing a screen gives nothing away.
import { Refused } from '../../shared/connection/api.ts';
import type { Address, KeyInfo } from '../../shared/protocol/messages.ts';
import { call } from './api.ts';

/** Puts a question to the visitor, and resolves with the answer. The first is the safest. */
export type Choose = <T>(question: string, answers: [label: string, T][]) => Promise<T>;

export type Route = { page: 'welcome' } | { page: 'host'; key: string } | { page: 'table'; key: string; slot: string };

type LinkKind = 'host' | 'gm' | 'join' | 'seat' | 'watch';
type SeatKeyInfo = Extract<KeyInfo, { kind: 'player' }>;

const HOST_SLOT = 'tables';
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

async function ownSeat(table: string): Promise<SeatKeyInfo | Refused | null> {
  const key = stored(ownSeatSlot(table));
  return key === null ? null : lookUpKey<SeatKeyInfo>(key);
}

async function followInvitation(table: string, invitation: string, choose: Choose): Promise<string> {
  const own = await ownSeat(table);
  // Following the invitation again must not cost a player their seat.
  if (own && !(own instanceof Refused)) return ownSeatSlot(table);
  if (own?.ended) await choose(own.message, [['Take a new seat', true]]);
  return store(ownSeatSlot(table), (await call<{ key: string }>('seats', invitation, {})).key);
}

async function followSeatLink({ table, seat, character }: SeatKeyInfo, key: string, choose: Choose): Promise<string> {
  const own = await ownSeat(table);
  if (!own || own instanceof Refused || own.character === null || own.seat === seat)
    return store(ownSeatSlot(table), key);
  const theirs = character ? `the seat of ${character}` : 'a seat with no character';
  const stays = await choose(
    `This link opens ${theirs}, but in this browser you play ${own.character}. You keep your own seat either way, and the invitation leads back to it.`,
    [
      [`Stay as ${own.character}`, true],
      [`Open ${theirs} too`, false],
    ],
  );
  return stays ? ownSeatSlot(table) : store(`${OTHER_SEAT}${seat}`, key);
}

/** Stores the key that a link brought, and returns the slot to open. */
async function follow(key: string, choose: Choose): Promise<string> {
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
      return followInvitation(info.table, key, choose);
    case 'player':
      return followSeatLink(info, key, choose);
  }
}

export async function currentRoute(choose: Choose): Promise<Route> {
  const linkKey = /^#\w+=([\w-]*)/.exec(location.hash)?.[1];
  const chooseUnseen: Choose = (...question) => {
    history.replaceState(null, '', location.pathname);
    return choose(...question);
  };
  const slot =
    linkKey === undefined ? location.hash.slice(1) || (stored('last') ?? '') : await follow(linkKey, chooseUnseen);
  const key = slot === 'last' ? null : stored(slot);
  if (key === null) return { page: 'welcome' };
  if (!slot.startsWith(OTHER_SEAT)) store('last', slot);
  history.replaceState(null, '', `#${slot}`);
  return slot === HOST_SLOT ? { page: 'host', key } : { page: 'table', key, slot };
}

/** A page that was itself reached from elsewhere, as through a tunnel, knows a better address than the server does. */
export function reachable(address: Address): Address {
  const here = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  return address.localOnly && !here ? { origin: location.origin, localOnly: false } : address;
}

export const linkTo = (address: Address, kind: LinkKind, key: string): string =>
  `${reachable(address).origin}/#${kind}=${key}`;

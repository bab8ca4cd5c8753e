// A link carries its key after the #, which browsers never send. The key is then put away and the address rewritten,
// so that copying the address bar or sharing a screen gives nothing away.
import { Refused } from '../../shared/connection/api.ts';
import type { CrossingTerms, StartedGame } from '../../shared/protocol/crossing.ts';
import type { Address, KeyInfo } from '../../shared/protocol/messages.ts';
import { termsIn } from '../crossing/terms.ts';
import { choose } from '../page/start.tsx';
import { call } from './api.ts';
import { noteOpened, recentSlots } from './recent.ts';

type LinkKind = 'host' | 'start' | 'gm' | 'join' | 'seat' | 'watch';
type SeatKeyInfo = Extract<KeyInfo, { kind: 'player' }>;

export const HOST_SLOT = 'tables';
export const HOST_PAGE = `#${HOST_SLOT}`;
/** It lets a browser start games, and opens no page of its own. */
const STARTER_SLOT = 'games';
/** The host's page, with its panel about the network open. */
export const HOSTING_PAGE = '#hosting';

/** The address is read before it is rewritten. */
export const wantsHosting = location.hash === HOSTING_PAGE;
export const seemsToLeadToTable = /^#(gm|join|seat|watch|play|cross)/.test(location.hash);

const MOST_KNOWN_SEATS = 6;

const ownSeatSlot = (table: string): string => `play/${table}`;
/** A second seat at a table is kept beside this browser's own, and is never offered at a bare address. */
const OTHER_SEAT = 'other-seat/';

const stored = (slot: string): string | null => localStorage.getItem(`limbo/${slot}`);

function store(slot: string, key: string): string {
  localStorage.setItem(`limbo/${slot}`, key);
  return slot;
}

export const hasHostKey = (): boolean => stored(HOST_SLOT) !== null;
export const storeHostKey = (key: string): void => void store(HOST_SLOT, key);

const keyForGames = (): string | null => stored(HOST_SLOT) ?? stored(STARTER_SLOT);
export const mayStartGames = (): boolean => keyForGames() !== null;

/** `slot` has its first seat. */
export async function startGame(terms: CrossingTerms): Promise<StartedGame & { slot: string }> {
  const game = await call<StartedGame>('games', keyForGames() ?? '', terms).catch((error: unknown) => {
    if (!(error instanceof Refused && error.status === 403) || hasHostKey()) throw error;
    localStorage.removeItem(`limbo/${STARTER_SLOT}`);
    throw new Refused('The host has ended your link for starting games. Ask for a new one.', 403);
  });
  return { ...game, slot: store(ownSeatSlot(game.table), game.key) };
}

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
    case 'starter':
      store(STARTER_SLOT, key);
      history.replaceState(null, '', location.pathname);
      return HOST_SLOT;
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

/** The slot that the address names, or that the key in it is put into. */
async function currentSlot(): Promise<string> {
  const { hash } = location;
  const linkKey = /^#\w+=([\w-]*)/.exec(hash)?.[1];
  if (linkKey !== undefined) return follow(linkKey);
  const terms = termsIn(hash);
  if (terms && mayStartGames()) return (await startGame(terms)).slot;
  return hash === '' || wantsHosting ? HOST_SLOT : hash.slice(1);
}

/** The key that the address leads to, and the slot that it is kept in. */
export async function currentRoute(): Promise<{ key: string; slot: string } | null> {
  const slot = await currentSlot();
  const key = stored(slot);
  if (key === null) return null;
  if (slot !== HOST_SLOT) noteOpened(slot);
  history.replaceState(null, '', `#${slot}`);
  return { key, slot };
}

/** A way into a table, as a player, its GM or a watcher, whose key this browser has. */
export interface KnownSeat {
  slot: string;
  key: string;
  info: Extract<KeyInfo, { table: string }>;
}

/** Of the latest few, those whose keys still work, the latest first. */
export async function knownSeats(): Promise<KnownSeat[]> {
  const slots = new Set([...recentSlots(), ...Object.keys(localStorage).map((name) => name.replace('limbo/', ''))]);
  const seats = [...slots]
    .filter((slot) => /^(play|gm|watch)\//.test(slot))
    .slice(0, MOST_KNOWN_SEATS)
    .map(async (slot) => {
      const key = stored(slot) ?? '';
      const info = await lookUpKey<KnownSeat['info']>(key);
      return info instanceof Refused ? [] : [{ slot, key, info }];
    });
  return (await Promise.all(seats)).flat();
}

/** A page that was itself reached from elsewhere, as through a tunnel, knows a better address than the server does. */
export function reachable(address: Address): Address {
  const here = /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
  return address.localOnly && !here ? { origin: location.origin, localOnly: false } : address;
}

export const linkTo = (address: Address, kind: LinkKind, key: string): string =>
  `${reachable(address).origin}/#${kind}=${key}`;

// Who plays whom. Only the GM can take a character from a seat, and its player is always told.
import { isShared } from '../rules/limbo/visibility.ts';
import type { Cost } from '../gurps/refusal.ts';
import type { Reply } from '../protocol/messages.ts';
import { DONE, refused, type TableState } from './state.ts';
import type { Seat } from './store.ts';

const NO_SEAT = refused('There is no such seat.');
const NOT_PLAYABLE = refused('That is not a character that a player can take.');

export function changeSeat(state: TableState, id: string, changes: Partial<Seat>): Reply {
  const seat = state.seats.get(id);
  if (!seat) return NO_SEAT;
  state.seats.set(id, { ...seat, ...changes });
  state.changed = true;
  return DONE;
}

export const seatOf = ({ seats }: TableState, creature: string): string | undefined =>
  [...seats].find(([, seat]) => seat.creature === creature)?.[0];

export const nameOf = ({ world }: TableState, id: string): string =>
  (world.creatures[id] ?? world.bench[id])?.sheet.name ?? 'that character';

function isOffered({ world }: TableState, id: string): boolean {
  const creature = world.creatures[id];
  return creature !== undefined && isShared(creature);
}

/** Takes a character from whichever other seat has it. */
function unseatOther(state: TableState, seat: string, creature: string, notice: string): void {
  const other = seatOf(state, creature);
  if (other && other !== seat) changeSeat(state, other, { creature: null, notice });
}

/** A player's own choice: a free character, or none. */
export function sit(state: TableState, seat: string, creature: string | null): Reply {
  if (creature !== null) {
    if (!isOffered(state, creature)) return NOT_PLAYABLE;
    if ((seatOf(state, creature) ?? seat) !== seat)
      return refused(`Someone else is playing ${nameOf(state, creature)}.`);
  }
  return changeSeat(state, seat, { creature, wants: null });
}

/** Seats a player at a character that they have just made. After an undo, another seat can still hold the same id. */
export function sitAsMaker(state: TableState, seat: string, made: string): void {
  if (!state.world.creatures[made]?.player) return;
  unseatOther(state, seat, made, 'The GM went back to before your character was made. Make or pick another.');
  changeSeat(state, seat, { creature: made, wants: null });
}

/** Asks the GM for a character that another seat has, as a player does whose browser has lost its key. Null withdraws. */
export function askForCharacter(state: TableState, seat: string, wants: string | null): Reply {
  if (wants !== null) {
    if (!isOffered(state, wants)) return NOT_PLAYABLE;
    if ((seatOf(state, wants) ?? seat) === seat) return refused(`Nobody else is playing ${nameOf(state, wants)}.`);
  }
  return changeSeat(state, seat, { wants, notice: null });
}

export function turnDown(state: TableState, seat: string): Reply {
  const wants = state.seats.get(seat)?.wants;
  if (!wants) return refused('That seat is not asking for a character.');
  const name = isOffered(state, wants) ? nameOf(state, wants) : 'that character';
  return changeSeat(state, seat, { wants: null, notice: `The GM did not let you in as ${name}.` });
}

/** The GM's choice, which also lets in a seat that asked. */
export function assign(state: TableState, id: string, creature: string | null): Reply {
  const seat = state.seats.get(id);
  if (!seat) return NO_SEAT;
  if (creature === seat.creature) return DONE;
  const before = seat.creature && nameOf(state, seat.creature);
  if (creature === null)
    return changeSeat(state, id, { creature, notice: `The GM freed your seat, so you no longer play ${before}.` });
  if (!state.world.creatures[creature]?.player) return NOT_PLAYABLE;
  const name = nameOf(state, creature);
  const asked = seat.wants === creature;
  const taker = asked ? 'someone who asked for that character from another browser' : 'another player';
  unseatOther(state, id, creature, `The GM gave ${name} to ${taker}.`);
  const notice = asked ? null : `The GM gave you ${name} to play${before ? `, in place of ${before}` : ''}.`;
  return changeSeat(state, id, { creature, wants: null, notice });
}

export function endSeat(state: TableState, id: string, cause: 'seatRemoved' | 'seatLeft' | 'seatEmpty'): Reply {
  const seat = state.seats.get(id);
  if (!seat) return NO_SEAT;
  state.seats.delete(id);
  state.unsaved.endedKeys.push({ key: seat.key, cause });
  state.changed = true;
  return DONE;
}

/** Seats that have a character stay. The others were only visitors, who may be why the links are renewed. */
export function renewLinks(state: TableState): Reply {
  for (const [id, { creature }] of state.seats) if (creature === null) endSeat(state, id, 'seatEmpty');
  state.unsaved.endedKeys.push(
    { key: state.invitation, cause: 'invitationRenewed' },
    { key: state.watchKey, cause: 'watchRenewed' },
  );
  Object.assign(state, { invitation: state.host.newKey(), watchKey: state.host.newKey(), changed: true });
  return DONE;
}

/** The cost to a seat's player of losing something, if the seat has a character. */
export function lossTo(state: TableState, seat: string | undefined, loss: string): Cost[] {
  const creature = state.seats.get(seat ?? '')?.creature;
  return creature ? [{ id: `seat/${seat}`, text: `The player of ${nameOf(state, creature)} would lose ${loss}.` }] : [];
}

export function assignCosts(state: TableState, seat: string, creature: string | null): Cost[] {
  const other = creature === null ? undefined : seatOf(state, creature);
  // Letting in someone who has asked is the answer to a question already.
  return state.seats.get(seat)?.wants === creature || other === seat ? [] : lossTo(state, other, 'that character');
}

export function renewalCosts(state: TableState): Cost[] {
  const empty = [...state.seats].filter(([, { creature }]) => creature === null);
  const seats = empty.length > 1 ? `${empty.length} seats` : 'A seat';
  const text = `${seats} with no character would end, even if someone there is making one.`;
  return empty.map(([seat]) => ({ id: `seat/${seat}`, text }));
}

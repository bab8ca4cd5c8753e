// Who plays whom. Only the GM can take a character from a seat, and its player is always told.
import { z } from 'zod';
import { creatureId, tagged } from '../core/fields.ts';
import type { Cost } from '../gurps/refusal.ts';
import type { Reply } from '../protocol/messages.ts';
import { isKnownCharacter } from '../rules/limbo/visibility.ts';
import { runGameCommand } from './game-commands.ts';
import { relieveCrewBot } from './games.ts';
import { greet } from './greeting.ts';
import { change, DONE, presentSeats, refused, type Connection, type TableState } from './state.ts';
import type { Seat } from './store.ts';
import { changePage, tableCommand } from './table-command.ts';

const NO_SEAT = refused('There is no such seat.');
const NOT_PLAYABLE = refused('That is not a character that a player can take.');

function changeSeat(state: TableState, id: string, changes: Partial<Seat>): Reply {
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
  return creature !== undefined && isKnownCharacter(creature);
}

/** Takes a character from whichever other seat has it. */
function unseatOther(state: TableState, seat: string, creature: string, notice: string): void {
  const other = seatOf(state, creature);
  if (other && other !== seat) changeSeat(state, other, { creature: null, notice });
}

/** The ids of those that are still at the table. */
export const charactersMadeBy = ({ seats, world }: TableState, seat: string): string[] =>
  seats
    .get(seat)
    ?.made?.split(' ')
    .filter((id) => world.creatures[id] ?? world.bench[id]) ?? [];

/** Seats a player at a character that they have just made. After an undo, another seat can still hold the same id. */
export function sitAsMaker(state: TableState, seat: string, made: string): void {
  if (!state.world.creatures[made]?.player) return;
  unseatOther(state, seat, made, 'The GM went back to before your character was made. Make or pick another.');
  const all = new Set([...charactersMadeBy(state, seat), made]);
  changeSeat(state, seat, { creature: made, wants: null, made: [...all].join(' ') });
  greet(state, seat);
}

function endSeat(state: TableState, id: string, cause: 'seatRemoved' | 'seatLeft' | 'seatEmpty'): Reply {
  const seat = state.seats.get(id);
  if (!seat) return NO_SEAT;
  state.seats.delete(id);
  state.unsaved.endedKeys.push({ key: seat.key, cause });
  state.changed = true;
  return DONE;
}

/** The cost to a seat's player of losing something, if the seat has a character. */
function lossTo(state: TableState, seat: string | undefined, loss: string): Cost[] {
  const creature = state.seats.get(seat ?? '')?.creature;
  return creature ? [{ id: `seat/${seat}`, text: `The player of ${nameOf(state, creature)} would lose ${loss}.` }] : [];
}

const withSeat = ({ credential }: Connection, run: (seat: string) => Reply | Promise<Reply>): Reply | Promise<Reply> =>
  credential.kind === 'player' ? run(credential.seat) : refused('The GM has no seat.');

const seatId = tagged('seat', z.string().max(40));

export const seatCommands = {
  sit: tableCommand({
    by: 'anyone',
    about: 'Plays a free character, or none. The GM can play any creature.',
    label: 'Pick a character',
    undo: 'never',
    fields: { creature: creatureId.nullable() },
    run(state, { creature }, connection) {
      if (connection.credential.kind !== 'player') return changePage(connection, { playing: creature });
      const { seat } = connection.credential;
      if (creature !== null) {
        if (!isOffered(state, creature)) return NOT_PLAYABLE;
        const other = seatOf(state, creature) ?? seat;
        // A game has no GM to ask, and only four places.
        if (state.game && !presentSeats(state).has(other))
          unseatOther(state, seat, creature, `Someone took ${nameOf(state, creature)} while you were away.`);
        else if (other !== seat) return refused(`Someone else is playing ${nameOf(state, creature)}.`);
      }
      const isNew = creature !== null && creature !== state.seats.get(seat)?.creature;
      const reply = changeSeat(state, seat, { creature, wants: null });
      if (!isNew) return reply;
      relieveCrewBot(state, creature);
      greet(state, seat);
      return reply;
    },
  }),
  // For a player whose browser has lost its key.
  askForCharacter: tableCommand({
    by: 'anyone',
    about: 'Asks the GM for a character that another seat has, or stops asking.',
    undo: 'never',
    fields: { creature: creatureId.nullable() },
    run: (state, { creature: wants }, connection) =>
      withSeat(connection, (seat) => {
        if (wants !== null) {
          if (!isOffered(state, wants)) return NOT_PLAYABLE;
          if ((seatOf(state, wants) ?? seat) === seat)
            return refused(`Nobody else is playing ${nameOf(state, wants)}.`);
        }
        return changeSeat(state, seat, { wants, notice: null });
      }),
  }),
  dismissNotice: tableCommand({
    by: 'anyone',
    about: 'Dismisses the notice of what the GM did to this seat.',
    undo: 'never',
    run: (state, _, connection) => withSeat(connection, (own) => changeSeat(state, own, { notice: null })),
  }),
  moveOn: tableCommand({
    by: 'anyone',
    about: 'Gives the others at a game that is over the invitation to the next.',
    undo: 'never',
    fields: {
      invitation: z
        .string()
        .regex(/^[\w-]{1,64}$/)
        .meta({ examples: ['3vTq8Zk1'] }),
    },
    run: (state, { invitation }) =>
      state.world.adventure.ending
        ? change(state, { nextGame: invitation })
        : refused('That is for a game that is over.'),
  }),
  leave: tableCommand({
    by: 'anyone',
    about: 'Gives up this seat. A bot’s character goes with it.',
    undo: 'never',
    run: (state, _, connection) =>
      withSeat(connection, async (own) => {
        const gm = { role: 'gm', creature: null } as const;
        const who = state.seats.get(own)?.creature ?? '';
        if (state.world.bench[who]?.guest) await runGameCommand(state, gm, { do: 'recall', creature: who });
        if (state.world.creatures[who]?.guest) await runGameCommand(state, gm, { do: 'remove', who });
        return endSeat(state, own, 'seatLeft');
      }),
  }),
  // It also lets in a seat that has asked.
  assign: tableCommand({
    about: 'Gives a seat a character, or frees it.',
    undo: 'never',
    fields: { seat: seatId, creature: creatureId.nullable() },
    costs(state, { seat, creature }) {
      const other = creature === null ? undefined : seatOf(state, creature);
      // Letting in someone who has asked is the answer to a question already.
      return state.seats.get(seat)?.wants === creature || other === seat ? [] : lossTo(state, other, 'that character');
    },
    run(state, { seat: id, creature }) {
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
    },
  }),
  turnDown: tableCommand({
    about: 'Refuses a seat the character that it asked for.',
    undo: 'never',
    fields: { seat: seatId },
    run(state, { seat }) {
      const wants = state.seats.get(seat)?.wants;
      if (!wants) return refused('That seat is not asking for a character.');
      const name = isOffered(state, wants) ? nameOf(state, wants) : 'that character';
      return changeSeat(state, seat, { wants: null, notice: `The GM did not let you in as ${name}.` });
    },
  }),
  removeSeat: tableCommand({
    about: 'Ends a seat, and its link.',
    undo: 'never',
    fields: { seat: seatId },
    costs: (state, fields) => lossTo(state, fields.seat, 'their seat, and its link would stop working'),
    run: (state, fields) => endSeat(state, fields.seat, 'seatRemoved'),
  }),
  // Those were only visitors, who may be why the links are renewed.
  renew: tableCommand({
    about: 'Replaces the invitation and the link for watching, and ends the seats that have no character.',
    undo: 'never',
    costs(state) {
      const empty = [...state.seats].filter(([, { creature }]) => creature === null);
      const seats = empty.length > 1 ? `${empty.length} seats` : 'A seat';
      const text = `${seats} with no character would end, even if someone there is making one.`;
      return empty.map(([seat]) => ({ id: `seat/${seat}`, text }));
    },
    run(state) {
      for (const [id, { creature }] of state.seats) if (creature === null) endSeat(state, id, 'seatEmpty');
      state.unsaved.endedKeys.push(
        { key: state.invitation, cause: 'invitationRenewed' },
        { key: state.watchKey, cause: 'watchRenewed' },
      );
      return change(state, { invitation: state.host.newKey(), watchKey: state.host.newKey() });
    },
  }),
};

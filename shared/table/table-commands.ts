// Commands about the table, rather than the world in it.
import { z } from 'zod';
import { creatureId, duration, idOf, name, point, tagged, wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { preview } from '../game/game.ts';
import { GM_ONLY, type CommandInfo, type Input } from '../gurps/command.ts';
import type { Cost } from '../gurps/refusal.ts';
import type { Reply } from '../protocol/messages.ts';
import { runGameCommand } from './game-commands.ts';
import { overrideRoll } from './override.ts';
import {
  askForCharacter,
  assign,
  assignCosts,
  changeSeat,
  endSeat,
  lossTo,
  renewalCosts,
  renewLinks,
  sit,
  turnDown,
} from './seats.ts';
import { DONE, refused, viewerOf, type Connection, type TableState } from './state.ts';
import { endSkip, IN_TURNS, passTime, passToReroll } from './time.ts';
import { markStep, nameCheckpoint, rewind, stepThrough } from './timeline.ts';

/** A command that the table carries out itself. `run` is given fields that have passed the schema. */
export interface TableCommandDefinition<Fields = unknown> extends CommandInfo {
  /** Only a type: what must be sent. */
  input?: Fields;
  costs?(state: TableState, fields: Fields): Cost[];
  run(state: TableState, fields: Fields, connection: Connection): Reply | Promise<Reply>;
}

/** It is the GM's, unless it says otherwise. */
const tableCommand = <Shape extends z.ZodRawShape = {}>(
  rules: Omit<TableCommandDefinition<Input<Shape>>, 'by' | 'schema'> & { by?: 'anyone'; fields?: Shape },
): TableCommandDefinition<Input<Shape>> => ({
  by: 'gm',
  plan: false,
  schema: z.strictObject({ ...rules.fields }),
  ...rules,
});

const withSeat = ({ credential }: Connection, run: (seat: string) => Reply): Reply =>
  credential.kind === 'player' ? run(credential.seat) : refused('The GM has no seat.');

/** Changes what one of the GM's pages looks at. */
function redirect(connection: Connection, changes: Partial<Connection>): Reply {
  connection.due ??= 'patch';
  Object.assign(connection, changes);
  return DONE;
}

const seconds = duration(1, LIMITS.skipSeconds);
const seat = tagged('seat', z.string().max(40));
const creature = creatureId.nullable();

export const tableCommands = {
  run: tableCommand({
    about: 'Runs the clock, at so many game seconds to a real one.',
    undo: 'paused',
    fields: { speed: wholeNumber(1, LIMITS.speed) },
    run(state, { speed }) {
      if (state.world.turns) return IN_TURNS;
      endSkip(state, 'Cancelled.');
      if (state.paused) markStep(state, 'running the clock');
      Object.assign(state, { paused: false, speed, summary: null, changed: true });
      return DONE;
    },
  }),
  pause: tableCommand({
    about: 'Stops the clock, and any skip.',
    undo: 'never',
    run(state) {
      endSkip(state, 'Cancelled.');
      Object.assign(state, { paused: true, changed: true });
      return DONE;
    },
  }),
  pass: tableCommand({
    about: 'Lets time pass, and then pauses.',
    label: 'Let time pass',
    repeats: true,
    fields: { seconds },
    run: (state, fields) => passTime(state, fields.seconds * TICKS_PER_SECOND, false),
  }),
  skip: tableCommand({
    about: 'Lets time pass, but stops when something matters.',
    fields: { seconds },
    run: (state, fields) => passTime(state, fields.seconds * TICKS_PER_SECOND, true),
  }),
  toReroll: tableCommand({ about: 'Lets time pass until a raw area near the party rerolls.', run: passToReroll }),
  undo: tableCommand({
    about: 'Takes back the last step.',
    undo: 'never',
    repeats: true,
    run: (state) => stepThrough(state, 'undo'),
  }),
  redo: tableCommand({
    about: 'Brings back the step that was last undone.',
    undo: 'never',
    repeats: true,
    run: (state) => stepThrough(state, 'redo'),
  }),
  checkpoint: tableCommand({
    about: 'Keeps the present under a name, to rewind to.',
    undo: 'never',
    fields: { name },
    run: (state, fields) => nameCheckpoint(state, fields.name),
  }),
  rewind: tableCommand({
    about: 'Goes back to a checkpoint, with fresh dice.',
    fields: { to: tagged('checkpoint', z.int()) },
    run: (state, { to }) => rewind(state, to),
  }),
  override: tableCommand({
    about: 'Plays again from before a recent roll, with that roll showing another total.',
    fields: { roll: tagged('roll', z.string().max(60)), total: wholeNumber(1, 600) },
    run: (state, { roll, total }) => overrideRoll(state, roll, total),
  }),
  sit: tableCommand({
    by: 'anyone',
    about: 'Plays a free character, or none. The GM can play any creature.',
    label: 'Pick a character',
    undo: 'never',
    fields: { creature },
    run: (state, { creature: playing }, connection) =>
      connection.credential.kind === 'player'
        ? sit(state, connection.credential.seat, playing)
        : redirect(connection, { playing }),
  }),
  askForCharacter: tableCommand({
    by: 'anyone',
    about: 'Asks the GM for a character that another seat has, or stops asking.',
    undo: 'never',
    fields: { creature },
    run: (state, fields, connection) => withSeat(connection, (own) => askForCharacter(state, own, fields.creature)),
  }),
  dismissNotice: tableCommand({
    by: 'anyone',
    about: 'Dismisses the notice of what the GM did to this seat.',
    undo: 'never',
    run: (state, _, connection) => withSeat(connection, (own) => changeSeat(state, own, { notice: null })),
  }),
  leave: tableCommand({
    by: 'anyone',
    about: 'Gives up this seat. A bot’s character goes with it.',
    undo: 'never',
    run: (state, _, connection) =>
      withSeat(connection, (own) => {
        const gm = { role: 'gm', creature: null } as const;
        const who = state.seats.get(own)?.creature ?? '';
        if (state.world.bench[who]?.guest) runGameCommand(state, gm, { do: 'recall', creature: who });
        if (state.world.creatures[who]?.guest) runGameCommand(state, gm, { do: 'remove', who });
        return endSeat(state, own, 'seatLeft');
      }),
  }),
  assign: tableCommand({
    about: 'Gives a seat a character, or frees it.',
    undo: 'never',
    fields: { seat, creature },
    costs: (state, fields) => assignCosts(state, fields.seat, fields.creature),
    run: (state, fields) => assign(state, fields.seat, fields.creature),
  }),
  turnDown: tableCommand({
    about: 'Refuses a seat the character that it asked for.',
    undo: 'never',
    fields: { seat },
    run: (state, fields) => turnDown(state, fields.seat),
  }),
  removeSeat: tableCommand({
    about: 'Ends a seat, and its link.',
    undo: 'never',
    fields: { seat },
    costs: (state, fields) => lossTo(state, fields.seat, 'their seat, and its link would stop working'),
    run: (state, fields) => endSeat(state, fields.seat, 'seatRemoved'),
  }),
  renew: tableCommand({
    about: 'Replaces the invitation and the link for watching, and ends the seats that have no character.',
    undo: 'never',
    costs: renewalCosts,
    run: renewLinks,
  }),
  viewAs: tableCommand({
    about: 'Shows this page what a creature’s player would see, or the GM’s own view again.',
    undo: 'never',
    fields: { creature },
    run: (_, fields, connection) => redirect(connection, { pretending: fields.creature, due: 'fresh' }),
  }),
  look: tableCommand({
    about: 'Shows this page the raw areas around a point.',
    undo: 'never',
    fields: { at: point },
    run: (_, { at }, connection) => redirect(connection, { focus: at }),
  }),
  preview: tableCommand({
    by: 'anyone',
    about: 'Says whether each of some commands would be refused, and what it would come to.',
    undo: 'never',
    fields: {
      commands: z
        .array(tagged('command', z.looseObject({ do: z.string() })))
        .max(LIMITS.forecasts, `must list at most ${LIMITS.forecasts}`),
    },
    run: (state, { commands }, connection) => ({
      ...DONE,
      previews: commands.map((each) => preview(state.world, viewerOf(state, connection), each)),
    }),
  }),
  ping: tableCommand({
    by: 'anyone',
    about: 'Marks a point on everyone’s map. The GM can also pull their maps to it.',
    undo: 'never',
    fields: { place: z.strictObject({ frame: idOf('island').nullable(), at: point }), pull: z.boolean().optional() },
    run(state, { place, pull = false }, connection) {
      const isGm = connection.credential.kind === 'gm';
      if (pull && !isGm) return refused(GM_ONLY);
      const by = isGm ? 'The GM' : state.world.creatures[viewerOf(state, connection).creature ?? '']?.sheet.name;
      if (by === undefined) return refused('Pick a character first.');
      state.pings.push({ place, by, pull });
      return DONE;
    },
  }),
};

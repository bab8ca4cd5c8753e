import { z } from 'zod';
import { explainFirst, id, isTooDeep, name, point, wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import type { LogLine } from '../core/log.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { preview } from '../game/game.ts';
import type { Cost } from '../gurps/refusal.ts';
import type { Envelope, Reply, TableCommand } from '../protocol/messages.ts';
import { checkCosts, runGameCommand, verbOf } from './game-commands.ts';
import { overrideRoll } from './override.ts';
import {
  askForCharacter,
  assign,
  dismissNotice,
  endSeat,
  nameOf,
  removalCosts,
  renewLinks,
  seatCosts,
  seatOf,
  sit,
  sitAsMaker,
  turnDown,
} from './seats.ts';
import { DONE, refused, viewerOf, type Connection, type TableState } from './state.ts';
import { endSkip, IN_TURNS, passTime, passToReroll } from './time.ts';
import { markStep, nameCheckpoint, rewind, stepThrough, type LoadCheckpoint } from './timeline.ts';

const seconds = wholeNumber(1, LIMITS.skipSeconds);
const seat = z.string().max(40);

const tableCommand = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('run'), speed: wholeNumber(1, LIMITS.speed) }),
  z.strictObject({ do: z.literal(['pause', 'toReroll', 'undo', 'redo', 'renew', 'leave', 'dismissNotice']) }),
  z.strictObject({ do: z.literal(['pass', 'skip']), seconds }),
  z.strictObject({ do: z.literal('checkpoint'), name }),
  z.strictObject({ do: z.literal('rewind'), to: z.int() }),
  z.strictObject({ do: z.literal('override'), roll: z.string().max(60), total: wholeNumber(1, 600) }),
  z.strictObject({ do: z.literal(['sit', 'askForCharacter', 'viewAs']), creature: id.nullable() }),
  z.strictObject({ do: z.literal('assign'), seat, creature: id.nullable() }),
  z.strictObject({ do: z.literal(['removeSeat', 'turnDown']), seat }),
  z.strictObject({ do: z.literal('look'), at: point }),
  z.strictObject({
    do: z.literal('preview'),
    commands: z.array(z.looseObject({ do: z.string() })).max(LIMITS.forecasts, `must list at most ${LIMITS.forecasts}`),
  }),
  z.strictObject({
    do: z.literal('ping'),
    place: z.strictObject({ frame: id.nullable(), at: point }),
    pull: z.boolean().optional(),
  }),
]) satisfies z.ZodType<TableCommand>;

export const TABLE_COMMANDS = tableCommand.options.flatMap(({ shape }) => [...shape.do.values]);

const PLAYERS_COMMANDS = new Set<TableCommand['do']>([
  'sit',
  'askForCharacter',
  'dismissNotice',
  'leave',
  'ping',
  'preview',
]);

/** What a command may need from beyond the table's state. */
export interface Context {
  recent: LogLine[];
  /** The seats that have a connection. */
  present(): Set<string>;
  loadCheckpoint: LoadCheckpoint;
}

function ping(
  state: TableState,
  by: string | undefined,
  { place, pull = false }: Extract<TableCommand, { do: 'ping' }>,
): Reply {
  if (by === undefined) return refused('Pick a character first.');
  state.pings.push({ place, by, pull });
  return DONE;
}

function obeyGm(
  state: TableState,
  connection: Connection,
  command: Exclude<TableCommand, { do: 'preview' }>,
  context: Context,
): Reply | Promise<Reply> {
  switch (command.do) {
    case 'leave':
    case 'askForCharacter':
    case 'dismissNotice':
      return refused('The GM has no seat.');
    case 'sit':
      connection.playing = command.creature;
      connection.due ??= 'own';
      return DONE;
    case 'look':
      connection.focus = command.at;
      connection.due ??= 'own';
      return DONE;
    case 'viewAs':
      Object.assign(connection, { pretending: command.creature, due: 'all' });
      return DONE;
    case 'ping':
      return ping(state, 'The GM', command);
    case 'run':
      if (state.world.turns) return IN_TURNS;
      endSkip(state, 'Cancelled.');
      if (state.paused) markStep(state, 'running the clock');
      Object.assign(state, { paused: false, speed: command.speed, summary: null, changed: true });
      return DONE;
    case 'pause':
      endSkip(state, 'Cancelled.');
      Object.assign(state, { paused: true, changed: true });
      return DONE;
    case 'pass':
    case 'skip':
      return passTime(state, command.seconds * TICKS_PER_SECOND, command.do === 'skip');
    case 'toReroll':
      return passToReroll(state);
    case 'undo':
    case 'redo':
      return stepThrough(state, command.do, context.loadCheckpoint);
    case 'checkpoint':
      return nameCheckpoint(state, command.name);
    case 'rewind':
      return rewind(state, command.to, context.loadCheckpoint);
    case 'override':
      return overrideRoll(state, context.recent, command.roll, command.total);
    case 'assign':
      return assign(state, command.seat, command.creature);
    case 'turnDown':
      return turnDown(state, command.seat);
    case 'removeSeat':
      return endSeat(state, command.seat, 'seatRemoved');
    case 'renew':
      return renewLinks(state);
  }
}

function obeyPlayer(state: TableState, connection: Connection, ownSeat: string, command: TableCommand): Reply {
  if (command.do === 'sit') return sit(state, ownSeat, command.creature);
  if (command.do === 'askForCharacter') return askForCharacter(state, ownSeat, command.creature);
  if (command.do === 'dismissNotice') return dismissNotice(state, ownSeat);
  if (command.do === 'leave') {
    const gm = { role: 'gm', creature: null } as const;
    const who = state.seats.get(ownSeat)?.creature ?? '';
    if (state.world.bench[who]?.guest) runGameCommand(state, gm, { do: 'recall', creature: who });
    if (state.world.creatures[who]?.guest) runGameCommand(state, gm, { do: 'remove', who }, { removal: 'auto' });
    return endSeat(state, ownSeat, 'seatLeft');
  }
  if (command.do !== 'ping' || command.pull) return refused('Only the GM can do that.');
  return ping(state, state.world.creatures[viewerOf(state, connection).creature ?? '']?.sheet.name, command);
}

/** A stray tap of the GM's must not walk a character whose player is here. It is asked once, not at every step. */
function intrusionOn(state: TableState, { moving }: Connection, creature: string | null, context: Context): Cost[] {
  const played = creature !== null && creature !== moving && context.present().has(seatOf(state, creature) ?? '');
  return played ? [{ id: `played/${creature}`, text: `A player is playing ${nameOf(state, creature)}.` }] : [];
}

/** Carries out whatever a page sent. The connection says who is asking; the order never does. */
export function runCommand(
  state: TableState,
  connection: Connection,
  { command, agreed }: Pick<Envelope, 'command' | 'agreed'>,
  context: Context,
): Reply | Promise<Reply> {
  const { credential } = connection;
  if (credential.kind === 'watcher') return refused('This link is for watching only.');
  if (isTooDeep(command)) return refused(`A command nests at most ${LIMITS.nesting} deep.`);
  const verb = TABLE_COMMANDS.find((each) => each === verbOf(command));
  if (!verb) {
    const viewer = viewerOf(state, connection);
    const intrusion =
      credential.kind === 'gm' && verbOf(command) === 'move'
        ? intrusionOn(state, connection, viewer.creature, context)
        : [];
    const reply = runGameCommand(state, viewer, command, {
      agreed,
      alsoCosts: [...intrusion, ...(credential.kind === 'gm' ? removalCosts(state, command) : [])],
    });
    if (reply.ok && intrusion.length > 0) connection.moving = viewer.creature;
    if (reply.ok && reply.made && credential.kind === 'player') sitAsMaker(state, credential.seat, reply.made);
    return reply;
  }
  if (credential.kind === 'player' && !PLAYERS_COMMANDS.has(verb)) return refused('Only the GM can do that.');
  const parsed = tableCommand.safeParse(command);
  if (!parsed.success) return refused(explainFirst(parsed.error));
  if (parsed.data.do === 'preview')
    return {
      ...DONE,
      previews: parsed.data.commands.map((each) => preview(state.world, viewerOf(state, connection), each)),
    };
  return credential.kind === 'gm'
    ? (checkCosts(seatCosts(state, parsed.data), agreed) ?? obeyGm(state, connection, parsed.data, context))
    : obeyPlayer(state, connection, credential.seat, parsed.data);
}

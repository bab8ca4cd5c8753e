// Every command, and the way that one takes from a page's envelope to its `run`.
import { z } from 'zod';
import { isTooDeep } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { GAME_COMMANDS, type GameCommand } from '../game/game.ts';
import { checkUnwatched } from '../gurps/body/by-hand.ts';
import { GM_ONLY, type CommandInfo, type CommandOf } from '../gurps/command.ts';
import { refuseInput, type Cost } from '../gurps/refusal.ts';
import type { Envelope, Reply } from '../protocol/messages.ts';
import { withAdventure } from './adventure-uploads.ts';
import { withinAllowance } from './allowances.ts';
import { checkCosts, runGameCommand, verbOf } from './game-commands.ts';
import { checkInGame, noteGmCommand } from './games.ts';
import { override } from './override.ts';
import { pageCommands } from './page-commands.ts';
import { checkPictures } from './pictures.ts';
import { earlierReply, keepReceipt } from './receipts.ts';
import { deleteReplay } from './replays.ts';
import { nameOf, seatCommands, seatOf, sitAsMaker } from './seats.ts';
import {
  isGmPresent,
  isShutOut,
  playersMay,
  presentSeats,
  refused,
  viewerOf,
  type Connection,
  type TableState,
} from './state.ts';
import type { TableCommandDefinition } from './table-command.ts';
import { clockCommands } from './time.ts';
import { timelineCommands } from './timeline.ts';

const tableCommands = {
  ...clockCommands,
  ...timelineCommands,
  override,
  ...seatCommands,
  ...pageCommands,
  deleteReplay,
};

export type AnyCommand = GameCommand | CommandOf<typeof tableCommands>;

const TABLE_COMMANDS = new Map<string, TableCommandDefinition>(Object.entries(tableCommands));

/** Every command of the game and of the table, by its verb. */
export const ALL_COMMANDS = new Map<string, CommandInfo>([...GAME_COMMANDS, ...TABLE_COMMANDS]);

const WATCHING_ONLY = refused('This link is for watching only.');

const removal = z.object({ do: z.literal('remove'), who: z.string() });

/** A game command from the GM can cost a player something that the game knows nothing of. */
async function runAsGm(state: TableState, connection: Connection, { command, agreed }: Envelope): Promise<Reply> {
  const viewer = viewerOf(state, connection);
  const alsoCosts: Cost[] = [];
  const who = removal.safeParse(command).data?.who;
  if (who && seatOf(state, who))
    alsoCosts.push({ id: `character/${who}`, text: `A player would lose their character, ${nameOf(state, who)}.` });
  // A stray tap must not walk a character whose player is here. The GM is asked once, not at every step.
  const walker = verbOf(command) === 'move' && viewer.creature !== connection.moving && viewer.creature;
  const intrudes = walker && presentSeats(state).has(seatOf(state, walker) ?? '');
  if (intrudes) alsoCosts.push({ id: `played/${walker}`, text: `A player is playing ${nameOf(state, walker)}.` });
  const reply = await runGameCommand(state, viewer, command, { agreed, alsoCosts, checkpoint: who ? 'kept' : 'auto' });
  if (reply.ok && intrudes) connection.moving = walker;
  return reply;
}

async function runAsPlayer(
  state: TableState,
  connection: Connection,
  seat: string,
  { command, agreed }: Envelope,
): Promise<Reply> {
  const viewer = viewerOf(state, connection);
  const isUnwatched = verbOf(command) === 'regain' && !isGmPresent(state);
  const refusal =
    checkInGame(state, command) ??
    (isUnwatched ? checkUnwatched(state.world.creatures[viewer.creature ?? ''], command) : undefined);
  if (refusal) return { ok: false, ...refusal };
  const reply = await withinAllowance(state, seat, command, () => runGameCommand(state, viewer, command, { agreed }));
  if (reply.ok && reply.made) sitAsMaker(state, seat, reply.made);
  return reply;
}

async function runTableCommand(
  state: TableState,
  connection: Connection,
  definition: TableCommandDefinition,
  { command, agreed }: Envelope,
): Promise<Reply> {
  const { do: _verb, ...fields } = command as AnyCommand;
  if (definition.by === 'gm' && connection.credential.kind !== 'gm' && !playersMay(state, command as AnyCommand))
    return refused(GM_ONLY);
  const { data, error } = definition.schema.safeParse(fields);
  if (error) return { ok: false, ...refuseInput(error) };
  const reply = await (checkCosts(definition.costs?.(state, data) ?? [], agreed) ??
    definition.run(state, data, connection));
  state.eventful ||= state.changed;
  return reply;
}

async function run(state: TableState, connection: Connection, envelope: Envelope): Promise<Reply> {
  const { command } = envelope;
  const { credential } = connection;
  if (credential.kind === 'watcher' && verbOf(command) !== 'look') return WATCHING_ONLY;
  if (isTooDeep(command)) return refused(`A command nests at most ${LIMITS.nesting} deep.`);
  const definition = TABLE_COMMANDS.get(verbOf(command));
  if (definition) return runTableCommand(state, connection, definition, envelope);
  if (credential.kind === 'watcher') return WATCHING_ONLY;
  const whole = credential.kind === 'gm' ? await withAdventure(state.host.store.assets, command) : command;
  return (
    (await checkPictures(state, credential, whole)) ??
    (credential.kind === 'player'
      ? runAsPlayer(state, connection, credential.seat, envelope)
      : runAsGm(state, connection, { ...envelope, command: whole }))
  );
}

/** Carries out whatever a page sent, at most once. The connection says who is asking; the command never does. */
export async function receive(state: TableState, connection: Connection, envelope: Envelope): Promise<Reply> {
  const { ticket } = envelope;
  if (isShutOut(state, connection)) return refused('This link no longer opens the table.');
  const earlier = ticket && earlierReply(state.receipts, connection.credential, ticket);
  if (earlier) return earlier;
  const { changed } = state;
  state.changed = false;
  const reply = await run(state, connection, envelope);
  if (reply.ok && state.changed && connection.credential.kind === 'gm') noteGmCommand(state, verbOf(envelope.command));
  // A command that changes nothing that is saved, such as a look, does no harm by being carried out again.
  if (ticket && reply.ok && state.changed) keepReceipt(state.receipts, connection.credential, ticket, reply.made);
  if (state.changed) connection.due ??= 'patch';
  state.changed ||= changed;
  return reply;
}

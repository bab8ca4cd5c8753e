// Carrying out a scenario's steps on a game.
import { isDeepStrictEqual } from 'node:util';
import type { LogEntry } from '../../../shared/core/log.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { must } from '../../../shared/core/world.ts';
import { apply, step, type Applied } from '../../../shared/game/game.ts';
import type { Actor } from '../../../shared/gurps/command.ts';
import type { Creature } from '../../../shared/gurps/creature.ts';
import { diff, patched, readPatches, settle, writePatch, type Patch } from '../../../shared/protocol/patch.ts';
import type { View } from '../../../shared/protocol/view.ts';
import { holdOf } from '../../../shared/rules/limbo/state.ts';
import { resalt, takeOver, UNDO_DEPTH } from '../../../shared/table/take-over.ts';
import { view } from '../../../shared/game/view/index.ts';
import type { World } from '../../../shared/game/world.ts';
import { toSnapshot, fromSnapshot } from '../../../shared/table/snapshot.ts';
import { brokenInvariants } from './invariants.ts';
import { toAnswer, toOrder, type Ids } from './commands.ts';
import { brokenProperties } from './properties.ts';
import type { Step } from './read.ts';

const GM: Actor = { role: 'gm' };

/** The world, the worlds that an undo and a redo would bring back, and what each player's page has been sent. */
export interface Game {
  world: World;
  undo: World[];
  redo: World[];
  pages: Map<string, { sent: View; screen: View }>;
  /** Whether the invariants are checked after each command and each second. */
  audit: boolean;
}

/** A check of the game itself has failed. */
export class Unsound extends Error {}

export const namedIn = (world: World, name: string): Creature =>
  must(
    Object.values({ ...world.creatures, ...world.bench }).find(({ sheet }) => sheet.name === name),
    name,
  );

function demand(faults: string[]): void {
  if (faults.length > 0) throw new Unsound(`This does not hold: ${faults.join('; ')}.`);
}

const checkSound = ({ audit, world }: Game): void => demand(audit ? brokenInvariants(world) : []);

/** What a player's page shows once it has been sent the patch that it is due. */
export function pageOf(game: Game, creature: string): View {
  const page = game.pages.get(creature);
  const sent = settle(page?.sent, view(game.world, { role: 'player', creature }));
  const screen = patched<View>(
    page?.screen ?? null,
    readPatches(writePatch(diff(page?.sent ?? {}, sent) ?? {})) as Patch,
  );
  game.pages.set(creature, { sent, screen });
  demand(isDeepStrictEqual(screen, JSON.parse(JSON.stringify(sent))) ? [] : ['Patches add up to the view']);
  return screen;
}

const done = (log: LogEntry[] = []): Applied => ({ ok: true, log, made: null });

function stepThrough(game: Game, way: 'undo' | 'redo' | 'rewind', actor: Actor): Applied {
  if (actor.role !== 'gm') return { ok: false, reason: 'Only the GM can do that.' };
  const world = way === 'rewind' ? structuredClone(game.undo[0]) : game[way].pop();
  if (!world) return { ok: false, reason: `There is nothing to ${way}.` };
  game[way === 'undo' ? 'redo' : 'undo'].push(game.world);
  if (way === 'rewind') resalt(world, `rewind ${game.world.tick}`);
  const log = takeOver(
    world,
    game.world,
    { undo: 'takes a step back', redo: 'restores a step', rewind: 'rewinds, with fresh dice' }[way],
  );
  game.world = world;
  return done(log);
}

/** An offer of Luck lasts only until the next step that is not an answer. */
function declineOffers(world: World, dice: number[]): LogEntry[] {
  const offer = world.prompts.find(({ kind }) => kind === 'luck');
  const applied = offer && apply(world, GM, { do: 'answer', prompt: offer.id, option: offer.default }, dice);
  return applied?.ok ? [...applied.log, ...declineOffers(world, dice)] : [];
}

function pass(game: Game, ticks: number, stopsEarly: boolean, dice: number[]): Applied {
  const { world } = game;
  const log: LogEntry[] = [];
  for (const untilTick = world.tick + ticks; world.tick < untilTick;) {
    const entries = step(
      world,
      Math.min(untilTick - world.tick, TICKS_PER_SECOND - (world.tick % TICKS_PER_SECOND)),
      dice,
    );
    log.push(...entries);
    checkSound(game);
    if (stopsEarly && entries.some(({ matters }) => matters)) break;
  }
  return done(log);
}

function give(game: Game, actor: Actor, command: unknown, dice: number[]): Applied {
  const before = game.audit && JSON.stringify(game.world);
  const applied = apply(game.world, actor, command, dice);
  demand(before && !applied.ok && JSON.stringify(game.world) !== before ? ['A refusal changes nothing'] : []);
  return applied;
}

function obeyNamed(game: Game, actor: Actor, command: Record<string, unknown>, dice: number[]): Applied {
  const { world } = game;
  const ids: Ids = {
    creature: (name) => namedIn(world, name).id,
    // The game refuses an id that is not a hold's or a landmark's.
    hold: (name) => holdOf(world, namedIn(world, name))?.id ?? namedIn(world, name).id,
    landmark: (name) => world.limbo.landmarks.find((landmark) => landmark.name === name)?.id ?? name,
  };
  const own = world.prompts.filter(({ who }) => actor.role === 'gm' || who === actor.creature);
  return give(game, actor, isAnswer(command) ? toAnswer(command, own, ids) : toOrder(command, ids), dice);
}

const isAnswer = (command: Record<string, unknown>): boolean => command.do === 'luck' || command.do === 'answer';

function strain(game: Game, each: Extract<Step, { kind: 'strain' }>): Applied {
  if (each.strain === 'reload') game.world = fromSnapshot(toSnapshot(game.world));
  if (each.strain === 'disconnect') game.pages.clear();
  if (each.strain === 'properties') demand(brokenProperties(game.world));
  return done();
}

/** `declined` is what was logged by letting offers of Luck go, before the step itself. */
export function perform(
  game: Game,
  each: Exclude<Step, { kind: 'expect' }>,
  dice: number[],
): Applied & { declined?: LogEntry[] } {
  const { world } = game;
  if (each.kind === 'strain') return strain(game, each);
  const command = each.kind === 'command' ? each.command : {};
  const by =
    each.kind === 'command'
      ? each.as === 'gm'
        ? 'gm'
        : namedIn(world, each.as).id
      : each.kind === 'send'
        ? each.by
        : 'gm';
  const actor: Actor = by === 'gm' ? GM : { role: 'player', creature: by };
  if (command.do === 'undo' || command.do === 'redo' || command.do === 'rewind')
    return stepThrough(game, command.do, actor);

  const before = structuredClone(world);
  const declined = each.kind === 'send' || each.kind === 'ticks' || isAnswer(command) ? [] : declineOffers(world, dice);
  let applied: Applied;
  if (each.kind === 'command') applied = obeyNamed(game, actor, command, dice);
  else if (each.kind === 'send') applied = give(game, actor, each.send, dice);
  else applied = pass(game, each.ticks, each.kind === 'skip', dice);
  checkSound(game);
  if (each.kind === 'send' && by !== 'gm' && game.audit) pageOf(game, by);
  if (applied.ok && command.do !== 'say')
    Object.assign(game, { undo: [...game.undo.slice(-UNDO_DEPTH), before], redo: [] });
  return { ...applied, declined };
}

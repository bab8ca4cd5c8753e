// B5: running a fight in turns. A round is one second of the same world.
import { must, removeWhere } from '../../core/collections.ts';
import { flag, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Steps } from '../../core/steps.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { creatureCommand, gmCommand, gmCreatureCommand } from '../command.ts';
import { finishDeferred, type RuleContext, type RuleQueries } from '../context.ts';
import { helpless, type Creature } from '../creature.ts';
import { announce, line, markImportant, record, recordFor } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { creatureById, creaturesOf, type BaseWorld, type Turns } from '../world.ts';
import { beginTurn, finishOwnTurn } from './own-turn.ts';
import { whyIdle } from './pursuit.ts';
import { beginSecond } from './seconds.ts';
import { blockingPrompt, enlist, leaveTurns, takesTurns } from './turns.ts';
import { askWaiters, waitingCommands } from './waiting.ts';

/** What the game does for the turn order. */
export interface TurnHooks<W extends BaseWorld> {
  /** Plays a creature's second from whatever compels it, its bot or its standing orders. */
  actAlone(context: RuleContext<W>, creature: Creature): Steps<void>;
  finishSecond(context: RuleContext<W>): Steps<void>;
}

export function beginRound({ turns }: BaseWorld): void {
  if (turns) Object.assign(turns, { done: [], current: null, passing: false, late: false, round: turns.round + 1 });
}

const hasChoice = (queries: RuleQueries, creature: Creature): boolean =>
  !helpless(creature) && !creature.policy && !queries.forbids(creature, { kind: 'act' });

function giveTurnTo(context: RuleContext, turns: Turns, id: string): void {
  const { world } = context;
  const creature = creatureById(world, id);
  const [held] = removeWhere(turns.held, (each) => each.id === id);
  const isOld = held !== undefined && held.round < turns.round;
  Object.assign(turns, { current: id, passing: false, late: isOld && held.next, asked: false });
  removeWhere(turns.done, (each) => each === id);
  if (held?.next) return record(context, 'B13', line`${creature} takes the held turn.`);
  // One that was held and never taken ends now.
  if (isOld) finishOwnTurn(context, creature);
  // Going on with a turn, or going again in the same second, brings no defence back.
  if (!creature.spent.includes('turn')) beginTurn(creature, world.tick);
}

function finishTurn(context: RuleContext, turns: Turns): void {
  const creature = context.world.creatures[turns.current ?? ''];
  turns.current = null;
  if (!creature) return;
  // A turn from the last round leaves it the whole of this second.
  if (turns.late) beginSecond(creature);
  else turns.done.push(creature.id);
  turns.late = false;
  context.emit({ kind: 'turn ended', creature });
}

/**
 * Moves the turn on to the next creature that has a choice to make, or to an open prompt. It ends at most one round,
 * so a fight in which nobody can act does not run away with the clock.
 */
export function* settleTurns<W extends BaseWorld>(
  context: RuleContext<W>,
  hooks: TurnHooks<W>,
  mayEndRound: boolean,
): Steps<void> {
  const { world } = context;
  const { turns } = world;
  // After a Wait it is nobody's turn, and yet the round goes on.
  for (let ends = mayEndRound && (turns?.current !== null || turns.held.length > 0); turns;) {
    yield* finishDeferred(context);
    enlist(context, turns);
    if (blockingPrompt(world)) return;
    const current = turns.order.includes(turns.current ?? '') ? world.creatures[turns.current ?? ''] : undefined;
    if (current && !turns.passing) {
      if (hasChoice(context, current)) return;
      if (!turns.asked && !helpless(current)) {
        askWaiters(context, turns, current);
        continue;
      }
      turns.passing = true;
      yield* hooks.actAlone(context, current);
      continue;
    }
    // The rolls that end a turn may have to wait for an answer.
    if (current?.turn) {
      finishOwnTurn(context, current);
      continue;
    }
    finishTurn(context, turns);
    const next = turns.held.find((held) => held.next)?.id ?? turns.order.find((id) => !turns.done.includes(id));
    if (next) giveTurnTo(context, turns, next);
    else if (!ends) return;
    else {
      ends = false;
      yield* hooks.finishSecond(context);
    }
  }
}

const NO_TURNS = refuse('The fight is not in turns.');
const checkMember = (world: BaseWorld, _: unknown, creature: Creature): Refusal | undefined =>
  !world.turns
    ? NO_TURNS
    : takesTurns(world, creature)
      ? undefined
      : refuse(`${creature.sheet.name} is not in the turn order.`);
const turnsOf = (context: RuleContext): Turns => must(context.world.turns, 'the turn order');

export function turnCommands<W extends BaseWorld>(hooks: TurnHooks<W>) {
  const startTurns = gmCommand({
    about: 'Puts the fight into turns.',
    check: (world: W) => (world.turns ? refuse('The fight is in turns already.') : undefined),
    run(context) {
      context.world.turns = {
        order: [],
        done: [],
        current: null,
        passing: false,
        round: 1,
        held: [],
        late: false,
        asked: false,
      };
      // What was walked on the clock is no part of the first round.
      for (const each of creaturesOf(context.world)) each.movedYd = each.movedSeconds = 0;
      announce(context, 'B5', 'The fight goes into turns.', { weight: 'scene' });
      markImportant(context);
    },
  });

  const endTurns = gmCommand({
    about: 'Ends the turn order.',
    check: (world: W) => (world.turns ? undefined : NO_TURNS),
    run(context) {
      const { world } = context;
      world.turns = null;
      // What has waited for the turn order gets its time again.
      for (const prompt of world.prompts)
        prompt.dueTick = Math.max(prompt.dueTick, world.tick + world.rulings.defenceSeconds * TICKS_PER_SECOND);
      announce(context, 'B5', 'The turn order ends.');
    },
  });

  const endTurn = creatureCommand({
    about: 'Ends the turn. With `byOrders`, the creature first does what it would on the running clock.',
    rehearse: false,
    fields: { byOrders: flag },
    check: checkMember,
    *run(context: RuleContext<W>, { byOrders }, creature) {
      turnsOf(context).passing = true;
      if (!byOrders) return;
      const logged = context.log.length;
      const { movedYd } = creature;
      yield* hooks.actAlone(context, creature);
      if (context.log.length > logged) return;
      const intent =
        creature.movedYd > movedYd ? 'moves, and makes no attack' : `does nothing: ${whyIdle(context, creature)}`;
      recordFor(creature)(context, 'G2', line.routine`By standing orders, ${creature} ${intent}.`);
    },
  });

  const nextRound = gmCommand({
    about: 'Ends the round. Whoever has not had a turn loses it, but for those who act by themselves.',
    rehearse: false,
    plan: false,
    check: (world: W) =>
      !world.turns
        ? NO_TURNS
        : blockingPrompt(world) && refuse(`A question is still open. Answer it first: ${blockingPrompt(world)?.text}`),
    *run(context) {
      const { order, done, current, passing } = turnsOf(context);
      const waiting = order
        .filter((id) => !done.includes(id) && !(passing && id === current))
        .map((id) => creatureById(context.world, id));
      for (const creature of waiting) if (!hasChoice(context, creature)) yield* hooks.actAlone(context, creature);
      yield* hooks.finishSecond(context);
    },
  });

  const giveTurn = gmCreatureCommand({
    about: 'Gives the turn to a creature.',
    check: checkMember,
    run: (context, _, creature) => giveTurnTo(context, turnsOf(context), creature.id),
  });

  const reorder = gmCreatureCommand({
    about: 'Moves a creature to a place in the turn order, counted from 1.',
    fields: { place: wholeNumber(1, LIMITS.creatures) },
    check: checkMember,
    run(context, { place }, creature) {
      leaveTurns(context.world, creature);
      turnsOf(context).order.splice(place - 1, 0, creature.id);
    },
  });

  return { startTurns, endTurns, endTurn, nextRound, giveTurn, reorder, ...waitingCommands };
}

// B5: running a fight in turns. A round is one second of the same world.
import { z } from 'zod';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { must, removeWhere } from '../../core/world.ts';
import { creatureCommand, gmCommand, gmCreatureCommand, refuse, type Refusal } from '../command.ts';
import { helpless, type Creature } from '../creature.ts';
import { beginTurn, finishOwnTurn } from './own-turn.ts';
import { creatureById, type Ask, type Play, type Scene } from '../context.ts';
import { whyIdle } from './pursuit.ts';
import { announce, flag, line, recordFor } from '../record.ts';
import { enlist, holdUp, leaveTurns, takesTurns, type Turns } from './turns.ts';
import { wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';

/** What the game does for the turn order. */
export interface Stage<W extends Scene> {
  /** Plays a creature's second from whatever compels it, its bot or its standing orders. */
  actAlone(play: Play<W>, creature: Creature): void;
  finishSecond(play: Play<W>): void;
}

export function beginRound({ turns }: Scene): void {
  if (turns) Object.assign(turns, { done: [], current: null, passing: false, round: turns.round + 1 });
}

const hasChoice = (ask: Ask, creature: Creature): boolean =>
  !helpless(creature) && !creature.policy && !ask.forbids(creature, { kind: 'act' });

function giveTurnTo(world: Scene, turns: Turns, id: string): void {
  Object.assign(turns, { current: id, passing: false });
  removeWhere(turns.done, (each) => each === id);
  // Going on with a turn, or going again in the same second, brings no defence back.
  const creature = creatureById(world, id);
  if (!creature.spent.includes('turn')) beginTurn(creature, world.tick);
}

function finishTurn(play: Play, turns: Turns): void {
  const creature = play.world.creatures[turns.current ?? ''];
  turns.current = null;
  if (!creature) return;
  turns.done.push(creature.id);
  play.tell({ kind: 'turn ended', creature });
}

/**
 * Moves the turn on to the next creature that has a choice to make, or to an open prompt. It ends at most one round,
 * so a fight in which nobody can act does not run away with the clock.
 */
export function settleTurns<W extends Scene>(play: Play<W>, stage: Stage<W>, mayEndRound: boolean): void {
  const { world } = play;
  const { turns } = world;
  for (let ends = mayEndRound && turns?.current !== null; turns;) {
    enlist(play, turns);
    if (holdUp(world)) return;
    const current = turns.order.includes(turns.current ?? '') ? world.creatures[turns.current ?? ''] : undefined;
    if (current && !turns.passing) {
      if (hasChoice(play, current)) return;
      turns.passing = true;
      stage.actAlone(play, current);
      continue;
    }
    // The rolls that end a turn may have to wait for an answer.
    if (current?.turn) {
      finishOwnTurn(play, current);
      continue;
    }
    finishTurn(play, turns);
    const next = turns.order.find((id) => !turns.done.includes(id));
    if (next) giveTurnTo(world, turns, next);
    else if (!ends) return;
    else {
      ends = false;
      stage.finishSecond(play);
    }
  }
}

const NO_TURNS = refuse('The fight is not in turns.');
const checkMember = (world: Scene, creature: Creature): Refusal | undefined =>
  !world.turns
    ? NO_TURNS
    : takesTurns(world, creature)
      ? undefined
      : refuse(`${creature.sheet.name} is not in the turn order.`);
const turnsOf = (play: Play): Turns => must(play.world.turns, 'the turn order');

export function turnCommands<W extends Scene>(stage: Stage<W>) {
  const startTurns = gmCommand({
    parse: z.strictObject({}),
    check: (world: W) => (world.turns ? refuse('The fight is in turns already.') : undefined),
    run(play) {
      play.world.turns = { order: [], done: [], current: null, passing: false, round: 1 };
      announce(play, 'B5', 'The fight goes into turns.');
      flag(play);
    },
  });

  const endTurns = gmCommand({
    parse: z.strictObject({}),
    check: (world: W) => (world.turns ? undefined : NO_TURNS),
    run(play) {
      const { world } = play;
      world.turns = null;
      // What has waited for the turn order gets its time again.
      for (const prompt of world.prompts)
        prompt.dueTick = Math.max(prompt.dueTick, world.tick + world.rulings.defenceSeconds * TICKS_PER_SECOND);
      announce(play, 'B5', 'The turn order ends.');
    },
  });

  /** `byOrders` first has the creature do what it would on the running clock. */
  const endTurn = creatureCommand({
    parse: z.strictObject({ byOrders: z.boolean().default(false) }),
    check: (world: W, _, creature) => checkMember(world, creature),
    run(play, { byOrders }, creature) {
      turnsOf(play).passing = true;
      if (!byOrders) return;
      const logged = play.log.length;
      const { movedYd } = creature;
      stage.actAlone(play, creature);
      if (play.log.length > logged) return;
      const deed =
        creature.movedYd > movedYd ? 'moves, and makes no attack' : `does nothing: ${whyIdle(play, creature)}`;
      recordFor(creature)(play, 'G2', line`By standing orders, ${creature} ${deed}.`);
    },
  });

  /** Whoever has not had a turn in this second loses it, but for those who act by themselves. */
  const nextRound = gmCommand({
    parse: z.strictObject({}),
    check: (world: W) =>
      !world.turns
        ? NO_TURNS
        : holdUp(world) && refuse(`A question is still open. Answer it first: ${holdUp(world)?.text}`),
    run(play) {
      const { order, done, current, passing } = turnsOf(play);
      const waiting = order
        .filter((id) => !done.includes(id) && !(passing && id === current))
        .map((id) => creatureById(play.world, id));
      for (const creature of waiting) if (!hasChoice(play, creature)) stage.actAlone(play, creature);
      stage.finishSecond(play);
    },
  });

  const giveTurn = gmCreatureCommand({
    parse: z.strictObject({}),
    check: (world: W, _, creature) => checkMember(world, creature),
    run: (play, _, creature) => giveTurnTo(play.world, turnsOf(play), creature.id),
  });

  const reorder = gmCreatureCommand({
    parse: z.strictObject({ place: wholeNumber(1, LIMITS.creatures) }),
    check: (world: W, _, creature) => checkMember(world, creature),
    run(play, { place }, creature) {
      leaveTurns(play.world, creature);
      turnsOf(play).order.splice(place - 1, 0, creature.id);
    },
  });

  return { startTurns, endTurns, endTurn, nextRound, giveTurn, reorder };
}

import type { Entry, LogLine } from '../../shared/core/log.ts';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { must } from '../../shared/core/world.ts';
import { apply, skip, step, type Applied } from '../../shared/game.ts';
import type { Actor } from '../../shared/gurps/command.ts';
import type { Creature } from '../../shared/gurps/creature.ts';
import { NO_ORDERS } from '../../shared/gurps/orders.ts';
import { ImpossibleDice } from '../../shared/gurps/roll.ts';
import { holdOf } from '../../shared/rules/limbo/state.ts';
import { takeOver, UNDO_DEPTH } from '../../shared/timeline.ts';
import { newWorld, type World } from '../../shared/world.ts';
import { Failure } from '../failure.ts';
import { checkFacts, checkTableFacts, type Mismatch } from './facts.ts';
import { toAnswer, toOrder, type Ids } from './orders.ts';
import type { Checks, Scenario, Step } from './read.ts';

export interface Outcome {
  log: LogLine[];
  /** The first step that did not hold. The run stops there. */
  failed: { step: number; line: number; mismatches: Mismatch[] } | null;
}

const GM: Actor = { role: 'gm' };

function setScene({ seed, rulings, spells, creatures }: Scenario): World {
  const world = newWorld(seed, rulings ?? {});
  for (const { at, hidden, player, ...sheet } of creatures) {
    const orders = { ...NO_ORDERS, asksDefence: true };
    const applied = apply(world, GM, {
      do: 'spawn',
      sheet,
      at,
      hidden,
      player: player ?? !(hidden || sheet.undead),
      orders,
    });
    if (!applied.ok) throw new Failure(`${sheet.name}: ${applied.reason}`);
  }
  for (const spell of spells ?? []) {
    const applied = apply(world, GM, { do: 'listSpell', spell });
    if (!applied.ok) throw new Failure(`${spell.name}: ${applied.reason}`);
  }
  world.logged = { open: 0, secret: 0 };
  return world;
}

const namedIn = (world: World, name: string): Creature =>
  must(
    Object.values({ ...world.creatures, ...world.bench }).find(({ sheet }) => sheet.name === name),
    name,
  );

function checkStep(checks: Checks, refusal: string | null, log: Entry[], unusedDice: number[]): Mismatch[] {
  if ((refusal !== null) !== (checks.refused ?? false)) {
    return [
      {
        fact: 'the command',
        expected: checks.refused ? 'refused' : 'accepted',
        actual: refusal ? `refused: ${refusal}` : 'accepted',
      },
    ];
  }
  const first: Record<string, unknown> | undefined = log.flatMap(({ gm }) => gm.rolls).find(({ test }) => test)?.test;
  return [
    ...Object.entries(checks.roll ?? {})
      .filter(([key, expected]) => first?.[key] !== expected)
      .map(([key, expected]) => ({ fact: `roll.${key}`, expected, actual: first ? first[key] : 'no roll' })),
    ...(unusedDice.length > 0 ? [{ fact: 'unused dice', expected: [], actual: unusedDice }] : []),
  ];
}

/** The world, and the worlds that an undo and a redo would bring back. */
interface Game {
  world: World;
  undo: World[];
  redo: World[];
}

function stepThrough(game: Game, way: 'undo' | 'redo', actor: Actor): Applied {
  if (actor.role !== 'gm') return { ok: false, reason: 'Only the GM can do that.' };
  const world = game[way].pop();
  if (!world) return { ok: false, reason: `There is nothing to ${way}.` };
  game[way === 'undo' ? 'redo' : 'undo'].push(game.world);
  const log = takeOver(world, game.world, way === 'undo' ? 'takes a step back' : 'restores a step');
  game.world = world;
  return { ok: true, log, made: null };
}

/** An offer of Luck lasts only until the next step that is not an answer. */
function declineOffers(world: World, dice: number[]): Entry[] {
  const offer = world.prompts.find(({ kind }) => kind === 'luck');
  const applied = offer && apply(world, GM, { do: 'answer', prompt: offer.id, option: offer.default }, dice);
  return applied?.ok ? [...applied.log, ...declineOffers(world, dice)] : [];
}

function perform(
  game: Game,
  each: Exclude<Step, { kind: 'expect' }>,
  dice: number[],
): Applied & { declined?: Entry[] } {
  const { world } = game;
  const before = structuredClone(world);
  let applied: Applied;
  let declined: Entry[] = [];
  if (each.kind === 'order') {
    const actor: Actor = each.as === 'gm' ? GM : { role: 'player', creature: namedIn(world, each.as).id };
    if (each.order.do === 'undo' || each.order.do === 'redo') return stepThrough(game, each.order.do, actor);
    const ids: Ids = {
      creature: (name) => namedIn(world, name).id,
      // The game refuses an id that is not a hold's or a landmark's.
      hold: (name) => holdOf(world, namedIn(world, name))?.id ?? namedIn(world, name).id,
      landmark: (name) => world.limbo.landmarks.find((landmark) => landmark.name === name)?.id ?? name,
    };
    const own = world.prompts.filter(({ who }) => actor.role === 'gm' || who === actor.creature);
    const answers = each.order.do === 'luck' || each.order.do === 'answer';
    if (!answers) declined = declineOffers(world, dice);
    applied = apply(world, actor, answers ? toAnswer(each.order, own, ids) : toOrder(each.order, ids), dice);
  } else {
    declined = declineOffers(world, dice);
    applied = {
      ok: true,
      made: null,
      log: (each.kind === 'skip' ? skip : step)(world, each.seconds * TICKS_PER_SECOND, dice),
    };
  }
  const talk = each.kind === 'order' && each.order.do === 'say';
  if (applied.ok && !talk) Object.assign(game, { undo: [...game.undo.slice(-UNDO_DEPTH), before], redo: [] });
  return { ...applied, declined };
}

function runStep(game: Game, each: Step, log: LogLine[]): Mismatch[] {
  if (each.kind === 'expect') {
    const { world } = game;
    const named = (name: string): Creature => namedIn(world, name);
    return [
      ...checkTableFacts(world, each.table),
      ...each.facts.flatMap(([name, facts]) =>
        named(name).id in world.bench
          ? [{ fact: name, expected: 'in play', actual: 'gone from Limbo' }]
          : checkFacts(world, named(name), facts, named),
      ),
    ];
  }
  const dice = [...(each.dice ?? [])];
  const applied = perform(game, each, dice);
  const entries = applied.ok ? applied.log : [];
  for (const { gm } of [...(applied.declined ?? []), ...entries]) log.push(gm);
  return checkStep(each, applied.ok ? null : applied.reason, entries, dice);
}

/** Sends each step through the same commands and checks as a connected player's. */
export function runScenario(scenario: Scenario): Outcome {
  const game: Game = { world: setScene(scenario), undo: [], redo: [] };
  const log: LogLine[] = [];
  for (const [index, each] of scenario.steps.entries()) {
    try {
      const mismatches = runStep(game, each, log);
      if (mismatches.length > 0) return { log, failed: { step: index + 1, line: each.line, mismatches } };
    } catch (error) {
      throw error instanceof ImpossibleDice ? new Failure(`line ${each.line}: ${error.message}`) : error;
    }
  }
  return { log, failed: null };
}

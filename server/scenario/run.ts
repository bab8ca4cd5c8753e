import type { Entry, LogLine } from '../../shared/core/log.ts';
import { formatDuration, secondOf, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { must } from '../../shared/core/world.ts';
import { apply, newWorld, step, type World } from '../../shared/game.ts';
import type { Actor } from '../../shared/gurps/command.ts';
import type { Creature } from '../../shared/gurps/creature.ts';
import { ImpossibleDice } from '../../shared/gurps/roll.ts';
import { holdOf } from '../../shared/rules/limbo/state.ts';
import { Failure } from '../failure.ts';
import { checkFacts, type Mismatch } from './facts.ts';
import { toOrder } from './orders.ts';
import type { Checks, Scenario, Step } from './read.ts';

export interface Outcome {
  log: LogLine[];
  /** The first step that did not hold. The run stops there. */
  failed: { step: number; line: number; mismatches: Mismatch[] } | null;
}

const GM: Actor = { role: 'gm' };

function setScene({ seed, rulings, creatures }: Scenario): World {
  const world = newWorld(seed, rulings ?? {});
  for (const { at, hidden, ...sheet } of creatures) {
    const applied = apply(world, GM, { do: 'spawn', sheet, at, hidden, player: !hidden, claimInDanger: false });
    if (!applied.ok) throw new Failure(`${sheet.name}: ${applied.reason}`);
  }
  world.logged = { open: 0, secret: 0 };
  return world;
}

const namedIn = (world: World, name: string): Creature =>
  must(
    Object.values(world.creatures).find(({ sheet }) => sheet.name === name),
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

function runStep(world: World, each: Step, log: LogLine[]): Mismatch[] {
  const named = (name: string): Creature => namedIn(world, name);
  if (each.kind === 'expect') {
    const [expected, actual] = [each.time ?? secondOf(world.tick), secondOf(world.tick)].map(formatDuration);
    return [
      ...(expected === actual ? [] : [{ fact: 'time', expected, actual }]),
      ...each.facts.flatMap(([name, facts]) => checkFacts(world, named(name), facts, named)),
    ];
  }
  const dice = [...(each.dice ?? [])];
  const ids = {
    creature: (name: string) => named(name).id,
    // Someone with no hold has no hold's id, and the game refuses any other.
    hold: (name: string) => holdOf(world, named(name))?.id ?? named(name).id,
  };
  const applied =
    each.kind === 'wait'
      ? { ok: true as const, log: step(world, each.seconds * TICKS_PER_SECOND, dice) }
      : apply(
          world,
          each.as === 'gm' ? GM : { role: 'player', creature: named(each.as).id },
          toOrder(each.order, ids),
          dice,
        );
  const entries = applied.ok ? applied.log : [];
  for (const { gm } of entries) log.push(gm);
  return checkStep(each, applied.ok ? null : applied.reason, entries, dice);
}

/** Sends each step through the same commands and checks as a connected player's. */
export function runScenario(scenario: Scenario): Outcome {
  const world = setScene(scenario);
  const log: LogLine[] = [];
  for (const [index, each] of scenario.steps.entries()) {
    try {
      const mismatches = runStep(world, each, log);
      if (mismatches.length > 0) return { log, failed: { step: index + 1, line: each.line, mismatches } };
    } catch (error) {
      throw error instanceof ImpossibleDice ? new Failure(`line ${each.line}: ${error.message}`) : error;
    }
  }
  return { log, failed: null };
}

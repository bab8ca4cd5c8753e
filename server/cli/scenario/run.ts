import { Failure, messageOf } from '../../../shared/core/failure.ts';
import type { LogEntry, LogLine } from '../../../shared/core/log.ts';
import { apply } from '../../../shared/game/game.ts';
import { newWorld } from '../../../shared/game/world.ts';
import type { Actor } from '../../../shared/gurps/command.ts';
import type { Creature } from '../../../shared/gurps/creature.ts';
import { ImpossibleDice } from '../../../shared/gurps/dice/roll.ts';
import { NO_STANDING_ORDERS } from '../../../shared/rules/limbo/standing-orders.ts';
import { checkFacts, checkTableFacts, type Mismatch } from './facts.ts';
import type { Checks, Scenario, Step } from './read.ts';
import { namedIn, perform, Unsound, type Game } from './steps.ts';

export interface Outcome {
  log: LogLine[];
  /** The first step that did not hold. The run stops there. */
  failed: { step: number; line: number; mismatches: Mismatch[] } | null;
}

const GM: Actor = { role: 'gm' };

export function startGame({ seed, rulings, spells, creatures, audit }: Scenario): Game {
  const world = newWorld(seed, rulings ?? {});
  for (const { at, hidden, player, ...sheet } of creatures) {
    const orders = { ...NO_STANDING_ORDERS, asksDefence: true };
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
  return { world, undo: [], redo: [], pages: new Map(), audit };
}

function checkStep(checks: Checks, refusal: string | null, log: LogEntry[], unusedDice: number[]): Mismatch[] {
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
  const checks: Checks = 'dice' in each || 'roll' in each || 'refused' in each ? each : {};
  const dice = [...(checks.dice ?? [])];
  const applied = perform(game, each, dice);
  const entries = applied.ok ? applied.log : [];
  for (const { gm } of [...(applied.declined ?? []), ...entries]) log.push(gm);
  // A command that is sent as it stands may be refused or not.
  return each.kind === 'send' ? [] : checkStep(checks, applied.ok ? null : applied.reason, entries, dice);
}

/** Sends each step through the same commands and checks as a connected player's. */
export function runScenario(scenario: Scenario): Outcome {
  const game = startGame(scenario);
  const log: LogLine[] = [];
  for (const [index, each] of scenario.steps.entries()) {
    try {
      const mismatches = runStep(game, each, log);
      if (mismatches.length > 0) return { log, failed: { step: index + 1, line: each.line, mismatches } };
    } catch (error) {
      if (error instanceof ImpossibleDice) throw new Failure(`line ${each.line}: ${error.message}`);
      const actual =
        error instanceof Error && !(error instanceof Unsound) ? (error.stack ?? error.message) : messageOf(error);
      return {
        log,
        failed: { step: index + 1, line: each.line, mismatches: [{ fact: 'the game', expected: 'sound', actual }] },
      };
    }
  }
  return { log, failed: null };
}

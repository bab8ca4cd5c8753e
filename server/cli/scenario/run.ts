import { Failure, messageOf } from '../../../shared/core/failure.ts';
import type { LogEntry, LogLine } from '../../../shared/core/log.ts';
import { apply } from '../../../shared/game/game.ts';
import { newWorld, type World } from '../../../shared/game/world.ts';
import type { Actor } from '../../../shared/gurps/command.ts';
import { ImpossibleDice } from '../../../shared/gurps/dice/roll.ts';
import { NO_STANDING_ORDERS } from '../../../shared/rules/limbo/standing-orders.ts';
import { checkFacts, checkTableFacts, type Mismatch } from './facts.ts';
import type { Checks, Scenario, Step } from './read.ts';
import { demand, perform, Unsound } from './steps.ts';
import { ScriptedTable } from './table.ts';
import { creatureNamed } from './names.ts';
import { brokenInvariants } from './invariants.ts';
import { readTextFile } from '../read-file.ts';
import { LIMITS } from '../../../shared/core/limits.ts';
import { newContents, readTableFile } from '../../../shared/files/table-file.ts';

export interface Outcome {
  log: LogLine[];
  /** The first step that did not hold. The run stops there. */
  failed: { step: number; line: number; mismatches: Mismatch[] } | null;
}

const GM: Actor = { role: 'gm' };

function firstWorld({ seed, rulings, spells, creatures }: Scenario): World {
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
  return world;
}

export async function openTable(scenario: Scenario): Promise<ScriptedTable> {
  const { from, audit } = scenario;
  const table = await ScriptedTable.open(
    from
      ? readTableFile(await readTextFile(from, LIMITS.exportBytes))
      : newContents('A scenario', firstWorld(scenario)),
  );
  if (audit) table.host.audit = (world) => demand(brokenInvariants(world));
  return table;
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

function checkExpected(world: World, { table, facts }: Extract<Step, { kind: 'expect' }>): Mismatch[] {
  return [
    ...checkTableFacts(world, table),
    ...facts.flatMap(([name, expected]) => {
      const creature = world.creatures[creatureNamed(world, name)?.id ?? ''];
      return creature
        ? checkFacts(world, creature, expected)
        : [{ fact: name, expected: 'in play', actual: 'gone from Limbo' }];
    }),
  ];
}

async function runStep(table: ScriptedTable, each: Step): Promise<Mismatch[]> {
  if (each.kind === 'expect') return checkExpected(table.world, each);
  const dice = [...(each.dice ?? [])];
  const { reply, log } = await perform(table, each, dice);
  // A command that is sent as it stands may be refused or not.
  return each.kind === 'send' ? [] : checkStep(each, reply.ok ? null : reply.reason, log, dice);
}

/** Plays each step at a live table, as a connected page would. */
export async function runScenario(scenario: Scenario): Promise<Outcome> {
  const table = await openTable(scenario);
  const outcome = (failed: Outcome['failed']): Outcome => ({ log: table.log.map(({ gm }) => gm), failed });
  for (const [index, each] of scenario.steps.entries()) {
    const mismatches = await runStep(table, each).catch((error: unknown): Mismatch[] => {
      if (error instanceof ImpossibleDice) throw new Failure(`line ${each.line}: ${error.message}`);
      const actual = (error instanceof Error && !(error instanceof Unsound) && error.stack) || messageOf(error);
      return [{ fact: 'the game', expected: 'sound', actual }];
    });
    if (mismatches.length > 0) return outcome({ step: index + 1, line: each.line, mismatches });
  }
  return outcome(null);
}

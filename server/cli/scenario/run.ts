import { Failure, messageOf } from '../../../shared/core/failure.ts';
import type { LogEntry, LogLine } from '../../../shared/core/log.ts';
import { newContents } from '../../../shared/files/table-file.ts';
import { apply } from '../../../shared/game/game.ts';
import { newWorld, type World } from '../../../shared/game/world.ts';
import { ImpossibleDice } from '../../../shared/gurps/dice/roll.ts';
import { NO_STANDING_ORDERS } from '../../../shared/rules/limbo/standing-orders.ts';
import { readExport } from '../read-file.ts';
import type { Mismatch } from './facts.ts';
import { brokenInvariants } from './invariants.ts';
import type { Checks, Scenario, Step } from './read.ts';
import { demand, perform, Unsound } from './steps.ts';
import { ScriptedTable } from './table.ts';

export interface Outcome {
  log: LogLine[];
  /** The first step that did not hold. The run stops there. */
  failed: { step: number; line: number; mismatches: Mismatch[] } | null;
}

function firstWorld({ seed, rulings, spells, creatures }: Scenario): World {
  const world = newWorld(seed, rulings ?? {});
  const give = (name: string, command: unknown): void => {
    const applied = apply(world, { role: 'gm' }, command);
    if (!applied.ok) throw new Failure(`${name}: ${applied.reason}`);
  };
  const orders = { ...NO_STANDING_ORDERS, asksDefence: true };
  for (const { at, hidden, player, ...sheet } of creatures)
    give(sheet.name, { do: 'spawn', sheet, at, hidden, player: player ?? !(hidden || sheet.undead), orders });
  for (const spell of spells ?? []) give(spell.name, { do: 'listSpell', spell });
  world.logged = { open: 0, secret: 0 };
  return world;
}

export async function openTable(scenario: Scenario): Promise<ScriptedTable> {
  const { from, audit } = scenario;
  const table = await ScriptedTable.open(
    from ? await readExport(from) : newContents('A scenario', firstWorld(scenario)),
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

async function runStep(table: ScriptedTable, each: Step): Promise<Mismatch[]> {
  if ('expect' in each) return each.expect(table.world);
  const dice = [...(each.dice ?? [])];
  const { reply, log } = await perform(table, each, dice);
  return each.mayBeRefused ? [] : checkStep(each, reply.ok ? null : reply.reason, log, dice);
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

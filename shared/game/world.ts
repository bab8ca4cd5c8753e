// A whole world, and the one place where its rule sets are put together.
import { newCore } from '../core/world.ts';
import type { Creature } from '../gurps/creature.ts';
import type { RuleQueries, RuleEvent, RuleContext, RuleSet } from '../gurps/context.ts';
import { DEFAULT_RULINGS, type Rulings } from './rulebook/rule.ts';
import { limboCommands } from '../rules/limbo/commands.ts';
import { isSafeAt, paceIn } from '../rules/limbo/survival/exposure.ts';
import { limbo } from '../rules/limbo/index.ts';
import { routeOver } from '../rules/limbo/terrain/obstacles.ts';
import { conjure } from '../rules/limbo/raw/pockets.ts';
import { isKnownToPlayers, murkBetween, perceives } from '../rules/limbo/terrain/sight.ts';
import { newLimbo, type LimboWorld } from '../rules/limbo/state.ts';
import type { Substance } from '../rules/limbo/substances.ts';
import { landOf } from '../rules/limbo/terrain/terrain.ts';
import { lorn, lornCommands } from '../rules/lorn/index.ts';
import { newLorn, type LornWorld } from '../rules/lorn/state.ts';
import { turning, turningCommands } from '../rules/turning/index.ts';
import { newTurning, type TurningWorld } from '../rules/turning/state.ts';
import type { Disc } from '../space/disc.ts';

/** The version of a saved world, which covers its JSON and the generator of the raw plane. */
export const WORLD_FORMAT = 3;

export interface World extends LimboWorld, TurningWorld, LornWorld {
  format: number;
  rulings: Rulings;
}

export const newWorld = (secret: string, rulings: Partial<Rulings> = {}): World => ({
  format: WORLD_FORMAT,
  ...newCore(secret),
  creatures: {},
  bench: {},
  frames: {},
  rulings: { ...structuredClone(DEFAULT_RULINGS), ...rulings },
  overrides: {},
  turns: null,
  limbo: newLimbo(),
  turning: newTurning(),
  lorn: newLorn(),
});

export const RULE_SETS: RuleSet<World>[] = [limbo, turning, lorn];

export const ruleCommands = { ...limboCommands, ...turningCommands, ...lornCommands };

/** The first answer that a rule set gives. */
export function firstAnswer<T>(query: (rules: RuleSet<World>) => T | undefined): T | undefined {
  for (const rules of RULE_SETS) {
    const answer = query(rules);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

export const isWithParty = (world: World, creature: Creature): boolean =>
  (firstAnswer((rules) => rules.masterOf?.(world, creature)) ?? creature).player;

export const queriesOf = (world: World): RuleQueries<World> => ({
  world,
  isKnown: (creature) => isKnownToPlayers(world, creature),
  sees: (viewer, other) => perceives(world, viewer, other),
  murkBetween: (viewer, other) => murkBetween(world, viewer, other),
  concentrationOf: (creature) => firstAnswer((rules) => rules.concentrationOf?.(world, creature)),
  skillModifiers: (creature) => RULE_SETS.flatMap((rules) => rules.skillModifiers?.(world, creature) ?? []),
  isSafeAt: (creature, point) => isSafeAt(world, creature, point),
  paceFor: (creature, move, at) => paceIn(world, creature, move, at),
  route: (from, to) => routeOver(landOf(world), from, to),
  forbids: (creature, intent) => firstAnswer((rules) => rules.forbids?.(world, creature, intent)),
  attackModifiers: (aim) => RULE_SETS.flatMap((rules) => rules.attackModifiers?.(world, aim) ?? []),
  amendDefences: (defender, threat, base) =>
    RULE_SETS.reduce((defences, rules) => rules.amendDefences?.(world, defender, threat, defences) ?? defences, base),
  isWithParty: (creature) => isWithParty(world, creature),
});

export function contextOf(world: World, typedDice: number[]): RuleContext<World> {
  const context: RuleContext<World> = Object.assign(queriesOf(world), {
    log: [],
    typedDice,
    conjure: (substance: Substance, disc: Disc, seconds: number) => conjure(world, substance, disc, seconds),
    emit(event: RuleEvent) {
      for (const rules of RULE_SETS) rules.onEvent(context, event);
    },
  });
  return context;
}

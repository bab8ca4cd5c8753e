// A whole world, and the one place where its rule sets are put together.
import { z } from 'zod';
import { adventure } from '../adventure/index.ts';
import { adventureSchema, newAdventure, type AdventureWorld } from '../adventure/state.ts';
import { POLICY_NAMES } from '../bots/names.ts';
import { must } from '../core/collections.ts';
import { newCore } from '../core/world.ts';
import type { RuleContext, RuleQueries } from '../gurps/context.ts';
import type { Creature } from '../gurps/creature.ts';
import { base } from '../gurps/index.ts';
import type { RuleSet } from '../gurps/rule-set.ts';
import { baseWorldSchema } from '../gurps/world.ts';
import { environmentOf } from '../rules/limbo/environment.ts';
import { limbo } from '../rules/limbo/index.ts';
import { limboSchema, newLimbo } from '../rules/limbo/state.ts';
import { mediumSchema, SUBSTANCES } from '../rules/limbo/substances.ts';
import { lorn } from '../rules/lorn/index.ts';
import { lornSchema, newLorn } from '../rules/lorn/state.ts';
import { turning } from '../rules/turning/index.ts';
import { newTurning, turningSchema, type TurningWorld } from '../rules/turning/state.ts';
import { rollCallPrompts } from './chat/roll-call.ts';
import { rulingFields } from './rulebook/index.ts';
import { DEFAULT_RULINGS, type Rulings } from './rulebook/rule.ts';

/** The version of a saved world, which covers its JSON and the generator of the raw plane. */
export const WORLD_FORMAT = 10;

export interface World extends AdventureWorld, TurningWorld {
  format: number;
  rulings: Rulings;
}

export type GameContext = RuleContext<World>;

/** For a world that arrives in a file. What a table saved itself is trusted. */
export const worldSchema = baseWorldSchema
  .extend({
    format: z.literal(WORLD_FORMAT),
    rulings: rulingFields.extend({ media: z.record(z.enum(SUBSTANCES), mediumSchema) }),
    limbo: limboSchema,
    turning: turningSchema,
    lorn: lornSchema,
    adventure: adventureSchema,
  })
  .refine(
    ({ creatures, bench }) =>
      Object.values({ ...creatures, ...bench }).every(({ policy }) =>
        [null, ...POLICY_NAMES].some((each) => each === policy),
      ),
    'A creature is played by a bot that does not exist.',
  ) satisfies z.ZodType<World>;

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
  adventure: newAdventure(),
});

export const RULE_SETS: RuleSet<World>[] = [base, limbo, turning, lorn, adventure, { prompts: rollCallPrompts }];

const PROMPTS = new Map(RULE_SETS.flatMap(({ prompts }) => prompts).map((each) => [each.id, each]));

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

function makeContext(world: World): GameContext {
  const environment = environmentOf(world);
  return {
    ...environment,
    world,
    log: [],
    typedDice: [],
    deferred: [],
    concentrationOf: (creature) => firstAnswer((rules) => rules.concentrationOf?.(world, creature)),
    skillModifiers: (creature) => RULE_SETS.flatMap((rules) => rules.skillModifiers?.(world, creature) ?? []),
    forbids: (creature, intent) => firstAnswer((rules) => rules.forbids?.(world, creature, intent)),
    attackModifiers: (aim) => RULE_SETS.flatMap((rules) => rules.attackModifiers?.(world, aim) ?? []),
    retreatBonus: () => firstAnswer((rules) => rules.retreatBonus?.(world)),
    amendDefences: (defender, threat, plain) =>
      RULE_SETS.reduce(
        (defences, rules) => rules.amendDefences?.(world, defender, threat, defences) ?? defences,
        plain,
      ),
    knowsOf: (viewer, other) => !viewer.player || environment.sees(viewer, other),
    isWithParty: (creature) => isWithParty(world, creature),
    promptDefinition: (id) => must(PROMPTS.get(id), `the definition of the prompt "${id}"`),
    *prepareToWalk(walker) {
      for (const rules of RULE_SETS) if (rules.beforeWalk) yield* rules.beforeWalk(this, walker);
    },
    reframe(frame, change) {
      for (const rules of RULE_SETS) rules.onReframe?.(this, frame, change);
    },
    emit(event) {
      for (const rules of RULE_SETS) rules.onEvent?.(this, event);
    },
  };
}

// A context holds no answers, only the world that it asks, so its functions are made once for each world.
const blankContexts = new WeakMap<World, GameContext>();

function blankContextOf(world: World): GameContext {
  let context = blankContexts.get(world);
  if (!context) blankContexts.set(world, (context = makeContext(world)));
  return context;
}

export const queriesOf: (world: World) => RuleQueries<World> = blankContextOf;

/** For one command or one run of ticks, with a log of its own. */
export const contextOf = (world: World, typedDice: number[] = []): GameContext => ({
  ...blankContextOf(world),
  log: [],
  deferred: [],
  typedDice,
});

import type { Modifier } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import type { Defence, Threat } from './combat/threat.ts';
import type { Aim, Concentration, Intent, PromptDefinition, Reframing, RuleContext, RuleEvent } from './context.ts';
import type { Creature } from './creature.ts';
import type { Cost, Refusal } from './refusal.ts';
import type { BaseWorld } from './world.ts';

/**
 * A plain value that owns one slice of the world, and meets the others only through the base rules. Its schema, its
 * initial state and its commands are exported beside it, each with its own type.
 */
export interface RuleSet<W extends BaseWorld> {
  prompts: PromptDefinition<W>[];
  /** By the format that each starts from. A key that the saved world lacked is by then as in a new one. */
  migrations?: Record<number, (world: W) => void>;

  onEvent?(context: RuleContext<W>, event: RuleEvent): void;
  onReframe?(context: RuleContext<W>, frame: string, change: Reframing): void;
  onRulingsChanged?(context: RuleContext<W>, before: W['rulings']): void;
  /** A creature is about to take a new course. */
  beforeWalk?(context: RuleContext<W>, walker: Creature): Steps<void>;
  /** As each second ends: the ground moves, then whatever decides, then the surroundings act, then things run out. */
  moveTerrain?(context: RuleContext<W>): Steps<void>;
  beforeSurroundings?(context: RuleContext<W>): Steps<void> | void;
  surroundings?(context: RuleContext<W>): Steps<void>;
  afterSurroundings?(context: RuleContext<W>): void;
  afterTick?(context: RuleContext<W>): void;

  /** What a creature does with its second, if the rule set has taken that choice from it. */
  compulsion?(world: W, creature: Creature): ((context: RuleContext<W>) => void) | undefined;
  /** Whom it serves for now, if anyone. */
  masterOf?(world: W, creature: Creature): Creature | undefined;
  forbids?(world: W, creature: Creature, intent: Intent): Refusal | undefined;
  concentrationOf?(world: W, creature: Creature): Concentration | undefined;
  skillModifiers?(world: W, creature: Creature): Modifier[];
  attackModifiers?(world: W, aim: Aim): Modifier[];
  retreatBonus?(world: W): number | undefined;
  amendDefences?(world: W, defender: Creature, threat: Threat, defences: Defence[]): Defence[];
  /** Numbers that a skip sums up beside HP and FP, by what each is called. */
  gauges?(world: W, creature: Creature): Record<string, number>;
  /** What its slice has lost in the rehearsal of a command, for the creatures whose losses the sender `minds`. */
  costs?(before: W, after: W, minds: (creature: string) => boolean): Cost[];
}

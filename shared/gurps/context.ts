import type { LogEntry, Modifier } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import type { Prompt } from '../core/world.ts';
import type { Disc } from '../space/disc.ts';
import type { Effort } from '../space/effort.ts';
import type { Point } from '../space/vector.ts';
import type { Defence, Threat } from './combat/threat.ts';
import type { Creature } from './creature.ts';
import type { Refusal } from './refusal.ts';
import type { Sheet } from './sheet/sheet.ts';
import type { Attack } from './sheet/weapons.ts';
import type { BaseWorld } from './world.ts';

/** Iron that has only struck a body, or has pierced it and may still be there. */
export type Iron = 'struck' | 'withdrawn' | 'lodged';

/** Harm from outside, which has come through any armour. */
export interface Impact {
  iron: Iron | null;
}

/** `concentrate` only keeps up whatever the creature was concentrating on. */
export type Purpose = 'concentrate' | 'claim' | 'other';

export const ELEMENTS = ['air', 'earth', 'fire', 'water', 'dust', 'magma', 'mud', 'ice', 'smoke'] as const;
type Element = (typeof ELEMENTS)[number];

export interface Concentration {
  /** `hold` or `casting`, which is also the kind of cost that ending it is. */
  on: string;
  /** An active defence puts it to the test. */
  fragile: boolean;
}

/** Something that happened to a creature, which any rule set may react to. */
export type RuleEvent = { creature: Creature } & (
  | { kind: 'injured'; amount: number; blow: Impact | null }
  | { kind: 'arrived' | 'condition changed' | 'made whole' }
  /** Unless it is `forGood`, it is going to the bench. */
  | { kind: 'vanishing'; forGood: boolean }
  /** It has begun an attack or a defence, which uses up whatever was for the next one. */
  | { kind: 'engaged' }
  | { kind: 'shot'; weapon: Attack }
  | { kind: 'edited'; before: Sheet }
  /** `decreed`: by the GM's word, with no time passing. */
  | { kind: 'rested'; decreed: boolean }
  | { kind: 'maneuver'; purpose: Purpose }
  /** It has gone in a straight line between two points of the plane. A walk says so only where the line is not open. */
  | { kind: 'passed'; from: Point; to: Point }
  | { kind: 'strode' | 'defended' | 'retreated' | 'turn ended' }
);

/** All in a frame is being scaled about its origin, or the frame is about to go, and leaves all to its heir. */
export type Reframing = { factor: number } | { heir: string | null };

/** Something that a creature means to do, which any rule set may forbid. */
export type Intent =
  | { kind: 'attack'; target: Creature; stepsIn: boolean; wild: boolean }
  | { kind: 'shoot'; weapon: Attack }
  | { kind: 'act' };

/** An attack as it is aimed, from a point of the plane. */
export interface Aim {
  by: Creature;
  target: Creature;
  from: Point;
  ranged: boolean;
}

/** All that the base rules know of the surroundings. Limbo provides it. */
export interface Environment {
  /** Whether any player may know of this creature. */
  isKnown(creature: Creature): boolean;
  sees(viewer: Creature, other: Creature): boolean;
  /** The penalty for one creature to see another through whatever lies between. */
  murkBetween(viewer: Creature, other: Creature): number;
  /** Whether it is an animal that came with the ground, which takes no turns and looks out for nobody. */
  isNative(creature: Creature): boolean;
  /** Whether a creature could stand at a point of the plane without harm, and without leaving sound ground. */
  isSafeAt(creature: Creature, point: Point): boolean;
  /** True if a line of the plane surely has nothing along it that slows or harms anyone. */
  isOpen(from: Point, to: Point): boolean;
  /** Yards a second for a creature with that Move, at a point of the plane or else where it is. */
  paceFor(creature: Creature, move: number, at?: Point): number;
  /** Whether nothing stands in the way of a straight walk between two points of the plane. */
  isClear(from: Point, to: Point): boolean;
  /** The turning points of a way between two points of the plane. Null if there is none, or the effort is spent. */
  route(from: Point, to: Point, effort?: Effort): Point[] | null;
  /** Whether a creature's player is shown any of the ground that rides a frame. */
  showsFrame(creature: Creature, frame: string): boolean;
  /** The frame that a walker's goal at a point of the plane rides, if it names none. */
  frameFor(walker: Creature, point: Point): string | null;
  /** Fills a disc of the plane with an element for a time. Only a command's `run`, or a tick, may call it. */
  conjure(element: Element, disc: Disc, seconds: number): void;
}

/** A world, and the questions through which rule sets meet. Asking changes nothing. */
export interface RuleQueries<W extends BaseWorld = BaseWorld> extends Omit<Environment, 'conjure'> {
  world: W;
  concentrationOf(creature: Creature): Concentration | undefined;
  forbids(creature: Creature, intent: Intent): Refusal | undefined;
  skillModifiers(creature: Creature): Modifier[];
  attackModifiers(aim: Aim): Modifier[];
  /** What a retreat adds to any defence, if a rule set says so. */
  retreatBonus(): number | undefined;
  /** The base rules' ways to meet a threat, as the rule sets change them. */
  amendDefences(defender: Creature, threat: Threat, base: Defence[]): Defence[];
  /** Whether whoever plays one creature may be told of another. The GM's creatures know of all. */
  knowsOf(viewer: Creature, other: Creature): boolean;
  /** Whether it fights for the players. */
  isWithParty(creature: Creature): boolean;
}

/** One command or one run of ticks: the world, what is logged meanwhile, and the way to reach the rule sets. */
export interface RuleContext<W extends BaseWorld = BaseWorld> extends RuleQueries<W>, Environment {
  log: LogEntry[];
  /** Totals that stand in for the next rolls. */
  typedDice: number[];
  /** It is played on a copy, to learn what a command would cost. No dice are thrown, since they would be known. */
  rehearsal?: true;
  /** It is a command of a GM who is preparing, so players are told nothing of it. */
  isPreparing?: boolean;
  /** Long work that has been put off, to be done in steps before anyone else takes a turn or any time passes. */
  deferred: Steps<void>[];
  emit(event: RuleEvent): void;
  reframe(frame: string, change: Reframing): void;
  /** Lets the rule sets get ready for a creature to take a new course. It must be done before the creature moves. */
  prepareToWalk(walker: Creature): Steps<void>;
  /** Throws if no rule set lists it. */
  promptDefinition(id: string): PromptDefinition<W>;
}

/** Does the work that has been put off, and any that this puts off in turn. */
export function* finishDeferred({ deferred }: Pick<RuleContext, 'deferred'>): Steps<void> {
  for (let work = deferred.shift(); work; work = deferred.shift()) yield* work;
}

interface Answer {
  /** The id of an option, or a total of real dice. */
  option: string;
  /** For a prompt with a `pick`. */
  picked: string[];
  /** Nobody chose, so the option is the default. */
  unanswered: boolean;
  modifier?: Modifier;
}

export type Wording = Pick<
  Prompt,
  'text' | 'labels' | 'default' | 'dice' | 'kind' | 'vital' | 'pick' | 'takesModifier'
>;

/** How a rule goes on once one of its prompts is answered. Its rule set lists it, and saves store its id. */
export interface PromptDefinition<W extends BaseWorld = BaseWorld, Data = unknown> {
  id: string;
  /** Time may have passed, so it checks what it relies on. */
  take(context: RuleContext<W>, data: Data, answer: Answer, prompt: Prompt): void;
  /** For one whose choices can change while it waits: what they are now, or null if none is left. */
  reword?(queries: RuleQueries<W>, data: Data, prompt: Prompt): Wording | null;
}

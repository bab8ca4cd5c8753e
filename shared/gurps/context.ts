import type { LogEntry, Modifier } from '../core/log.ts';
import { must, put, valuesOf, type Core } from '../core/world.ts';
import type { Disc } from '../space/disc.ts';
import { onPlane, type Frames } from '../space/leg.ts';
import { distance, type Point } from '../space/vector.ts';
import type { Defence, Threat } from './combat/defence.ts';
import type { Turns } from './combat/turns.ts';
import type { Creature } from './creature.ts';
import type { Refusal } from './refusal.ts';
import type { BaseRulings } from './rulings.ts';
import type { Sheet } from './sheet/sheet.ts';

/** The part of a world that every rule set may read. */
export interface BaseWorld extends Core {
  creatures: Record<string, Creature>;
  /** Creatures that are out of play, as they were when they left. */
  bench: Record<string, Creature>;
  frames: Frames;
  rulings: BaseRulings;
  /** Null while the clock, not a turn order, says who may act. */
  turns: Turns | null;
  /** Totals that the GM has decreed, by the key of the throw, while the game is played again around them. */
  overrides: Record<string, { label: string; total: number }>;
}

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

interface Concentration {
  /** `hold` or `casting`, which is also the kind of cost that ending it is. */
  on: string;
  /** An active defence puts it to the test. */
  fragile: boolean;
}

/** Something that happened to a creature, which any rule set may react to. */
export type RuleEvent = { creature: Creature } & (
  | { kind: 'injured'; amount: number; blow: Impact | null }
  | { kind: 'arrived' | 'vanishing' | 'condition changed' | 'made whole' }
  | { kind: 'edited'; before: Sheet }
  /** `decreed`: by the GM's word, with no time passing. */
  | { kind: 'rested'; decreed: boolean }
  | { kind: 'maneuver'; purpose: Purpose }
  /** It has gone in a straight line between two points of the plane. */
  | { kind: 'passed'; from: Point; to: Point }
  | { kind: 'setting off' | 'strode' | 'defended' | 'retreated' | 'turn ended' }
);

/** Something that a creature means to do, which any rule set may forbid. */
export type Intent = { kind: 'attack'; target: Creature; stepsIn: boolean; wild: boolean } | { kind: 'act' };

/** An attack as it is aimed, from a point of the plane. */
export interface Aim {
  by: Creature;
  target: Creature;
  from: Point;
  ranged: boolean;
}

/** A world, and the questions through which rule sets meet. Asking changes nothing. */
export interface RuleQueries<W extends BaseWorld = BaseWorld> {
  world: W;
  /** Whether any player may know of this creature. */
  isKnown(creature: Creature): boolean;
  sees(viewer: Creature, other: Creature): boolean;
  /** The penalty for one creature to see another through whatever lies between. */
  murkBetween(viewer: Creature, other: Creature): number;
  concentrationOf(creature: Creature): Concentration | undefined;
  /** Whether a creature could stand at a point of the plane without harm, and without leaving sound ground. */
  isSafeAt(creature: Creature, point: Point): boolean;
  /** Yards a second for a creature with that Move, at a point of the plane or else where it is. */
  paceFor(creature: Creature, move: number, at?: Point): number;
  /** The turning points of a way between two points of the plane, or null if there is none. */
  route(from: Point, to: Point): Point[] | null;
  forbids(creature: Creature, intent: Intent): Refusal | undefined;
  skillModifiers(creature: Creature): Modifier[];
  attackModifiers(aim: Aim): Modifier[];
  /** The base rules' ways to meet a threat, as the rule sets change them. */
  amendDefences(defender: Creature, threat: Threat, base: Defence[]): Defence[];
  /** Whether it fights for the players. */
  isWithParty(creature: Creature): boolean;
}

/** One command or one run of ticks: the world, what is logged meanwhile, and the way to reach the rule sets. */
export interface RuleContext<W extends BaseWorld = BaseWorld> extends RuleQueries<W> {
  log: LogEntry[];
  /** Totals that stand in for the next rolls. */
  typedDice: number[];
  /** It is played on a copy, to learn what a command would cost. No dice are thrown, since they would be known. */
  rehearsal?: true;
  emit(fact: RuleEvent): void;
  /** Fills a disc of the plane with an element for a time. */
  conjure(element: Element, disc: Disc, seconds: number): void;
}

/** A plain value that owns one slice of the world. */
export interface RuleSet<W extends BaseWorld> {
  onEvent(context: RuleContext<W>, fact: RuleEvent): void;
  /** As each second ends: first what moves and decides, then what the surroundings do, then what runs out. */
  beforeSurroundings?(context: RuleContext<W>): void;
  surroundings?(context: RuleContext<W>): void;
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
  amendDefences?(world: W, defender: Creature, threat: Threat, defences: Defence[]): Defence[];
}

export const creatureById = (world: BaseWorld, id: string): Creature => must(world.creatures[id], 'a creature');

export const positionOf = (world: BaseWorld, creature: Creature, tick = world.tick): Point =>
  onPlane(world.frames, creature.leg, tick);

export const yardsBetween = (world: BaseWorld, a: Creature, b: Creature): number =>
  distance(positionOf(world, a), positionOf(world, b));

/** Everyone in play, in order of arrival. */
export const creaturesOf = ({ creatures }: BaseWorld): readonly Creature[] => valuesOf(creatures);

/** The only way into play, or with null out of it. */
export const putInPlay = ({ creatures }: BaseWorld, id: string, creature: Creature | null): void =>
  put(creatures, id, creature);

import type { Prompt } from '../core/prompts.ts';
import type { BaseRulings } from './rulings.ts';
import type { Entry } from '../core/log.ts';
import { must, type Core } from '../core/world.ts';
import { onPlane, type Frames } from '../space/leg.ts';
import type { Point } from '../space/vector.ts';
import type { Command } from './command.ts';
import type { Creature } from './creature.ts';

/** The part of a world that every rule set may read. */
export interface Scene extends Core {
  creatures: Record<string, Creature>;
  /** Creatures that are out of play, as they were when they left. */
  bench: Record<string, Creature>;
  frames: Frames;
  rulings: BaseRulings;
  /** Totals that the GM has decreed, by the key of the throw, while the game is played again around them. */
  overrides: Record<string, { label: string; total: number }>;
}

/** Something that happened to a creature, which any rule set may react to. */
export interface Fact {
  kind: 'arrived' | 'injured' | 'condition changed' | 'edited' | 'setting off' | 'vanishing';
  creature: Creature;
}

/** One command or one run of ticks: the world, what is logged meanwhile, and the way to reach the rule sets. */
export interface Play<W extends Scene = Scene> {
  world: W;
  log: Entry[];
  /** Totals that stand in for the next rolls. */
  typedDice: number[];
  tell(fact: Fact): void;
  /** Whether any player may know of this creature. */
  isKnown(creature: Creature): boolean;
  isConcentrating(creature: Creature): boolean;
  /** Yards a second in its present surroundings, for a creature with that Move. */
  paceFor(creature: Creature, move: number): number;
  /** The turning points of a way between two points of the plane, or null if there is none. */
  route(from: Point, to: Point): Point[] | null;
}

/** A plain value that owns one slice of the world. */
export interface RuleSet<W extends Scene> {
  commands: Record<string, Command<W>>;
  /** Takes the answer to a prompt, by the prompt's `resume.rule`. */
  answers: Record<string, (play: Play<W>, prompt: Prompt, option: string) => void>;
  onFact(play: Play<W>, fact: Fact): void;
  /** As each second ends: first what moves and decides, then what the surroundings do. */
  beforeSurroundings(play: Play<W>): void;
  surroundings(play: Play<W>): void;
  afterTick(play: Play<W>): void;
}

export const creatureById = (world: Scene, id: string): Creature => must(world.creatures[id], 'a creature');

export const positionOf = (world: Scene, creature: Creature, tick = world.tick): Point =>
  onPlane(world.frames, creature.leg, tick);

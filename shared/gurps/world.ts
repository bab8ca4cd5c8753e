// The part of a world that every rule set may read.
import { z } from 'zod';
import { must, valuesOf, type Registry } from '../core/collections.ts';
import { id } from '../core/fields.ts';
import { byId, count, list, object } from '../core/saved.ts';
import { coreSchema } from '../core/world.ts';
import { frameOffset, frameSchema, inFrame, onPlane, type FramePoint } from '../space/leg.ts';
import { distance, type Point } from '../space/vector.ts';
import { creatureSchema, type Creature } from './creature.ts';
import { refuse, type Refusal } from './refusal.ts';

const turnsSchema = object({
  /** First to last. Only creatures that players know of take part, so the list gives no ambush away. */
  order: list(id),
  /** Those whose turn in this second is over. */
  done: list(id),
  /** Null once a round is over in which nobody had a choice to make. */
  current: id.nullable(),
  /** The current creature has acted by itself, and its turn ends when no prompt is left open. */
  passing: z.boolean(),
  round: count,
  /** Those who hold a turn, with the round that it is from, and whether they have asked to go next. */
  held: list(object({ id, round: count, next: z.boolean() })),
  /** The current creature is taking a turn that it held in the last round, and so still has this round's. */
  late: z.boolean(),
  /** Those who hold a turn have been asked whether to take it before the current creature acts by itself. */
  asked: z.boolean(),
});
export type Turns = z.infer<typeof turnsSchema>;

/** The GM's choices that no one rule set owns. The rulebook words them for people. */
export const BASE_RULINGS = {
  breathSecondsPerHt: 4,
  restMinutesPerFp: 10,
  wakeMinutes: 15,
  coughSeconds: 10,
  corrosionAddsUp: true,
  hitLocations: true,
  knockback: true,
  tending: false,
  promptSeconds: 20,
  defenceSeconds: 3,
  luckSeconds: 6,
  /** For the characters that players make. 0 is no limit. */
  pointBudget: 0,
  realDice: false,
  pauseOnDanger: false,
};

export type BaseRulings = typeof BASE_RULINGS;

export const baseWorldSchema = coreSchema.extend({
  creatures: byId(creatureSchema),
  /** Creatures that are out of play, as they were when they left. */
  bench: byId(creatureSchema),
  frames: z.record(id, frameSchema),
  /** Null while the clock, not a turn order, says who may act. */
  turns: turnsSchema.nullable(),
  overrides: object({}),
});

export interface BaseWorld extends Omit<z.infer<typeof baseWorldSchema>, 'overrides'> {
  creatures: Registry<Creature>;
  rulings: BaseRulings;
  /** Totals that the GM has decreed, by the key of the throw, while the game is played again around them. Never saved. */
  overrides: Record<string, { label: string; total: number }>;
}

export const creatureById = (world: BaseWorld, id: string): Creature => must(world.creatures[id], 'a creature');

export const positionOf = (world: BaseWorld, creature: Creature, tick = world.tick): Point =>
  onPlane(world.frames, creature.leg, tick);

export const yardsBetween = (world: BaseWorld, a: Creature, b: Creature): number =>
  distance(positionOf(world, a), positionOf(world, b));

/** Everyone in play, in order of arrival. */
export const creaturesOf = ({ creatures }: BaseWorld): readonly Creature[] => valuesOf(creatures);

/** Those in play, and then those on the bench. */
export const allCreatures = (world: BaseWorld): Creature[] => [...creaturesOf(world), ...Object.values(world.bench)];

export const checkFrame = ({ frames }: BaseWorld, on: string | undefined): Refusal | undefined =>
  on && !frames[on] ? refuse('That island is gone.') : undefined;

/** A command's point, which may be given `on` an island, as a point of the plane. */
export const planePoint = (world: BaseWorld, at: Point, on: string | undefined): Point =>
  inFrameNow(world, { frame: on ?? null, at }, null);

/** The same spot in the coordinates of another frame, or with null of the plane. */
export const inFrameNow = ({ frames, tick }: BaseWorld, spot: FramePoint, frame: string | null): Point =>
  inFrame(frames, spot, frame, tick);

export const fromPlane = (world: BaseWorld, at: Point, frame: string | null): Point =>
  inFrameNow(world, { frame: null, at }, frame);

/** Where a frame lies on the plane. */
export const offsetNow = ({ frames, tick }: BaseWorld, frame: string | null): Point => frameOffset(frames, frame, tick);

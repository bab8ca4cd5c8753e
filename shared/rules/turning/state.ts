import { is, type Creature } from '../../gurps/creature.ts';
import type { RuleContext, BaseWorld } from '../../gurps/context.ts';
import type { BaseRulings } from '../../gurps/rulings.ts';
import { foldName } from '../../gurps/sheet/traits.ts';
import { EQUIVALENTS, type RowName, type TurningRulings } from './tables.ts';

export const BIDS = ['follow', 'stay', 'attack'] as const;

export interface Turned {
  priest: string;
  row: RowName;
  untilTick: number;
  /** T7: what it has been told to do, if it is controlled. With no foe it attacks the nearest. */
  obeys: { bid: (typeof BIDS)[number]; foe: string | null } | null;
}

/** What turnings have done to one undead for good. */
interface Marks {
  attackBonus: number;
  weakened: number;
  /** See `faithOf`. */
  immuneTo: string[];
  dust: boolean;
}

export interface Turning {
  turned: Record<string, Turned>;
  marks: Record<string, Marks>;
  /** Who has lately tried to turn whom. */
  tries: { priest: string; undead: string; untilTick: number }[];
  /** Priests who have fainted, or are fleeing from those undead. */
  fits: Record<string, { fit: 'faint' | 'terror'; from: string[]; untilTick: number }>;
}

export interface TurningWorld extends BaseWorld {
  rulings: BaseRulings & TurningRulings;
  turning: Turning;
}
export type TurningContext = RuleContext<TurningWorld>;

export const newTurning = (): Turning => ({ turned: {}, marks: {}, tries: [], fits: {} });

export const marksOf = ({ turning }: TurningWorld, { id }: Creature): Marks =>
  turning.marks[id] ?? { attackBonus: 0, weakened: 0, immuneTo: [], dust: false };

export function mark(world: TurningWorld, undead: Creature, changes: Partial<Marks>): void {
  world.turning.marks[undead.id] = { ...marksOf(world, undead), ...changes };
}

/** Bonuses do not add up: the best one stands. */
export const embolden = (world: TurningWorld, undead: Creature, bonus: number): void =>
  mark(world, undead, { attackBonus: Math.max(bonus, marksOf(world, undead).attackBonus) });

/** The priest's god. One who names none stands alone. */
export const faithOf = ({ id, sheet }: Creature): string => (sheet.god === null ? id : foldName(sheet.god));

export const equivalentOf = (world: TurningWorld, undead: Creature): number =>
  ((undead.sheet.undead && EQUIVALENTS[undead.sheet.undead]) ?? undead.sheet.iq) - marksOf(world, undead).weakened;

/** Those of the creatures that are still there to be affected. */
export const livingAmong = (world: BaseWorld, ids: string[]): Creature[] =>
  ids.flatMap((id) => world.creatures[id] ?? []).filter((each) => !is(each, 'dead'));

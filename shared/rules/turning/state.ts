import { z } from 'zod';
import { id } from '../../core/fields.ts';
import { byId, count, list, object, tick } from '../../core/saved.ts';
import type { RuleContext } from '../../gurps/context.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { foldName, levelOf } from '../../gurps/sheet/traits.ts';
import type { BaseRulings, BaseWorld } from '../../gurps/world.ts';
import { EQUIVALENTS, ROW_NAMES, ROWS, type TurningRulings } from './tables.ts';

export const BIDS = ['follow', 'stay', 'attack'] as const;

const turned = object({
  priest: id,
  row: z.enum(ROW_NAMES),
  untilTick: tick,
  /** T7: what it has been told to do, if it is controlled. With no foe it attacks the nearest. */
  obeys: object({ bid: z.enum(BIDS), foe: id.nullable() }).nullable(),
});
export type Turned = z.infer<typeof turned>;

/** What turnings have done to one undead for good. */
const marks = object({
  attackBonus: count,
  weakened: count,
  /** See `faithOf`. */
  immuneTo: z.array(z.string()),
  dust: z.boolean(),
});
type Marks = z.infer<typeof marks>;

export const turningSchema = object({
  turned: byId(turned),
  marks: z.record(id, marks),
  /** Who has lately tried to turn whom. */
  tries: z.array(object({ priest: id, undead: id, untilTick: tick })),
  /** Priests who have fainted, or are fleeing from those undead. */
  fits: byId(object({ fit: z.enum(['faint', 'terror']), from: list(id), untilTick: tick })),
});
type Turning = z.infer<typeof turningSchema>;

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

/** What a turning takes off an undead's skills. */
export const penaltyOf = ({ turning }: TurningWorld, { id }: Creature): number => {
  const turned = turning.turned[id];
  return turned && !turned.obeys ? (ROWS[turned.row].penalty ?? 0) : 0;
};

export const isPriest = ({ sheet }: Pick<Creature, 'sheet'>): boolean =>
  levelOf(sheet.traits, 'turn undead') !== undefined;

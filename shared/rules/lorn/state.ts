import { refuse, type Refusal } from '../../gurps/command.ts';
import type { Play, Scene } from '../../gurps/play.ts';
import type { BaseRulings } from '../../gurps/rulings.ts';

export const LORN_RULINGS = {
  /** Whether this rule set is in use. */
  lorn: false,
};
export type LornRulings = typeof LORN_RULINGS;

export interface Lorn {
  /** Who has retreated, and the tick by which their next turn is over. */
  offBalance: Record<string, number>;
}

export interface LornWorld extends Scene {
  rulings: BaseRulings & LornRulings;
  lorn: Lorn;
}
export type LornPlay = Play<LornWorld>;

export const newLorn = (): Lorn => ({ offBalance: {} });

export const checkLornOn = (world: LornWorld): Refusal | undefined =>
  world.rulings.lorn ? undefined : refuse('The rules of Lorn are switched off at this table.');

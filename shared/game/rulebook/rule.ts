import { ADVENTURE_RULINGS } from '../../adventure/state.ts';
import { BASE_RULINGS, type BaseRulings } from '../../gurps/world.ts';
import { LIMBO_RULINGS, type LimboRulings } from '../../rules/limbo/rulings.ts';
import { LORN_RULINGS, type LornRulings } from '../../rules/lorn/tables.ts';
import { TURNING_RULINGS, type TurningRulings } from '../../rules/turning/tables.ts';

export type Rulings = BaseRulings & LimboRulings & TurningRulings & LornRulings & typeof ADVENTURE_RULINGS;

export const DEFAULT_RULINGS: Rulings = {
  ...BASE_RULINGS,
  ...LIMBO_RULINGS,
  ...TURNING_RULINGS,
  ...LORN_RULINGS,
  ...ADVENTURE_RULINGS,
};

export interface Setting {
  key: Exclude<keyof Rulings, 'raw' | 'media' | 'region'>;
  label: string;
  /** A whole number in this range. Without one, it is a switch. */
  range?: readonly [number, number];
}

export interface Rule {
  id: string;
  title: string;
  /** What base GURPS or the house rules say. */
  source?: string;
  /** What this project chose where they are silent. */
  ruling?: string;
  settings?: Setting[];
  /** A table of the rule that nobody can change, a row a line. */
  rows?: string[];
}

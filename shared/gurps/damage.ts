import { signed } from '../core/log.ts';

const WOUNDING = { crushing: 1, burning: 1, corrosion: 1, cutting: 1.5, impaling: 2 } as const;

export const DAMAGE_TYPES = ['crushing', 'burning', 'corrosion', 'cutting', 'impaling'] as const;

export interface Damage {
  dice: number;
  adds: number;
  type: keyof typeof WOUNDING;
}

export const describeDamage = ({ dice, adds, type }: Damage): string =>
  dice === 0 ? `${adds} ${type}` : `${dice}d${adds ? signed(adds) : ''} ${type}`;

/** B6: the injury that basic damage does through DR. */
export const injuryFrom = (basic: number, type: Damage['type'], dr: number): number =>
  basic > dr ? Math.max(1, Math.floor((basic - dr) * WOUNDING[type])) : 0;

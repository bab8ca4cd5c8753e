// An attack as its defender sees it, and a way to meet one.
import type { Modifier } from '../../core/log.ts';
import type { Stance } from '../creature.ts';

export interface Threat {
  attacker: string;
  kind: 'melee' | 'ranged' | 'grapple' | 'slam';
  /** What it is, to go after "with" in a sentence. */
  what: string;
  /** The defender's stance when the attack was made. */
  stance: Stance | null;
  /** What a Deceptive Attack, and a feint before it, take off the defence. */
  deceptive?: number;
  feinted?: number;
  /** The defender has retreated from the blow before this one, which was the first of two. */
  retreated?: boolean;
  /** The defence that has failed already, in a double defence. */
  tried?: Defence['kind'];
}

export interface Defence {
  /** `Resist` is the defender's side of a contest of DX. */
  kind: 'Dodge' | 'Parry' | 'Block' | 'Resist';
  move?: 'retreat' | 'drop';
  base: number;
  modifiers: Modifier[];
}

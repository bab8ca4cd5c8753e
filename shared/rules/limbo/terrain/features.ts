import type { Substance } from '../substances.ts';

/** L13: the lowest control score of each tier. */
export const TIER_SCORES = { 1: 0, 2: 9, 3: 14, 4: 18 } as const;
export type Tier = keyof typeof TIER_SCORES;

export const tierOf = (score: number): Tier => ([4, 3, 2] as const).find((tier) => score >= TIER_SCORES[tier]) ?? 1;

export interface Feature {
  tier: Tier;
  /** Half its width, for one that is drawn as a line. */
  radiusYd: number;
  line?: true;
  /** It has a front, so its maker may say which way it faces. */
  turns?: true;
  /** Its name takes no article. */
  mass?: true;
  /** The ground that it brings with it, if not earth, and the medium. */
  ground?: Substance;
  medium?: Substance;
  /** The share of its radius that nobody can walk through. It gives cover. */
  solid?: number;
  /** The solid part blocks sight too. */
  tall?: true;
  /** It halves the pace of anyone in it. */
  slows?: true;
  /** Anyone in it has cover. */
  covers?: true;
  /** What comes to live there. */
  animal?: { name: string; count: number; st: number; move: number };
}

const TABLE = {
  meadow: { tier: 1, radiusYd: 6 },
  flowers: { tier: 1, radiusYd: 3, mass: true },
  sand: { tier: 1, radiusYd: 5, mass: true },
  snow: { tier: 1, radiusYd: 5, slows: true, mass: true },
  marsh: { tier: 1, radiusYd: 5, slows: true },
  pond: { tier: 1, radiusYd: 4, ground: 'water', medium: 'water' },
  hill: { tier: 2, radiusYd: 7, slows: true },
  tree: { tier: 2, radiusYd: 2.5, solid: 0.25 },
  forest: { tier: 2, radiusYd: 8, slows: true, covers: true },
  boulders: { tier: 2, radiusYd: 2.5, solid: 0.8, mass: true },
  stream: { tier: 2, radiusYd: 1.2, line: true, ground: 'water', slows: true },
  hedge: { tier: 2, radiusYd: 0.8, line: true, solid: 1 },
  hut: { tier: 3, radiusYd: 3, solid: 0.8, tall: true, turns: true },
  house: { tier: 3, radiusYd: 5, solid: 0.8, tall: true, turns: true },
  wall: { tier: 3, radiusYd: 0.6, line: true, solid: 1, tall: true },
  street: { tier: 3, radiusYd: 1.5, line: true },
  bridge: { tier: 3, radiusYd: 1.4, line: true, medium: 'air' },
  well: { tier: 3, radiusYd: 1.5, solid: 0.8, turns: true },
  field: { tier: 3, radiusYd: 7, turns: true },
  tower: { tier: 4, radiusYd: 4, solid: 0.8, tall: true, turns: true },
  temple: { tier: 4, radiusYd: 9, solid: 0.75, tall: true, turns: true },
  palace: { tier: 4, radiusYd: 14, solid: 0.8, tall: true, turns: true },
  fountain: { tier: 4, radiusYd: 3, solid: 0.85 },
  sheep: { tier: 4, radiusYd: 6, animal: { name: 'Sheep', count: 3, st: 7, move: 1 }, mass: true },
  deer: { tier: 4, radiusYd: 6, animal: { name: 'Deer', count: 2, st: 9, move: 2 }, mass: true },
} satisfies Record<string, Feature>;

export type FeatureName = keyof typeof TABLE;
export const FEATURES: Record<FeatureName, Feature> = TABLE;
export const FEATURE_NAMES = Object.keys(TABLE) as FeatureName[];

/** A building faces south, unless its maker turns it. */
export const USUAL_HEADING = 180;

/** `a hut`, but `sand`. */
export const aFeature = (name: FeatureName): string =>
  FEATURES[name].mass ? name : `${/^[aeiou]/.test(name) ? 'an' : 'a'} ${name}`;

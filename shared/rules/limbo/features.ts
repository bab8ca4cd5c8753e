import type { Substance } from './substances.ts';

/** L13: the lowest control score of each tier. */
export const TIER_SCORES = { 1: 0, 2: 9, 3: 14, 4: 18 } as const;
export type Tier = keyof typeof TIER_SCORES;

export const tierOf = (score: number): Tier => ([4, 3, 2] as const).find((tier) => score >= TIER_SCORES[tier]) ?? 1;

interface Feature {
  tier: Tier;
  radiusYd: number;
  /** The ground that it brings with it. */
  ground: Substance;
}

export const FEATURE_NAMES = [
  'meadow',
  'sand',
  'pond',
  'hill',
  'grove',
  'stream',
  'hut',
  'well',
  'street',
  'tower',
  'palace',
  'herd',
] as const;
export type FeatureName = (typeof FEATURE_NAMES)[number];

export const FEATURES: Record<FeatureName, Feature> = {
  meadow: { tier: 1, radiusYd: 6, ground: 'earth' },
  sand: { tier: 1, radiusYd: 5, ground: 'earth' },
  pond: { tier: 1, radiusYd: 4, ground: 'water' },
  hill: { tier: 2, radiusYd: 7, ground: 'earth' },
  grove: { tier: 2, radiusYd: 5, ground: 'earth' },
  stream: { tier: 2, radiusYd: 7, ground: 'earth' },
  hut: { tier: 3, radiusYd: 3, ground: 'earth' },
  well: { tier: 3, radiusYd: 1.5, ground: 'earth' },
  street: { tier: 3, radiusYd: 6, ground: 'earth' },
  tower: { tier: 4, radiusYd: 4, ground: 'earth' },
  palace: { tier: 4, radiusYd: 14, ground: 'earth' },
  herd: { tier: 4, radiusYd: 5, ground: 'earth' },
};

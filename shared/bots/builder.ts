import { FEATURES, type FeatureName } from '../rules/limbo/terrain/features.ts';
import { add, distance, randomDirection, scale } from '../space/vector.ts';
import { bearingsEvery, claimPolitely, strollIn } from './bearings.ts';
import type { Policy } from './policy.ts';

const HOLD_YD = 14;

/** Each plot lies that many yards east and north of the builder, and takes the first feature that is within the tier. */
const PLOTS: [x: number, y: number, ...FeatureName[]][] = [
  [0, 7, 'tower', 'hut', 'tree', 'flowers'],
  [-7, 4, 'hut', 'tree', 'sand'],
  [7, 4, 'hut', 'boulders', 'flowers'],
  [3, -3, 'well', 'tree', 'flowers'],
  [-6, -6, 'sheep', 'meadow'],
  [7, -8, 'pond'],
];

/** Finds room of its own, claims it, and raises a village as grand as its tier allows. */
export const builder: Policy = (senses) => {
  const bearings = bearingsEvery(4, senses);
  if (!bearings || bearings.self.goal) return null;
  const { view, self, at, holds } = bearings;
  const under = holds.find(({ id }) => id === self.heldBy);
  if (!self.hold) {
    // It settles on the shore of another's island, not in the middle of it.
    const inland = under && distance(under.disc, at) < under.disc.radiusYd * 0.8 && under.disc.radiusYd < 200;
    return inland ? strollIn(under.disc, senses.random(), 0.85, 0.95) : claimPolitely(bearings, HOLD_YD);
  }
  if (self.heldBy !== self.hold.id) return { do: 'release' };
  if (self.medium !== 'air') return { do: 'shape', medium: 'air' };
  const built = Object.values(view.shapes).filter(({ by, feature }) => by === self.id && feature).length;
  const [x, y, ...choices] = PLOTS[built] ?? [];
  const feature = choices.find((each) => FEATURES[each].tier <= self.control.tier);
  if (x === undefined || y === undefined || !feature) return null;
  // A plot may be on a neighbour's ground, so each try is a little different.
  const spot = add(scale({ x, y }, self.hold.radiusYd / HOLD_YD), scale(randomDirection(senses.random()), 1.5));
  return { do: 'shape', feature, at: add(at, spot) };
};

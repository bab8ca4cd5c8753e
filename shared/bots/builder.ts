import { FEATURES, type FeatureName } from '../rules/limbo/terrain/features.ts';
import { add, distance, randomDirection, scale } from '../space/vector.ts';
import { BODIES, claimPolitely, GROUND, holdsIn, isDue, ownStatus, strollIn, whereIs } from './bearings.ts';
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
  if (!isDue(4, senses)) return null;
  const { tick } = senses;
  const self = senses.outlook();
  if (self.goal || (!self.hold && self.turnedDown && self.medium === 'air')) return null;
  if (!self.hold) {
    const view = senses.view(GROUND, 'nobody');
    const under = holdsIn(view, tick).find(({ id }) => id === self.heldBy)?.disc;
    // It settles on the shore of another's island, not in the middle of it.
    const inland =
      under && distance(under, whereIs(self.id, view, tick)) < under.radiusYd * 0.8 && under.radiusYd < 200;
    return under && (inland || self.turnedDown)
      ? strollIn(under, senses.random(), 0.85, 0.95)
      : claimPolitely({ self: ownStatus(senses) }, HOLD_YD);
  }
  if (self.heldBy !== self.hold.id) return { do: 'release' };
  if (self.medium !== 'air') return { do: 'shape', medium: 'air' };
  const { shapes } = senses.view(['shapes'], 'nobody');
  const built = Object.values(shapes).filter(({ by, feature }) => by === self.id && feature).length;
  const [x, y, ...choices] = PLOTS[built] ?? [];
  const feature = choices.find((each) => FEATURES[each].tier <= self.control.tier);
  if (x === undefined || y === undefined || !feature) return null;
  // A plot may be on a neighbour's ground, so each try is a little different.
  const spot = add(scale({ x, y }, self.hold.radiusYd / HOLD_YD), scale(randomDirection(senses.random()), 1.5));
  return { do: 'shape', feature, at: add(whereIs(self.id, senses.view(BODIES, 'nobody'), tick), spot) };
};

import type { Policy } from './policy.ts';

const HAVEN_YD = 40;

/** Keeps a haven fit to arrive on: holds it, and takes it back from whoever leaves it without air. */
export const keeper: Policy = (senses) => {
  const self = senses.self();
  const radius = self.hold?.radiusYd ?? Math.min(HAVEN_YD, self.control.radiusYd);
  if (!self.hold) return { do: 'claim', radius, ground: 'earth', medium: 'air' };
  if (self.medium === 'air' && !self.next.some(({ tone }) => tone === 'danger')) return null;
  return self.heldBy === self.hold.id ? { do: 'shape', medium: 'air' } : { do: 'claim', radius, medium: 'air' };
};

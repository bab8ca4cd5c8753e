import { distance, type Point } from './vector.ts';

/** A site of a hexagonal lattice, in axial coordinates. */
export interface LatticePoint {
  q: number;
  r: number;
}

const ROW_SHARE = Math.sqrt(3) / 2;

export const homeOf = ({ q, r }: LatticePoint, spacingYd: number): Point => ({
  x: (q + r / 2) * spacingYd,
  y: r * spacingYd * ROW_SHARE,
});

export function latticePointsWithin(centre: Point, radiusYd: number, spacingYd: number): LatticePoint[] {
  const sites: LatticePoint[] = [];
  const rowYd = spacingYd * ROW_SHARE;
  for (let r = Math.ceil((centre.y - radiusYd) / rowYd); r * rowYd <= centre.y + radiusYd; r++) {
    const lastQ = (centre.x + radiusYd) / spacingYd - r / 2;
    for (let q = Math.ceil((centre.x - radiusYd) / spacingYd - r / 2); q <= lastQ; q++) {
      const site = { q, r };
      if (distance(homeOf(site, spacingYd), centre) <= radiusYd) sites.push(site);
    }
  }
  return sites;
}

/** A site within one spacing of a point. */
export function siteNear({ x, y }: Point, spacingYd: number): LatticePoint {
  const r = Math.round(y / (spacingYd * ROW_SHARE));
  return { q: Math.round(x / spacingYd - r / 2), r };
}

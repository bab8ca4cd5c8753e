// Where each token is on the screen. One that would hide another steps aside.
import { must } from '../../shared/core/collections.ts';
import type { ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { homeOf, latticePointsWithin } from '../../shared/space/lattice.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { add, distance, ORIGIN, scale, toward, type Point } from '../../shared/space/vector.ts';
import { Camera } from './camera.ts';

/** However far off the map is, a token is large enough to be told and to be touched. */
const SMALLEST_PX = { far: 11, near: 15 };
const LARGEST_PX = 400;
const GAP_PX = 2;
const TOUCH_SLOP_PX = 6;
/** Of the grid in which neighbours are looked for. */
const SQUARE_PX = 48;
const NUDGES = 3;
/** Where a token may stand if it cannot be nudged free, in its own widths. Failing these, it is counted on another. */
const SPOTS_ASIDE = latticePointsWithin(ORIGIN, 2.1, 1)
  .map((site) => homeOf(site, 1))
  .toSorted((a, b) => distance(a, ORIGIN) - distance(b, ORIGIN));

export interface PlacedToken {
  id: string;
  creature: CreatureView;
  /** Where the creature is, and where its token is drawn. */
  spot: Point;
  at: Point;
  radiusPx: number;
  /** How many others have no room, and are not drawn. */
  more: number;
}

/** An animal, or what is left of the disintegrated, is a part of the scenery that others stand over. */
export const isScenery = ({ native, statuses }: CreatureView): boolean => native || statuses.includes('dust');

export function radiusPxOf({ token }: CreatureView, { pxPerYd }: Pick<Camera, 'pxPerYd'>): number {
  const leastPx = Math.min(SMALLEST_PX.near, SMALLEST_PX.far + 0.4 * pxPerYd);
  // A large creature looks larger even from afar.
  return Math.min(LARGEST_PX, Math.max((token.yards / 2) * pxPerYd, leastPx * Math.min(2, token.yards) ** 0.4));
}

/** The tokens that have been given their places. */
class Crowd {
  readonly #squares = new Map<number, PlacedToken[]>();

  #keysAround({ x, y }: Point, radiusPx: number): number[] {
    const keys: number[] = [];
    for (let column = Math.floor((x - radiusPx) / SQUARE_PX); column * SQUARE_PX <= x + radiusPx; column++)
      for (let row = Math.floor((y - radiusPx) / SQUARE_PX); row * SQUARE_PX <= y + radiusPx; row++)
        keys.push(column * 4096 + row);
    return keys;
  }

  add(token: PlacedToken): void {
    for (const key of this.#keysAround(token.at, token.radiusPx + GAP_PX))
      this.#squares.set(key, [...(this.#squares.get(key) ?? []), token]);
  }

  inTheWay(at: Point, radiusPx: number): PlacedToken | undefined {
    for (const key of this.#keysAround(at, radiusPx)) {
      const other = this.#squares
        .get(key)
        ?.find((each) => distance(each.at, at) < each.radiusPx + radiusPx + GAP_PX - 0.01);
      if (other) return other;
    }
    return undefined;
  }

  freeSpot({ spot, radiusPx }: PlacedToken): Point | undefined {
    let at = spot;
    for (let nudges = 0; nudges <= NUDGES; nudges++) {
      const other = this.inTheWay(at, radiusPx);
      if (!other) return at;
      at = toward(other.at, at, other.radiusPx + radiusPx + GAP_PX);
    }
    return SPOTS_ASIDE.map((each) => add(spot, scale(each, 2 * radiusPx + GAP_PX))).find(
      (each) => !this.inTheWay(each, radiusPx),
    );
  }
}

/** Those on screen, the most important first. `placeOf` may put one somewhere other than where its creature is. */
export function layOutTokens(
  { view, tick }: Pick<ViewAtTick, 'view' | 'tick'>,
  camera: Pick<Camera, 'pxPerYd' | 'toScreen' | 'shows'>,
  placeOf: (id: string, at: Point) => Point = (_, at) => at,
): PlacedToken[] {
  const rankOf = ({ id, creature }: PlacedToken): number =>
    id === view.self?.id
      ? 0
      : isScenery(creature)
        ? 4
        : creature.conditions.includes('dead')
          ? 3
          : creature.player
            ? 1
            : 2;
  const tokens = Object.entries(view.creatures)
    .map(([id, creature]) => {
      const spot = camera.toScreen(placeOf(id, onPlane(view.frames, creature.leg, tick)));
      return { id, creature, spot, at: spot, radiusPx: radiusPxOf(creature, camera), more: 0 };
    })
    .filter(({ spot, radiusPx }) => camera.shows(spot, radiusPx + 40))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const crowd = new Crowd();
  return tokens.filter((token) => {
    if (isScenery(token.creature)) return true;
    const at = crowd.freeSpot(token);
    if (at) crowd.add(Object.assign(token, { at }));
    else must(crowd.inTheWay(token.spot, token.radiusPx), 'a token').more++;
    return at !== undefined;
  });
}

/** The token under a point of the screen. */
export function tokenAt(tokens: PlacedToken[], pixel: Point): PlacedToken | undefined {
  const gapPx = ({ at, radiusPx, creature }: PlacedToken): number =>
    distance(at, pixel) - (isScenery(creature) ? 0 : radiusPx);
  return tokens.filter((token) => gapPx(token) <= TOUCH_SLOP_PX).sort((a, b) => gapPx(a) - gapPx(b))[0];
}

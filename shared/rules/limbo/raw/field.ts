// Raw Limbo as a function of the secret, a point and a tick. Saves depend on every constant and purpose text here:
// changing one moves the ground under saved creatures, and fails the pinned outputs in test/rules/raw-field.test.ts.
import { cachedFor } from '../../../core/cache.ts';
import { must } from '../../../core/collections.ts';
import { d6, stream } from '../../../core/random.ts';
import { TICKS_PER_MINUTE, TICKS_PER_SECOND } from '../../../core/time.ts';
import { covers, discAt, type Disc } from '../../../space/disc.ts';
import { homeOf, latticePointsWithin, type LatticePoint } from '../../../space/lattice.ts';
import { alongLeg, type Frame, type Leg } from '../../../space/leg.ts';
import {
  add,
  distance,
  randomDirection,
  randomInDisc,
  roundPoint,
  scale,
  subtract,
  type Point,
} from '../../../space/vector.ts';
import { AREA_HEIGHTS, AREA_RADIUS_YD, CURRENT, type Era } from '../state.ts';
import type { Substance } from '../substances.ts';
import { follow, lastReroll, type Gaps } from './clock.ts';
import { substanceFor } from './table.ts';

// No point is over 6.93 yd from a site, so discs that wander 3 yd from theirs leave no hole.
export const SPACING_YD = 12;
const WANDER_YD = 3;
/** No area is ever further than this from its home, rounding included. */
export const STRAY_YD = WANDER_YD + 0.01;
const WANDER_TICKS = 3 * TICKS_PER_MINUTE;
const CURRENT_YD_PER_MINUTE = 1.8;
const MINUTES_PER_BLOCK = 256;
/** Of each plane, the areas that were used lately and as many again from before. */
const CACHED_AREAS = 8192;
const CACHED_PLANES = 256;
const CACHED_SPOTS = 8;
const SPOT_YD = 1;

export interface Reroll {
  tick: number;
  nextTick: number;
  dice: [number, number];
  substance: Substance;
}

export interface Area {
  id: string;
  /** Where areas overlap, the one with the greatest height is on top. */
  height: number;
  /** The point that it wanders around, in the frame of the current. */
  home: Point;
  /** Its path in the frame of the current. */
  legAt(tick: number): Leg;
  /** The last reroll at or before the tick. */
  rerollAt(tick: number): Reroll;
}

/** The area's keyed 2d for every minute, drawn a block at a time since starting a stream costs more than reading it. */
export function gapsOf(secret: string, area: string, salt = ''): Gaps {
  // A list, since every area in sight has one, and a Map is large.
  let blocks: { index: number; gaps: Uint8Array }[] = [];
  return (minute) => {
    const index = Math.floor(minute / MINUTES_PER_BLOCK);
    let block = blocks.find((each) => each.index === index)?.gaps;
    if (!block) {
      const random = stream(secret, `raw/gaps/${area}/${index}${salt}`);
      block = Uint8Array.from({ length: MINUTES_PER_BLOCK }, () => d6(random) + d6(random));
      blocks = blocks.slice(-3).concat({ index, gaps: block });
    }
    return must(block[minute - index * MINUTES_PER_BLOCK], 'a timer');
  };
}

function makeArea(secret: string, id: string, site: LatticePoint, eras: Era[]): Area {
  const random = stream(secret, `raw/area/${id}`);
  const height = Math.floor(random() * AREA_HEIGHTS);
  const rerollOffset = Math.floor(random() * 60) * TICKS_PER_SECOND;
  const wanderOffset = Math.floor(random() * WANDER_TICKS);
  const tickOf = (minute: number): number => rerollOffset + minute * TICKS_PER_MINUTE;
  const firstGaps = gapsOf(secret, id);
  const laterGaps = eras.map(({ salt }) => gapsOf(secret, id, salt));
  const eraOf = (minute: number): Era | undefined => eras.findLast(({ afterTick }) => tickOf(minute) > afterTick);
  const gaps: Gaps = (minute) => {
    const era = eraOf(minute);
    return ((era && laterGaps[eras.indexOf(era)]) ?? firstGaps)(minute);
  };
  const home = homeOf(site, SPACING_YD);
  const waypoint = (index: number): Point => {
    const away = scale(randomInDisc(stream(secret, `raw/wander/${id}/${index}`)), WANDER_YD);
    return roundPoint(add(home, away), 100);
  };
  const minuteOf = (tick: number): number => Math.floor((tick - rerollOffset) / TICKS_PER_MINUTE);
  let leg: Leg | undefined;
  // The GM's view asks for the coming reroll as well as the present one, so the last two are kept.
  let reroll: Reroll | undefined;
  let previous: Reroll | undefined;

  return {
    id,
    height,
    home,
    legAt(tick) {
      if (leg && tick >= leg.startTick && tick < leg.endTick) return leg;
      const index = Math.floor((tick - wanderOffset) / WANDER_TICKS);
      const startTick = wanderOffset + index * WANDER_TICKS;
      const from = leg?.endTick === startTick ? leg.to : waypoint(index);
      const to = waypoint(index + 1);
      return (leg = { frame: CURRENT, from, to, startTick, endTick: startTick + WANDER_TICKS });
    },
    rerollAt(tick) {
      if (reroll && tick >= reroll.tick && tick < reroll.nextTick) return reroll;
      if (previous && tick >= previous.tick && tick < previous.nextTick) return previous;
      previous = reroll;
      const recent = reroll && tick > reroll.tick && tick - reroll.tick < 120 * TICKS_PER_MINUTE ? reroll : null;
      const minute = recent ? follow(gaps, minuteOf(recent.tick), minuteOf(tick)) : lastReroll(gaps, minuteOf(tick));
      const era = eraOf(minute);
      const table = stream(secret, `raw/table/${id}/${minute}${era?.salt ?? ''}`);
      const dice: Reroll['dice'] = [d6(table), d6(table)];
      const at = tickOf(minute);
      const nextTick = at + gaps(minute) * TICKS_PER_MINUTE;
      return (reroll = { tick: at, nextTick, dice, substance: substanceFor(dice, era?.table) });
    },
  };
}

interface Plane {
  current: Frame;
  /** By row, and then by place in the row. */
  areas: Map<number, Map<number, Area>>;
  older: Plane['areas'];
  count: number;
  /** The last few points that were asked about, since a walker asks about the next one along. */
  spots: { at: Point; areas: Area[] }[];
}

const planes = new Map<string, Plane>();

/** The cache holds nothing that cannot be worked out again. */
export const forgetRawField = (): void => planes.clear();

const keyOf = cachedFor<Era[], string>(JSON.stringify);

function planeOf(secret: string, eras: Era[] = []): Plane {
  const key = eras.length > 0 ? secret + keyOf(eras) : secret;
  let plane = planes.get(key);
  if (!plane) {
    const velocity = scale(randomDirection(stream(secret, 'raw/current')), CURRENT_YD_PER_MINUTE / 60);
    plane = {
      current: { origin: { x: 0, y: 0 }, velocity, sinceTick: 0 },
      areas: new Map(),
      older: new Map(),
      count: 0,
      spots: [],
    };
    const [oldest] = planes.size >= CACHED_PLANES ? planes.keys() : [];
    if (oldest !== undefined) planes.delete(oldest);
    planes.set(key, plane);
  }
  return plane;
}

/** The frame that carries the whole lattice along, so that areas travel as well as wander. */
export const currentOf = (secret: string): Frame => planeOf(secret).current;

/** The areas that touch a disc of the plane, each with its own disc on the plane. */
export function areasTouching(
  secret: string,
  disc: Disc,
  tick: number,
  eras: Era[] = [],
): { area: Area; disc: Disc }[] {
  const plane = planeOf(secret, eras);
  const carried = scale(plane.current.velocity, tick / TICKS_PER_SECOND);
  const reach = discAt(subtract(disc, carried), disc.radiusYd + AREA_RADIUS_YD);
  const found: { area: Area; disc: Disc }[] = [];
  for (const site of latticePointsWithin(reach, reach.radiusYd + STRAY_YD, SPACING_YD)) {
    const area = areaIn(plane, secret, site, eras);
    const centre = alongLeg(area.legAt(tick), tick);
    if (covers(reach, centre))
      found.push({ area, disc: { x: centre.x + carried.x, y: centre.y + carried.y, radiusYd: AREA_RADIUS_YD } });
  }
  return found;
}

const areaIn = (plane: Plane, secret: string, site: LatticePoint, eras: Era[]): Area =>
  plane.areas.get(site.r)?.get(site.q) ??
  cacheArea(plane, site, () => makeArea(secret, `${site.q},${site.r}`, site, eras));

export const areaOfSite = (secret: string, site: LatticePoint, eras: Era[]): Area =>
  areaIn(planeOf(secret, eras), secret, site, eras);

function cacheArea(plane: Plane, { q, r }: LatticePoint, make: () => Area): Area {
  const area = plane.older.get(r)?.get(q) ?? make();
  if (++plane.count > CACHED_AREAS) Object.assign(plane, { older: plane.areas, areas: new Map(), count: 1 });
  plane.areas.set(r, (plane.areas.get(r) ?? new Map<number, Area>()).set(q, area));
  return area;
}

/** The areas that may lie over a point of the current's frame, highest first. */
function areasAbout(plane: Plane, secret: string, point: Point, eras: Era[]): Area[] {
  const known = plane.spots.find(({ at }) => distance(at, point) <= SPOT_YD);
  if (known) return known.areas;
  const areas = latticePointsWithin(point, AREA_RADIUS_YD + STRAY_YD + SPOT_YD, SPACING_YD)
    .map((site) => areaIn(plane, secret, site, eras))
    .sort((a, b) => b.height - a.height);
  plane.spots = [{ at: point, areas }, ...plane.spots.slice(0, CACHED_SPOTS - 1)];
  return areas;
}

/** The area on top at a point. */
export function areaAt(secret: string, point: Point, tick: number, eras: Era[] = []): Area {
  const plane = planeOf(secret, eras);
  const at = subtract(point, scale(plane.current.velocity, tick / TICKS_PER_SECOND));
  // Just where an area is costs dice to know, and matters only if no higher one is there and its edge may be near.
  const isOver = (area: Area): boolean => {
    const gapYd = distance(at, area.home) - AREA_RADIUS_YD;
    if (Math.abs(gapYd) > STRAY_YD) return gapYd < 0;
    return covers(discAt(at, AREA_RADIUS_YD), alongLeg(area.legAt(tick), tick));
  };
  return must(areasAbout(plane, secret, at, eras).find(isOver), 'an area');
}

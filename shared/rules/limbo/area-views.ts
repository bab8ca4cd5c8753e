// What viewers are told of raw areas. Ground can be miles wide, so there is a limit to how many.
import FlatQueue from 'flatqueue';
import { allAtOnce, type Steps } from '../../core/steps.ts';
import { startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { anyCovers, discAt, encloses, shiftDisc, touches, type Disc } from '../../space/disc.ts';
import { homeOf, latticePointsWithin, siteNear, type LatticePoint } from '../../space/lattice.ts';
import { alongLeg, offsetAt, type Leg } from '../../space/leg.ts';
import { add, distance, scale, type Point } from '../../space/vector.ts';
import { areaOfSite, currentOf, SPACING_YD, STRAY_YD } from './raw/field.ts';
import { isChurning, rerollOf, type KnownReroll } from './raw/rerolls.ts';
import { uniformRaw } from './rulings.ts';
import { AREA_RADIUS_YD, type LimboWorld } from './state.ts';
import type { Substance } from './substances.ts';

export interface AreaView {
  leg: Leg;
  height: number;
  substance: Substance;
  churning: boolean;
  /** How it came to be what it is. */
  rolled: Pick<KnownReroll, 'tick' | 'dice' | 'cause'>;
  /** For the GM only. */
  coming?: { tick: number; substance: Substance };
}

type AreaViews = Record<string, AreaView>;

/** Where a viewer is shown raw Limbo, on the plane as the second began, so that a walk moves it only once a second. */
export interface Sight {
  discs: Disc[];
  /** For a sight that is too wide to send whole. */
  part?: {
    /** What the page shows. */
    map: Disc;
    /** The ground there, highest first, each with how far from its middle the medium is shaped. */
    ground: { disc: Disc; shapedYd: number }[];
  };
  /** The same for the same sight. */
  key: string;
}

interface Looker {
  world: LimboWorld;
  gm: boolean;
  sight: Sight;
}

/** The most that one page is sent. A disc of `WHOLE_SIGHT_YD` touches fewer. */
export const MOST_AREAS = 1400;
export const WHOLE_SIGHT_YD = 215;
/** No point of an area is further than this from its home. */
const REACH_YD = AREA_RADIUS_YD + STRAY_YD;
/** How far a hold can go, and so lay areas bare, before a page is next told. */
const STRIDE_YD = 10;

/** How far the plane lies from the frame of the current. */
const driftOf = ({ secret, tick }: LimboWorld): Point => scale(offsetAt(currentOf(secret), startOfSecond(tick)), -1);

function isWhollyShaped(ground: NonNullable<Sight['part']>['ground'], patch: Disc): boolean {
  for (const { disc, shapedYd } of ground) {
    if (encloses(discAt(disc, shapedYd - STRIDE_YD), patch)) return true;
    if (shapedYd < disc.radiusYd && touches(disc, patch)) return false;
  }
  return false;
}

/** The sites in sight that lie nearest the middle of the map, and the disc in which that is all of them. */
function nearestSites(
  world: LimboWorld,
  discs: Disc[],
  { map, ground }: NonNullable<Sight['part']>,
): { sites: LatticePoint[]; within: Disc } {
  const drift = driftOf(world);
  const inSight = discs.filter((disc) => touches(disc, discAt(map, map.radiusYd + 2 * REACH_YD)));
  // Square blocks of the lattice, which are quartered for as long as any of their sites may be wanted.
  const blocks = new FlatQueue<LatticePoint & { side: number }>();
  function consider(q: number, r: number, side: number): void {
    const half = (side - 1) / 2;
    const { x, y } = homeOf({ q: q + half, r: r + half }, SPACING_YD);
    const patch = { x: x - drift.x, y: y - drift.y, radiusYd: half * Math.sqrt(3) * SPACING_YD + REACH_YD };
    const gapYd = distance(patch, map) - patch.radiusYd;
    if (gapYd <= map.radiusYd && inSight.some((disc) => touches(disc, patch)) && !isWhollyShaped(ground, patch))
      blocks.push({ q, r, side }, gapYd);
  }
  let half = 1;
  while (half * SPACING_YD < 1.2 * (map.radiusYd + 2 * REACH_YD)) half *= 2;
  const middle = siteNear(shiftDisc(map, drift), SPACING_YD);
  consider(middle.q - half, middle.r - half, 2 * half);

  const sites: LatticePoint[] = [];
  for (let block; sites.length < MOST_AREAS && (block = blocks.pop());) {
    const { q, r } = block;
    const side = block.side / 2;
    if (side < 1) sites.push({ q, r });
    else for (const across of [0, side]) for (const up of [0, side]) consider(q + across, r + up, side);
  }
  return { sites, within: discAt(map, Math.floor(blocks.peekValue() ?? map.radiusYd)) };
}

const found = new WeakMap<Sight, ReturnType<typeof nearestSites>>();

function partOf({ world, sight }: Looker): ReturnType<typeof nearestSites> | undefined {
  if (!sight.part || uniformRaw(world.rulings)) return undefined;
  if (!found.has(sight)) found.set(sight, nearestSites(world, sight.discs, sight.part));
  return found.get(sight);
}

/** Null if every area in sight is sent. Otherwise, only those in this disc are, but for any under shaped ground. */
export const areasWithin = (looker: Looker): Disc | null => partOf(looker)?.within ?? null;

/** All that the raw plane follows from, besides the secret and the tick. */
export const rawKeyOf = ({ limbo, rulings }: LimboWorld): string =>
  JSON.stringify([limbo.eras, limbo.forced, limbo.storms, rulings.churnSeconds, uniformRaw(rulings)]);

/** An area's view, and the ticks for which it is true. */
interface Known {
  id: string;
  view: AreaView;
  fromTick: number;
  untilTick: number;
}

/** The areas that one line of views has come across, by row and then by place in the row. */
interface Memory {
  /** What they were made from. */
  key: string;
  rows: Map<number, Map<number, Known>>;
  count: number;
}

const memories = new WeakMap<AreaViews, Memory>();

function lookAt({ world, gm }: Looker, site: LatticePoint): Known {
  const area = areaOfSite(world.secret, site, world.limbo.eras);
  const reroll = rerollOf(world, area);
  const { tick, dice, cause, substance, nextTick } = reroll;
  const leg = area.legAt(startOfSecond(world.tick));
  const churning = isChurning(world, reroll);
  const view: AreaView = { leg, height: area.height, substance, churning, rolled: { tick, dice, cause } };
  if (gm) view.coming = { tick: nextTick, substance: rerollOf(world, area, nextTick).substance };
  const changeTick = nextTick - (churning ? 0 : world.rulings.churnSeconds * TICKS_PER_SECOND);
  return { id: area.id, view, fromTick: world.tick, untilTick: Math.min(leg.endTick, changeTick) };
}

/**
 * The raw areas as the second began, but for any that a command has rerolled since. Few change, so most are the same
 * objects as `before`. The first look at an area costs several hashes, so it yields after each.
 */
export function* areaViewSteps(looker: Looker, before?: AreaViews): Steps<AreaViews> {
  const { world, gm, sight } = looker;
  if (uniformRaw(world.rulings)) return {};
  const drift = driftOf(world);
  const discs = sight.discs.map((disc) => discAt(add(disc, drift), disc.radiusYd + AREA_RADIUS_YD));
  const sites =
    partOf(looker)?.sites ?? discs.flatMap((disc) => latticePointsWithin(disc, disc.radiusYd + STRAY_YD, SPACING_YD));

  const key = `${gm} ${rawKeyOf(world)}`;
  let memory = before && memories.get(before);
  // Most of what it remembers is out of sight by then.
  if (memory?.key !== key || memory.count > 3 * sites.length) memory = { key, rows: new Map(), count: 0 };
  const since = startOfSecond(world.tick);
  // Only near the edge does it matter where an area has wandered to.
  const surely = discs.map((disc) => discAt(disc, disc.radiusYd - STRAY_YD));
  const views: AreaViews = {};
  for (const site of sites) {
    let row = memory.rows.get(site.r);
    if (!row) memory.rows.set(site.r, (row = new Map()));
    let known = row.get(site.q);
    if (!known) memory.count++;
    if (!known || world.tick < known.fromTick || world.tick >= known.untilTick) {
      row.set(site.q, (known = lookAt(looker, site)));
      yield;
    }
    if (anyCovers(surely, homeOf(site, SPACING_YD)) || anyCovers(discs, alongLeg(known.view.leg, since)))
      views[known.id] = known.view;
  }
  memories.set(views, memory);
  return views;
}

export const areaViews = (looker: Looker): AreaViews => allAtOnce(areaViewSteps(looker));

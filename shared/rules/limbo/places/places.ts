// The places of a world, where they lie now.
import { must, withId } from '../../../core/collections.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { refuse, type Cost, type Refusal } from '../../../gurps/refusal.ts';
import { creaturesOf, fromPlane, positionOf } from '../../../gurps/world.ts';
import { shiftDisc } from '../../../space/disc.ts';
import { frameOffset, type FramePoint } from '../../../space/leg.ts';
import type { Fill, Landmark, LimboWorld } from '../state.ts';
import { isBareGround, isWithin, nearestInside, type PlacedPlace } from './outline.ts';

export function placed<P extends Landmark>(world: LimboWorld, place: P, tick = world.tick): PlacedPlace<P> {
  const offset = frameOffset(world.frames, place.id, tick);
  return { place, disc: shiftDisc(place.disc, offset), offset };
}

export const placesOf = (world: LimboWorld): PlacedPlace<Landmark>[] =>
  world.limbo.landmarks.map((each) => placed(world, each));

export const placeById = (world: LimboWorld, id: string): Landmark =>
  must(withId(world.limbo.landmarks, id), 'a place');

export type GroundPlace = Landmark & { fill: Fill };

/** One that is hidden is no part of the plane until it is revealed, unless it is only a disc of lasting ground. */
export const isOffstage = (place: Landmark): boolean =>
  place.hidden && place.fill !== null && (!isBareGround(place) || place.labels.length > 0);

const hasGround = (place: Landmark): place is GroundPlace => place.fill !== null && !isOffstage(place);

/** Those whose ground counts, lowest first. */
export const groundsOf = (world: LimboWorld, tick = world.tick): PlacedPlace<GroundPlace>[] =>
  world.limbo.landmarks.filter(hasGround).map((each) => placed(world, each, tick));

export const isDrifting = ({ turnTick }: Pick<Landmark, 'turnTick'>): boolean => turnTick !== null;

export const checkPlace = (world: LimboWorld, wanted: string | null | undefined): Refusal | undefined =>
  !wanted || withId(world.limbo.landmarks, wanted) ? undefined : refuse('There is no such landmark.');

/** Everyone in play who stands within a place. */
export function aboard(world: LimboWorld, place: Landmark): Creature[] {
  const outline = placed(world, place);
  return creaturesOf(world).filter((each) => isWithin(outline, positionOf(world, each)));
}

/** One that drifts must not slip from under a walker before the second ends. */
const INSIDE_YD = { still: 0.3, drifting: 1.5 };

/** Where a walker who makes for a place is heading. Its middle may lie behind locked doors, so that is its near edge. */
export function goalAt(world: LimboWorld, place: Landmark, walker: Creature): FramePoint & { toward: string } {
  const outline = placed(world, place);
  const { x, y } = isBareGround(place)
    ? outline.disc
    : nearestInside(outline, positionOf(world, walker), isDrifting(place) ? INSIDE_YD.drifting : INSIDE_YD.still);
  const frame = isDrifting(place) ? place.id : null;
  return { frame, at: fromPlane(world, { x, y }, frame), toward: place.id };
}

/** New places that would lie over some of what is built on old ones. */
export function burialCosts(before: LimboWorld, after: LimboWorld): Cost[] {
  if (after.limbo.landmarks.length <= before.limbo.landmarks.length) return [];
  const built = groundsOf(before).filter(({ place }) => place.picture !== null || place.edits.length > 0);
  return groundsOf(after)
    .filter(({ place }) => !withId(before.limbo.landmarks, place.id))
    .flatMap((fresh) =>
      built
        .filter((old) => isWithin(fresh, nearestInside(old, fresh.disc, 0)))
        .map(({ place }) => ({
          id: `buried/${place.id}`,
          text: `${fresh.place.name} would lie over some of ${place.name}.`,
        })),
    );
}

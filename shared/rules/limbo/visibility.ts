import { idsOf } from '../../core/collections.ts';
import { startOfSecond } from '../../core/time.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creaturesOf, offsetNow, positionOf, yardsBetween } from '../../gurps/world.ts';
import { discAt, shiftDisc, type Disc } from '../../space/disc.ts';
import { onPlane } from '../../space/leg.ts';
import { boundOf } from '../../space/stroke.ts';
import type { Point } from '../../space/vector.ts';
import { havenOf } from './places/haven.ts';
import {
  allIslands,
  LAYERS,
  type Edit,
  type Hold,
  type Island,
  type Layer,
  type LimboWorld,
  type Region,
} from './state.ts';
import { partyPositionsOf, type PartyPositions } from './survival/shelter.ts';
import { boxOfRegion, discOfRegion } from './terrain/regions.ts';
import { holdsShownTo, inSight, isKnownToPlayers, perceives } from './terrain/sight.ts';
import { landOf, type WorldLand } from './terrain/terrain.ts';

export const GM_SIGHT_YD = 110;

export interface Viewer {
  role: 'gm' | 'player';
  /** The creature being played. */
  creature: string | null;
  /** Where the GM is looking. */
  focus?: Point;
  /** For a bot that has no use for the rest: the creatures that are worth a line of sight. */
  looksFor?: (other: Creature) => boolean;
}

/** What all who look at a world at one moment can share. It holds until the world changes. */
export interface Survey<W extends LimboWorld = LimboWorld> {
  world: W;
  land: WorldLand;
  partyPositions: PartyPositions;
  party: Creature[];
  strangers: Creature[];
  hasPockets: boolean;
}

/** What one viewer can make out. */
export interface Visibility<W extends LimboWorld = LimboWorld> extends Survey<W> {
  gm: boolean;
  self: Creature | undefined;
  /** Where raw areas are shown: around its eyes as the second began, so that a walk moves them only once a second. */
  sights: Disc[];
  seen: readonly Creature[];
  /** Highest first. */
  holds: Hold[];
  /** The ids of the edits, and the names of the regions, in sight whose makers are not. */
  glimpsed: Set<string>;
  /** The same for viewers who make out the same creatures, holds and edits. */
  key: string;
}

/** A character that every player knows of. */
export const isKnownCharacter = ({ player, hidden }: Creature): boolean => player && !hidden;

/** The islands that a viewer is told of: those with a hold or a creature that it can make out. */
export function islandsIn({ world, seen, holds }: Pick<Visibility, 'world' | 'seen' | 'holds'>): Island[] {
  const ids = new Set([...seen.map(({ leg }) => leg.frame), ...holds.map(({ island }) => island)]);
  return allIslands(world).filter(({ id }) => ids.has(id));
}

/** G3: an edit comes with its maker's hold, or with its maker's lack of one. The rest have to be in sight. */
export function comesUnseen({ world, holds }: Pick<Visibility, 'world' | 'holds'>): (made: Edit | Region) => boolean {
  const unshown = new Set(
    holds.length === world.limbo.holds.length
      ? []
      : world.limbo.holds.filter((hold) => !holds.includes(hold)).map(({ holder }) => holder),
  );
  return ({ shaper }) => shaper === undefined || (shaper !== null && !unshown.has(shaper));
}

/** What tells a region from any other, for as long as it is unchanged. */
export const nameOfRegion = (island: string, layer: Layer, region: Region): string =>
  [island, layer, region.substance, region.shaper, ...boxOfRegion(region)].join(' ');

function glimpsedFrom(visibility: Pick<Visibility, 'world' | 'seen' | 'holds'>, eye: Point, land: WorldLand): string[] {
  const { world } = visibility;
  const isGiven = comesUnseen(visibility);
  return islandsIn(visibility).flatMap(({ id, edits, tiles }) => {
    const offset = offsetNow(world, id);
    const isInSight = (disc: Disc): boolean => inSight(world, eye, shiftDisc(disc, offset), land);
    return [
      ...idsOf(edits.filter((edit) => !isGiven(edit) && isInSight(edit.stroke ? boundOf(edit.stroke) : edit.disc))),
      ...LAYERS.flatMap((layer) =>
        tiles[layer]
          .flatMap(({ regions }) => regions.filter((region) => !isGiven(region) && isInSight(discOfRegion(region))))
          .map((region) => nameOfRegion(id, layer, region)),
      ),
    ];
  });
}

/** Eyes this close together see the same areas. */
const SAME_SIGHT_YD = 5;
const MOST_EYES = 12;

/** A watcher, or someone still choosing a character, looks on from the haven and over the shoulders of the party. */
function onlookersEyes(world: LimboWorld, party: Creature[]): Creature[] {
  const keeper = world.creatures[havenOf(world)?.holder ?? ''];
  const eyes: Creature[] = [];
  for (const each of keeper ? [keeper, ...party] : party) {
    if (eyes.length < MOST_EYES && eyes.every((eye) => yardsBetween(world, eye, each) > SAME_SIGHT_YD)) eyes.push(each);
  }
  return eyes;
}

export const surveyOf = <W extends LimboWorld>(world: W): Survey<W> => ({
  world,
  land: landOf(world),
  partyPositions: partyPositionsOf(world),
  party: creaturesOf(world).filter(isKnownCharacter),
  strangers: creaturesOf(world).filter((each) => !isKnownCharacter(each)),
  hasPockets: allIslands(world).some(({ edits }) => edits.some(({ shaper }) => shaper === null)),
});

export function visibilityFor<W extends LimboWorld>(survey: Survey<W>, viewer: Viewer): Visibility<W> {
  const { world, land, party, strangers, hasPockets } = survey;
  const self = viewer.creature === null ? undefined : world.creatures[viewer.creature];
  if (viewer.role === 'gm') {
    const sights = viewer.focus ? [discAt(viewer.focus, GM_SIGHT_YD)] : [];
    return {
      ...survey,
      gm: true,
      self,
      sights,
      seen: creaturesOf(world),
      holds: world.limbo.holds,
      glimpsed: new Set(),
      key: 'gm',
    };
  }
  const sees = (other: Creature): boolean =>
    self
      ? other === self || (viewer.looksFor?.(other) !== false && perceives(world, self, other, land))
      : isKnownToPlayers(world, other);
  // The whole party is known to every player, so only the rest need be looked for.
  const knowsParty = !self || self.player;
  const spotted = (knowsParty ? strangers : creaturesOf(world)).filter(sees);
  const seen = !knowsParty
    ? spotted
    : spotted.length === 0
      ? party
      : creaturesOf(world).filter((each) => isKnownCharacter(each) || spotted.includes(each));
  const eyes = self ? [self] : onlookersEyes(world, party);
  const spots = eyes.map((eye) => positionOf(world, eye));
  const shown = new Set(eyes.flatMap((eye) => holdsShownTo(world, eye, land).map(({ hold }) => hold)));
  const holds = world.limbo.holds.filter((hold) => shown.has(hold));
  const allShown = holds.length === world.limbo.holds.length;
  const glimpsed = hasPockets || !allShown ? spots.flatMap((at) => glimpsedFrom({ world, seen, holds }, at, land)) : [];
  const key = [knowsParty, idsOf(spotted), allShown || idsOf(holds), glimpsed].join('/');
  return {
    ...survey,
    gm: false,
    self,
    sights: eyes.map(({ leg }) => discAt(onPlane(world.frames, leg, startOfSecond(world.tick)), world.rulings.sightYd)),
    seen,
    holds,
    glimpsed: new Set(glimpsed),
    key,
  };
}

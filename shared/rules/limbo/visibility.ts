import { cachedFor } from '../../core/cache.ts';
import { idsOf } from '../../core/collections.ts';
import { allAtOnce, type Steps } from '../../core/steps.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creaturesOf, offsetNow, positionOf, yardsBetween } from '../../gurps/world.ts';
import { discAt, shiftDisc, type Disc } from '../../space/disc.ts';
import { boundOf } from '../../space/stroke.ts';
import type { Point } from '../../space/vector.ts';
import type { Sight } from './area-views.ts';
import { havenOf } from './places/haven.ts';
import { sightsOf, type Focus } from './raw-sight.ts';
import {
  allIslands,
  holderOf,
  holdOf,
  LAYERS,
  type Edit,
  type Hold,
  type Island,
  type Layer,
  type LimboWorld,
  type Region,
} from './state.ts';
import { dependentsOf, partyPositionsOf, type PartyPositions } from './survival/shelter.ts';
import { boxOfRegion, discOfRegion } from './terrain/regions.ts';
import { holdsShownTo, inSight, isKnownToPlayers, perceives } from './terrain/sight.ts';
import { landOf, type WorldLand } from './terrain/terrain.ts';

export interface Viewer {
  role: 'gm' | 'player';
  /** The creature being played. */
  creature: string | null;
  focus?: Focus;
  /** For a bot that has no use for the rest: the creatures that are worth a line of sight. */
  looksFor?: (other: Creature) => boolean;
}

const hasPocketsIn = cachedFor((edits: readonly Edit[]) => edits.some(({ shaper }) => shaper === null));

/** What all who look at a world at one moment can share. It holds until the world changes. */
export class Survey<W extends LimboWorld = LimboWorld> {
  readonly land: WorldLand;
  readonly party: Creature[];
  readonly strangers: Creature[];
  readonly hasPockets: boolean;
  /** Whether anyone but the party holds ground. */
  readonly hasStrangeHolds: boolean;
  /** What all who play no creature make out. */
  onlookers?: MadeOut;
  readonly #dependents = new Map<Hold, string[]>();
  #partyPositions?: PartyPositions;
  #sightFor?: ReturnType<typeof sightsOf>;

  constructor(readonly world: W) {
    this.land = landOf(world);
    this.party = creaturesOf(world).filter(isKnownCharacter);
    this.strangers = creaturesOf(world).filter((each) => !isKnownCharacter(each));
    this.hasPockets = allIslands(world).some(({ edits }) => hasPocketsIn(edits));
    this.hasStrangeHolds = this.strangers.some((each) => holdOf(world, each));
  }

  /** The ids of those whom only this hold shelters, of the `known` ones. */
  dependentsOf(hold: Hold, known: Hold[]): string[] {
    const knowsAll = known.length === this.world.limbo.holds.length;
    let ids = knowsAll ? this.#dependents.get(hold) : undefined;
    if (ids) return ids;
    this.#partyPositions ??= partyPositionsOf(this.world);
    ids = idsOf(dependentsOf(this.world, hold, (other) => known.includes(other), this.#partyPositions));
    if (knowsAll) this.#dependents.set(hold, ids);
    return ids;
  }

  get sightFor(): ReturnType<typeof sightsOf> {
    return (this.#sightFor ??= sightsOf(this.world));
  }
}

/** The creatures, holds and shaping that a viewer can make out. */
interface MadeOut {
  /** Whose eyes it has. */
  eyes: Creature[] | 'gm';
  seen: readonly Creature[];
  /** Highest first. */
  holds: Hold[];
  /** The ids of the edits, and the names of the regions, in sight whose makers are not; and of the holds that have left sight. */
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

/** A hold as it lay when its holder last set off, in its island's frame. */
export const startingDisc = (world: LimboWorld, hold: Hold): Disc =>
  discAt(holderOf(world, hold).leg.from, hold.radiusYd);

function* glimpsedFrom(
  visibility: Pick<Visibility, 'world' | 'seen' | 'holds'>,
  eye: Point,
  land: WorldLand,
): Steps<string[]> {
  const { world } = visibility;
  const isGiven = comesUnseen(visibility);
  const glimpsed: string[] = [];
  for (const { id, edits, tiles } of islandsIn(visibility)) {
    const offset = offsetNow(world, id);
    const isInSight = (disc: Disc): boolean => inSight(world, eye, shiftDisc(disc, offset), land);
    for (const hold of world.limbo.holds.filter((each) => each.island === id && !visibility.holds.includes(each))) {
      if (isInSight(startingDisc(world, hold))) glimpsed.push(hold.id);
      yield;
    }
    for (const edit of edits.filter((each) => !isGiven(each))) {
      if (isInSight(edit.stroke ? boundOf(edit.stroke) : edit.disc)) glimpsed.push(edit.id);
      yield;
    }
    for (const layer of LAYERS) {
      for (const region of tiles[layer].flatMap(({ regions }) => regions.filter((each) => !isGiven(each)))) {
        if (isInSight(discOfRegion(region))) glimpsed.push(nameOfRegion(id, layer, region));
        yield;
      }
    }
  }
  return glimpsed;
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

/** It yields after each line of sight. */
function* madeOutBy(survey: Survey, self: Creature | undefined, looksFor: Viewer['looksFor']): Steps<MadeOut> {
  const { world, land, party, strangers, hasPockets, hasStrangeHolds } = survey;
  const sees = (other: Creature): boolean =>
    self
      ? other === self || (looksFor?.(other) !== false && perceives(world, self, other, land))
      : isKnownToPlayers(world, other);
  // The whole party is known to every player, so only the rest need be looked for.
  const knowsParty = !self || self.player;
  const spotted = new Set<Creature>();
  for (const other of knowsParty ? strangers : creaturesOf(world)) {
    if (sees(other)) spotted.add(other);
    if (!looksFor) yield;
  }
  const seen = !knowsParty
    ? [...spotted]
    : spotted.size === 0
      ? party
      : creaturesOf(world).filter((each) => isKnownCharacter(each) || spotted.has(each));
  const eyes = self ? [self] : onlookersEyes(world, party);
  let { holds } = world.limbo;
  if (hasStrangeHolds || !knowsParty) {
    const shown = new Set<Hold>();
    for (const eye of eyes) {
      for (const { hold } of holdsShownTo(world, eye, land)) shown.add(hold);
      yield;
    }
    holds = holds.filter((hold) => shown.has(hold));
  }
  const allShown = holds.length === world.limbo.holds.length;
  const glimpsed: string[] = [];
  for (const eye of hasPockets || !allShown ? eyes : [])
    glimpsed.push(...(yield* glimpsedFrom({ world, seen, holds }, positionOf(world, eye), land)));
  const key = `${knowsParty}/${idsOf([...spotted]).join()}/${allShown || idsOf(holds).join()}/${glimpsed.join()}`;
  return { eyes, seen, holds, glimpsed: new Set(glimpsed), key };
}

/** What one viewer can make out. */
export class Visibility<W extends LimboWorld = LimboWorld> {
  readonly world: W;
  readonly gm: boolean;
  readonly self: Creature | undefined;
  readonly #viewer: Viewer;
  #known?: MadeOut;
  #sight?: Sight;

  constructor(
    readonly survey: Survey<W>,
    viewer: Viewer,
  ) {
    this.world = survey.world;
    this.gm = viewer.role === 'gm';
    this.self = viewer.creature === null ? undefined : this.world.creatures[viewer.creature];
    this.#viewer = viewer;
  }

  /** Works out what it can make out, which is otherwise done all at once when first needed. */
  *lookAround(): Steps<MadeOut> {
    const { world, survey, self } = this;
    return (this.#known ??= this.gm
      ? { eyes: 'gm', seen: creaturesOf(world), holds: world.limbo.holds, glimpsed: new Set(), key: 'gm' }
      : self
        ? yield* madeOutBy(survey, self, this.#viewer.looksFor)
        : (survey.onlookers ??= yield* madeOutBy(survey, undefined, undefined)));
  }

  /** Some sections need none of this, and a bot may ask for only those. */
  get #madeOut(): MadeOut {
    return this.#known ?? allAtOnce(this.lookAround());
  }

  get seen(): MadeOut['seen'] {
    return this.#madeOut.seen;
  }

  get holds(): MadeOut['holds'] {
    return this.#madeOut.holds;
  }

  get glimpsed(): MadeOut['glimpsed'] {
    return this.#madeOut.glimpsed;
  }

  get key(): string {
    return this.#madeOut.key;
  }

  get sight(): Sight {
    return (this.#sight ??= this.survey.sightFor(this.#madeOut.eyes, this.#viewer.focus, this.holds));
  }
}

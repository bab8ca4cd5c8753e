import type { Creature } from '../../../gurps/creature.ts';
import { positionOf } from '../../../gurps/world.ts';
import { discAt, type Disc } from '../../../space/disc.ts';
import { alongLeg, frameOffset, glimpse, onPlane, type Frame, type Leg } from '../../../space/leg.ts';
import type { Point } from '../../../space/vector.ts';
import { groundsOf } from '../places/places.ts';
import { rerollOf, topArea, type KnownReroll } from '../raw/rerolls.ts';
import { uniformRaw } from '../rulings.ts';
import {
  holderOf,
  holdsOn,
  type Edit,
  type Hold,
  type Island,
  type Limbo,
  type LimboWorld,
  type Region,
} from '../state.ts';
import type { Substance } from '../substances.ts';
import type { FeatureName } from './features.ts';
import { layersAt, type Land, type PlacedHold } from './land.ts';

export type WorldLand = Land<Hold, Edit, Region>;

export const holdDisc = (world: LimboWorld, hold: Hold): Disc =>
  discAt(positionOf(world, holderOf(world, hold)), hold.radiusYd);

/** The hold in its island's frame, which is always its holder's frame. */
export const localDisc = (world: LimboWorld, hold: Hold): Disc =>
  discAt(alongLeg(holderOf(world, hold).leg, world.tick), hold.radiusYd);

/** All of an island's holds in its frame, highest first. */
export const localDiscs = (world: LimboWorld, island: Island): Disc[] =>
  holdsOn(world, island).map((hold) => localDisc(world, hold));

function place(world: LimboWorld, hold: Hold, leg: Leg, tick: number): PlacedHold<Hold> {
  return {
    hold,
    disc: discAt(onPlane(world.frames, leg, tick), hold.radiusYd),
    offset: frameOffset(world.frames, hold.island, tick),
  };
}

/** The holds on the plane at one tick, with all that their places follow from, by which it is known to be current. */
interface Layout {
  tick: number;
  holds: PlacedHold<Hold>[];
  sources: { holder: Creature; leg: Leg; island: string; frame: Frame | undefined }[];
  /** By later tick, where others would expect them. */
  guesses: Map<number, PlacedHold<Hold>[]>;
}

const layouts = new WeakMap<Limbo, Layout>();

function isCurrent({ limbo, frames, tick }: LimboWorld, layout: Layout): boolean {
  if (layout.tick !== tick || layout.holds.length !== limbo.holds.length) return false;
  return layout.sources.every(({ holder, leg, island, frame }, index) => {
    const hold = limbo.holds[index];
    const placed = layout.holds[index];
    return (
      hold !== undefined &&
      hold === placed?.hold &&
      hold.radiusYd === placed.disc.radiusYd &&
      holder.leg === leg &&
      hold.island === island &&
      frames[island] === frame
    );
  });
}

function layoutOf(world: LimboWorld): Layout {
  const known = layouts.get(world.limbo);
  if (known && isCurrent(world, known)) return known;
  const layout: Layout = { tick: world.tick, holds: [], sources: [], guesses: new Map() };
  for (const hold of world.limbo.holds) {
    const holder = holderOf(world, hold);
    layout.holds.push(place(world, hold, holder.leg, world.tick));
    layout.sources.push({ holder, leg: holder.leg, island: hold.island, frame: world.frames[hold.island] });
  }
  layouts.set(world.limbo, layout);
  return layout;
}

const landWith = (world: LimboWorld, tick: number, holds: PlacedHold<Hold>[]): WorldLand => ({
  tick,
  holds,
  places: groundsOf(world, tick),
  shapesOn: (island) => world.limbo.islands[island]?.edits ?? [],
  tilesOn: (island, layer) => world.limbo.islands[island]?.tiles[layer] ?? [],
});

/** The holds as they stand now. */
export const landOf = (world: LimboWorld): WorldLand => landWith(world, world.tick, layoutOf(world).holds);

/** The holds as a creature would expect them at each later tick, from the motion that it can see. */
export function landsAhead(world: LimboWorld, guesser: Creature): (tick: number) => WorldLand {
  const { guesses, holds } = layoutOf(world);
  const own = guesser.goal ? holds.findIndex(({ hold }) => hold.holder === guesser.id) : -1;
  return (tick) => {
    const guess =
      guesses.get(tick) ??
      holds.map(({ hold }) => {
        const { goal, leg } = holderOf(world, hold);
        return place(world, hold, goal ? glimpse(leg, world.tick) : leg, tick);
      });
    guesses.set(tick, guess);
    const ownHold = own < 0 ? undefined : holds[own]?.hold;
    return landWith(world, tick, ownHold ? guess.with(own, place(world, ownHold, guesser.leg, tick)) : guess);
  };
}

export interface Terrain {
  hold: Hold | undefined;
  ground: Substance | null;
  feature?: FeatureName;
  medium: Substance;
  source: 'raw' | 'stable' | 'pocket' | 'shaped';
  /** The creature that shaped the medium. */
  shaper: string | null;
  /** The roll that made the medium, where it is a raw area's. */
  reroll?: KnownReroll;
}

/** With `raw`, all of the raw plane is taken to be that, which spares its dice. */
export function terrainAt(world: LimboWorld, point: Point, land = landOf(world), raw?: Substance): Terrain {
  const { hold, shaped, pocket, medium, ground, feature } = layersAt(land, point, world.limbo.pockets);
  if (hold && shaped?.medium) {
    const shaper = shaped.mediumFrom?.shaper === undefined ? hold.holder : shaped.mediumFrom.shaper;
    return {
      hold,
      ground,
      feature,
      medium: shaped.medium,
      source: shaper === null ? 'pocket' : 'shaped',
      shaper,
    };
  }
  if (medium)
    return {
      hold,
      ground,
      ...(feature && { feature }),
      medium,
      source: pocket ? 'pocket' : 'stable',
      shaper: null,
    };
  const uniform = raw ?? uniformRaw(world.rulings);
  if (uniform) return { hold, ground, medium: uniform, source: 'raw', shaper: null };
  // The roll is the present one even for a later land: looking ahead must not reveal a reroll.
  const reroll = rerollOf(world, topArea(world, point, land.tick));
  return { hold, ground, medium: reroll.substance, source: 'raw', shaper: null, reroll };
}

/** Whether the terrain is ground that someone has made, rather than chaos or a pocket of it. */
export const isTamed = ({ source }: Pick<Terrain, 'source'>): boolean => source === 'shaped' || source === 'stable';

export const terrainUnder = (world: LimboWorld, creature: Creature, land?: WorldLand): Terrain =>
  terrainAt(world, positionOf(world, creature), land);

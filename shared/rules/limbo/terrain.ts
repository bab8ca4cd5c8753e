import type { FeatureName } from './features.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creatureById, positionOf } from '../../gurps/play.ts';
import { covers, discAt, type Disc } from '../../space/disc.ts';
import { alongLeg, frameOffset, glimpse, onPlane } from '../../space/leg.ts';
import type { Point } from '../../space/vector.ts';
import { shapedAt, topHoldAt, type Land } from './land.ts';
import { rerollOf, topArea, type KnownReroll } from './rerolls.ts';
import { uniformRaw } from './rulings.ts';
import type { Edit, Hold, LimboWorld } from './state.ts';
import type { Substance } from './substances.ts';

export type WorldLand = Land<Hold, Edit>;

export const holdDisc = (world: LimboWorld, hold: Hold): Disc =>
  discAt(positionOf(world, creatureById(world, hold.holder)), hold.radiusYd);

/** The hold in its island's frame, which is always its holder's frame. */
export const localDisc = (world: LimboWorld, hold: Hold): Disc =>
  discAt(alongLeg(creatureById(world, hold.holder).leg, world.tick), hold.radiusYd);

/** The holds as they stand now, or as a `guesser` would expect them at a later tick, from the motion that it can see. */
export const landOf = (world: LimboWorld, tick = world.tick, guesser?: Creature): WorldLand => ({
  tick,
  holds: world.limbo.holds.map((hold) => {
    const holder = creatureById(world, hold.holder);
    const leg = guesser && holder.goal && holder !== guesser ? glimpse(holder.leg, world.tick) : holder.leg;
    const disc = discAt(onPlane(world.frames, leg, tick), hold.radiusYd);
    return { hold, disc, offset: frameOffset(world.frames, hold.island, tick) };
  }),
  shapesOn: (island) => world.limbo.islands[island]?.edits ?? [],
});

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

/** L5, L12: shaped ground lies over the GM's pockets, those over stabilised ground, and that over raw areas. */
export function terrainAt(world: LimboWorld, point: Point, land = landOf(world)): Terrain {
  const { pockets, landmarks } = world.limbo;
  const top = topHoldAt(land, point);
  const shaped = top && shapedAt(land, top, point);
  const hold = top?.hold;
  const stable = landmarks.findLast(({ fill, disc }) => fill && covers(disc, point))?.fill;
  const underfoot = shaped?.ground ?? stable?.ground ?? 'none';
  const ground = underfoot === 'none' ? null : underfoot;
  if (hold && shaped?.medium) {
    const shaper = shaped.mediumFrom ? shaped.mediumFrom.shaper : hold.holder;
    return {
      hold,
      ground,
      feature: shaped.feature,
      medium: shaped.medium,
      source: shaper === null ? 'pocket' : 'shaped',
      shaper,
    };
  }
  const pocket = pockets.findLast(({ disc }) => covers(disc, point));
  if (pocket) return { hold, ground, medium: pocket.substance, source: 'pocket', shaper: null };
  if (stable) return { hold, ground, medium: stable.medium, source: 'stable', shaper: null };
  const uniform = uniformRaw(world.rulings);
  if (uniform) return { hold, ground, medium: uniform, source: 'raw', shaper: null };
  // The roll is the present one even for a later land: looking ahead must not reveal a reroll.
  const reroll = rerollOf(world, topArea(world, point, land.tick));
  return { hold, ground, medium: reroll.substance, source: 'raw', shaper: null, reroll };
}

/** Whether the terrain is ground that someone has made, rather than chaos or a pocket of it. */
export const isTamed = ({ source }: Pick<Terrain, 'source'>): boolean => source === 'shaped' || source === 'stable';

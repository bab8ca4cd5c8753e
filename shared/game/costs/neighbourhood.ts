// The part of a world that a creature's command concerns, so that a rehearsal costs no more at a large table than at a small one.
import { keyed, must, removeWhere } from '../../core/collections.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creaturesOf, positionOf } from '../../gurps/world.ts';
import { allIslands, visitorOf } from '../../rules/limbo/state.ts';
import { destinationOf } from '../../rules/limbo/survival/outcome.ts';
import { FEATURES } from '../../rules/limbo/terrain/features.ts';
import { discAt, touches, type Disc } from '../../space/disc.ts';
import { between, distance } from '../../space/vector.ts';
import { copyWorld } from '../parts.ts';
import { queriesOf, type World } from '../world.ts';

/** A building on one island's shore can stand in the way on another that is this near. */
const OVERHANG_YD = Math.max(...Object.values(FEATURES).map(({ radiusYd, solid = 0 }) => radiusYd * solid));

/** The command turns out to concern more than the neighbourhood. */
export class OutOfReach extends Error {}

/** All that a creature and its hold will pass over, if nobody does anything more. */
interface Extent {
  creature: Creature;
  disc: Disc;
}

function extentsOf(world: World): Extent[] {
  const queries = queriesOf(world);
  const radii = new Map(world.limbo.holds.map(({ holder, radiusYd }) => [holder, radiusYd]));
  return creaturesOf(world).map((creature) => {
    const from = positionOf(world, creature);
    const to = destinationOf(queries, creature) ?? from;
    const radiusYd = distance(from, to) / 2 + (radii.get(creature.id) ?? 0) + OVERHANG_YD / 2;
    return { creature, disc: discAt(between(from, to, 0.5), radiusYd) };
  });
}

const areLinked = ({ creature: a, disc: discA }: Extent, { creature: b, disc: discB }: Extent): boolean =>
  touches(discA, discB) ||
  (a.leg.frame !== null && a.leg.frame === b.leg.frame) ||
  a.standingOrders.follow === b.id ||
  b.standingOrders.follow === a.id;

/** Some of a world, which plays out just as it would within the whole. */
export interface Neighbourhood {
  /** It shares everything with the real world, and is only for taking stock of. */
  world: World;
  /** One to play on. Asking it for a creature that was left out throws `OutOfReach`. */
  copy(): World;
  /** Whether nothing in such a copy has come to have to do with the rest of the world. */
  staysApart(copy: World): boolean;
}

export const wholeOf = (world: World): Neighbourhood => ({
  world,
  copy: () => copyWorld(world),
  staysApart: () => true,
});

function narrowed(world: World, creatures: Creature[]): World {
  const { limbo } = world;
  const near = keyed(creatures, (creature) => creature);
  const holds = limbo.holds.filter(({ holder }) => holder in near);
  const islands = allIslands(world).filter(({ id }) => holds.some(({ island }) => island === id));
  return {
    ...world,
    creatures: near,
    bench: {},
    plans: [],
    draws: {},
    frames: keyed(islands, ({ id }) => must(world.frames[id], 'a frame')),
    prompts: world.prompts.filter(({ who, resume }) => who in near || resume.about.some((id) => id in near)),
    limbo: {
      ...limbo,
      holds,
      islands: keyed(islands, (island) => island),
      visitors: keyed(creatures, (creature) => visitorOf(world, creature)),
    },
  };
}

/** A prototype for a record, which answers for the keys that the record lacks. */
const fallback = (get: (key: string) => unknown): object => new Proxy({}, { get: (_, key: string) => get(key) });

/** Those creatures, whoever is linked to them by ground or by following, and so on. */
export function neighbourhoodOf(world: World, ids: unknown[]): Neighbourhood {
  // A camp and a turn order take in everyone.
  if (world.limbo.camp || world.turns) return wholeOf(world);
  const far = extentsOf(world);
  const near = removeWhere(far, ({ creature }) => ids.includes(creature.id));
  for (const member of near) near.push(...removeWhere(far, (other) => areLinked(member, other)));
  if (far.length === 0) return wholeOf(world);

  const members = new Set(near.map(({ creature }) => creature));
  const part = narrowed(
    world,
    creaturesOf(world).filter((creature) => members.has(creature)),
  );
  const others = {
    // A rule would take a missing creature to be gone, and quietly do something else.
    creatures: fallback((id) => {
      if (Object.hasOwn(world.creatures, id) && !(id in part.creatures)) throw new OutOfReach();
    }),
    frames: fallback((id) => (id in part.frames ? undefined : world.frames[id])),
    draws: fallback((purpose) => world.draws[purpose]),
  };
  return {
    world: { ...part, frames: world.frames },
    copy() {
      const copy = copyWorld(part);
      for (const key of ['creatures', 'frames', 'draws'] as const) Object.setPrototypeOf(copy[key], others[key]);
      return copy;
    },
    staysApart: (copy) => extentsOf(copy).every((extent) => !far.some((other) => areLinked(extent, other))),
  };
}

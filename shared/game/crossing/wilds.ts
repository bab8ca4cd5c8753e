// G12: the sites that are scattered through the plane. Until someone comes near one, it is only a function of the secret.
import type { AdventureStep } from '../../adventure/file.ts';
import type { PrepareAsGm } from '../../adventure/state.ts';
import { LIMITS } from '../../core/limits.ts';
import { stream, type Random } from '../../core/random.ts';
import type { Steps } from '../../core/steps.ts';
import type { Creature } from '../../gurps/creature.ts';
import { line, markImportant, record } from '../../gurps/record.ts';
import { positionOf } from '../../gurps/world.ts';
import type { View } from '../../protocol/view.ts';
import { placesOf } from '../../rules/limbo/places/places.ts';
import { partyOf } from '../../rules/limbo/survival/shelter.ts';
import { landOf } from '../../rules/limbo/terrain/terrain.ts';
import { Visibility } from '../../rules/limbo/visibility.ts';
import { discAt, touches } from '../../space/disc.ts';
import { add, compass, distance, ORIGIN, subtract, type Point } from '../../space/vector.ts';
import type { GameContext, World } from '../world.ts';
import { huntersAt } from './cast.ts';
import { pickFrom, SITES } from './sites.ts';

const CELL_YD = 400;
const SIGN_YD = 500;
const NEAR_YD = 120;
/** None comes this near where a table starts, or this near other ground. Two sites are always further apart than that. */
const START_YD = 200;
const CLEAR_YD = 80;
const SITE_YD = 12;
const CHANCE_A_POINT = 0.2;

const storm = (_key: string, at: Point, random: Random): AdventureStep[] => [
  { do: 'storm', at, radius: 40, heading: 45 * Math.floor(8 * random()), seconds: 600 },
];

function pack(_key: string, at: Point): AdventureStep[] {
  const { shaper, runner } = huntersAt(0);
  return [shaper, runner, runner].map((template, index) => ({
    do: 'spawn',
    ...template,
    group: 'A hunting pack',
    at: add(at, { x: 12 * index, y: 0 }),
  }));
}

/** Each with what is made out of it from afar. */
const KINDS = [
  {
    name: 'A speck of green',
    is: 'a castaway’s isle',
    steps: (key: string, at: Point, random: Random) => SITES.isle(key, at, random, { drifts: true }),
  },
  { name: 'A glint of metal', is: 'a wreck', steps: SITES.wreck },
  { name: 'A cold shadow', is: 'a haunted tomb', steps: SITES.ruin },
  { name: 'A far-off bell', is: 'a monks’ well', steps: SITES.monastery },
  { name: 'Lightning', is: 'a storm', steps: storm },
  { name: 'Distant croaking', is: 'a hunting pack', steps: pack },
];

interface Wild {
  key: string;
  at: Point;
  kind: (typeof KINDS)[number];
  /** From 0 to 1. It is there if the density's chance is more. */
  rarity: number;
}

const MOST_REMEMBERED = 5000;
const remembered = new Map<string, Wild>();

function wildIn(secret: string, column: number, row: number): Wild {
  const key = `${column},${row}`;
  let wild = remembered.get(secret + key);
  if (wild) return wild;
  const random = stream(secret, `wild/${key}`);
  const [x = 0, y = 0] = [column, row].map((cell) => Math.round((cell + 0.15 + 0.7 * random()) * CELL_YD));
  wild = { key, at: { x, y }, kind: pickFrom(random, KINDS), rarity: random() };
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(secret + key, wild);
  return wild;
}

/** Those within that many yards that are yet to be part of the plane. */
function wildsNear(world: World, from: Point, yards: number): Wild[] {
  const { secret, rulings, adventure } = world;
  if (rulings.wilds === 0 || !rulings.limbo || adventure.wilds.length >= LIMITS.wilds) return [];
  const cellsAlong = (middle: number): number[] => {
    const first = Math.floor((middle - yards) / CELL_YD);
    return Array.from({ length: Math.floor((middle + yards) / CELL_YD) - first + 1 }, (_, index) => first + index);
  };
  return cellsAlong(from.x)
    .flatMap((column) => cellsAlong(from.y).map((row) => wildIn(secret, column, row)))
    .filter(
      ({ key, at, rarity }) =>
        rarity < rulings.wilds * CHANCE_A_POINT &&
        distance(at, from) <= yards &&
        distance(at, ORIGIN) > START_YD &&
        !adventure.wilds.includes(key) &&
        // A hidden place must not show by what it keeps away.
        placesOf(world).every(({ place, disc }) => place.hidden || distance(at, disc) > disc.radiusYd + CLEAR_YD),
    );
}

export const signsFor = (world: World, eye: Creature): View['signs'] =>
  Object.fromEntries(
    wildsNear(world, positionOf(world, eye), SIGN_YD).map(({ key, at, kind }) => [key, { name: kind.name, at }]),
  );

export function signViews({ world, self, seen }: Visibility<World>): View['signs'] {
  const eye = self ?? seen.find(({ player }) => player);
  return eye && world.rulings.wilds > 0 ? signsFor(world, eye) : {};
}

/** Called as each second ends. */
export function* comeUponWilds(context: GameContext, prepare: PrepareAsGm<World>): Steps<void> {
  const { world } = context;
  for (const each of partyOf(world)) {
    for (const { key, at, kind } of wildsNear(world, positionOf(world, each), NEAR_YD)) {
      world.adventure.wilds = [...world.adventure.wilds, key];
      const taken = [...placesOf(world), ...landOf(world).holds].some(({ disc }) => touches(disc, discAt(at, SITE_YD)));
      if (taken) {
        record(context, 'G12', line`What ${each} took for ${kind.name.toLowerCase()} was nothing.`);
        continue;
      }
      const adventure = { title: kind.name, steps: kind.steps(key, ORIGIN, stream(world.secret, `site/${key}`)) };
      const way = compass(subtract(at, positionOf(world, each)));
      yield* prepare(context, { do: 'addAdventure', adventure, at }).run?.(context) ?? [];
      record(context, 'G12', line.scene`${each} makes out ${kind.is}${way && `, to the ${way}`}.`);
      markImportant(context, each);
    }
  }
}

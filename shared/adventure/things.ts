// G10: named things, on creatures and in piles.
import { must, removeWhere } from '../core/collections.ts';
import { LIMITS } from '../core/limits.ts';
import { mintId } from '../core/random.ts';
import { someOf } from '../core/words.ts';
import type { Creature } from '../gurps/creature.ts';
import { refuse, type Refusal } from '../gurps/refusal.ts';
import { MOST_OF_A_THING, type Sheet } from '../gurps/sheet/sheet.ts';
import { foldName } from '../gurps/sheet/traits.ts';
import type { Attack } from '../gurps/sheet/weapons.ts';
import { inFrameNow } from '../gurps/world.ts';
import { refreshStatModifiers } from '../rules/lorn/active-spells.ts';
import { ensureMage, mageOf } from '../rules/lorn/state.ts';
import type { FramePoint } from '../space/leg.ts';
import { distance, type Point } from '../space/vector.ts';
import type { AdventureWorld, Pile, Thing } from './state.ts';
import { describeThing, isCalled, thingNamed } from './thing-names.ts';

/** All that a creature has, Lorn's items too. */
export const thingsOf = (world: AdventureWorld, owner: Creature): Thing[] => [
  ...(world.adventure.carried[owner.id] ?? []),
  ...mageOf(world, owner).items.map((magic) => ({ name: magic.name, count: 1, magic })),
];

/** Only plain things of one name and one effect are counted together. */
const stackFor = (things: readonly Thing[], { name, effect, magic }: Thing): Thing | undefined =>
  magic ? undefined : things.find((each) => isCalled(name)(each) && each.effect === effect && !each.magic);

function addTo(things: Thing[], thing: Thing): void {
  const stack = stackFor(things, thing);
  if (stack) stack.count = Math.min(MOST_OF_A_THING, stack.count + thing.count);
  else things.push({ ...thing });
}

/** Takes that many, or all that there are. */
export function takeFrom(things: Thing[], stack: Thing, most = Infinity): Thing {
  const taken = { ...stack, count: Math.min(most, stack.count) };
  stack.count -= taken.count;
  removeWhere(things, ({ count }) => count === 0);
  return taken;
}

function checkRoomIn(things: readonly Thing[], coming: readonly Thing[], whose: string): Refusal | undefined {
  const kinds = things.length + coming.filter((thing) => !stackFor(things, thing)).length;
  return kinds > LIMITS.things && kinds > things.length
    ? refuse(`${whose} has room for ${LIMITS.things} kinds of thing.`)
    : undefined;
}

export function checkCarrier(world: AdventureWorld, owner: Creature, coming: readonly Thing[]): Refusal | undefined {
  const { name } = owner.sheet;
  const items = [...mageOf(world, owner).items, ...coming.flatMap(({ magic }) => magic ?? [])];
  if (items.length > LIMITS.items) return refuse(`A creature has room for ${LIMITS.items} magic items.`);
  if (new Set(items.map((item) => foldName(item.name))).size < items.length)
    return refuse(`${name} has a magic item of that name already.`);
  return checkRoomIn(thingsOf(world, owner), coming, name);
}

export function giveTo(world: AdventureWorld, owner: Creature, thing: Thing): void {
  if (!thing.magic) return addTo((world.adventure.carried[owner.id] ??= []), thing);
  ensureMage(world, owner).items.push(structuredClone(thing.magic));
  refreshStatModifiers(world, owner);
}

/** Takes that many of a thing that a creature has, or all. */
export function takeOff(world: AdventureWorld, owner: Creature, wanted: string, most = Infinity): Thing {
  const thing = must(thingNamed(thingsOf(world, owner), wanted), 'a thing');
  if (!thing.magic) return takeFrom(world.adventure.carried[owner.id] ?? [], thing, most);
  removeWhere(ensureMage(world, owner).items, (item) => item === thing.magic);
  refreshStatModifiers(world, owner);
  return thing;
}

export const describeThings = (things: Thing[]): string => someOf(things.map(describeThing));

export const whereIs = (world: AdventureWorld, { spot }: Pile): Point => inFrameNow(world, spot, null);

/** Things that are put down this near a pile join it. */
const SAME_PILE_YD = 0.75;

const pileAt = (world: AdventureWorld, spot: FramePoint): Pile | undefined =>
  world.adventure.piles.find(
    (each) => each.spot.frame === spot.frame && distance(each.spot.at, spot.at) <= SAME_PILE_YD,
  );

export function checkPileAt(world: AdventureWorld, spot: FramePoint, coming: Thing[]): Refusal | undefined {
  const pile = pileAt(world, spot);
  if (pile) return checkRoomIn(pile.things, coming, 'A pile');
  return world.adventure.piles.length < LIMITS.piles
    ? undefined
    : refuse(`A table has room for ${LIMITS.piles} piles of things.`);
}

/** Returns the pile. `purpose` keeps the ids of those that players make from counting the GM's. */
export function putDown(world: AdventureWorld, spot: FramePoint, thing: Thing, purpose: string): Pile {
  const pile = pileAt(world, spot) ?? { id: mintId(world, purpose), spot, things: [] };
  if (pile.things.length === 0) world.adventure.piles.push(pile);
  addTo(pile.things, thing);
  return pile;
}

export const clearEmptyPiles = ({ adventure }: AdventureWorld): void =>
  void removeWhere(adventure.piles, ({ things }) => things.length === 0);

/** A sheet lists what its creature arrives with. What a later sheet adds or drops is added or dropped. */
export function equip(world: AdventureWorld, owner: Creature, before: Sheet['equipment']): void {
  const { equipment } = owner.sheet;
  for (const listed of new Set([...Object.keys(before), ...Object.keys(equipment)])) {
    const name = listed.slice(0, LIMITS.nameLength).trim();
    const [now = 0, then = 0] = [equipment, before].map((each) => (Object.hasOwn(each, listed) ? each[listed] : 0));
    const thing = { name, count: now - then };
    if (thing.count > 0 && !checkCarrier(world, owner, [thing])) giveTo(world, owner, thing);
    if (thing.count < 0 && world.adventure.carried[owner.id]?.some(isCalled(name)))
      takeOff(world, owner, name, -thing.count);
  }
}

export const ammunitionFor = ({ rulings }: AdventureWorld, { ammunition }: Attack): string | undefined =>
  rulings.ammunition ? ammunition : undefined;

export function checkAmmunition(world: AdventureWorld, by: Creature, weapon: Attack): Refusal | undefined {
  const needed = ammunitionFor(world, weapon);
  return needed && !thingsOf(world, by).some(isCalled(needed))
    ? refuse(`${by.sheet.name} has no ${needed} left.`)
    : undefined;
}

// G10: taking, giving and using things. None of it takes a maneuver, but for a thing with an effect.
import { must, withId } from '../core/collections.ts';
import { creatureId, flag, idOf, name, oneLine, onIsland, point, tagged, wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { anywayField, checkAble, checkStanding, takeManeuver } from '../gurps/combat/seconds.ts';
import { creatureCommand, gmCommand } from '../gurps/command.ts';
import type { RuleQueries } from '../gurps/context.ts';
import { isOutCold, type Creature } from '../gurps/creature.ts';
import { line, record, recordFor, recordSecret } from '../gurps/record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../gurps/refusal.ts';
import { MOST_OF_A_THING } from '../gurps/sheet/sheet.ts';
import { checkFrame, creatureById, fromPlane, inFrameNow, positionOf } from '../gurps/world.ts';
import { isOffstage } from '../rules/limbo/places/places.ts';
import { standsAt, topPlaceAt } from '../rules/limbo/terrain/land.ts';
import { landOf } from '../rules/limbo/terrain/terrain.ts';
import { applyMagic } from '../rules/lorn/active-spells.ts';
import { effectsOf } from '../rules/lorn/effects.ts';
import { effectField } from '../rules/lorn/spells.ts';
import { itemFields } from '../rules/lorn/state.ts';
import type { FramePoint } from '../space/leg.ts';
import { distance, roundPoint, type Point } from '../space/vector.ts';
import { HANDLING_YD } from './reach.ts';
import { spotFor, type AdventureWorld, type Thing } from './state.ts';
import { describeThing, thingNamed } from './thing-names.ts';
import {
  checkCarrier,
  checkPileAt,
  clearEmptyPiles,
  describeThings,
  giveTo,
  putDown,
  takeFrom,
  takeOff,
  thingsOf,
  whereIs,
} from './things.ts';

const thingName = tagged('thing', oneLine(LIMITS.nameLength + 5)).describe('`Potion #2` is the second of that name');
const howMany = wholeNumber(1, MOST_OF_A_THING).optional().describe('all, if left out');

export function canReach(queries: RuleQueries, by: Creature, there: Point): boolean {
  const here = positionOf(queries.world, by);
  return distance(here, there) <= HANDLING_YD && queries.isClear(here, there);
}

/** Whether a creature can be robbed. */
export const isWithinGrasp = (queries: RuleQueries, by: Creature, other: Creature): boolean =>
  other !== by &&
  isOutCold(other) &&
  canReach(queries, by, positionOf(queries.world, other)) &&
  queries.sees(by, other);

/** On a fragile place, things are there only where it is. */
export function isThere(world: AdventureWorld, spot: FramePoint): boolean {
  const place = withId(world.limbo.landmarks, spot.frame);
  return (
    !place ||
    (!isOffstage(place) &&
      (place.stability !== 'fragile' || standsAt(landOf(world), place, inFrameNow(world, spot, null))))
  );
}

const some = (thing: Thing, most = Infinity): Thing => ({ ...thing, count: Math.min(most, thing.count) });

function ownThing(world: AdventureWorld, by: Creature, wanted: string, most?: number): Thing | Refusal {
  const thing = thingNamed(thingsOf(world, by), wanted);
  return checkAble(by) ?? (thing ? some(thing, most) : refuse(`${by.sheet.name} has no such thing.`));
}

interface Taking {
  pile?: string;
  from?: string;
  thing?: string;
  count?: number;
}

function planTaking(queries: RuleQueries<AdventureWorld>, by: Creature, terms: Taking): Thing[] | Refusal {
  const { world } = queries;
  const pile = withId(world.adventure.piles, terms.pile);
  const body = world.creatures[terms.from ?? ''];
  const isNear = pile
    ? isThere(world, pile.spot) && canReach(queries, by, whereIs(world, pile))
    : body && isWithinGrasp(queries, by, body);
  if (!isNear) return refuse(`There is nothing of the kind within reach of ${by.sheet.name}.`);
  const all = pile?.things ?? (body ? thingsOf(world, body) : []);
  const wanted = terms.thing === undefined ? all : [thingNamed(all, terms.thing) ?? []].flat();
  const taken = wanted.map((thing) => some(thing, terms.count));
  return taken.length === 0 ? refuse('There is no such thing there.') : (checkCarrier(world, by, taken) ?? taken);
}

const take = creatureCommand({
  about: 'Takes a thing, or all, from a pile or from someone who is out cold.',
  rehearse: false,
  fields: { pile: idOf('pile').optional(), from: creatureId.optional(), thing: thingName.optional(), count: howMany },
  check: (_world: AdventureWorld, terms, by, queries) => checkAble(by) ?? refusalIn(planTaking(queries, by, terms)),
  run(context, terms, by) {
    const { world } = context;
    const pile = withId(world.adventure.piles, terms.pile);
    const body = pile ? undefined : world.creatures[terms.from ?? ''];
    const taken = accepted(planTaking(context, by, terms)).map(({ name: called, count }) =>
      body
        ? takeOff(world, body, terms.thing ?? called, count)
        : takeFrom(pile?.things ?? [], must(thingNamed(pile?.things ?? [], terms.thing ?? called), 'a thing'), count),
    );
    for (const thing of taken) giveTo(world, by, thing);
    clearEmptyPiles(world);
    record(
      context,
      'G10',
      body
        ? line.find`${by} takes ${describeThings(taken)} from ${body}.`
        : line.find`${by} takes ${describeThings(taken)}.`,
    );
  },
});

function checkWithinReach(queries: RuleQueries, by: Creature, id: string): Refusal | undefined {
  const other = queries.world.creatures[id];
  return other && other !== by && queries.sees(by, other) && canReach(queries, by, positionOf(queries.world, other))
    ? undefined
    : refuse(`They are not within reach of ${by.sheet.name}.`);
}

const handOver = creatureCommand({
  about: 'Gives a thing to someone within reach.',
  rehearse: false,
  fields: { to: creatureId, thing: thingName, count: howMany },
  check(world: AdventureWorld, { to, thing: wanted, count }, by, queries) {
    const thing = ownThing(world, by, wanted, count);
    if ('reason' in thing) return thing;
    return checkWithinReach(queries, by, to) ?? checkCarrier(world, creatureById(world, to), [thing]);
  },
  run(context, { to, thing: wanted, count }, by) {
    const other = creatureById(context.world, to);
    const thing = takeOff(context.world, by, wanted, count);
    giveTo(context.world, other, thing);
    record(context, 'G10', line`${by} gives ${describeThing(thing)} to ${other}.`);
  },
});

/** A place that is hidden is not there to put anything on. */
function spotUnder(world: AdventureWorld, by: Creature): FramePoint {
  const at = positionOf(world, by);
  const frame = topPlaceAt(landOf(world), at)?.place.id ?? by.leg.frame;
  return { frame, at: roundPoint(fromPlane(world, at, frame), 1000) };
}

const drop = creatureCommand({
  about: 'Puts a thing down.',
  rehearse: false,
  fields: { thing: thingName, count: howMany },
  check(world: AdventureWorld, { thing: wanted, count }, by) {
    const thing = ownThing(world, by, wanted, count);
    return 'reason' in thing ? thing : checkPileAt(world, spotUnder(world, by), [thing]);
  },
  run(context, { thing: wanted, count }, by) {
    const { world } = context;
    const thing = takeOff(world, by, wanted, count);
    putDown(world, spotUnder(world, by), thing, `pile/${by.id}`);
    record(context, 'G10', line`${by} puts ${describeThing(thing)} down.`);
  },
});

/** How long an effect lasts that a thing gives, if it is one that lasts. */
const EFFECT_SECONDS = 600;

/** The HP of the GM's creatures are secret, so only a character is spared. */
const checkWaste = (effect: string, { player, hp, sheet }: Creature): Refusal | undefined =>
  player &&
  hp >= sheet.hp &&
  effectsOf({ effect })
    .map(({ kind }) => kind)
    .join() === 'heal'
    ? refuse(`${sheet.name} is not hurt.`)
    : undefined;

const use = creatureCommand({
  about: 'Uses up one of a thing. One that has an effect takes a maneuver.',
  fields: {
    thing: thingName,
    keep: flag.describe('it is used, and not used up'),
    target: creatureId.optional().describe('someone within reach, to use it on'),
    ...anywayField,
  },
  check(world: AdventureWorld, { thing: wanted, keep, target, anyway }, by, queries) {
    const thing = ownThing(world, by, wanted);
    if ('reason' in thing) return thing;
    if (thing.magic) return refuse(`${thing.name} works by being carried.`);
    const tooFar = target === undefined ? undefined : checkWithinReach(queries, by, target);
    if (tooFar || !thing.effect) return tooFar;
    if (keep) return refuse(`${thing.name} is used up by its effect.`);
    return checkWaste(thing.effect, creatureById(world, target ?? by.id)) ?? checkStanding(queries, by, anyway);
  },
  run(context, { thing: wanted, keep, target }, by) {
    const { name: called, effect } = accepted(ownThing(context.world, by, wanted));
    if (effect && !takeManeuver(context, by)) return;
    if (!keep) takeOff(context.world, by, wanted, 1);
    const subject = creatureById(context.world, target ?? by.id);
    const what = `${keep ? '' : 'up '}${called}`;
    record(context, 'G10', target ? line`${by} uses ${what} on ${subject}.` : line`${by} uses ${what}.`);
    const self = { caster: by.id, subject: subject.id, spot: null, skill: 0, upkeep: null };
    if (effect) applyMagic(context, { name: called, effect, seconds: EFFECT_SECONDS, ...self });
  },
});

const addThing = gmCommand({
  about: 'Gives a thing to a creature, or leaves it at a point.',
  plan: ({ thing, who }) => (who ? `give ${thing} to ${who}` : `leave ${thing}`),
  rehearse: false,
  fields: {
    thing: tagged('thing', name),
    count: wholeNumber(1, MOST_OF_A_THING).default(1),
    effect: effectField.meta({ examples: ['heal 4', 'breathless'] }).optional(),
    magic: itemFields.optional().describe('for one of Lorn’s, whose name it takes'),
    who: creatureId.optional(),
    at: point.optional(),
    on: onIsland,
  },
  check(world: AdventureWorld, { who, at, on, ...fields }) {
    const owner = world.creatures[who ?? ''];
    if (Boolean(who) === Boolean(at)) return refuse('Name a creature or a point.');
    if (at) return checkFrame(world, on) ?? checkPileAt(world, spotFor(world, at, on), [thingFrom(fields)]);
    return owner ? checkCarrier(world, owner, [thingFrom(fields)]) : refuse('There is no such creature.');
  },
  run(context, { who, at, on, ...fields }) {
    const { world } = context;
    const thing = thingFrom(fields);
    if (at) {
      recordSecret(context, 'G10', line`The GM leaves ${describeThing(thing)}.`);
      return putDown(world, spotFor(world, at, on), thing, `pile/${thing.name}`).id;
    }
    const owner = creatureById(world, who ?? '');
    giveTo(world, owner, thing);
    recordFor(owner)(context, 'G10', line`${owner} is given ${describeThing(thing)}.`);
  },
});

function thingFrom({ thing, count, effect, magic }: Omit<Thing, 'name'> & { thing: string }): Thing {
  return magic ? { name: magic.name, count: 1, magic } : { name: thing, count, ...(effect && { effect }) };
}

const removeThing = gmCommand({
  about: 'Takes a thing away from a creature or a pile.',
  plan: ({ thing }) => `take ${thing} away`,
  rehearse: false,
  fields: { thing: thingName, count: howMany, who: creatureId.optional(), pile: idOf('pile').optional() },
  check(world: AdventureWorld, { thing, who, pile }) {
    const owner = world.creatures[who ?? ''];
    const things = owner ? thingsOf(world, owner) : withId(world.adventure.piles, pile)?.things;
    return thingNamed(things ?? [], thing) ? undefined : refuse('There is no such thing there.');
  },
  run(context, { thing: wanted, count, who, pile }) {
    const { world } = context;
    const owner = world.creatures[who ?? ''];
    if (owner)
      return recordFor(owner)(
        context,
        'G10',
        line`${owner} loses ${describeThing(takeOff(world, owner, wanted, count))}.`,
      );
    const { things } = must(withId(world.adventure.piles, pile), 'a pile');
    const thing = takeFrom(things, must(thingNamed(things, wanted), 'a thing'), count);
    clearEmptyPiles(world);
    recordSecret(context, 'G10', line`The GM takes ${describeThing(thing)} away.`);
  },
});

export const handlingCommands = { take, handOver, drop, use, addThing, removeThing };

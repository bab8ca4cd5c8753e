// What the GM does to several creatures at once.
import { z } from 'zod';
import { idsOf, must, withoutUndefined } from '../../core/collections.ts';
import { creatureId, flag, idOf, oneOf, onIsland, point } from '../../core/fields.ts';
import { list } from '../../core/saved.ts';
import { inSentence, someOf } from '../../core/words.ts';
import { gmCommand } from '../../gurps/command.ts';
import { finishDeferred, type RuleQueries } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { followLeaders, walkTo } from '../../gurps/movement/commands.ts';
import { checkWalker, setOff } from '../../gurps/movement/moving.ts';
import { halt, topPace } from '../../gurps/movement/walking.ts';
import { line, listed, record, recordFor, recordSecret } from '../../gurps/record.ts';
import { refuse, sharing, type Refusal } from '../../gurps/refusal.ts';
import { SIDES, tokenSchema } from '../../gurps/token.ts';
import { allCreatures, checkFrame, creatureById, planePoint, positionOf, type BaseWorld } from '../../gurps/world.ts';
import { prepareToChange } from '../../rules/limbo/holds/groundwork.ts';
import { isCramped, leadOn, LEAST_SHELTER_YD, paceOfParty } from '../../rules/limbo/places/journey.ts';
import { checkLandmark, teleportGroup } from '../../rules/limbo/places/landmarks.ts';
import { goalAt, placeById } from '../../rules/limbo/places/places.ts';
import { holdOf, type LimboContext, type LimboWorld } from '../../rules/limbo/state.ts';
import { holdDisc } from '../../rules/limbo/terrain/terrain.ts';
import { covers } from '../../space/disc.ts';
import { add, scale, subtract } from '../../space/vector.ts';
import { fearsRaw, RAW } from '../costs/way.ts';
import { bringBack, freeSpotFor, groupName, sendToBench, setHidden } from './creatures.ts';

const memberIds = list(creatureId).min(1, 'must name a creature');

const NO_SUCH = refuse('There is no such creature at this table.');

const checkMembers = (world: BaseWorld, members: string[]): Refusal | undefined =>
  members.every((each) => world.creatures[each]) ? undefined : NO_SUCH;

const hideGroup = gmCommand({
  about: 'Hides or reveals several creatures at once.',
  plan: ({ who, hidden }) => `${hidden === 'true' ? 'hide' : 'reveal'} ${who}`,
  fields: { members: memberIds, hidden: z.boolean() },
  check: (world: BaseWorld, { members }) => checkMembers(world, members),
  run(context, { members, hidden }) {
    for (const creature of members.map((each) => creatureById(context.world, each)))
      if (creature.hidden !== hidden) setHidden(context, creature, hidden);
  },
});

const group = gmCommand({
  about: 'Sends creatures to a point, on foot or at once, keeping their places around their middle.',
  plan: ({ who, teleport }) => `${teleport === 'true' ? 'teleport' : 'walk'} ${who} to a spot`,
  fields: {
    members: memberIds,
    at: point,
    on: onIsland,
    teleport: flag,
    quietly: flag.describe('a teleport is then no event in the players’ log'),
  },
  check: (world: LimboWorld, { members, on, teleport: atOnce }, _, queries) =>
    checkMembers(world, members) ??
    checkFrame(world, on) ??
    (atOnce ? undefined : members.map((each) => checkWalker(queries, creatureById(world, each))).find(Boolean)),
  *run(context: LimboContext, { members, at, on, teleport: atOnce, quietly }) {
    const { world } = context;
    const places = [...new Set(members)]
      .map((each) => creatureById(world, each))
      .map((creature) => ({ creature, from: positionOf(world, creature) }));
    const middle = scale(places.map(({ from }) => from).reduce(add), 1 / places.length);
    const shift = subtract(planePoint(world, at, on), middle);
    if (atOnce) {
      const creatures = places.map(({ creature }) => creature);
      // Someone who has been put elsewhere would walk straight back.
      for (const { standingOrders } of creatures)
        if (!members.includes(standingOrders.follow ?? '')) standingOrders.follow = null;
      if (quietly) recordSecret(context, 'GM', ['The GM moves ', ...listed(creatures), '.']);
      else for (const each of creatures) record(context, 'GM', line.routine`${each} is carried off in a blink.`);
      yield* prepareToChange(
        context,
        creatures.map((each) => holdOf(world, each)),
      );
      return teleportGroup(context, creatures, shift);
    }
    const holds = world.limbo.holds
      .filter(({ holder }) => members.includes(holder))
      .toSorted((a, b) => b.radiusYd - a.radiusYd);
    for (const { creature, from } of places) {
      const to = add(from, shift);
      const ride = holds.find(({ island }) => island === creature.leg.frame);
      if (ride && ride.holder !== creature.id && !covers(holdDisc(world, ride), to)) {
        // At their own pace they would outrun the holder, and so the island.
        halt(world, creature);
        creature.standingOrders.follow = ride.holder;
      } else {
        walkTo(context, creature, to);
        // In turns that is a stride, and the next member asks where the hold has got to.
        yield* finishDeferred(context);
        yield;
      }
    }
  },
});

const arrange = gmCommand({
  about: 'Sets the side, the named group or the width of the tokens of some creatures, in play or benched.',
  rehearse: false,
  plan: ({ who, side }) => (side ? `make ${who} ${side}` : `arrange ${who}`),
  fields: {
    members: memberIds,
    side: oneOf(SIDES).optional(),
    group: groupName.optional(),
    yards: tokenSchema.shape.yards.optional(),
  },
  check: ({ creatures, bench }: BaseWorld, { members }) =>
    members.every((each) => creatures[each] ?? bench[each]) ? undefined : NO_SUCH,
  run({ world }, { members, yards, ...fields }) {
    for (const creature of allCreatures(world).filter(({ id }) => members.includes(id))) {
      Object.assign(creature, withoutUndefined(fields));
      if (yards) creature.token = { ...creature.token, yards };
    }
  },
});

const benchGroup = gmCommand({
  about: 'Takes several creatures out of play at once.',
  purpose: () => 'hold',
  plan: ({ who }) => `bench ${who}`,
  fields: { members: memberIds },
  check: (world: BaseWorld, { members }) => checkMembers(world, members),
  *run(context, { members }) {
    for (const id of new Set(members)) {
      // Settling what hung on one of them can remove another.
      const creature = context.world.creatures[id];
      if (creature) sendToBench(context, creature);
      yield;
    }
  },
});

const recallGroup = gmCommand({
  about: 'Brings benched creatures back, side by side round a point.',
  plan: ({ who }) => `bring ${who} back`,
  fields: { members: list(idOf('benched')).min(1, 'must name a creature'), at: point, on: onIsland },
  check: (world: BaseWorld, { members, on }) =>
    members.every((each) => world.bench[each]) ? checkFrame(world, on) : refuse('That creature is not on the bench.'),
  *run(context, { members, at, on }) {
    const { world } = context;
    const middle = planePoint(world, at, on);
    for (const id of new Set(members)) {
      const creature = must(world.bench[id], 'a creature');
      bringBack(context, creature, freeSpotFor(world, middle, creature.hidden));
      yield;
    }
  },
});

/** The one whose hold shelters the most of them, or else the slowest, so that nobody is left behind. */
function leaderOf(queries: RuleQueries<LimboWorld>, travellers: Creature[]): Creature | undefined {
  const { world } = queries;
  function sheltered(creature: Creature): number {
    const hold = holdOf(world, creature);
    return hold ? travellers.filter((each) => covers(holdDisc(world, hold), positionOf(world, each))).length : 0;
  }
  const ranked = travellers.map((each) => ({ each, sheltered: sheltered(each), pace: topPace(queries, each) }));
  return ranked.sort((a, b) => b.sheltered - a.sheltered || a.pace - b.pace)[0]?.each;
}

function journeyOf(queries: RuleQueries<LimboWorld>, members: string[]) {
  const travellers = [...new Set(members)].map((each) => creatureById(queries.world, each));
  const leader = must(leaderOf(queries, travellers), 'a leader');
  return { travellers, leader };
}

function checkJourney(queries: RuleQueries<LimboWorld>, members: string[]): Refusal | undefined {
  const { leader, travellers } = journeyOf(queries, members);
  return isCramped(queries.world, leader, travellers)
    ? refuse(
        `The others would fall off the hold of ${leader.sheet.name}. To travel on, it needs a radius of ${LEAST_SHELTER_YD} yd.`,
      )
    : undefined;
}

const travelTogether = gmCommand({
  about:
    'Sends creatures to a landmark: the holder who shelters them leads, or else the slowest, at a pace that the rest can follow.',
  plan: ({ who, landmark }) => `send ${who} to ${landmark}`,
  fields: { members: memberIds, landmark: idOf('landmark') },
  check: (world: LimboWorld, { members, landmark }, _, queries) =>
    checkMembers(world, members) ??
    members.map((each) => checkLandmark(world, landmark, creatureById(world, each))).find(Boolean) ??
    (world.turns ? refuse('End the turn order first.') : undefined) ??
    members.map((each) => checkWalker(queries, creatureById(world, each))).find(Boolean) ??
    checkJourney(queries, members),
  costs(queries, { members }) {
    const { travellers } = journeyOf(queries, members);
    const { world } = queries;
    const exposed = travellers.some((each) => holdOf(world, each))
      ? []
      : travellers.filter((each) => fearsRaw(world, each));
    const names = someOf(exposed.map(({ sheet }) => sheet.name));
    return sharing(RAW, idsOf(exposed), `None of them holds ground, so ${names} would travel through raw Limbo.`);
  },
  *run(context: LimboContext, { members, landmark }) {
    const { world } = context;
    const { travellers, leader } = journeyOf(context, members);
    const place = placeById(world, landmark);
    recordFor(leader)(context, 'G1', line`${leader} leads the way to ${inSentence(place.name)}.`);
    for (const each of travellers) {
      halt(world, each);
      Object.assign(each.standingOrders, { follow: each === leader ? null : leader.id, foe: null });
    }
    setOff(context, leader, { ...goalAt(world, place, leader), mostPace: paceOfParty(context, leader) });
    leadOn(context, leader);
    // Whoever is at the back cannot wait a second.
    yield* followLeaders(context);
  },
});

export const groupCommands = { group, hideGroup, arrange, benchGroup, recallGroup, travelTogether };

// What the GM does to several creatures at once.
import { z } from 'zod';
import { creatureId, flag, onIsland, point } from '../../core/fields.ts';
import { list } from '../../core/saved.ts';
import { gmCommand } from '../../gurps/command.ts';
import { walkTo } from '../../gurps/movement/commands.ts';
import { checkWalker } from '../../gurps/movement/moving.ts';
import { halt } from '../../gurps/movement/walking.ts';
import { line, record } from '../../gurps/record.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import { checkFrame, creatureById, planePoint, positionOf, type BaseWorld } from '../../gurps/world.ts';
import { prepareToChange } from '../../rules/limbo/holds/groundwork.ts';
import { teleportGroup } from '../../rules/limbo/places/landmarks.ts';
import { holdOf, type LimboContext, type LimboWorld } from '../../rules/limbo/state.ts';
import { holdDisc } from '../../rules/limbo/terrain/terrain.ts';
import { covers } from '../../space/disc.ts';
import { add, scale, subtract } from '../../space/vector.ts';
import { setHidden } from './creatures.ts';

const memberIds = list(creatureId).min(1, 'must name a creature');

const checkMembers = (world: BaseWorld, members: string[]): Refusal | undefined =>
  members.every((each) => world.creatures[each]) ? undefined : refuse('There is no such creature at this table.');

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
  },
  check: (world: LimboWorld, { members, on, teleport: atOnce }, _, queries) =>
    checkMembers(world, members) ??
    checkFrame(world, on) ??
    (atOnce ? undefined : members.map((each) => checkWalker(queries, creatureById(world, each))).find(Boolean)),
  *run(context: LimboContext, { members, at, on, teleport: atOnce }) {
    const { world } = context;
    const places = [...new Set(members)]
      .map((each) => creatureById(world, each))
      .map((creature) => ({ creature, from: positionOf(world, creature) }));
    const middle = scale(places.map(({ from }) => from).reduce(add), 1 / places.length);
    const shift = subtract(planePoint(world, at, on), middle);
    if (atOnce) {
      const creatures = places.map(({ creature }) => creature);
      for (const each of creatures) record(context, 'GM', line`${each} is carried off in a blink.`);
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
        yield;
      }
    }
  },
});

export const groupCommands = { group, hideGroup };

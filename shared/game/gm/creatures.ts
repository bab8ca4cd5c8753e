// Who is at the table, and where.
import { z } from 'zod';
import { POLICY_NAMES } from '../../bots/names.ts';
import { checkLimits, isSameSheet, revisedSheet, revisionFields } from '../../gurps/sheet/changes.ts';
import { must } from '../../core/world.ts';
import { gmCommand, gmCreatureCommand, refuse, type Refusal } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import { checkWalker } from '../../gurps/movement/moving.ts';
import { orderFields } from '../../gurps/standing-orders.ts';
import { creatureById, creaturesOf, positionOf, type Play, type Scene } from '../../gurps/context.ts';
import { line, record, recordFor, recordSecret } from '../../gurps/record.ts';
import {
  addCreature,
  arrivalFields,
  benchCreature,
  checkArrival,
  checkName,
  recallCreature,
  removeCreature,
  replaceSheet,
} from '../../gurps/roster.ts';
import { completeSheet } from '../../gurps/sheet/sheet.ts';
import { halt } from '../../gurps/movement/walking.ts';
import { id, oneOf, point, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { arrivalPoint, freeSpotNear } from '../../rules/limbo/places/haven.ts';
import { checkIsland, onIsland, planePoint } from '../../rules/limbo/terrain/shaping.ts';
import type { LimboPlay, LimboWorld } from '../../rules/limbo/state.ts';
import { holdDisc } from '../../rules/limbo/terrain/terrain.ts';
import { teleport, walkTo } from '../../rules/limbo/places/travel.ts';
import { covers } from '../../space/disc.ts';
import { add, scale, subtract } from '../../space/vector.ts';

/** The creatures that a new one must differ from. A visible one takes no account of the hidden, or it would betray them. */
const peersOf = (world: Scene, hidden: boolean): Creature[] =>
  creaturesOf(world).filter((each) => hidden || !each.hidden);

/** `Slaad`, then `Slaad 2`. */
function numbered(world: Scene, name: string, hidden: boolean): string {
  const benched = Object.values(world.bench).filter((each) => hidden || !each.hidden);
  const taken = new Set([...peersOf(world, hidden), ...benched].map(({ sheet }) => sheet.name));
  const stem = name.replace(/ \d+$/, '').slice(0, LIMITS.nameLength - 4);
  let count = 1;
  while (taken.has(count === 1 ? name : `${stem} ${count}`)) count++;
  return count === 1 ? name : `${stem} ${count}`;
}

const spawn = gmCommand({
  parse: z.strictObject({
    ...arrivalFields,
    at: point.optional(),
    on: onIsland,
    player: z.boolean().default(false),
    hidden: z.boolean().default(false),
    policy: oneOf(POLICY_NAMES).nullable().default(null),
    orders: orderFields.omit({ follow: true, foe: true }).partial().optional(),
  }),
  check: (world: LimboWorld, { sheet, player, on }) =>
    checkArrival(world, player ? sheet.name : null) ?? checkIsland(world, on),
  run(play, { sheet, at, on, ...rest }) {
    const { world } = play;
    const creature = addCreature(play, {
      ...rest,
      sheet: completeSheet({ ...sheet, name: rest.player ? sheet.name : numbered(world, sheet.name, rest.hidden) }),
      at: at ? planePoint(world, at, on) : arrivalPoint(world),
    });

    record(play, 'GM', line`${creature} arrives.`);
    return creature.id;
  },
});

const remove = gmCreatureCommand({
  parse: z.strictObject({}),
  run(play: Play, _, creature) {
    record(play, 'GM', line`${creature} is gone.`);
    removeCreature(play, creature);
  },
});

function setHidden(play: Play, creature: Creature, hidden: boolean): void {
  creature.hidden = hidden;
  if (hidden) recordSecret(play, 'GM', line`${creature} is hidden from the players.`);
  else record(play, 'GM', line`${creature} appears.`);
}

const hide = gmCreatureCommand({
  parse: z.strictObject({}),
  run: (play: Play, _, creature) => setHidden(play, creature, true),
});
const reveal = gmCreatureCommand({
  parse: z.strictObject({}),
  run: (play: Play, _, creature) => setHidden(play, creature, false),
});

const memberIds = z.array(id).min(1, 'must name a creature').max(LIMITS.creatures);

const checkMembers = (world: Scene, members: string[]): Refusal | undefined =>
  members.every((each) => world.creatures[each]) ? undefined : refuse('There is no such creature at this table.');

const hideGroup = gmCommand({
  parse: z.strictObject({ members: memberIds, hidden: z.boolean() }),
  check: (world: Scene, { members }) => checkMembers(world, members),
  run(play, { members, hidden }) {
    for (const creature of members.map((each) => creatureById(play.world, each)))
      if (creature.hidden !== hidden) setHidden(play, creature, hidden);
  },
});

const autopilot = gmCreatureCommand({
  parse: z.strictObject({ policy: oneOf(POLICY_NAMES).nullable() }),
  run(_play: Play, { policy }, creature) {
    creature.policy = policy;
  },
});

const duplicate = gmCreatureCommand({
  parse: z.strictObject({ copies: wholeNumber(1, 50).default(1) }),
  check: (world: Scene, { copies }) => checkArrival(world, null, copies),
  run(play, { copies }, original) {
    const { world } = play;
    const { sheet, player, hidden, policy, orders } = original;
    for (let made = 0; made < copies; made++) {
      const taken = peersOf(world, hidden).map((each) => positionOf(world, each));
      const copy = addCreature(play, {
        sheet: completeSheet({ ...sheet, name: numbered(world, sheet.name, hidden) }),
        at: freeSpotNear(positionOf(world, original), taken),
        player,
        hidden,
        policy,
        orders: { ...orders, follow: null, foe: null },
      });
      record(play, 'GM', line`${copy} arrives.`);
    }
  },
});

const points = wholeNumber(-5 * LIMITS.points, LIMITS.points);

/** Changes the sheet, and sets current HP and FP. */
const edit = gmCreatureCommand({
  parse: revisionFields.extend({
    hp: points.optional(),
    fp: points.optional(),
    player: z.boolean().optional(),
  }),
  check(world: Scene, { player, ...revision }, creature) {
    const sheet = revisedSheet(creature.sheet, revision);
    return checkLimits(sheet) ?? ((player ?? creature.player) ? checkName(world, sheet.name, creature) : undefined);
  },
  run(play, { hp, fp, player, ...revision }, creature) {
    const sheet = revisedSheet(creature.sheet, revision);
    if (isSameSheet(creature.sheet, sheet) && (hp ?? fp ?? player) === undefined) return;
    creature.player = player ?? creature.player;
    recordFor(creature)(play, 'GM', line`The GM edits ${creature}.`);
    replaceSheet(play, creature, sheet, { hp, fp });
  },
});

const bench = gmCreatureCommand({
  parse: z.strictObject({}),
  run(play: Play, _, creature) {
    record(play, 'GM', line`${creature} is out of play.`);
    benchCreature(play, creature);
  },
});

const recall = gmCommand({
  parse: z.strictObject({ creature: id }),
  check: (world: LimboWorld, { creature }) =>
    world.bench[creature] ? undefined : refuse('That creature is not on the bench.'),
  run(play, fields) {
    const creature = must(play.world.bench[fields.creature], 'a creature');
    recallCreature(play, creature, arrivalPoint(play.world));
    record(play, 'GM', line`${creature} is back in play.`);
  },
});

/** Sends creatures to a spot, on foot or at once, keeping their places around their middle. */
const group = gmCommand({
  parse: z.strictObject({
    members: memberIds,
    at: point,
    on: onIsland,
    teleport: z.boolean().default(false),
  }),
  check: (world: LimboWorld, { members, on, teleport: atOnce }, _, ask) =>
    checkMembers(world, members) ??
    checkIsland(world, on) ??
    (atOnce ? undefined : members.map((each) => checkWalker(ask, creatureById(world, each))).find(Boolean)),
  run(play: LimboPlay, { members, at, on, teleport: atOnce }) {
    const { world } = play;
    const places = [...new Set(members)]
      .map((each) => creatureById(world, each))
      .map((creature) => ({ creature, from: positionOf(world, creature) }));
    const middle = scale(places.map(({ from }) => from).reduce(add), 1 / places.length);
    const shift = subtract(planePoint(world, at, on), middle);
    const holds = world.limbo.holds
      .filter(({ holder }) => members.includes(holder))
      .toSorted((a, b) => b.radiusYd - a.radiusYd);
    for (const { creature, from } of places) {
      const to = add(from, shift);
      const ride = holds.find(({ island }) => island === creature.leg.frame);
      if (atOnce) {
        record(play, 'GM', line`${creature} is carried off in a blink.`);
        teleport(play, creature, to, true);
      } else if (ride && ride.holder !== creature.id && !covers(holdDisc(world, ride), to)) {
        // At their own pace they would outrun the holder, and so the island.
        halt(world, creature);
        creature.orders.follow = ride.holder;
      } else {
        walkTo(play, creature, to, undefined);
      }
    }
  },
});

export const creatureCommands = {
  spawn,
  duplicate,
  edit,
  remove,
  bench,
  recall,
  hide,
  reveal,
  hideGroup,
  autopilot,
  group,
};

// Who is at the table, and where.
import { z } from 'zod';
import { POLICY_NAMES } from '../bots/names.ts';
import { must } from '../core/world.ts';
import { gmCommand, gmCreatureCommand, refuse } from '../gurps/command.ts';
import { creatureById, positionOf, type Play, type Scene } from '../gurps/play.ts';
import { line, record, recordSecret } from '../gurps/record.ts';
import {
  addCreature,
  arrivalFields,
  benchCreature,
  checkArrival,
  checkName,
  recallCreature,
  removeCreature,
} from '../gurps/roster.ts';
import { completeSheet, sheetFields } from '../gurps/sheet.ts';
import { id, oneOf, point, wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { arrivalPoint, freeSpotNear } from '../rules/limbo/haven.ts';
import { checkIsland, onIsland, planePoint } from '../rules/limbo/shaping.ts';
import type { LimboPlay, LimboWorld } from '../rules/limbo/state.ts';
import { checkWalker, teleport, walkTo } from '../rules/limbo/travel.ts';
import { add, scale, subtract } from '../space/vector.ts';

/** `Slaad`, then `Slaad 2`. */
function numbered(world: Scene, name: string): string {
  const taken = new Set(Object.values({ ...world.creatures, ...world.bench }).map(({ sheet }) => sheet.name));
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
    claimInDanger: z.boolean().default(true),
  }),
  check: (world: LimboWorld, { sheet, player, on }) =>
    checkArrival(world, player ? sheet.name : null) ?? checkIsland(world, on),
  run(play, { sheet, at, on, ...rest }) {
    const { world } = play;
    const creature = addCreature(play, {
      ...rest,
      sheet: completeSheet({ ...sheet, name: rest.player ? sheet.name : numbered(world, sheet.name) }),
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

const hide = gmCreatureCommand({
  parse: z.strictObject({}),
  run(play: Play, _, creature) {
    creature.hidden = true;
    recordSecret(play, 'GM', line`${creature} is hidden from the players.`);
  },
});

const reveal = gmCreatureCommand({
  parse: z.strictObject({}),
  run(play: Play, _, creature) {
    creature.hidden = false;
    record(play, 'GM', line`${creature} appears.`);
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
      const taken = Object.values(world.creatures).map((each) => positionOf(world, each));
      const copy = addCreature(play, {
        sheet: completeSheet({ ...sheet, name: numbered(world, sheet.name) }),
        at: freeSpotNear(positionOf(world, original), taken),
        player,
        hidden,
        policy,
        claimInDanger: orders.claimInDanger,
      });
      record(play, 'GM', line`${copy} arrives.`);
    }
  },
});

const points = wholeNumber(-5 * LIMITS.points, LIMITS.points);

/** Replaces the sheet whole, and sets current HP and FP. */
const edit = gmCreatureCommand({
  parse: z.strictObject({
    sheet: sheetFields,
    hp: points.optional(),
    fp: points.optional(),
    player: z.boolean().optional(),
  }),
  check: (world: Scene, { sheet, player }, creature) =>
    (player ?? creature.player) ? checkName(world, sheet.name, creature) : undefined,
  run(play, { hp, fp, player, ...fields }, creature) {
    const sheet = completeSheet(fields.sheet);
    creature.hp = Math.min(sheet.hp, hp ?? creature.hp);
    creature.fp = sheet.fp === null ? null : Math.min(sheet.fp, fp ?? creature.fp ?? sheet.fp);
    Object.assign(creature, { sheet, player: player ?? creature.player });
    (creature.player ? record : recordSecret)(play, 'GM', line`The GM edits ${creature}.`);
    play.tell({ kind: 'edited', creature });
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
    members: z.array(id).min(1, 'must name a creature').max(LIMITS.creatures),
    at: point,
    on: onIsland,
    teleport: z.boolean().default(false),
  }),
  check(world: LimboWorld, { members, on, teleport: atOnce }) {
    const creatures = members.map((each) => world.creatures[each]).filter((each) => each !== undefined);
    if (creatures.length < members.length) return refuse('There is no such creature at this table.');
    return checkIsland(world, on) ?? (atOnce ? undefined : creatures.map(checkWalker).find(Boolean));
  },
  run(play: LimboPlay, { members, at, on, teleport: atOnce }) {
    const { world } = play;
    const places = [...new Set(members)]
      .map((each) => creatureById(world, each))
      .map((creature) => ({ creature, from: positionOf(world, creature) }));
    const middle = scale(places.map(({ from }) => from).reduce(add), 1 / places.length);
    const shift = subtract(planePoint(world, at, on), middle);
    for (const { creature, from } of places) {
      if (atOnce) record(play, 'GM', line`${creature} is carried off in a blink.`);
      if (atOnce) teleport(play, creature, add(from, shift), true);
      else walkTo(play, creature, add(from, shift), undefined);
    }
  },
});

export const creatureCommands = { spawn, duplicate, edit, remove, bench, recall, hide, reveal, autopilot, group };

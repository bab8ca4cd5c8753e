import { z } from 'zod';
import { POLICY_NAMES } from '../bots/names.ts';
import { gmCommand, gmCreatureCommand, refuse } from '../gurps/command.ts';
import { clearCondition, setCondition } from '../gurps/conditions.ts';
import { CONDITIONS, is } from '../gurps/creature.ts';
import { injure as inflict } from '../gurps/injury.ts';
import type { Play, Scene } from '../gurps/play.ts';
import { line, record, recordSecret } from '../gurps/record.ts';
import { healOvernight, makeWhole } from '../gurps/recovery.ts';
import { addCreature, arrivalFields, checkArrival, removeCreature } from '../gurps/roster.ts';
import { completeSheet } from '../gurps/sheet.ts';
import { oneOf, point, wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { arrivalPoint } from '../rules/limbo/haven.ts';
import { checkIsland, onIsland, planePoint } from '../rules/limbo/shaping.ts';
import { visitorOf, type LimboWorld } from '../rules/limbo/state.ts';

/** `Slaad`, then `Slaad 2`. */
function numbered(world: Scene, name: string): string {
  const taken = new Set(Object.values(world.creatures).map(({ sheet }) => sheet.name));
  const stem = name.slice(0, LIMITS.nameLength - 4);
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
  run(play, { sheet, at, on, claimInDanger, ...rest }) {
    const { world } = play;
    const creature = addCreature(play, {
      ...rest,
      sheet: completeSheet({ ...sheet, name: rest.player ? sheet.name : numbered(world, sheet.name) }),
      at: at ? planePoint(world, at, on) : arrivalPoint(world),
    });
    visitorOf(world, creature).claimInDanger = claimInDanger;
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

const injure = gmCreatureCommand({
  parse: z.strictObject({ amount: wholeNumber(1, LIMITS.points) }),
  check: (_world: Scene, _, creature) => (is(creature, 'dead') ? refuse(`${creature.sheet.name} is dead.`) : undefined),
  run: (play, { amount }, creature) => inflict(play, creature, amount, 'a wound'),
});

const restore = gmCreatureCommand({
  parse: z.strictObject({}),
  run(play: Play, _, creature) {
    record(play, 'GM', line`${creature} is made whole.`);
    makeWhole(play, creature);
  },
});

const conditionName = z.string().trim().toLowerCase().pipe(oneOf(CONDITIONS));
const conditions = z.preprocess((one) => (typeof one === 'string' ? [one] : one), z.array(conditionName)).optional();

const condition = gmCreatureCommand({
  parse: z.strictObject({ set: conditions, clear: conditions }),
  check: (_world: Scene, { set = [], clear = [] }) =>
    set.length + clear.length > 0 ? undefined : refuse('Name a condition to set or to clear.'),
  run(play, { set = [], clear = [] }, creature) {
    for (const each of new Set(clear)) {
      record(play, 'GM', line`${creature} is no longer ${each}.`);
      clearCondition(play, creature, each);
    }
    for (const each of new Set(set)) {
      record(play, 'GM', line`${creature} is ${each}.`);
      setCondition(play, creature, each);
    }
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

/** B10: one night's recovery, without the hours passing. */
const night = gmCommand({
  parse: z.strictObject({}),
  run(play: Play) {
    recordSecret(play, 'GM', line`Everyone has a night's rest.`);
    for (const creature of Object.values(play.world.creatures).filter((each) => !is(each, 'dead'))) {
      creature.fp = creature.sheet.fp;
      healOvernight(play, creature);
    }
  },
});

export const creatureCommands = { spawn, remove, injure, restore, condition, hide, reveal, autopilot, night };

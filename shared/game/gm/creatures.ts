// Who is at the table, and where.
import { z } from 'zod';
import type { AdventureWorld } from '../../adventure/state.ts';
import { POLICY_NAMES } from '../../bots/names.ts';
import { must } from '../../core/collections.ts';
import { flag, idOf, name, oneOf, onIsland, point, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { gmCommand, gmCreatureCommand } from '../../gurps/command.ts';
import type { RuleContext } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { line, record, recordFor, recordSecret } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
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
import {
  checkLimits,
  isSameSheet,
  purposeOfRevision,
  revisedSheet,
  revisionFields,
} from '../../gurps/sheet/changes.ts';
import { completeSheet } from '../../gurps/sheet/sheet.ts';
import { checkSheetSize } from '../../gurps/sheet/size.ts';
import { changeFace, faceFields, SIDES, tokenSchema } from '../../gurps/token.ts';
import { allCreatures, checkFrame, creaturesOf, planePoint, positionOf, type BaseWorld } from '../../gurps/world.ts';
import { arrivalPoint, freeSpotNear } from '../../rules/limbo/places/haven.ts';
import { spareIfExposed } from '../../rules/limbo/places/sparing.ts';
import { allOrderFields, ordersOf, setOrders } from '../../rules/limbo/standing-orders.ts';
import type { LimboWorld } from '../../rules/limbo/state.ts';
import type { Point } from '../../space/vector.ts';

/** Which of these a new creature must differ from. A visible one takes no account of the hidden, or it would betray them. */
const peersAmong = (creatures: readonly Creature[], hidden: boolean): Creature[] =>
  creatures.filter((each) => hidden || !each.hidden);

export const freeSpotFor = (world: BaseWorld, near: Point, hidden: boolean): Point =>
  freeSpotNear(
    near,
    peersAmong(creaturesOf(world), hidden).map((each) => positionOf(world, each)),
  );

/** `Slaad`, then `Slaad 2`. */
function numbered(world: BaseWorld, name: string, hidden: boolean): string {
  const taken = new Set(peersAmong(allCreatures(world), hidden).map(({ sheet }) => sheet.name));
  const stem = name.replace(/ \d+$/, '').slice(0, LIMITS.nameLength - 4);
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${stem} ${count}`;
  return free;
}

export const groupName = name.nullable();

const spawn = gmCommand({
  about: 'Brings in a creature, at a point or where newcomers arrive.',
  plan: ({ sheet, hidden }) => `bring in ${sheet}${hidden === 'true' ? ', hidden' : ''}`,
  fields: {
    ...arrivalFields,
    at: point.optional(),
    on: onIsland,
    token: tokenSchema.partial().optional(),
    side: oneOf(SIDES).optional(),
    group: groupName.optional(),
    player: flag,
    hidden: flag,
    spared: flag.describe('if it arrives in harm’s way, that leaves it alone until it acts or is seen'),
    policy: oneOf(POLICY_NAMES).nullable().default(null),
    orders: allOrderFields.omit({ follow: true, foe: true }).partial().optional(),
  },
  check: (world: LimboWorld, { sheet, player, on }) =>
    checkArrival(world, player ? sheet.name : null) ??
    checkSheetSize(world, completeSheet(sheet)) ??
    checkFrame(world, on),
  run(context, { sheet, at, on, orders, spared, ...rest }) {
    const { world } = context;
    const creature = addCreature(context, {
      ...rest,
      sheet: completeSheet({ ...sheet, name: rest.player ? sheet.name : numbered(world, sheet.name, rest.hidden) }),
      at: at ? planePoint(world, at, on) : arrivalPoint(world),
    });

    setOrders(world, creature, orders);
    if (spared) spareIfExposed(world, creature);
    record(context, 'GM', line.routine`${creature} arrives.`);
    return creature.id;
  },
});

const remove = gmCreatureCommand({
  about: 'Removes a creature for good.',
  purpose: () => 'hold',
  plan: ({ who }) => `remove ${who}`,
  run(context: RuleContext, _, creature) {
    record(context, 'GM', line`${creature} is gone.`);
    removeCreature(context, creature);
  },
});

export function setHidden(context: RuleContext, creature: Creature, hidden: boolean): void {
  creature.hidden = hidden;
  if (hidden) recordSecret(context, 'GM', line`${creature} is hidden from the players.`);
  else record(context, 'GM', line`${creature} appears.`);
}

const hide = gmCreatureCommand({
  about: 'Hides a creature from the players.',
  plan: ({ who }) => `hide ${who}`,
  run: (context: RuleContext, _, creature) => setHidden(context, creature, true),
});
const reveal = gmCreatureCommand({
  about: 'Shows a hidden creature to the players.',
  plan: ({ who }) => `reveal ${who}`,
  run: (context: RuleContext, _, creature) => setHidden(context, creature, false),
});

const autopilot = gmCreatureCommand({
  about: 'Gives a creature to a bot, or takes it back.',
  rehearse: false,
  plan: ({ who, policy }) => `have ${policy ? `the ${policy} bot` : 'no bot'} play ${who}`,
  fields: { policy: oneOf(POLICY_NAMES).nullable() },
  run(_context: RuleContext, { policy }, creature) {
    creature.policy = policy;
  },
});

const duplicate = gmCreatureCommand({
  about: 'Makes copies of a creature.',
  plan: ({ who, copies }) => `duplicate ${who} ×${copies || 1}`,
  fields: { copies: wholeNumber(1, 50).default(1) },
  check: (world: AdventureWorld, { copies }, { sheet }) =>
    checkArrival(world, null, copies) ?? checkSheetSize(world, sheet, { copies }),
  run(context, { copies }, original) {
    const { world } = context;
    const { sheet, player, hidden, policy, token, side, group } = original;
    for (let made = 0; made < copies; made++) {
      const copy = addCreature(context, {
        sheet: { ...sheet, name: numbered(world, sheet.name, hidden) },
        at: freeSpotFor(world, positionOf(world, original), hidden),
        player,
        hidden,
        policy,
        token,
        side,
        group,
      });
      setOrders(world, copy, { ...ordersOf(world, original), follow: null, foe: null });
      const carried = world.adventure.carried[original.id];
      if (carried) world.adventure.carried[copy.id] = structuredClone(carried);
      record(context, 'GM', line.routine`${copy} arrives.`);
    }
  },
});

const points = wholeNumber(-5 * LIMITS.points, LIMITS.points);

const edit = gmCreatureCommand({
  about: 'Changes a creature’s sheet, and sets its current HP and FP.',
  purpose: purposeOfRevision,
  plan: ({ who }) => `change the sheet of ${who}`,
  fields: {
    ...revisionFields.shape,
    hp: points.optional(),
    fp: points.optional(),
    player: z.boolean().optional(),
    token: faceFields.optional(),
  },
  check(world: BaseWorld, { player, ...revision }, creature) {
    const sheet = revisedSheet(creature.sheet, revision);
    return (
      checkLimits(sheet) ??
      checkSheetSize(world, sheet, { old: creature.sheet }) ??
      ((player ?? creature.player) ? checkName(world, sheet.name, creature) : undefined)
    );
  },
  run(context, { hp, fp, player, token, ...revision }, creature) {
    changeFace(creature, token);
    const sheet = revisedSheet(creature.sheet, revision);
    if (isSameSheet(creature.sheet, sheet) && (hp ?? fp ?? player) === undefined) return;
    creature.player = player ?? creature.player;
    recordFor(creature)(context, 'GM', line.routine`The GM edits ${creature}.`);
    replaceSheet(context, creature, sheet, { hp, fp });
  },
});

export function sendToBench(context: RuleContext, creature: Creature): void {
  record(context, 'GM', line.routine`${creature} is out of play.`);
  benchCreature(context, creature);
}

export function bringBack(context: RuleContext, creature: Creature, at: Point): void {
  recallCreature(context, creature, at);
  record(context, 'GM', line.routine`${creature} is back in play.`);
}

const bench = gmCreatureCommand({
  about: 'Takes a creature out of play.',
  purpose: () => 'hold',
  plan: ({ who }) => `bench ${who}`,
  run: (context: RuleContext, _, creature) => sendToBench(context, creature),
});

const recall = gmCommand({
  about: 'Brings a benched creature back.',
  plan: ({ who }) => `bring ${who} back`,
  fields: { creature: idOf('benched') },
  check: (world: LimboWorld, { creature }) =>
    world.bench[creature] ? undefined : refuse('That creature is not on the bench.'),
  run: (context, { creature }) =>
    bringBack(context, must(context.world.bench[creature], 'a creature'), arrivalPoint(context.world)),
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
  autopilot,
};

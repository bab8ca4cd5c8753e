// B16: carrying and tending those who have fallen.
import { isSame } from '../../core/collections.ts';
import { creatureId } from '../../core/fields.ts';
import { anywayField, checkManeuver, checkStanding, takeManeuver } from '../combat/seconds.ts';
import { creatureCommand } from '../command.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import { helpless, is, type Creature } from '../creature.ts';
import { halt } from '../movement/walking.ts';
import { line, record } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { RuleSet } from '../rule-set.ts';
import { creatureById, creaturesOf, positionOf, yardsBetween, type BaseWorld } from '../world.ts';
import { clearCondition } from './conditions.ts';
import { heal, refresh } from './recovery.ts';

/** A yard, and the slack that a reach has. */
export const BESIDE_YD = 1.5;
const TENDING_SECONDS = 10;

function checkBeside(
  queries: RuleQueries,
  by: Creature,
  target: string,
  isFit: (other: Creature) => boolean,
  what: string,
): Refusal | undefined {
  const other = queries.world.creatures[target];
  if (!other || other === by || !queries.knowsOf(by, other) || !isFit(other))
    return refuse(`Name someone in sight who is ${what}.`);
  return yardsBetween(queries.world, by, other) > BESIDE_YD
    ? refuse(`${by.sheet.name} must be beside ${other.sheet.name}.`)
    : undefined;
}

const carrierOf = (world: BaseWorld, { id }: Creature): Creature | undefined =>
  creaturesOf(world).find(({ carrying }) => carrying === id);

const carry = creatureCommand({
  about: 'Picks up someone helpless within a yard. The carrier has half Move, and takes no other maneuver.',
  fields: { target: creatureId, ...anywayField },
  check: (world: BaseWorld, { target, anyway }, by, queries) =>
    checkBeside(
      queries,
      by,
      target,
      (other) => Boolean(helpless(other)) && !carrierOf(world, other) && !queries.concentrationOf(other),
      'helpless, and not being carried',
    ) ?? checkStanding(queries, by, anyway),
  run(context, { target }, by) {
    if (!takeManeuver(context, by)) return;
    by.carrying = target;
    record(context, 'B16', line`${by} picks ${creatureById(context.world, target)} up.`);
    bringAlong(context, by);
  },
});

const putDown = creatureCommand({
  about: 'Puts down whoever is being carried.',
  check: (_world: BaseWorld, _, by) =>
    by.carrying ? checkManeuver({ ...by, carrying: null }) : refuse(`${by.sheet.name} is not carrying anyone.`),
  run(context, _, by) {
    record(context, 'B16', line`${by} puts ${creatureById(context.world, by.carrying ?? '')} down.`);
    letDown(context.world, by);
    takeManeuver(context, by);
  },
});

function letDown(world: BaseWorld, carrier: Creature): void {
  const load = world.creatures[carrier.carrying ?? ''];
  carrier.carrying = null;
  if (load) halt(world, load);
}

/** Keeps whoever is carried on the carrier's own course. */
function bringAlong({ world }: RuleContext, carrier: Creature): void {
  const load = world.creatures[carrier.carrying ?? ''];
  if (!load || !helpless(load) || helpless(carrier)) letDown(world, carrier);
  else if (!isSame(load.leg, carrier.leg)) load.leg = structuredClone(carrier.leg);
}

const isWakeable = (other: Creature): boolean => is(other, 'unconscious') && !is(other, 'dead');

const tend = creatureCommand({
  about: 'Tends someone who is out, where the table allows it. Ten seconds in a safe medium wake them, at 1 HP.',
  fields: { target: creatureId, ...anywayField },
  check: (world: BaseWorld, { target, anyway }, by, queries) =>
    (world.rulings.tending ? undefined : refuse('At this table, tending does not wake anyone.')) ??
    checkBeside(queries, by, target, isWakeable, 'unconscious') ??
    (by.tending?.target === target ? refuse(`${by.sheet.name} is at it already.`) : checkStanding(queries, by, anyway)),
  run(context, { target }, by) {
    if (!takeManeuver(context, by)) return;
    halt(context.world, by);
    Object.assign(by.standingOrders, { follow: null, foe: null });
    by.tending = { target, seconds: 0 };
    record(context, 'B16', line`${by} tends ${creatureById(context.world, target)}.`);
  },
});

function goOnTending(context: RuleContext, tender: Creature, tending: NonNullable<Creature['tending']>): void {
  const { world } = context;
  const patient = world.creatures[tending.target];
  if (!patient || !isWakeable(patient) || helpless(tender) || yardsBetween(world, tender, patient) > BESIDE_YD) {
    tender.tending = null;
    return;
  }
  tending.seconds = context.isSafeAt(patient, positionOf(world, patient)) ? tending.seconds + 1 : 0;
  if (tending.seconds < TENDING_SECONDS) return;
  tender.tending = null;
  record(context, 'B16', line.feat`${tender} brings ${patient} round.`);
  if (patient.hp < 1) heal(context, patient, 1 - patient.hp, 'B16');
  if (patient.fp !== null && patient.fp < 1) refresh(context, patient, 1 - patient.fp, 'B16');
  for (const condition of ['mortally wounded', 'unconscious'] as const) clearCondition(context, patient, condition);
}

export const fallenCommands = { carry, putDown, tend };

export const fallenRules = {
  onEvent(context, { kind, creature }) {
    if (kind === 'maneuver' || kind === 'strode' || kind === 'vanishing') creature.tending = null;
    if (kind === 'strode' && creature.carrying) bringAlong(context, creature);
    if (kind === 'condition changed')
      for (const carrier of [creature, carrierOf(context.world, creature)])
        if (carrier?.carrying) bringAlong(context, carrier);
    if (kind !== 'vanishing') return;
    for (const each of creaturesOf(context.world))
      if (each === creature || each.carrying === creature.id) letDown(context.world, each);
  },
  afterSurroundings(context) {
    for (const each of creaturesOf(context.world)) if (each.tending) goOnTending(context, each, each.tending);
  },
  afterTick(context) {
    for (const each of creaturesOf(context.world)) {
      if (each.carrying) bringAlong(context, each);
      if (each.goal) each.tending = null;
    }
  },
} satisfies Partial<RuleSet<BaseWorld>>;

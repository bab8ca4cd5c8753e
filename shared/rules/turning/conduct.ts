// T4, T7: what the turned, the controlled and the terrified do by themselves.
import { isEmpty } from '../../core/collections.ts';
import { creatureId, oneOf } from '../../core/fields.ts';
import { fightByOrders, nearestEnemy, serve } from '../../gurps/combat/pursuit.ts';
import { checkAwake } from '../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../gurps/command.ts';
import type { Intent } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { checkWalker, closeOn, setOff } from '../../gurps/movement/moving.ts';
import { halt, SLACK_YD, topPace } from '../../gurps/movement/walking.ts';
import { line, markImportant, record } from '../../gurps/record.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import { creatureById, fromPlane, positionOf, yardsBetween } from '../../gurps/world.ts';
import { nearestOn, pointsAlong } from '../../space/stroke.ts';
import { add, distance, headingVector, scale, type Point } from '../../space/vector.ts';
import { BIDS, livingAmong, type Turned, type TurningContext, type TurningWorld } from './state.ts';
import { ROWS } from './tables.ts';

const WAYS_OUT = Array.from({ length: 16 }, (_, index) => headingVector(index * 22.5));
/** A way out that gains less than this is none. */
const LEAST_GAIN_YD = 0.5;

/** The path of least resistance: the straight, safe dash of up to that many yards that ends furthest from a threat. */
function wayOut(context: TurningContext, creature: Creature, threat: Creature, mostYd: number): Point | undefined {
  const from = positionOf(context.world, creature);
  const feared = positionOf(context.world, threat);
  const awayYd = distance(from, feared);
  const isOpen = (to: Point): boolean =>
    context.isClear(from, to) && pointsAlong([from, to], 1).every((each) => context.isSafeAt(creature, each));
  return [...new Set([mostYd, Math.min(mostYd, 2), Math.min(mostYd, 1)])]
    .flatMap((yards) => WAYS_OUT.map((way) => add(from, scale(way, yards))))
    .filter(
      (to) =>
        distance(to, feared) >= awayYd + Math.min(LEAST_GAIN_YD, mostYd / 2) &&
        distance(nearestOn(from, to, feared), feared) >= awayYd - SLACK_YD,
    )
    .toSorted((a, b) => distance(b, feared) - distance(a, feared))
    .find(isOpen);
}

/** Gets that far from a threat, as fast as it can. False if it is cornered. */
function shun(context: TurningContext, creature: Creature, threat: Creature, gapYd: number): boolean {
  const shortYd = gapYd - yardsBetween(context.world, creature, threat);
  halt(context.world, creature);
  if (shortYd <= 0.1 || checkWalker(context, creature)) return true;
  const to = wayOut(context, creature, threat, Math.min(shortYd, topPace(context, creature)));
  if (to)
    setOff(context, creature, {
      frame: creature.leg.frame,
      at: fromPlane(context.world, to, creature.leg.frame),
    });
  return to !== undefined;
}

function obey(
  context: TurningContext,
  undead: Creature,
  priest: Creature,
  { bid, foe: foeId }: NonNullable<Turned['obeys']>,
): void {
  const named = livingAmong(context.world, foeId === null ? [] : [foeId]).find((each) => context.sees(undead, each));
  const foe = bid === 'attack' ? (named ?? nearestEnemy(context, undead)) : undefined;
  if (bid === 'stay') halt(context.world, undead);
  else serve(context, undead, priest, foe);
}

function actOutRow(context: TurningContext, undead: Creature, turned: Turned): void {
  const { world } = context;
  const { followYd, turningYd, cornerYd } = world.rulings;
  const priest = creatureById(world, turned.priest);
  const { conduct } = ROWS[turned.row];
  const awayYd = yardsBetween(world, undead, priest);
  if (turned.obeys) return obey(context, undead, priest, turned.obeys);
  if (conduct === 'approach') {
    if (undead.standingOrders.fights === 'any' || undead.standingOrders.foe) fightByOrders(context, undead);
    else if (!undead.goal) closeOn(context, undead, priest, 1);
  } else if (conduct === 'follow' && awayYd >= followYd) {
    closeOn(context, undead, priest, followYd);
  } else if (
    !shun(context, undead, priest, { follow: followYd, leave: 2 * turningYd, flee: Infinity }[conduct]) &&
    awayYd <= cornerYd + SLACK_YD
  ) {
    record(context, 'T4', line.danger`${priest} corners ${undead}, and its turning breaks.`);
    markImportant(context, priest);
    delete world.turning.turned[undead.id];
  }
}

export function compulsion(world: TurningWorld, creature: Creature): ((context: TurningContext) => void) | undefined {
  if (isEmpty(world.turning.turned) && isEmpty(world.turning.fits)) return undefined;
  const turned = world.turning.turned[creature.id];
  if (turned) return (context) => actOutRow(context, creature, turned);
  const fit = world.turning.fits[creature.id];
  if (fit?.fit !== 'terror') return undefined;
  const [feared] = livingAmong(world, fit.from).toSorted(
    (a, b) => yardsBetween(world, creature, a) - yardsBetween(world, creature, b),
  );
  return (context) => (feared ? void shun(context, creature, feared, Infinity) : halt(world, creature));
}

export function forbids({ turning }: TurningWorld, { id, sheet }: Creature, intent: Intent): Refusal | undefined {
  const turned = turning.turned[id];
  if (intent.kind !== 'act') return undefined;
  if (turning.fits[id]?.fit === 'terror') return refuse(`${sheet.name} is fleeing in terror.`);
  return turned && (turned.obeys || ROWS[turned.row].conduct !== 'approach')
    ? refuse(`${sheet.name} is ${turned.obeys ? 'controlled' : 'turned'}, and acts by itself until that ends.`)
    : undefined;
}

export const thrallsOf = (world: TurningWorld, priest: Creature): Turned[] =>
  Object.values(world.turning.turned).filter((each) => each.obeys && each.priest === priest.id);

export const bid = creatureCommand({
  about: 'Tells the controlled undead what to do.',
  free: true,
  fields: { to: oneOf(BIDS), target: creatureId.optional() },
  check(world: TurningWorld, { target }, priest, queries) {
    const foe = world.creatures[target ?? ''];
    if (thrallsOf(world, priest).length === 0) return refuse(`${priest.sheet.name} controls no undead.`);
    return target && !(foe && queries.sees(priest, foe)) ? refuse('Name someone in sight.') : checkAwake(priest);
  },
  run(context, { to, target = null }, priest) {
    for (const thrall of thrallsOf(context.world, priest)) thrall.obeys = { bid: to, foe: target };
    record(context, 'T7', line`${priest} bids the controlled undead ${to}.`);
  },
});

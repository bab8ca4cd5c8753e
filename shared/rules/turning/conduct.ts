// T4, T7: what the turned, the controlled and the terrified do by themselves.
import { z } from 'zod';
import { creatureCommand, refuse, type Refusal } from '../../gurps/command.ts';
import { senseless, type Creature } from '../../gurps/creature.ts';
import { checkWalker, closeOn, setOff } from '../../gurps/movement/moving.ts';
import { creatureById, positionOf, yardsBetween, type Deed } from '../../gurps/context.ts';
import { fightByOrders, nearestEnemy, serve } from '../../gurps/combat/pursuit.ts';
import { flag, line, record } from '../../gurps/record.ts';
import { unable } from '../../gurps/combat/seconds.ts';
import { halt, SLACK_YD, topPace } from '../../gurps/movement/walking.ts';
import { id, oneOf } from '../../core/fields.ts';
import { inFrame } from '../../space/leg.ts';
import { nearestOn, pointsAlong } from '../../space/stroke.ts';
import { add, distance, headingVector, scale, type Point } from '../../space/vector.ts';
import { BIDS, standingAmong, type Turned, type TurningPlay, type TurningWorld } from './state.ts';
import { ROWS } from './tables.ts';

const WAYS_OUT = Array.from({ length: 16 }, (_, index) => headingVector(index * 22.5));
/** A way out that gains less than this is none. */
const LEAST_GAIN_YD = 0.5;

/** The path of least resistance: the straight, safe dash of up to that many yards that ends furthest from a threat. */
function wayOut(play: TurningPlay, creature: Creature, threat: Creature, mostYd: number): Point | undefined {
  const [from, feared] = [positionOf(play.world, creature), positionOf(play.world, threat)];
  const awayYd = distance(from, feared);
  const isOpen = (to: Point): boolean => {
    const way = play.route(from, to);
    return (
      way?.length === 1 &&
      way.every((end) => distance(end, to) < SLACK_YD) &&
      pointsAlong({ path: [from, to], halfYd: 0 }, 1).every((each) => play.isSafeAt(creature, each))
    );
  };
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
function shun(play: TurningPlay, creature: Creature, threat: Creature, gapYd: number): boolean {
  const shortYd = gapYd - yardsBetween(play.world, creature, threat);
  halt(play.world, creature);
  if (shortYd <= 0.1 || checkWalker(play, creature)) return true;
  const to = wayOut(play, creature, threat, Math.min(shortYd, topPace(play, creature)));
  if (to)
    setOff(play, creature, {
      frame: creature.leg.frame,
      at: inFrame(play.world.frames, { frame: null, at: to }, creature.leg.frame, play.world.tick),
    });
  return to !== undefined;
}

function obey(
  play: TurningPlay,
  undead: Creature,
  priest: Creature,
  { bid, foe: foeId }: NonNullable<Turned['obeys']>,
): void {
  const named = standingAmong(play.world, foeId === null ? [] : [foeId]).find((each) => play.sees(undead, each));
  const foe = bid === 'attack' ? (named ?? nearestEnemy(play, undead)) : undefined;
  if (bid === 'stay') halt(play.world, undead);
  else serve(play, undead, priest, foe);
}

function actOutRow(play: TurningPlay, undead: Creature, turned: Turned): void {
  const { world } = play;
  const { followYd, turningYd, cornerYd } = world.rulings;
  const priest = creatureById(world, turned.priest);
  const { conduct } = ROWS[turned.row];
  const awayYd = yardsBetween(world, undead, priest);
  if (turned.obeys) return obey(play, undead, priest, turned.obeys);
  if (conduct === 'approach') {
    if (undead.orders.fights === 'any' || undead.orders.foe) fightByOrders(play, undead);
    else if (!undead.goal) closeOn(play, undead, priest, 1);
  } else if (conduct === 'follow' && awayYd >= followYd) {
    closeOn(play, undead, priest, followYd);
  } else if (
    !shun(play, undead, priest, { follow: followYd, leave: 2 * turningYd, flee: Infinity }[conduct]) &&
    awayYd <= cornerYd + SLACK_YD
  ) {
    record(play, 'T4', line`${priest} corners ${undead}, and its turning breaks.`);
    flag(play, priest);
    delete world.turning.turned[undead.id];
  }
}

export function compulsion(world: TurningWorld, creature: Creature): ((play: TurningPlay) => void) | undefined {
  const turned = world.turning.turned[creature.id];
  if (turned) return (play) => actOutRow(play, creature, turned);
  const fit = world.turning.fits[creature.id];
  if (fit?.fit !== 'terror') return undefined;
  const [feared] = standingAmong(world, fit.from).toSorted(
    (a, b) => yardsBetween(world, creature, a) - yardsBetween(world, creature, b),
  );
  return (play) => (feared ? void shun(play, creature, feared, Infinity) : halt(world, creature));
}

export function forbids({ turning }: TurningWorld, { id, sheet }: Creature, deed: Deed): Refusal | undefined {
  const turned = turning.turned[id];
  if (deed.kind !== 'act') return undefined;
  if (turning.fits[id]?.fit === 'terror') return refuse(`${sheet.name} is fleeing in terror.`);
  return turned && (turned.obeys || ROWS[turned.row].conduct !== 'approach')
    ? refuse(`${sheet.name} is ${turned.obeys ? 'controlled' : 'turned'}, and acts by itself until that ends.`)
    : undefined;
}

export const thrallsOf = (world: TurningWorld, priest: Creature): Turned[] =>
  Object.values(world.turning.turned).filter((each) => each.obeys && each.priest === priest.id);

export const bid = creatureCommand({
  free: true,
  parse: z.strictObject({ to: oneOf(BIDS), target: id.optional() }),
  check(world: TurningWorld, { target }, priest, ask) {
    const foe = world.creatures[target ?? ''];
    if (thrallsOf(world, priest).length === 0) return refuse(`${priest.sheet.name} controls no undead.`);
    return target && !(foe && ask.sees(priest, foe))
      ? refuse('Name someone in sight.')
      : unable(priest, senseless(priest));
  },
  run(play, { to, target = null }, priest) {
    for (const thrall of thrallsOf(play.world, priest)) thrall.obeys = { bid: to, foe: target };
    record(play, 'T7', line`${priest} bids the controlled undead ${to}.`);
  },
});

// What every attack has in common: a target that can be seen and reached, and the move that comes with it.
import { LIMITS } from '../../core/limits.ts';
import { counts, type Modifier } from '../../core/log.ts';
import { distance, roundTo, toward, type Point } from '../../space/vector.ts';
import { grapplerOf } from '../body/conditions.ts';
import type { Aim, RuleContext, RuleQueries } from '../context.ts';
import { attributeModifiers, is, postureOf, type Creature } from '../creature.ts';
import { advance, checkWalker } from '../movement/moving.ts';
import { halt, progress, SLACK_YD, STEP_YD, topPace } from '../movement/walking.ts';
import { line, record } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { Attack } from '../sheet/weapons.ts';
import { rangePenalty } from '../size.ts';
import { positionOf } from '../world.ts';
import { takeManeuver } from './seconds.ts';
import { STYLE_RULES, type Style } from './styles.ts';

/** Creatures stand anywhere, not on hexes, so a reach extends half a yard further than it says. */
export const REACH_SLACK_YD = 0.5;

export interface Approach {
  target: Creature;
  /** Where the attacker will stand. */
  from: Point;
  /** What helps and hinders the attack from there, but for its style. */
  modifiers: readonly Modifier[];
}

interface Terms {
  target: string;
  /** A `charge` may use the whole Move, like a Wild Swing, but is not one. */
  style: Style | 'charge';
}

/** One of the two is null. */
interface Span {
  reach: number | null;
  range: number | null;
}

export const reachOf = ({ reach }: Pick<Span, 'reach'>): number => Math.max(1, reach ?? 1) + REACH_SLACK_YD;

/** The plan for the first of some weapons that has one, or else why the first has none. */
export function firstPlan<Plan extends object>(
  by: Creature,
  weapons: Attack[],
  planFor: (weapon: Attack) => Plan | Refusal,
  lack = 'no attack of that name',
): Plan | Refusal {
  let first: Refusal | undefined;
  for (const weapon of weapons) {
    const plan = planFor(weapon);
    if (!('reason' in plan)) return plan;
    first ??= plan;
  }
  return first ?? refuse(`${by.sheet.name} has ${lack}.`);
}

function allowanceOf(queries: RuleQueries, attacker: Creature, style: Terms['style']): number {
  const pace = topPace(queries, attacker);
  return Math.min(
    pace,
    { step: STEP_YD, half: Math.ceil(pace / 2), all: pace }[style === 'charge' ? 'all' : STYLE_RULES[style].moves],
  );
}

/** The way to a target with a weapon of any reach or range. However many are tried, they share what they can. */
export function approaches(
  queries: RuleQueries,
  attacker: Creature,
  { style, ...terms }: Terms,
): (weapon: Span) => Approach | Refusal {
  const { world } = queries;
  const { name } = attacker.sheet;
  const target = world.creatures[terms.target];
  if (!target || target === attacker || !queries.sees(attacker, target))
    return () => refuse(`${name} cannot see any such target.`);
  if (is(target, 'dead')) return () => refuse(`${target.sheet.name} is dead.`);

  const here = positionOf(world, attacker);
  const there = positionOf(world, target);
  const awayYd = distance(here, there);
  const allowanceYd = allowanceOf(queries, attacker, style);
  const spareYd = allowanceYd - attacker.movedYd;
  const away = `${target.sheet.name} is ${roundTo(awayYd, 10)} yd away`;
  let furthestYd: number | undefined;
  const known = new Map<number | null, Approach | Refusal>();

  /** Null yards are for a shot, which takes no step. */
  const stepIn = (yards: number | null): Approach | Refusal => {
    const ranged = yards === null;
    const from = yards ? toward(here, there, yards) : here;
    if (yards && !queries.isClear(here, from))
      return refuse(`Something stands between ${name} and ${target.sheet.name}.`);
    const modifiers = aimModifiers(queries, { by: attacker, target, from, ranged });
    // Friends know where each other are even when they cannot see.
    if (modifiers.some(({ amount }) => amount === -Infinity))
      return refuse(`${name} cannot see ${target.sheet.name} from there.`);
    const stepsIn = from !== here || (!ranged && attacker.movedYd > SLACK_YD);
    const intent = { kind: 'attack', target, stepsIn, wild: style === 'wild' } as const;
    return queries.forbids(attacker, intent) ?? { target, from, modifiers };
  };

  return ({ reach, range }) => {
    if (range !== null && awayYd > range + SLACK_YD) return refuse(`${away}, out of range.`);
    const gapYd = reach === null ? 0 : Math.max(0, awayYd - reachOf({ reach }));
    if (gapYd > SLACK_YD && (gapYd > allowanceYd + SLACK_YD || checkWalker(queries, attacker)))
      return refuse(`${away}, out of reach.`);
    if (gapYd > spareYd + SLACK_YD && (gapYd > 0 || attacker.movedYd > STEP_YD + SLACK_YD))
      return { reason: `${name} has moved too far in this second for that.`, tooSoon: true };
    let yards = range === null ? 0 : null;
    if (gapYd > SLACK_YD) {
      const limit = toward(here, there, Math.min(spareYd, awayYd));
      furthestYd ??= progress(queries, attacker, here, limit, 1 - attacker.movedSeconds).yards;
      yards = Math.min(furthestYd, gapYd + REACH_SLACK_YD);
      if (yards < gapYd - 2 * SLACK_YD) return refuse(`${away}, and the going is too slow to get there.`);
    }
    if (yards && !known.has(yards) && known.size >= LIMITS.reachesTried) return refuse('Name the attack to make.');
    const way = known.get(yards) ?? stepIn(yards);
    known.set(yards, way);
    return way;
  };
}

/** An attacker comes out of hiding, and the target knows whom to fight. */
export function provoke(context: RuleContext, attacker: Creature, target: Creature): void {
  if (attacker.hidden) {
    attacker.hidden = false;
    record(context, 'G3', line.danger`${attacker} springs from hiding.`);
  }
  if (target.standingOrders.fights !== 'never' && !(target.player && attacker.player))
    target.standingOrders.foe ??= attacker.id;
}

/** Spends the maneuver and steps in. False if the effort knocked the attacker out. */
export function engage(context: RuleContext, attacker: Creature, { target, from }: Approach): boolean {
  const { world } = context;
  provoke(context, attacker, target);
  halt(world, attacker);
  if (!takeManeuver(context, attacker)) return false;
  advance(context, attacker, from);
  return true;
}

export const sizeOf = ({ sheet }: Creature): Modifier => ({ reason: 'size', amount: sheet.sm });

/** What Evaluate has earned against that target. */
export const evaluation = ({ study }: Creature, target: Creature): Modifier => ({
  reason: 'Evaluate',
  amount: study?.kind === 'evaluate' && study.target === target.id ? study.turns : 0,
});

/** What helps and hinders any attack, but for its style. */
export function aimModifiers(queries: RuleQueries, aim: Aim): Modifier[] {
  const { by, target, from, ranged } = aim;
  return [
    ...attributeModifiers(by, 'DX'),
    { reason: postureOf(by), amount: { standing: 0, kneeling: -2, prone: -4 }[postureOf(by)] },
    { reason: 'grappled', amount: grapplerOf(queries.world, by) ? -4 : 0 },
    { reason: 'range', amount: ranged ? rangePenalty(distance(from, positionOf(queries.world, target))) : 0 },

    ...queries.skillModifiers(by),
    ...queries.attackModifiers(aim),
  ].filter(counts);
}

// G2: fighting by standing orders.
import type { Prompt } from '../../core/world.ts';
import { distance } from '../../space/vector.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import { helpless, isLame, moveOf, postureOf, senseless, type Creature } from '../creature.ts';
import { rollsRealDice } from '../dice/deferred-rolls.ts';
import { declineLuck } from '../dice/luck.ts';
import { closeOn, riseToWalk } from '../movement/moving.ts';
import { halt } from '../movement/walking.ts';
import { isPlainMelee } from '../sheet/weapons.ts';
import { creaturesOf, positionOf, yardsBetween } from '../world.ts';
import { REACH_SLACK_YD } from './approach.ts';
import { planAttack, runAttack } from './attack.ts';
import { reload, shotsLeft, weaponToReady } from './reloading.ts';
import { checkManeuver, checkStep } from './seconds.ts';
import { planAim, takeStudy, turnsSpentOn } from './study.ts';

/** How far off a foe is noticed. */
const ALERT_YD = 30;

/** Attacks, or aims or reloads to. False if it can do none of those from here. */
function attackByOrders(context: RuleContext, hunter: Creature, foe: Creature): boolean {
  const { tactics, aimTurns } = hunter.standingOrders;
  const target = foe.id;
  const chosen = tactics && planAttack(context, hunter, { ...tactics, target });
  const swing = chosen && !('reason' in chosen) ? chosen : planAttack(context, hunter, { target, with: tactics?.with });
  const usual = 'reason' in swing && tactics?.with ? planAttack(context, hunter, { target }) : swing;
  if ('reason' in usual) {
    const empty = weaponToReady(hunter);
    // Whoever has thrown a knife, and has a sword, closes in.
    const thrown =
      empty?.reload === 1 && !empty.shots && empty.name !== tactics?.with && hunter.sheet.attacks.some(isPlainMelee);
    if (
      !empty ||
      thrown ||
      yardsBetween(context.world, hunter, foe) > (empty.range ?? 0) ||
      checkStep(context.world, hunter)
    )
      return false;
    halt(context.world, hunter);
    reload(context, hunter, empty);
    // A Fast-Draw may have left it the whole second.
    return (
      checkManeuver(hunter) !== undefined || shotsLeft(hunter, empty) === 0 || attackByOrders(context, hunter, foe)
    );
  }
  const { name: weapon, range } = usual.weapon;
  const aims = range !== null && turnsSpentOn(hunter, { kind: 'aim', target, weapon }) < aimTurns;
  // With the foe upon it, there is no time for that.
  const aim =
    aims &&
    yardsBetween(context.world, hunter, foe) > moveOf(hunter) &&
    planAim(context, hunter, { target, with: weapon });
  if (aim && !('reason' in aim)) takeStudy(context, hunter, aim);
  else runAttack(context, hunter, usual);
  return true;
}

/** Attacks a foe if it can, and otherwise closes in. */
function pursue(context: RuleContext, hunter: Creature, foe: Creature): void {
  if (checkManeuver(hunter) || context.world.prompts.some(({ who, takesDice }) => takesDice && who === hunter.id))
    return;
  // Real dice take longer than a second, so its next blow waits until its last has been met.
  const meetsLastBlow = ({ who, kind, resume }: Prompt): boolean =>
    who === foe.id && kind !== 'luck' && resume.about.includes(hunter.id);
  if (rollsRealDice(context.world, foe) && context.world.prompts.some(meetsLastBlow)) return;
  declineLuck(context, hunter);
  if (helpless(hunter)) return;
  if (postureOf(hunter) !== 'standing' && !isLame(hunter)) riseToWalk(context, hunter);
  else if (!attackByOrders(context, hunter, foe)) closeOn(context, hunter, foe, 1 + REACH_SLACK_YD / 2);
}

const isFair = (queries: RuleQueries, hunter: Creature, other: Creature): boolean =>
  !senseless(other) &&
  yardsBetween(queries.world, hunter, other) <= ALERT_YD &&
  queries.sees(hunter, other) &&
  !queries.forbids(hunter, { kind: 'attack', target: other, stepsIn: false, wild: false });

const isAlly = (queries: RuleQueries, creature: Creature): boolean =>
  queries.isWithParty(creature) || creature.side === 'friend';

/** Anyone else goes for the party at sight. Otherwise, each side goes only for those of the other that are looking for a fight. */
function isEnemy(queries: RuleQueries, ofParty: boolean, other: Creature): boolean {
  if (!ofParty && queries.isWithParty(other)) return true;
  const { fights, foe } = other.standingOrders;
  return (fights === 'any' || foe !== null) && isAlly(queries, other) !== ofParty;
}

export function nearestEnemy(queries: RuleQueries, hunter: Creature): Creature | undefined {
  const { world } = queries;
  const ofParty = isAlly(queries, hunter);
  const here = positionOf(world, hunter);
  return creaturesOf(world)
    .filter((other) => isEnemy(queries, ofParty, other))
    .map((other) => ({ other, awayYd: distance(here, positionOf(world, other)) }))
    .filter(({ awayYd }) => awayYd <= ALERT_YD)
    .sort((a, b) => a.awayYd - b.awayYd)
    .find(({ other }) => isFair(queries, hunter, other))?.other;
}

/** A holder never attacks by himself, since that would end the hold. */
export function fightByOrders(context: RuleContext, hunter: Creature): void {
  const { standingOrders: orders } = hunter;
  if ((orders.foe === null && orders.fights !== 'any') || helpless(hunter)) return;
  const chosen = context.world.creatures[orders.foe ?? ''];
  if (!chosen || !isFair(context, hunter, chosen)) orders.foe = null;
  const foe = orders.foe ? chosen : orders.fights === 'any' ? nearestEnemy(context, hunter) : undefined;
  if (foe && !context.concentrationOf(hunter) && !context.forbids(hunter, { kind: 'act' }))
    pursue(context, hunter, foe);
}

/** Why `fightByOrders` came to nothing. */
export function whyIdle(queries: RuleQueries, hunter: Creature): string {
  const { foe, fights } = hunter.standingOrders;
  const stake = queries.concentrationOf(hunter);
  if (hunter.spent.includes('maneuver')) return 'the maneuver is spent';
  if (stake) return `an attack would end the ${stake.on}`;
  if (foe === null && fights !== 'any') return 'the orders name nobody to attack';
  return foe !== null || nearestEnemy(queries, hunter) ? 'there is no safe way to the foe' : 'no foe is in sight';
}

/** Fights a foe for a master, or with none to fight keeps to heel. */
export const serve = (context: RuleContext, servant: Creature, master: Creature, foe: Creature | undefined): void =>
  foe ? pursue(context, servant, foe) : closeOn(context, servant, master, 2);

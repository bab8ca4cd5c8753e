// G2: fighting by standing orders.
import type { Prompt } from '../../core/prompts.ts';
import { REACH_SLACK_YD } from './approach.ts';
import { planAttack, runAttack } from './attack.ts';
import { helpless, postureOf, senseless, type Creature } from '../creature.ts';
import { declineLuck } from '../dice/luck.ts';
import { closeOn, riseToWalk } from '../movement/moving.ts';
import { creaturesOf, yardsBetween, type Ask, type Play } from '../context.ts';
import { checkManeuver } from './seconds.ts';
import { rollsRealDice } from '../dice/deferred-rolls.ts';

/** How far off a foe is noticed. */
const ALERT_YD = 30;

/** Attacks a foe if it can, and otherwise closes in. */
function pursue(play: Play, hunter: Creature, foe: Creature): void {
  if (checkManeuver(hunter) || play.world.prompts.some(({ who, takesDice }) => takesDice && who === hunter.id)) return;
  // Real dice take longer than a second, so its next blow waits until its last has been met.
  const meetsLastBlow = ({ who, kind, resume }: Prompt): boolean =>
    who === foe.id && kind !== 'luck' && resume.about.includes(hunter.id);
  if (rollsRealDice(play.world, foe) && play.world.prompts.some(meetsLastBlow)) return;
  declineLuck(play, hunter);
  if (helpless(hunter)) return;
  const swing = planAttack(play, hunter, { target: foe.id, style: 'normal' });
  if (postureOf(hunter) !== 'standing') riseToWalk(play, hunter);
  else if (!('reason' in swing)) runAttack(play, swing, 'normal');
  else closeOn(play, hunter, foe, 1 + REACH_SLACK_YD / 2);
}

const isFair = (ask: Ask, hunter: Creature, other: Creature): boolean =>
  !senseless(other) &&
  yardsBetween(ask.world, hunter, other) <= ALERT_YD &&
  ask.sees(hunter, other) &&
  !ask.forbids(hunter, { kind: 'attack', target: other, stepsIn: false, wild: false });

/** The GM's creatures go for the party, and the party only for those that are looking for a fight. */
const isEnemy = (ask: Ask, hunter: Creature, other: Creature): boolean =>
  ask.isWithParty(hunter)
    ? !ask.isWithParty(other) && (other.orders.fights === 'any' || other.orders.foe !== null)
    : ask.isWithParty(other);

export function nearestEnemy(ask: Ask, hunter: Creature): Creature | undefined {
  const { world } = ask;
  return creaturesOf(world)
    .filter((other) => isEnemy(ask, hunter, other))
    .toSorted((a, b) => yardsBetween(world, hunter, a) - yardsBetween(world, hunter, b))
    .find((other) => isFair(ask, hunter, other));
}

/** A holder never attacks by himself, since that would end the hold. */
export function fightByOrders(play: Play, hunter: Creature): void {
  const { orders } = hunter;
  if ((orders.foe === null && orders.fights !== 'any') || helpless(hunter)) return;
  const chosen = play.world.creatures[orders.foe ?? ''];
  if (!chosen || !isFair(play, hunter, chosen)) orders.foe = null;
  const foe = orders.foe ? chosen : orders.fights === 'any' ? nearestEnemy(play, hunter) : undefined;
  if (foe && !play.concentrationOf(hunter) && !play.forbids(hunter, { kind: 'act' })) pursue(play, hunter, foe);
}

/** Why `fightByOrders` came to nothing. */
export function whyIdle(ask: Ask, hunter: Creature): string {
  const { foe, fights } = hunter.orders;
  const stake = ask.concentrationOf(hunter);
  if (hunter.spent.includes('maneuver')) return 'the maneuver is spent';
  if (stake) return `an attack would end ${stake.on}`;
  if (foe === null && fights !== 'any') return 'the orders name nobody to attack';
  return foe !== null || nearestEnemy(ask, hunter) ? 'there is no safe way to the foe' : 'no foe is in sight';
}

/** Fights a foe for a master, or with none to fight keeps to heel. */
export const serve = (play: Play, servant: Creature, master: Creature, foe: Creature | undefined): void =>
  foe ? pursue(play, servant, foe) : closeOn(play, servant, master, 2);

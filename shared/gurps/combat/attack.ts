// B9: attack roll, defence roll, damage.
import { z } from 'zod';
import { id, oneOf } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { aimModifiers, approach, engage, STYLES, type Approach, type Style } from './approach.ts';
import { accepted, creatureCommand, refusalIn, refuse, type Refusal } from '../command.ts';
import { helpless, is, senseless, type Creature } from '../creature.ts';
import { damageOf, describeDamage, pierces, type Damage } from '../body/damage.ts';
import { defenceTest, type Defence, type Threat } from './defence.ts';
import { defending } from './defending.ts';
import { absorb } from '../body/injury.ts';
import { creatureById, type Ask, type Iron, type Play, type Scene } from '../context.ts';
import { cue, flag, line, record, type Roll } from '../record.ts';
import { checkTarget, forecastOf, succeeded, targetOf, type Test } from '../dice/roll.ts';
import { anywayField, checkDistraction, unable } from './seconds.ts';
import { foldName } from '../sheet/traits.ts';
import { attempt, throwing, trial } from '../dice/deferred-rolls.ts';
import { attacksOf, type Attack } from '../sheet/weapons.ts';

const WILD_SKILL = 9;

/** An attack on its way. */
interface Blow {
  threat: Threat;
  target: string;
  damage: Damage;
  iron: Iron | null;
}

function wound(play: Play, { target: id, threat, damage, iron }: Blow, rolls: Roll[]): void {
  const target = play.world.creatures[id];
  if (!target || is(target, 'dead')) return;
  const attacker = creatureById(play.world, threat.attacker);
  const injury = absorb(play, target, damage, threat.what, rolls, iron);
  if (injury === 0) record(play, 'B9', line`The blow of ${attacker} does ${target} no harm.`, rolls);
}

const throwDamage = throwing<Scene, Blow>('damage', (play, blow, roll) => wound(play, blow, [roll]));

function land(play: Play, blow: Blow): void {
  const { damage, threat } = blow;
  const by = creatureById(play.world, threat.attacker);
  if (damage.dice === 0) wound(play, blow, []);
  else throwDamage(play, blow, { by, count: damage.dice, sides: damage.sides, label: describeDamage(damage) });
}

const VERBS = { Dodge: 'dodge', Parry: 'parry', Block: 'block', Resist: 'resist' };
const MOVES = { retreat: ' gives ground, and', drop: ' drops flat, and' };

const DEFENCE = trial<Scene, { blow: Blow } & Pick<Defence, 'kind' | 'move'>>({
  id: 'a defence',
  concerns: ({ blow }) => blow.threat.attacker,
  resolve(play, { blow, kind, move }, roll) {
    const defender = roll.by;
    if (!play.world.creatures[blow.threat.attacker] || is(defender, 'dead')) return;
    const outcome = succeeded(roll) ? (kind === 'Parry' ? 'parries' : `${VERBS[kind]}s`) : `fails to ${VERBS[kind]}`;
    record(play, 'B9', line`${defender}${move ? MOVES[move] : ''} ${outcome}.`, [roll]);
    play.tell({ kind: 'defended', creature: defender });
    if (succeeded(roll)) return;
    if (blow.threat.stance === 'double defense' && !blow.threat.tried)
      threaten(play, defender, { ...blow, threat: { ...blow.threat, tried: kind } });
    else land(play, blow);
  },
});

const threaten = defending<Blow>(
  'an attack to defend against',
  'staying conscious to defend',
  (play, defender, blow, defence): void => {
    if (!defence) return land(play, blow);
    const { kind, move } = defence;
    attempt(play, DEFENCE, { blow, kind, ...(move && { move }) }, [defenceTest(defender, defence)]);
  },
);

const ATTACK = trial({
  id: 'an attack',
  resolve(play, blow: Blow, roll) {
    const target = play.world.creatures[blow.target];
    if (!target || senseless(roll.by)) return;
    const critical = roll.test.result === 'critical success';
    const outcome = critical ? 'a critical hit' : succeeded(roll) ? 'on target' : 'a miss';
    record(play, 'B9', line`${roll.by} attacks ${target} with ${blow.threat.what}: ${outcome}.`, [roll]);
    cue(play, 'attack');
    flag(play, target);
    if (critical) land(play, blow);
    else if (succeeded(roll)) threaten(play, target, blow);
  },
});

/** Rolls an attack that has been aimed and paid for. */
export function strike(
  play: Play,
  test: Test,
  target: Creature,
  weapon: Pick<Blow, 'damage' | 'iron'> & Pick<Threat, 'kind' | 'what'>,
): void {
  const { kind, what, ...harm } = weapon;
  test.by.edge = 0;
  const threat = { attacker: test.by.id, kind, what, stance: target.stance };
  attempt(play, ATTACK, { threat, target: target.id, ...harm }, [test]);
}

interface Swing extends Approach {
  weapon: Attack;
  test: Test;
}

export interface AttackTerms {
  target: string;
  /** The name of one of the creature's attacks. Left out, it is the first that can be made. */
  with?: string;
  style: Style;
}

function swingWith(ask: Ask, by: Creature, weapon: Attack, { target, style }: AttackTerms): Swing | Refusal {
  const plan = approach(ask, by, { ...weapon, target, style });
  if ('reason' in plan) return plan;
  const ranged = weapon.range !== null;
  const test: Test = {
    by,
    label: weapon.name,
    base: weapon.level,
    modifiers: aimModifiers(ask, { by, ...plan, ranged }),
  };

  if (style === 'all-out') test.modifiers.push({ reason: 'All-Out Attack', amount: ranged ? 1 : 4 });
  if (style === 'wild')
    test.modifiers.push({ reason: 'Wild Swing', amount: Math.min(-5, WILD_SKILL - targetOf(test)) });
  return checkTarget(test) ?? { ...plan, weapon, test };
}

export function planAttack(ask: Ask, by: Creature, terms: AttackTerms): Swing | Refusal {
  const swings = attacksOf(by.sheet)
    .filter(({ name }) => terms.with === undefined || foldName(name) === foldName(terms.with))
    .map((weapon) => swingWith(ask, by, weapon, terms));
  return (
    swings.find((each) => !('reason' in each)) ?? swings[0] ?? refuse(`${by.sheet.name} has no attack of that name.`)
  );
}

export function runAttack(play: Play, { weapon, test, ...plan }: Swing, style: Style): void {
  const { by } = test;
  if (!engage(play, by, plan)) return;
  if (style === 'all-out') by.stance = 'all-out attack';
  const [damage, ranged] = [damageOf(weapon.damage), weapon.range !== null];
  const wound = !pierces(damage) ? 'struck' : ranged ? 'lodged' : 'withdrawn';
  const iron = weapon.iron ? wound : null;
  strike(play, test, plan.target, { damage, iron, kind: ranged ? 'ranged' : 'melee', what: weapon.name });
}

export const attack = creatureCommand({
  parse: z.strictObject({
    target: id,
    with: z.string().max(LIMITS.traitNameLength).optional(),
    style: oneOf(STYLES).default('normal'),
    ...anywayField,
  }),
  check: (_world: Scene, terms, by, ask) =>
    unable(by, helpless(by)) ?? refusalIn(planAttack(ask, by, terms)) ?? checkDistraction(ask, by, terms.anyway),
  forecast(ask, terms, by) {
    const swing = planAttack(ask, by, terms);
    return 'reason' in swing ? undefined : forecastOf(swing.test, swing.weapon.damage);
  },
  run: (play, terms, by) => runAttack(play, accepted(planAttack(play, by, terms)), terms.style),
});

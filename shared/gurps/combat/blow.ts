// B9, B11, B14: a blow that has got past the defence. It finds a location, does its damage, and knocks back.
import { creatureId, flag } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { capital } from '../../core/words.ts';
import { add, distance, toward } from '../../space/vector.ts';
import { breakGrapples, setCondition } from '../body/conditions.ts';
import {
  basicDamage,
  damageField,
  damageOf,
  describeDamage,
  pierces,
  type Damage,
  type DamageType,
} from '../body/damage.ts';
import { absorb } from '../body/injury.ts';
import { bodyOf, canStrike, locationNamed, locationRolled, mainLocation, RANDOM } from '../body/locations.ts';
import { gmCreatureCommand } from '../command.ts';
import type { Iron, PromptDefinition, RuleContext } from '../context.ts';
import { is, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { rollDice, succeeded, type Test } from '../dice/roll.ts';
import { stepTo } from '../movement/moving.ts';
import { SLACK_YD } from '../movement/walking.ts';
import { line, record, type Line, type Roll } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { levelNamed } from '../sheet/traits.ts';
import { positionOf, type BaseWorld } from '../world.ts';
import { tacticFields } from './styles.ts';

export interface Blow {
  /** Null for one that the GM deals, out of nowhere. */
  attacker: string | null;
  target: string;
  /** What it is, to go after "with" in a sentence. */
  what: string;
  damage: Damage;
  /** Left out, it is the main one. */
  location?: string;
  /** It is past its half-damage range. */
  halved?: boolean;
  iron: Iron | null;
}

const VERBS: Partial<Record<DamageType, string>> = {
  crushing: 'hits',
  cutting: 'cuts',
  impaling: 'impales',
  burning: 'burns',
  corrosion: 'corrodes',
  toxic: 'blights',
};

const FOOTING = defineSuccessRoll({
  id: 'keepingFooting',
  label: 'not falling',
  resolve(context, _: null, roll) {
    if (is(roll.by, 'prone') || is(roll.by, 'dead')) return;
    record(context, 'B14', line`${roll.by} ${succeeded(roll) ? 'does not fall' : 'falls'}.`, [roll]);
    if (!succeeded(roll)) setCondition(context, roll.by, 'prone');
  },
});

function footingTest(by: Creature, yards: number): Test {
  const modifiers = [{ reason: 'knockback', amount: 1 - yards }];
  return ['Acrobatics', 'Judo'].reduce<Test>(
    (best, label) => {
      const base = levelNamed(by.sheet.skills, label) ?? 0;
      return base > best.base ? { ...best, label, base } : best;
    },
    { by, label: 'DX', base: by.sheet.dx, modifiers },
  );
}

/** Straight away from the attacker, a yard at a time, until something is in the way. */
function knockBack(context: RuleContext, victim: Creature, attacker: Creature, basic: number): void {
  const { world } = context;
  const { st, hp } = victim.sheet;
  const yards = Math.min(LIMITS.knockbackYd, Math.floor(basic / Math.max(1, (st || hp) - 2)));
  if (yards === 0) return;
  const start = positionOf(world, victim);
  const source = positionOf(world, attacker);
  // Two who share a spot have no line between them, so that one goes east.
  const behind = distance(start, source) > SLACK_YD ? source : add(start, { x: -1, y: 0 });
  let gone = 0;
  while (gone < yards && context.isClear(start, toward(start, behind, -(gone + 1)))) gone++;
  const far = gone === yards ? `${gone} yd` : gone > 0 ? `${gone} yd, into an obstacle` : 'against an obstacle';
  record(context, 'B14', line`${victim} is knocked back ${far}.`);
  if (gone > 0) breakGrapples(world, victim);
  for (let yard = 1; yard <= gone; yard++) stepTo(context, victim, toward(start, behind, -yard), yard > 1);
  if (!is(victim, 'prone') && !is(victim, 'dead')) rollSuccess(context, FOOTING, null, [footingTest(victim, yards)]);
}

/** For a blow whose dice have been thrown, if it has any. */
export function wound(context: RuleContext, blow: Blow, damageRoll: Roll | undefined, earlier: Roll[] = []): void {
  const { world } = context;
  const { damage, what, halved, iron } = blow;
  const target = world.creatures[blow.target];
  const attacker = world.creatures[blow.attacker ?? ''];
  if (!target || is(target, 'dead')) return;
  const main = mainLocation(target.sheet);
  const location = locationNamed(target.sheet, blow.location ?? '') ?? main;
  const whole = basicDamage(damage, damageRoll?.total ?? 0);
  const basic = halved ? Math.floor(whole / 2) : whole;
  const struck = location === main ? line`${target}` : line`${target}’s ${location.name}`;
  const tell = (injury: number): Line => [
    ...(attacker ? line`${attacker} ${VERBS[damage.type] ?? 'pierces'} ` : line`${capital(what)} strikes `),
    ...struck,
    injury > 0 ? `: ${injury} injury.` : ', and does no harm.',
  ];
  const rolls = damageRoll ? [...earlier, damageRoll] : earlier;
  const remark = halved ? `(half of ${whole}, for range)` : undefined;
  const injury = absorb(context, target, { basic, damage, location }, { tell, rolls, remark, iron });
  const shoves = damage.type === 'crushing' || (damage.type === 'cutting' && injury === 0);
  if (shoves && attacker && attacker !== target && world.rulings.knockback) knockBack(context, target, attacker, basic);
}

/** With locations switched off, or for a part that the target lacks or the damage cannot find. */
export function checkLocation(
  { rulings }: BaseWorld,
  { sheet }: Creature,
  wanted: string | undefined,
  type: DamageType | undefined,
): Refusal | undefined {
  const location = wanted === undefined ? mainLocation(sheet) : locationNamed(sheet, wanted);
  if (location === mainLocation(sheet)) return undefined;
  if (!rulings.hitLocations) return refuse('Hit locations are switched off at this table.');
  if (wanted === RANDOM) return undefined;
  if (!location)
    return refuse(
      `${sheet.name} has no ${wanted}. Pick from ${bodyOf(sheet)
        .map(({ name }) => name)
        .join(', ')}.`,
    );
  return !type || canStrike(location, type)
    ? undefined
    : refuse(`Only impaling and piercing damage can find the ${location.name}.`);
}

export const damageCommand = gmCreatureCommand({
  about:
    'Deals dice or an amount of damage, through DR and with all that follows. It knocks back if it is `from` someone.',
  plan: ({ who, damage }) => `deal ${damage} to ${who}`,
  fields: {
    damage: damageField.transform(describeDamage),
    location: tacticFields.shape.location,
    from: creatureId.optional(),
    iron: flag,
  },
  check(world: BaseWorld, { damage, location, from }, victim) {
    if (is(victim, 'dead')) return refuse(`${victim.sheet.name} is dead.`);
    if (from && !world.creatures[from]) return refuse('Whoever it is from is not in play.');
    return checkLocation(world, victim, location, damageOf(damage).type);
  },
  run(context, { from = null, iron, ...typed }, victim) {
    // A rehearsal throws no dice, since they would then be known.
    const damage = damageOf(typed.damage);
    if (context.rehearsal && (damage.dice > 0 || typed.location === RANDOM)) return;
    const spot = typed.location === RANDOM ? rollDice(context, victim, 3, 'the location') : undefined;
    const roll = damage.dice > 0 ? rollDice(context, victim, damage.dice, typed.damage) : undefined;
    const blow = {
      attacker: from,
      target: victim.id,
      what: 'a blow',
      damage,
      location: spot ? locationRolled(victim.sheet, spot.total).name : typed.location,
      iron: iron ? ironOf(damage, true) : null,
    };
    wound(context, blow, roll, spot ? [spot] : []);
  },
});

export const ironOf = (damage: Damage, staysIn: boolean): Iron =>
  !pierces(damage) ? 'struck' : staysIn ? 'lodged' : 'withdrawn';

export const blowPrompts: PromptDefinition[] = [FOOTING];

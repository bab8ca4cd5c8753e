// Putting effects into the world, and taking them out again.
import { removeWhere } from '../../core/collections.ts';
import { mintId } from '../../core/random.ts';
import { startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { breakGrapples, canBecome, setCondition } from '../../gurps/body/conditions.ts';
import { tire } from '../../gurps/body/fatigue.ts';
import { takeDamage } from '../../gurps/body/injury.ts';
import { heal, refresh } from '../../gurps/body/recovery.ts';
import { strike } from '../../gurps/combat/strike.ts';
import { is, STAT_MODIFIERS, type Creature } from '../../gurps/creature.ts';
import { checkTarget, withoutRoller } from '../../gurps/dice/roll.ts';
import { shift } from '../../gurps/movement/moving.ts';
import { line, markImportant, record } from '../../gurps/record.ts';
import { creatureById, inFrameNow, positionOf } from '../../gurps/world.ts';
import { discAt } from '../../space/disc.ts';
import type { FramePoint } from '../../space/leg.ts';
import { does, effectsOf, type Effect } from './effects.ts';
import { missileTest } from './missiles.ts';
import { ensureMage, mageOf, type ActiveSpell, type Item, type LornContext, type LornWorld } from './state.ts';

/** M10: only the newest robe that is whole counts. */
export const robeOf = (world: LornWorld, wearer: Creature): Extract<Item, { kind: 'robe' }> | undefined =>
  mageOf(world, wearer)
    .items.filter((item) => item.kind === 'robe')
    .findLast(({ wear }) => wear < wearer.sheet.hp);

/** Works a creature's stat modifiers out afresh. Two of a kind do not add up, but the best and the worst do, and so does one robe. */
export function refreshStatModifiers(world: LornWorld, creature: Creature): void {
  const effects = world.lorn.activeSpells
    .filter(({ subject }) => subject === creature.id)
    .flatMap((each) => effectsOf(each));
  const robe = world.rulings.lorn ? robeOf(world, creature) : undefined;
  const levels = STAT_MODIFIERS.map((stat) => {
    const all = effects.flatMap((each) => (each.kind === 'modifier' && each.stat === stat ? [each.level] : []));
    const worn = stat === 'armour' ? robe?.dr : stat === 'guard' ? robe?.pd : 0;
    return [stat, Math.max(0, ...all) + Math.min(0, ...all) + (worn ?? 0)] as const;
  });
  creature.statModifiers = Object.fromEntries(
    [...levels, ['pain', mageOf(world, creature).pain] as const].filter(([, level]) => level !== 0),
  );
  if (!creature.statModifiers.invisible) creature.noticedBy = [];
}

export function endSpells(context: LornContext, rule: string, matches: (active: ActiveSpell) => boolean): void {
  const { world } = context;
  for (const { name, subject: id } of removeWhere(world.lorn.activeSpells, matches)) {
    const subject = creatureById(world, id);
    refreshStatModifiers(world, subject);
    record(context, rule, line`${name} ends on ${subject}.`);
  }
}

/** Magic that is about to take effect. */
export interface Magic extends Omit<ActiveSpell, 'id' | 'untilTick'> {
  /** Where it conjures or blinks to, if not at the subject. */
  spot: FramePoint | null;
  seconds: number;
  /** What a missile is aimed with. */
  skill: number;
}

const CONDITION_OF = { stun: 'stunned', sleep: 'asleep', trip: 'prone' } as const;

function applyEffect(context: LornContext, magic: Magic, effect: Effect, caster: Creature, subject: Creature): void {
  const { world } = context;
  const at = magic.spot ? inFrameNow(world, magic.spot, null) : positionOf(world, subject);
  switch (effect.kind) {
    case 'modifier':
    case 'command':
      return;
    case 'missile': {
      const test = missileTest(context, caster, subject, magic.name, magic.skill);
      if (checkTarget(test) || !context.sees(caster, subject))
        return record(context, 'M4', line`The ${magic.name} of ${caster} finds no mark.`);
      return strike(context, caster, {
        test: withoutRoller(test),
        target: subject.id,
        kind: 'ranged',
        what: magic.name,
        damage: effect.damage,
        iron: null,
      });
    }
    case 'harm':
      return takeDamage(context, subject, effect.damage, magic.name, false);
    case 'conjure':
      return context.conjure(effect.element, discAt(at, effect.radiusYd), magic.seconds);
    case 'heal':
      return heal(context, subject, effect.amount, 'M9');
    case 'refresh':
      return refresh(context, subject, effect.amount, 'M4');
    case 'tire':
      return tire(context, subject, magic.name, effect.amount);
    case 'tally':
      return void (ensureMage(world, subject).tally += effect.amount);
    case 'stun':
    case 'sleep':
    case 'trip':
      if (!canBecome(subject, CONDITION_OF[effect.kind])) return;
      record(context, 'M4', line`${subject} is ${CONDITION_OF[effect.kind]}.`);
      markImportant(context, subject);
      return setCondition(context, subject, CONDITION_OF[effect.kind]);
    case 'blink':
      breakGrapples(world, caster);
      return shift(context, caster, at);
    case 'dispel':
      return endSpells(context, 'M4', (each) => each.subject === subject.id);
  }
}

export function applyMagic(context: LornContext, magic: Magic): void {
  const { world } = context;
  const { name, effect, upkeep } = magic;
  const caster = world.creatures[magic.caster];
  const subject = world.creatures[magic.subject];
  if (!caster || !subject) return;
  for (const each of effectsOf(magic, world.rulings.lorn))
    if (!is(subject, 'dead')) applyEffect(context, magic, each, caster, subject);
  if (is(subject, 'dead') || !(upkeep || does(magic, 'modifier', 'command'))) return;
  removeWhere(
    world.lorn.activeSpells,
    (each) => each.name === name && each.subject === subject.id && each.caster === caster.id,
  );
  const untilTick = startOfSecond(world.tick) + magic.seconds * TICKS_PER_SECOND;
  world.lorn.activeSpells.push({
    id: mintId(world, `working/${caster.id}`),
    name,
    effect,
    caster: caster.id,
    subject: subject.id,
    untilTick,
    upkeep,
  });
  refreshStatModifiers(world, subject);
}

/** M9: whom a commanded spirit serves. */
export function masterOf({ lorn, creatures }: LornWorld, { id }: Creature): Creature | undefined {
  if (lorn.activeSpells.length === 0) return undefined;
  const spell = lorn.activeSpells.findLast((each) => each.subject === id && does(each, 'command'));
  return spell && creatures[spell.caster];
}

export function setPain(world: LornWorld, creature: Creature, pain: number): void {
  ensureMage(world, creature).pain = Math.max(0, pain);
  refreshStatModifiers(world, creature);
}

// B15: what a casting is rolled against and costs, and what can break it, without the rules of Lorn.
import type { RuleQueries } from '../../gurps/context.ts';
import { attributeModifiers, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { attributeTest, succeeded } from '../../gurps/dice/roll.ts';
import { line, markImportant, record } from '../../gurps/record.ts';
import { mageOf, type Casting, type LornContext, type LornWorld } from './state.ts';

const DISTRACTED = -3;

export function ordinaryTerms(queries: RuleQueries<LornWorld>, by: Creature, { spell, level, modifier }: Casting) {
  const keptUp = queries.world.lorn.activeSpells.filter(({ caster, upkeep }) => caster === by.id && upkeep);
  const modifiers = [
    ...attributeModifiers(by, 'IQ'),
    { reason: 'spells kept up', amount: 0 - keptUp.length },
    ...queries.skillModifiers(by),
    ...(modifier ? [modifier] : []),
  ];
  const less = (cost: number): number => Math.max(0, cost - Math.max(0, Math.floor((level - 10) / 5)));
  return {
    test: { by, label: spell.name, base: level, modifiers },
    cost: less(spell.cost),
    maintain: spell.maintain === null ? null : less(spell.maintain),
  };
}

export const DISTRACTION = defineSuccessRoll<LornWorld>({
  id: 'keepingConcentration',
  label: 'keeping a spell',
  resolve(context, _, roll) {
    const mage = context.world.lorn.mages[roll.by.id];
    if (!mage?.casting) return;
    const outcome = succeeded(roll) ? 'goes on with' : 'is distracted from';
    record(context, 'B15', line`${roll.by} ${outcome} ${mage.casting.spell.name}.`, [roll]);
    if (succeeded(roll)) return;
    markImportant(context, roll.by);
    mage.casting = null;
  },
});

/** For a caster who is hurt, or has had to defend. */
export function distract(context: LornContext, caster: Creature): void {
  if (mageOf(context.world, caster).casting)
    rollSuccess(context, DISTRACTION, null, [
      attributeTest(caster, 'Will', { reason: 'distraction', amount: DISTRACTED }),
    ]);
}

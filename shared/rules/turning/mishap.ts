// T5: a priest's 18.
import { must } from '../../core/collections.ts';
import { signed } from '../../core/log.ts';
import { TICKS_PER_MINUTE } from '../../core/time.ts';
import { setCondition } from '../../gurps/body/conditions.ts';
import type { PromptDefinition } from '../../gurps/context.ts';
import { defineDiceRoll } from '../../gurps/dice/deferred-rolls.ts';
import { line, markImportant, record } from '../../gurps/record.ts';
import type { UndeadType } from '../../gurps/sheet/sheet.ts';
import { creatureById } from '../../gurps/world.ts';
import { hurtSurvivors, type Rite } from './smiting.ts';
import { embolden, livingAmong, type TurningContext, type TurningWorld } from './state.ts';
import { MISHAPS, type Mishap } from './tables.ts';

interface Blunder {
  rite: Rite;
  faced: string[];
}

export const phobiaName = (strength: 'Mild' | 'Severe', type: UndeadType): string => `${strength} Phobia (${type})`;

const MINUTES_ROLL = defineDiceRoll<TurningWorld, Blunder & Extract<Mishap, { fit: string }>>(
  'minutesOfMishap',
  (context, { rite, faced, fit, phobia }, roll) => {
    const { world } = context;
    const { by: priest, total: minutes } = roll;
    const types = [...new Set(livingAmong(world, faced).flatMap(({ sheet }) => sheet.undead ?? []))];
    const phobias = types.map((type) => phobiaName(phobia, type));
    priest.sheet = {
      ...priest.sheet,
      traits: { ...priest.sheet.traits, ...Object.fromEntries(phobias.map((each) => [each, 1])) },
    };
    const fate = `${fit === 'faint' ? 'faints' : 'flees in terror'} for ${minutes} min`;
    record(
      context,
      'T5',
      line.danger`${priest} ${fate}${phobias.length > 0 ? `, and gains ${phobias.join(' and ')}` : ''}.`,
      [roll],
    );
    markImportant(context, priest);
    if (fit === 'faint') setCondition(context, priest, 'unconscious');
    world.turning.fits[priest.id] = { fit, from: faced, untilTick: world.tick + minutes * TICKS_PER_MINUTE };
    hurtSurvivors(context, rite);
  },
);

const MISHAP_ROLL = defineDiceRoll<TurningWorld, Blunder>('mishap', (context, blunder, roll) => {
  const mishap = must(MISHAPS[roll.total - 1], 'a mishap');
  if ('fit' in mishap) {
    record(context, 'T5', line`The nerve of ${roll.by} fails.`, [roll]);
    return MINUTES_ROLL.roll(context, { ...blunder, ...mishap }, { by: roll.by, count: 1, label: 'minutes' });
  }
  record(context, 'T5', line`The undead that ${roll.by} faces take heart, and attack at ${signed(mishap.bonus)}.`, [
    roll,
  ]);
  for (const undead of livingAmong(context.world, blunder.faced)) embolden(context.world, undead, mishap.bonus);
  hurtSurvivors(context, blunder.rite);
});

export const blunder = (context: TurningContext, rite: Rite, faced: string[]): void =>
  MISHAP_ROLL.roll(
    context,
    { rite, faced },
    { by: creatureById(context.world, rite.priest), count: 1, label: 'the mishap table' },
  );

export const mishapPrompts: PromptDefinition<TurningWorld>[] = [MINUTES_ROLL, MISHAP_ROLL];

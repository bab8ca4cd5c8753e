// T5: a priest's 18.
import { signed } from '../../core/log.ts';
import { TICKS_PER_MINUTE } from '../../core/time.ts';
import { must } from '../../core/world.ts';
import { setCondition } from '../../gurps/body/conditions.ts';
import { creatureById } from '../../gurps/context.ts';
import { flag, line, record } from '../../gurps/record.ts';
import type { UndeadType } from '../../gurps/sheet/sheet.ts';
import { throwing } from '../../gurps/dice/deferred-rolls.ts';
import { hurtSurvivors, type Rite } from './smiting.ts';
import { embolden, standingAmong, type TurningPlay, type TurningWorld } from './state.ts';
import { MISHAPS, type Mishap } from './tables.ts';

interface Blunder {
  rite: Rite;
  faced: string[];
}

export const phobiaName = (strength: 'Mild' | 'Severe', type: UndeadType): string => `${strength} Phobia (${type})`;

const throwMinutes = throwing<TurningWorld, Blunder & Extract<Mishap, { fit: string }>>(
  'the minutes of a mishap',
  (play, { rite, faced, fit, phobia }, roll) => {
    const { world } = play;
    const { by: priest, total: minutes } = roll;
    const types = [...new Set(standingAmong(world, faced).flatMap(({ sheet }) => sheet.undead ?? []))];
    const phobias = types.map((type) => phobiaName(phobia, type));
    priest.sheet = {
      ...priest.sheet,
      traits: { ...priest.sheet.traits, ...Object.fromEntries(phobias.map((each) => [each, 1])) },
    };
    const fate = `${fit === 'faint' ? 'faints' : 'flees in terror'} for ${minutes} min`;
    record(play, 'T5', line`${priest} ${fate}${phobias.length > 0 ? `, and gains ${phobias.join(' and ')}` : ''}.`, [
      roll,
    ]);
    flag(play, priest);
    if (fit === 'faint') setCondition(play, priest, 'unconscious');
    world.turning.fits[priest.id] = { fit, from: faced, untilTick: world.tick + minutes * TICKS_PER_MINUTE };
    hurtSurvivors(play, rite);
  },
);

const throwMishap = throwing<TurningWorld, Blunder>('a mishap', (play, blunder, roll) => {
  const mishap = must(MISHAPS[roll.total - 1], 'a mishap');
  if ('fit' in mishap) {
    record(play, 'T5', line`The nerve of ${roll.by} fails.`, [roll]);
    return throwMinutes(play, { ...blunder, ...mishap }, { by: roll.by, count: 1, label: 'minutes' });
  }
  record(play, 'T5', line`The undead that ${roll.by} faces take heart, and attack at ${signed(mishap.bonus)}.`, [roll]);
  for (const undead of standingAmong(play.world, blunder.faced)) embolden(play.world, undead, mishap.bonus);
  hurtSurvivors(play, blunder.rite);
});

export const blunder = (play: TurningPlay, rite: Rite, faced: string[]): void =>
  throwMishap(
    play,
    { rite, faced },
    { by: creatureById(play.world, rite.priest), count: 1, label: 'the mishap table' },
  );

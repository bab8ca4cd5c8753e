import { LIMITS } from '../../core/limits.ts';
import { signed } from '../../core/log.ts';
import { creatureCommand } from '../command.ts';
import { line, recordFor } from '../record.ts';
import { refuse } from '../refusal.ts';
import type { BaseWorld } from '../world.ts';
import { freeModifier, modifierFields } from './free-modifier.ts';

const modify = creatureCommand({
  about: 'Adds a modifier to a creature’s next success roll, whatever that is for. With 0, it drops those that wait.',
  label: 'Modify the next roll',
  rehearse: false,
  free: true,
  fields: modifierFields,
  check(_world: BaseWorld, { modifier }, { sheet, nextRoll }) {
    if (modifier === 0 && nextRoll.length === 0) return refuse('Name a modifier other than 0.');
    return modifier !== 0 && nextRoll.length >= LIMITS.waitingModifiers
      ? refuse(`${LIMITS.waitingModifiers} modifiers wait for the next roll of ${sheet.name} already.`)
      : undefined;
  },
  run(context, fields, by) {
    const { modifier, reason } = fields;
    by.nextRoll = modifier === 0 ? [] : [...by.nextRoll, freeModifier(fields)];
    const what = modifier === 0 ? 'has no modifier' : `is at ${signed(modifier)}${reason ? ` (${reason})` : ''}`;
    recordFor(by)(context, 'B1', line`The next roll of ${by} ${what}.`);
  },
});

export const diceCommands = { modify };

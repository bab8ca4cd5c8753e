import { z } from 'zod';
import { openCommand, refuse } from '../../gurps/command.ts';
import { line, record } from '../../gurps/record.ts';
import { addCreature, arrivalFields, checkArrival } from '../../gurps/roster.ts';
import { completeSheet } from '../../gurps/sheet.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { arrivalPoint } from './haven.ts';
import type { LimboWorld } from './state.ts';

/** A player makes a character. */
export const create = openCommand({
  parse: z.strictObject(arrivalFields),
  check: (world: LimboWorld, { sheet }, actor) =>
    actor.role === 'player' && actor.creature !== null
      ? refuse('You already have a character. Leave it first.')
      : Object.values(world.creatures).filter(({ player }) => player).length >= LIMITS.characters
        ? refuse(`This table already has ${LIMITS.characters} characters. Pick a free one.`)
        : checkArrival(world, sheet.name),
  run(play, { sheet, hp }) {
    const { world } = play;
    const arrival = { sheet: completeSheet(sheet), hp, at: arrivalPoint(world) };
    const creature = addCreature(play, { ...arrival, player: true, hidden: false, policy: null });
    record(play, 'G2', line`${creature} arrives in Limbo.`);
    return creature.id;
  },
});

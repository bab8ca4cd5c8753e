// What the GM does to a creature's body.
import { z } from 'zod';
import { gmCommand, gmCreatureCommand, refuse } from '../command.ts';
import { canBecome, clearCondition, setCondition } from './conditions.ts';
import { CONDITIONS, is } from '../creature.ts';
import { injure as inflict } from './injury.ts';
import { creaturesOf, type Play, type Scene } from '../context.ts';
import { line, record, recordSecret } from '../record.ts';
import { heal, makeWhole, restOvernight } from './recovery.ts';
import { wholeNumber, word } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';

const injure = gmCreatureCommand({
  parse: z.strictObject({ amount: wholeNumber(1, LIMITS.points), iron: z.boolean().default(false) }),
  check: (_world: Scene, _, creature) => (is(creature, 'dead') ? refuse(`${creature.sheet.name} is dead.`) : undefined),
  run: (play, { amount, iron }, creature) =>
    inflict(play, creature, amount, iron ? 'iron' : 'a wound', [], { iron: iron ? 'lodged' : null }),
});

const restore = gmCreatureCommand({
  parse: z.strictObject({}),
  run(play: Play, _, creature) {
    record(play, 'GM', line`${creature} is made whole.`);
    makeWhole(play, creature);
  },
});

const conditions = z.preprocess((one) => (typeof one === 'string' ? [one] : one), z.array(word(CONDITIONS))).optional();

const condition = gmCreatureCommand({
  parse: z.strictObject({ set: conditions, clear: conditions }),
  check: (_world: Scene, { set = [], clear = [] }) =>
    set.length + clear.length > 0 ? undefined : refuse('Name a condition to set or to clear.'),
  run(play, { set = [], clear = [] }, creature) {
    for (const each of new Set(clear)) {
      record(play, 'GM', line`${creature} is no longer ${each}.`);
      clearCondition(play, creature, each);
    }
    for (const each of new Set(set)) {
      const out = is(creature, 'dead') ? 'dead' : 'unconscious';
      record(
        play,
        'GM',
        canBecome(creature, each) ? line`${creature} is ${each}.` : line`${creature} is ${out}, and so is not ${each}.`,
      );
      setCondition(play, creature, each);
    }
  },
});

const mend = gmCreatureCommand({
  parse: z.strictObject({ amount: wholeNumber(1, LIMITS.points) }),
  check: (_world: Scene, _, { hp, sheet }) => (hp < sheet.hp ? undefined : refuse(`${sheet.name} is not hurt.`)),
  run: (play, { amount }, creature) => heal(play, creature, amount, 'GM'),
});

/** B10: one night's recovery, without the hours passing. */
const night = gmCommand({
  parse: z.strictObject({}),
  run(play: Play) {
    recordSecret(play, 'GM', line`Everyone has a night's rest.`);
    for (const creature of creaturesOf(play.world).filter((each) => !is(each, 'dead'))) {
      creature.fp = creature.sheet.fp;
      restOvernight(play, creature, true);
    }
  },
});

export const bodyCommands = { injure, heal: mend, restore, condition, night };

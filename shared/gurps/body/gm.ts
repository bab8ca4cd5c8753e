// What the GM does to a creature's body.
import { z } from 'zod';
import { flag, wholeNumber, word } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { gmCommand, gmCreatureCommand } from '../command.ts';
import type { RuleContext } from '../context.ts';
import { CONDITIONS, is } from '../creature.ts';
import { line, record, recordSecret } from '../record.ts';
import { refuse } from '../refusal.ts';
import { creaturesOf, type BaseWorld } from '../world.ts';
import { canBecome, clearCondition, setCondition } from './conditions.ts';
import { injure as inflict } from './injury.ts';
import { heal, makeWhole, restOvernight } from './recovery.ts';

const injure = gmCreatureCommand({
  about: 'Takes HP off a creature, whatever its DR.',
  plan: ({ who, amount }) => `injure ${who} for ${amount} HP`,
  fields: { amount: wholeNumber(1, LIMITS.points), iron: flag },
  check: (_world: BaseWorld, _, creature) =>
    is(creature, 'dead') ? refuse(`${creature.sheet.name} is dead.`) : undefined,
  run: (context, { amount, iron }, creature) =>
    inflict(context, creature, amount, iron ? 'iron' : 'a wound', [], { iron: iron ? 'lodged' : null }),
});

const restore = gmCreatureCommand({
  about: 'Makes a creature whole, even a dead one.',
  plan: ({ who }) => `make ${who} whole`,
  run(context: RuleContext, _, creature) {
    record(context, 'GM', (is(creature, 'dead') ? line.scene : line)`${creature} is made whole.`);
    makeWhole(context, creature);
  },
});

const conditions = z.preprocess((one) => (typeof one === 'string' ? [one] : one), z.array(word(CONDITIONS))).optional();

const condition = gmCreatureCommand({
  about: 'Sets or clears a creature’s conditions.',
  plan: ({ who, set, clear }) => `make ${who} ${set || `no longer ${clear}`}`,
  fields: { set: conditions, clear: conditions },
  check: (_world: BaseWorld, { set = [], clear = [] }) =>
    set.length + clear.length > 0 ? undefined : refuse('Name a condition to set or to clear.'),
  run(context, { set = [], clear = [] }, creature) {
    for (const each of new Set(clear)) {
      record(context, 'GM', (each === 'dead' ? line.scene : line)`${creature} is no longer ${each}.`);
      clearCondition(context, creature, each);
    }
    for (const each of new Set(set)) {
      const out = is(creature, 'dead') ? 'dead' : 'unconscious';
      const tag = each === 'dead' ? line.death : line;
      record(
        context,
        'GM',
        canBecome(creature, each) ? tag`${creature} is ${each}.` : line`${creature} is ${out}, and so is not ${each}.`,
      );
      setCondition(context, creature, each);
    }
  },
});

const mend = gmCreatureCommand({
  about: 'Gives a creature HP back.',
  plan: ({ who, amount }) => `heal ${who} of ${amount} HP`,
  fields: { amount: wholeNumber(1, LIMITS.points) },
  check: (_world: BaseWorld, _, { hp, sheet }) => (hp < sheet.hp ? undefined : refuse(`${sheet.name} is not hurt.`)),
  run: (context, { amount }, creature) => heal(context, creature, amount, 'GM'),
});

const night = gmCommand({
  about: 'Gives everyone one night’s recovery, without the hours passing.',
  plan: () => 'give everyone a night’s rest',
  run(context: RuleContext) {
    recordSecret(context, 'GM', line`Everyone has a night's rest.`);
    for (const creature of creaturesOf(context.world).filter((each) => !is(each, 'dead'))) {
      creature.fp = creature.sheet.fp;
      restOvernight(context, creature, true);
    }
  },
});

export const bodyCommands = { injure, heal: mend, restore, condition, night };

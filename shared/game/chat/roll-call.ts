// G8: the GM asks some of the party for a roll, and sees the results together.
import { z } from 'zod';
import type { AdventureContext, AdventureWorld } from '../../adventure/state.ts';
import { idsOf, keyed } from '../../core/collections.ts';
import { creatureId, flag, oneLine, oneOf, tagged, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { signed, type Modifier } from '../../core/log.ts';
import { mintId } from '../../core/random.ts';
import { list } from '../../core/saved.ts';
import { gmCommand } from '../../gurps/command.ts';
import type { PromptDefinition, RuleQueries } from '../../gurps/context.ts';
import { senseless, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { freeModifier, modifierFields } from '../../gurps/dice/free-modifier.ts';
import { outcomeOf } from '../../gurps/dice/plain-roll.ts';
import { asRolled, rollUnnoticed, succeeded, targetOf, type SuccessRoll, type Test } from '../../gurps/dice/roll.ts';
import { isSuccess } from '../../gurps/dice/success.ts';
import { openPrompt, settlePrompt } from '../../gurps/prompts.ts';
import { announce, listed, record, recordSecret } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { foldName, stemOf } from '../../gurps/sheet/traits.ts';
import { creatureById } from '../../gurps/world.ts';
import { partyOf } from '../../rules/limbo/survival/shelter.ts';
import { rollablesOf, rollableTest } from '../builder/skills.ts';

interface Called {
  call: string;
  against: string;
  modifier: Modifier;
  otherwise?: { against: string; modifier: number };
}

const rollableOf = ({ sheet }: Creature, wanted: string) =>
  rollablesOf(sheet).find(({ label }) => foldName(label) === foldName(wanted) || stemOf(label) === foldName(wanted));

function testFor(
  queries: RuleQueries,
  by: Creature,
  { against, modifier, otherwise }: Omit<Called, 'call'>,
): Test | string {
  const attribute = otherwise && rollableOf(by, otherwise.against);
  const found =
    rollableOf(by, against) ??
    (attribute && {
      ...attribute,
      label: `${against} by default`,
      level: attribute.level + otherwise.modifier,
      skill: true,
    });
  const test = found && rollableTest(queries, by, found, modifier);
  return senseless(by) ? `is ${senseless(by)}` : !test ? 'lacks it' : 'reason' in test ? 'has no chance' : test;
}

const describeOutcome = ({ test: { result, margin } }: SuccessRoll): string =>
  `${isSuccess(result) ? 'makes it' : 'fails'} by ${Math.abs(margin)}${result.startsWith('critical') ? ', critically' : ''}`;

/** Once the last is in, one line tells them all. */
function report(context: AdventureContext, call: string, { id }: Creature, outcome: string, made = false): void {
  const { rollCall } = context.world.adventure;
  const result = rollCall?.id === call && rollCall.results[id];
  if (!rollCall || !result) return;
  Object.assign(result, { outcome, made });
  const results = Object.values(rollCall.results);
  if (results.length < 2 || results.some((each) => each.outcome === null)) return;
  const text = `${rollCall.against}: ${results.map((each) => `${each.name} ${each.outcome}`).join('; ')}.`;
  announce(context, 'G8', text, { secret: rollCall.secret, weight: 'scene' });
}

const CALLED_ROLL = defineSuccessRoll<AdventureWorld, string>({
  id: 'calledRoll',
  label: 'the GM',
  resolve(context, call, roll) {
    record(context, 'B1', ...outcomeOf(roll));
    report(context, call, roll.by, describeOutcome(roll), succeeded(roll));
  },
});

const ROLL = 'roll';

const ASKING: PromptDefinition<AdventureWorld, Called> = {
  id: 'askedForRoll',
  take(context, called, { modifier }, { who }) {
    const by = creatureById(context.world, who);
    const test = testFor(context, by, called);
    if (typeof test === 'string') return report(context, called.call, by, test);
    rollSuccess(context, CALLED_ROLL, called.call, [
      { ...test, modifiers: [...test.modifiers, ...(modifier ? [modifier] : [])] },
    ]);
  },
};

const callRoll = gmCommand({
  about:
    'Asks some of the party, or all, to roll against an attribute or a skill. A secret roll is made for them at once.',
  label: 'Ask for a roll',
  plan: ({ against }) => `ask for ${against}`,
  rehearse: false,
  fields: {
    against: tagged('skill', oneLine(LIMITS.traitNameLength)),
    members: list(creatureId, LIMITS.characters).optional(),
    ...modifierFields,
    otherwise: z
      .strictObject({ against: oneOf(['ST', 'DX', 'IQ', 'HT', 'Will', 'Per']), modifier: wholeNumber(-10, 0) })
      .optional()
      .describe('the default, for those who lack the skill'),
    secret: flag,
  },
  check(world: AdventureWorld, { members, against, otherwise }) {
    const party = idsOf(partyOf(world));
    if (world.prompts.some(({ resume }) => resume.rule === ASKING.id))
      return refuse('The last roll that was asked for has not been made by all.');
    const asked = members ?? party;
    if (asked.length === 0 || !asked.every((id) => party.includes(id))) return refuse('Name some of the party.');
    return otherwise || asked.some((id) => rollableOf(creatureById(world, id), against))
      ? undefined
      : refuse(`None of those who are asked has ${against}. Give it a default.`);
  },
  run(context, { against, members, secret, otherwise, ...free }) {
    const { world } = context;
    const asked = partyOf(world).filter(({ id }) => members?.includes(id) ?? true);
    const call = mintId(world, secret ? 'secret calls' : 'calls');
    const called = { call, against, modifier: freeModifier(free), ...(otherwise && { otherwise }) };
    const what = `${against}${free.modifier ? signed(free.modifier) : ''}`;
    const results = keyed(asked, ({ sheet }) => ({ name: sheet.name, outcome: null, made: false }));
    world.adventure.rollCall = { id: call, against: what, secret, results };
    (secret ? recordSecret : record)(context, 'G8', ['The GM asks ', ...listed(asked), ` for ${what}.`]);
    for (const by of asked) {
      const test = testFor(context, by, called);
      if (typeof test === 'string') report(context, call, by, test);
      else if (secret) {
        const roll = rollUnnoticed(context, test);
        recordSecret(context, 'B1', ...outcomeOf(roll));
        report(context, call, by, describeOutcome(roll), succeeded(roll));
      } else {
        const labels = { [ROLL]: `Roll ${test.label} ${targetOf(asRolled(test))}` };
        openPrompt(context, ASKING, called, {
          who: by,
          about: [],
          text: `The GM asks ${by.sheet.name} for ${what}.`,
          labels,
          default: ROLL,
          takesModifier: true,
        });
      }
    }
  },
});

const endCall = gmCommand({
  about: 'Rolls for those who have yet to, or if all have, puts the results away.',
  plan: false,
  rehearse: false,
  check: ({ adventure }: AdventureWorld) => (adventure.rollCall ? undefined : refuse('No roll has been asked for.')),
  run(context) {
    const open = context.world.prompts.filter(({ resume }) => resume.rule === ASKING.id);
    for (const prompt of open) settlePrompt(context, prompt);
    if (open.length === 0) context.world.adventure.rollCall = null;
  },
});

export const rollCallCommands = { callRoll, endCall };
export const rollCallPrompts: PromptDefinition<AdventureWorld>[] = [CALLED_ROLL, ASKING];

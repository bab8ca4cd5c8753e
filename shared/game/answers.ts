// Answering a prompt.
import { z } from 'zod';
import { must, withId } from '../core/collections.ts';
import { creatureId, idOf } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import type { Modifier } from '../core/log.ts';
import type { Prompt } from '../core/world.ts';
import { openCommand } from '../gurps/command.ts';
import type { RuleContext } from '../gurps/context.ts';
import { freeModifier, modifierFields } from '../gurps/dice/free-modifier.ts';
import { diceName } from '../gurps/dice/notation.ts';
import { ImpossibleDice } from '../gurps/dice/roll.ts';
import { renewDefences, settlePrompt } from '../gurps/prompts.ts';
import { refuse, type Refusal } from '../gurps/refusal.ts';
import { contextOf, type World } from './world.ts';

const totalsIn = (option: string): number[] | null =>
  /^\d{1,3}([,\s]+\d{1,3}){0,30}$/.test(option) ? option.split(/[,\s]+/).map(Number) : null;

function checkPick({ pick }: Prompt, picked: string[] | undefined): Refusal | undefined {
  const fair =
    pick &&
    new Set(picked).size === pick.count &&
    picked?.length === pick.count &&
    picked.every((each) => pick.from.some((one) => one.id === each));
  return !picked || fair
    ? undefined
    : refuse(pick ? `Choose exactly ${pick.count} of those listed.` : 'That question has nobody to choose.');
}

/** An option is named by its id or by its label. */
const optionNamed = ({ options, labels }: Prompt, name: string): string | undefined =>
  options.find((each) => each === name || labels[each] === name);

function takeAnswer(context: RuleContext, wanted: string, given: string, picked?: string[], modifier?: Modifier): void {
  const prompt = must(withId(context.world.prompts, wanted), 'a prompt');
  const option = optionNamed(prompt, given);
  const [first = option, ...later] = (!option && totalsIn(given)) || [];
  context.typedDice.unshift(...later.map(Number));
  settlePrompt(context, prompt, String(first), picked, modifier?.amount ? modifier : undefined);
  renewDefences(context.world, prompt.who);
}

/** Which rolls come next depends on the dice, so a list of totals is tried out on a copy first. */
function checkList(world: World, prompt: Prompt, option: string, modifier: number): Refusal | undefined {
  const context = contextOf(structuredClone(world));
  try {
    takeAnswer(context, prompt.id, option, undefined, freeModifier({ modifier }));
  } catch (error) {
    if (error instanceof ImpossibleDice) return refuse(error.message);
    throw error;
  }
  return context.typedDice.length > 0
    ? refuse(`No roll comes next to take ${context.typedDice.join(', ')}. Type only the totals before that.`)
    : undefined;
}

export const answer = openCommand({
  about: 'Answers a prompt with one of its options, or with the total of real dice.',
  rehearse: false,
  fields: {
    prompt: idOf('prompt'),
    option: z.string().trim().max(300),
    picked: z.array(creatureId).max(LIMITS.creatures).optional(),
    ...modifierFields,
  },
  check(world: World, { prompt: wanted, option, picked, modifier }, actor) {
    const prompt = world.prompts.find(
      (each) => each.id === wanted && (actor.role === 'gm' || actor.creature === each.who),
    );
    if (!prompt) return refuse('That question is no longer open.');
    if (modifier !== 0 && !prompt.takesModifier) return refuse('That question has no success roll to modify.');
    if (optionNamed(prompt, option)) return checkPick(prompt, picked);
    if (!prompt.takesDice)
      return refuse(
        `That is not among the choices now. Answer with ${prompt.options.map((each) => prompt.labels[each]).join(' or ')}.`,
      );
    const { count, sides } = prompt.dice ?? { count: 3, sides: 6 };
    const [first = 0, ...later] = totalsIn(option) ?? [];
    if (first < count || first > count * sides)
      return {
        reason: `${diceName(count, sides)} can show from ${count} to ${count * sides}.`,
        field: { path: 'option', problem: `must be a whole number from ${count} to ${count * sides}` },
      };
    if (later.length === 0) return undefined;
    return actor.role === 'gm'
      ? checkList(world, prompt, option, modifier)
      : refuse('Type one total. You are asked for each of your rolls in turn.');
  },
  run: (context, { prompt, option, picked, ...free }) =>
    takeAnswer(context, prompt, option, picked, freeModifier(free)),
});

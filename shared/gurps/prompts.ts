// A rule that needs an answer leaves a prompt in the world, as plain data, and is taken up again by its id.
import { idsOf, removeWhere } from '../core/collections.ts';
import type { Modifier } from '../core/log.ts';
import { mintId } from '../core/random.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import type { Prompt } from '../core/world.ts';
import type { PromptDefinition, RuleContext, Wording } from './context.ts';
import type { Creature } from './creature.ts';
import { markImportant } from './record.ts';
import type { BaseWorld } from './world.ts';

const withOptions = (wording: Wording) => ({ ...wording, options: Object.keys(wording.labels) });

/** Opens a prompt, which takes its default if one of the creatures that it is `about` leaves. Log why first. */
export function openPrompt<W extends BaseWorld, Data>(
  context: RuleContext<W>,
  { id }: PromptDefinition<W, Data>,
  data: Data,
  {
    who,
    about,
    seconds = context.world.rulings.promptSeconds,
    ...wording
  }: Wording & { who: Creature; about: Creature[]; seconds?: number },
): void {
  const { world } = context;
  markImportant(context);
  world.prompts.push({
    ...withOptions(wording),
    takesDice: wording.dice !== undefined,
    id: mintId(world, who.id),
    who: who.id,
    dueTick: world.tick + seconds * TICKS_PER_SECOND,
    resume: { rule: context.promptDefinition(id).id, about: idsOf(about), data },
  });
}

export function settlePrompt(
  context: RuleContext,
  prompt: Prompt,
  option?: string,
  picked?: string[],
  modifier?: Modifier,
): void {
  // An earlier answer may have closed this prompt too.
  if (removeWhere(context.world.prompts, (each) => each === prompt).length === 0 || context.rehearsal) return;
  const usual = idsOf(prompt.pick?.from.slice(0, prompt.pick.count) ?? []);
  const answer = {
    option: option ?? prompt.default,
    picked: picked ?? usual,
    unanswered: option === undefined,
    modifier,
  };
  context.promptDefinition(prompt.resume.rule).take(context, prompt.resume.data, answer, prompt);
}

/** Keeps every open prompt to what is still possible, with its true numbers. */
export function rewordPrompts(context: RuleContext): void {
  for (const prompt of context.world.prompts) {
    const wording = context.promptDefinition(prompt.resume.rule).reword?.(context, prompt.resume.data, prompt);
    if (wording === null) {
      // Settling one changes the list, and can change the others' numbers.
      settlePrompt(context, prompt);
      return rewordPrompts(context);
    }
    if (wording) Object.assign(prompt, withOptions(wording));
  }
}

/** Gives the defences that were waiting behind another prompt of their owner's all of their time again. */
export function renewDefences({ prompts, tick, rulings }: BaseWorld, who: string): void {
  for (const prompt of prompts) {
    if (prompt.who === who && prompt.kind === 'defence')
      prompt.dueTick = Math.max(prompt.dueTick, tick + rulings.defenceSeconds * TICKS_PER_SECOND);
  }
}

/** Settles the prompts whose time is up. In turns a prompt waits for as long as it takes. */
export function lapsePrompts(context: RuleContext): void {
  const { world } = context;
  for (const { takesDice, kind, who } of world.prompts) if (takesDice || kind === 'luck') renewDefences(world, who);
  for (const prompt of world.prompts.filter(
    ({ dueTick, who }) => dueTick <= world.tick && !world.turns?.order.includes(who),
  ))
    settlePrompt(context, prompt);
}

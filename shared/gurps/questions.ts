// A rule that needs an answer leaves a prompt in the world, as plain data, and is taken up again by its id.
import type { Prompt } from '../core/prompts.ts';
import { mintId } from '../core/random.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { must, removeWhere } from '../core/world.ts';
import type { Creature } from './creature.ts';
import type { Play, Scene } from './play.ts';
import { flag } from './record.ts';

export interface Answer {
  option: string;
  /** For a prompt with a `pick`. */
  picked: string[];
}

export interface Question<W extends Scene, Data> {
  id: string;
  /** Time may have passed, so it checks what it relies on. */
  take(play: Play<W>, data: Data, answer: Answer, prompt: Prompt): void;
}

const QUESTIONS = new Map<string, Question<Scene, unknown>>();

/** Makes a question known by its id, which saves store. Call it as a module loads. */
export function question<W extends Scene, Data>(id: string, take: Question<W, Data>['take']): Question<W, Data> {
  if (QUESTIONS.has(id)) throw new Error(`Two questions are called "${id}".`);
  const asked = { id, take };
  QUESTIONS.set(id, asked);
  return asked;
}

type Wording = Pick<Prompt, 'text' | 'options' | 'default' | 'dice' | 'kind' | 'pick'>;

/** Opens a prompt, which takes its default if one of the creatures that it is `about` leaves. Log why first. */
export function pose<W extends Scene, Data>(
  play: Play<W>,
  { id }: Question<W, Data>,
  data: Data,
  {
    who,
    about,
    seconds = play.world.rulings.promptSeconds,
    ...wording
  }: Wording & { who: Creature; about: Creature[]; seconds?: number },
): void {
  const { world } = play;
  flag(play);
  world.prompts.push({
    ...wording,
    takesDice: wording.dice !== undefined,
    id: mintId(world, who.id),
    who: who.id,
    dueTick: world.tick + seconds * TICKS_PER_SECOND,
    resume: { rule: id, about: about.map((each) => each.id), data },
  });
}

export function resume(play: Play, prompt: Prompt, option = prompt.default, picked?: string[]): void {
  // An earlier answer may have closed this prompt too.
  if (removeWhere(play.world.prompts, (each) => each === prompt).length === 0) return;
  const usual = prompt.pick?.from.slice(0, prompt.pick.count).map(({ id }) => id) ?? [];
  must(QUESTIONS.get(prompt.resume.rule), 'the rule of a prompt').take(
    play,
    prompt.resume.data,
    { option, picked: picked ?? usual },
    prompt,
  );
}

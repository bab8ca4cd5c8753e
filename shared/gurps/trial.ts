// Roll, then resolve. Between the two a roll can wait in the world for someone to type real dice.
import { openPrompt, type Prompt } from '../core/prompts.ts';
import type { Creature } from './creature.ts';
import { creatureById, type Play, type Scene } from './play.ts';
import { flag, line, record, type Roll } from './record.ts';
import { judged, rollDice, targetOf, type SuccessRoll, type Test } from './roll.ts';

const ROLL_FOR_ME = 'Roll for me';

/** What follows from one roll, or from the two of a contest. Time may have passed, so it checks what it relies on. */
export interface Trial<W extends Scene, Data = null> {
  id: string;
  resolve(play: Play<W>, data: Data, first: SuccessRoll, second?: SuccessRoll): void;
}

interface Pending<Data> {
  tests: (Omit<Test, 'by'> & { by: string })[];
  thrown: Omit<Roll, 'by'>[];
  data: Data;
}

const typesDice = (world: Scene, { orders, player }: Creature): boolean =>
  orders.typesDice && (world.rulings.realDice || !player);

function proceed<W extends Scene, Data>(
  play: Play<W>,
  trial: Trial<W, Data>,
  pending: Pending<Data>,
  mayAsk: (index: number) => boolean,
): void {
  const { world } = play;
  const tests = pending.tests.map((test) => ({ ...test, by: creatureById(world, test.by) }));
  const rolls: SuccessRoll[] = [];
  for (const [index, test] of tests.entries()) {
    const earlier = pending.thrown[index];
    if (!earlier && mayAsk(index) && play.typedDice.length === 0 && typesDice(world, test.by)) {
      record(play, 'B1', line`${test.by} picks up the dice.`);
      flag(play);
      return openPrompt(world, world.rulings.promptSeconds, {
        who: test.by.id,
        text: `${test.by.sheet.name}: roll 3d against ${test.label} ${targetOf(test)}, for ${trial.id}.`,
        options: [ROLL_FOR_ME],
        default: ROLL_FOR_ME,
        takesDice: true,
        resume: { rule: trial.id, about: tests.map(({ by }) => by.id), data: pending },
      });
    }
    const { by, ...thrown } = earlier ? { ...earlier, by: test.by } : rollDice(play, test.by, 3, test.label);
    pending.thrown[index] = thrown;
    rolls.push(judged({ ...thrown, by }, test));
  }
  const [first, second] = rolls;
  if (first) trial.resolve(play, pending.data, first, second);
}

/** `atOnce` rolls for everyone, where there is no time to ask. */
export function attempt<W extends Scene, Data>(
  play: Play<W>,
  trial: Trial<W, Data>,
  data: Data,
  tests: Test[],
  atOnce = false,
): void {
  proceed(play, trial, { tests: tests.map((test) => ({ ...test, by: test.by.id })), thrown: [], data }, () => !atOnce);
}

/** The handlers that take answers to these trials' prompts, by rule. */
export function answersFor<W extends Scene>(
  ...trials: Trial<W, never>[]
): Record<string, (play: Play<W>, prompt: Prompt, option: string) => void> {
  const take =
    (trial: Trial<W, never>) =>
    (play: Play<W>, { resume }: Prompt, option: string) => {
      const pending = resume.data as Pending<never>;
      const asked = pending.thrown.length;
      if (option !== ROLL_FOR_ME) play.typedDice.unshift(Number(option));
      proceed(play, trial, pending, (index) => index > asked);
    };
  return Object.fromEntries(trials.map((trial) => [trial.id, take(trial)]));
}

export const awaitsDice = (world: Scene, creature: Creature, trial: { id: string }): boolean =>
  world.prompts.some(({ resume }) => resume.rule === trial.id && resume.about[0] === creature.id);

import type { Session } from '../session/session.ts';
import { features, rolls, spells } from './abilities.tsx';
import { actions, dialogs, tabs, tools } from './actions.ts';
import { BEST_SCORE, scorerOf, takeModifier } from './ranking.ts';
import type { Finder, Result } from './result.ts';
import { creatures, places, rules } from './world.tsx';

const MOST_RESULTS = 30;
/** What cannot be chosen comes after whatever fits about as well. */
const REFUSED_PENALTY = 0.9;

const scorerFor = (result: Result): ReturnType<typeof scorerOf> =>
  scorerOf({ ...result, aliases: `${result.kind} ${result.aliases ?? ''}` });

/** It goes by the table as it is now, so that the list does not shift under a finger while the clock runs. */
export async function finderFor(session: Session): Promise<Finder> {
  const forGm = session.view.gm ? (await import('./gm.tsx')).GM_SOURCES : [];
  const fixed = [actions, creatures, places, tabs, tools, spells, features, ...forGm, dialogs, rules]
    .flatMap((source) => source(session))
    .map((result) => ({ result, scoreOf: scorerFor(result) }));
  const rollable = rolls(session).map((roll) => ({ roll, name: roll(0).title, scoreOf: scorerFor(roll(0)) }));

  return (text) => {
    const rolled = rollable.map(({ roll, name, scoreOf }) => {
      const { rest, modifier } = takeModifier(text, name);
      // A modifier alone asks for a roll, more than for something with that number in its name.
      return { result: roll(modifier), score: modifier && !rest.trim() ? BEST_SCORE : scoreOf(rest) };
    });
    return [...fixed.map(({ result, scoreOf }) => ({ result, score: scoreOf(text) })), ...rolled]
      .filter(({ score }) => score > 0)
      .map(({ result, score }) => ({ result, score: score - (result.refusal ? REFUSED_PENALTY : 0) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_RESULTS)
      .map(({ result }) => result);
  };
}

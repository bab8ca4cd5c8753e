import type { Session } from '../session/session.ts';
import { features, rolls, spells } from './abilities.tsx';
import { actions, dialogs, tabs, tools } from './actions.ts';
import { ranked, scorerOf, takeModifier } from './ranking.ts';
import type { Finder, Result } from './result.ts';
import { creatures, places, rules } from './world.tsx';

const MOST_RESULTS = 30;
/** What cannot be chosen comes after whatever fits about as well. */
const REFUSED_SHARE = 0.9;
/** A modifier asks for a roll, more than for something with that number in its name. */
const MODIFIED_FACTOR = 12;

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
    const candidates = [
      ...fixed.map((each) => ({ ...each, words: text, factor: 1 })),
      ...rollable.map(({ roll, name, scoreOf }) => {
        const { rest, modifier } = takeModifier(text, name);
        return { result: roll(modifier), scoreOf, words: rest, factor: rest === text ? 1 : MODIFIED_FACTOR };
      }),
    ];
    return ranked(
      candidates,
      ({ result, scoreOf, words, factor }, forgiving) =>
        scoreOf(words, forgiving) * factor * (result.refusal ? REFUSED_SHARE : 1),
    )
      .slice(0, MOST_RESULTS)
      .map(({ result }) => result);
  };
}

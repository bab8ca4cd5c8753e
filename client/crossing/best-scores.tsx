// The best scores that have been made in this browser.
import type { JSX } from 'preact';
import type { Level } from '../../shared/adventure/state.ts';
import type { CrossingTerms } from '../../shared/protocol/crossing.ts';
import { LEVEL_NAMES } from './terms.ts';

interface Score extends CrossingTerms {
  table: string;
  points: number;
  won: boolean;
}

const SLOT = 'limbo-scores';
const KEPT_OF_A_LEVEL = 5;

const allScores = (): Score[] => JSON.parse(localStorage.getItem(SLOT) ?? '[]') as Score[];
const scoresAt = (level: Level): Score[] => allScores().filter((each) => each.level === level);

/** A table counts once, however often its end is seen. */
export function keepScore(score: Score): void {
  const best = [...scoresAt(score.level).filter(({ table }) => table !== score.table), score]
    .toSorted((a, b) => b.points - a.points)
    .slice(0, KEPT_OF_A_LEVEL);
  localStorage.setItem(SLOT, JSON.stringify([...allScores().filter(({ level }) => level !== score.level), ...best]));
}

/** The score of `table` stands out. */
export function BestScores({ level, table }: { level: Level; table?: string }): JSX.Element {
  const scores = scoresAt(level);
  const title = `Your best, ${LEVEL_NAMES[level].toLowerCase()}`;
  return (
    <section class="best-scores" aria-label={title}>
      <h3>{title}</h3>
      {scores.length === 0 && <p class="faint">None yet.</p>}
      <ol>
        {scores.map((each) => (
          <li key={each.table} aria-current={each.table === table || undefined}>
            <strong>{each.points}</strong> {each.code} <span class="faint">{each.won ? 'won' : 'lost'}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

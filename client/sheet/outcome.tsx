// What has just happened to a creature, for its sheet, which covers the log.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { describeTarget, isStruck, type LoggedRoll, type LogLine } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import { useSession } from '../session/context.ts';
import { Die } from '../ui/die.tsx';

const MOST_LINES = 3;

function Result({ roll: { label, faces, total, test } }: { roll: LoggedRoll }): JSX.Element | null {
  if (!test) return null;
  const succeeded = test.result.endsWith('success');
  // A 17 can fail and a 4 succeed whatever the margin, which then says nothing.
  const margin = succeeded ? test.margin : -test.margin;
  return (
    <div class="result">
      <span class="thrown" aria-hidden="true">
        {faces.map((face, index) => (
          <Die key={index} face={face} index={index} />
        ))}
      </span>
      <b>{total}</b>{' '}
      <span class="grow">
        <strong class={succeeded ? 'good' : 'danger'}>
          {capital(test.result)}
          {(succeeded ? margin >= 0 : margin > 0) && ` by ${margin}`}
        </strong>{' '}
        <small>{describeTarget(label, test)}</small>
      </span>
    </div>
  );
}

/** The lines about it that came last, since the sheet was opened. */
function useNews(creature: string): LogLine[] {
  const lines = useSession().connection.log.value;
  const seen = useRef({ lines, news: [] as LogLine[] });
  if (lines !== seen.current.lines) {
    const known = new Set(seen.current.lines.map(({ number }) => number));
    const news = lines.filter(({ number, about }) => !known.has(number) && about.includes(creature));
    seen.current = { lines, news: news.length > 0 ? news.slice(-MOST_LINES) : seen.current.news };
  }
  return seen.current.news;
}

/** It is a live region, since the page's own is shut out while a dialog is open. */
export function Outcome(): JSX.Element {
  const { view, self } = useSession();
  const news = useNews(self.id).filter((line) => !isStruck(line, view.plane.struck));
  return (
    <div class="sheet-news" role="status" aria-label="Result">
      {news.map(({ number, rule, text, rolls }) => {
        const own = rolls.filter(({ who, test }) => who === self.sheet.name && test);
        return (
          <div key={number}>
            {(rule !== 'B1' || own.length === 0) && <p>{text}</p>}
            {own.slice(-1).map((roll) => (
              <Result key={number} roll={roll} />
            ))}
          </div>
        );
      })}
    </div>
  );
}

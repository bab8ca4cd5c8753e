import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { isSecret, type LogLine } from '../../shared/core/log.ts';
import { useSession } from '../session/context.ts';
import { useCast } from './cast.ts';
import { headlinesOf, newsIn } from './passages.ts';
import { Outcome } from './rolls.tsx';
import { Faces, Words } from './telling.tsx';

const MOST_SHOWN = 2;
/** A line that has been up for less than this moves up for the next, rather than going. */
const READING_MS = 3000;

/** On a phone the log is behind a tab, so the gist of what has just come shows over the map for a moment. */
export function LatestLines(): JSX.Element | null {
  const lines = useSession().connection.log.value;
  const seen = useRef({ lines, shown: [] as LogLine[], atMs: 0 });
  if (lines !== seen.current.lines) {
    const news = headlinesOf(newsIn(lines, seen.current.lines), MOST_SHOWN);
    const atMs = performance.now();
    // A log with no news has been sent afresh, perhaps for other eyes.
    const unread = news.length > 0 && atMs - seen.current.atMs < READING_MS ? seen.current.shown : [];
    seen.current = { lines, shown: [...unread, ...news].slice(-MOST_SHOWN), atMs };
  }
  const { shown } = seen.current;
  const cast = useCast(shown);
  if (shown.length === 0) return null;
  return (
    <div key={shown.at(-1)?.number} class="latest" aria-hidden="true">
      {shown.map((line) => (
        <p key={line.number} data-weight={line.weight} data-secret={isSecret(line) || undefined}>
          <Faces line={line} cast={cast} />
          <Words line={line} cast={cast} />
          {line.rolls[0] && <Outcome roll={line.rolls[0]} brief />}
        </p>
      ))}
    </div>
  );
}

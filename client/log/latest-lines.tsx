import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { isSecret, type LogLine } from '../../shared/core/log.ts';
import { useSession } from '../session/context.ts';
import { useCast } from './cast.ts';
import { headlinesOf, newsIn } from './passages.ts';
import { Outcome } from './rolls.tsx';
import { Faces, Words } from './telling.tsx';

/** On a phone the log is behind a tab, so the gist of what has just come shows over the map for a moment. */
export function LatestLines(): JSX.Element | null {
  const lines = useSession().connection.log.value;
  const seen = useRef({ lines, shown: [] as LogLine[] });
  if (lines !== seen.current.lines) seen.current = { lines, shown: headlinesOf(newsIn(lines, seen.current.lines)) };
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

import type { JSX } from 'preact';
import { memo } from 'preact/compat';
import { useRef } from 'preact/hooks';
import { describeTarget, signed, type LoggedRoll, type LogLine } from '../../shared/core/log.ts';
import { formatClock } from '../../shared/core/time.ts';

function Roll({ roll: { who, label, faces, total, test }, named }: { roll: LoggedRoll; named: boolean }): JSX.Element {
  const success = test?.result.endsWith('success');
  return (
    <div class="roll">
      {named && `${who} `}
      {faces.map((face, index) => (
        <span key={index} class="die">
          {face}
        </span>
      ))}{' '}
      <strong>{total}</strong> {test ? `vs ${describeTarget(label, test)} ` : `for ${label}`}
      {test && (
        <span class={success ? 'good' : 'danger'}>
          {success ? '✓' : '✗'} {test.result}, margin {signed(test.margin)}
          {!success && test.margin >= 0 && ` (${total} always fails)`}
        </span>
      )}
    </div>
  );
}

const Line = memo(function Line({ line: { number, tick, rule, text, rolls } }: { line: LogLine }): JSX.Element {
  return (
    <div class="line" data-secret={number.startsWith('S') || undefined}>
      <span class="stamp">
        #{number} · {formatClock(tick)} · {rule}
      </span>
      {text}
      {rolls.map((roll, index) => (
        <Roll key={index} roll={roll} named={rolls.length > 1 || rule === 'L9' || rule === 'L11'} />
      ))}
    </div>
  );
});

/** Newest first, so that it needs no scrolling to follow. */
export function Log({ lines }: { lines: LogLine[] }): JSX.Element {
  return (
    <div class="log" role="log" aria-label="Log" tabIndex={0}>
      {lines.length === 0 && <p class="faint">Rolls and events will appear here.</p>}
      {lines.toReversed().map((line) => (
        <Line key={line.number} line={line} />
      ))}
    </div>
  );
}

/** On a phone the log is behind a tab, so the newest roll shows over the map for a moment. */
export function LatestLine({ lines }: { lines: LogLine[] }): JSX.Element | null {
  const line = lines.findLast(({ tick, rolls }) => tick === lines.at(-1)?.tick && rolls.length > 0) ?? lines.at(-1);
  const stale = useRef(line?.number);
  if (!line || line.number === stale.current) return null;
  return (
    <div key={line.number} class="latest" aria-hidden="true">
      <Line line={line} />
    </div>
  );
}

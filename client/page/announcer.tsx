import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { describeRoll } from '../../shared/core/log.ts';
import { useSession } from '../session/context.ts';
import { holderName, mediumName } from '../ui/words.ts';

const SPOKEN_LINES = 5;

/** Says the status and new log entries to a screen reader, whichever tab is open. Countdowns are left out, or it would never stop. */
export function Announcer(): JSX.Element {
  const { view, connection } = useSession();
  const { self } = view;
  const log = connection.log.value;
  const earlier = useRef(new Set(log.map(({ number }) => number)));
  const status = self && [
    `In ${mediumName(self)}`,
    self.heldBy ? `Held by ${holderName(view, view.holds[self.heldBy])}` : 'Held by nobody',
    ...[...self.effects, ...self.next].map(({ text, tick }) => (tick === undefined ? text : `${text} soon`)),
    `${self.hp} HP`,
    ...self.conditions,
  ];
  return (
    <div class="unseen">
      <p role="status" aria-label="Your situation">
        {status?.join('. ')}
      </p>
      <div aria-live="polite" data-spoken>
        {log
          .slice(-SPOKEN_LINES)
          .map(
            ({ number, text, rolls }) =>
              !earlier.current.has(number) && <p key={number}>{[text, ...rolls.map(describeRoll)].join(' ')}</p>,
          )}
      </div>
    </div>
  );
}

import type { JSX } from 'preact';
import { memo } from 'preact/compat';
import book from '~icons/lucide/book-open';
import eyeOff from '~icons/lucide/eye-off';
import { isSecret, type LogLine } from '../../shared/core/log.ts';
import { formatClock } from '../../shared/core/time.ts';
import { ruleDialog } from '../page/rulings.tsx';
import { DialogButton, Icon } from '../ui/controls.ts';
import type { Cast } from './cast.ts';
import { RollAtAGlance, RollInFull } from './rolls.tsx';
import { Faces, SIGNS, Words } from './telling.tsx';

/** `GM`, `Chat` and `Time` are not in the rulebook. */
const RULE_ID = /^[A-Z]\d+$/;

interface EntryProps {
  line: LogLine;
  struck: boolean;
  cast: Cast;
}

/** What is at the end of a line: the HP that changed, or the sign of a big event whose place a face has taken. */
function Mark({ line: { hp, cue, weight, about }, cast }: Omit<EntryProps, 'struck'>): JSX.Element | null {
  if (hp) return <b class={`change ${cue}`} aria-hidden="true" data-text={`${cue === 'hit' ? '−' : '+'}${hp}`} />;
  const sign = weight && SIGNS[weight];
  return sign && about.some((id) => id in cast) ? <Icon of={sign} /> : null;
}

/** One line of the story. It opens to its number, time, rule and arithmetic. */
export const Entry = memo(function Entry({ line, struck, cast }: EntryProps): JSX.Element {
  const { number, tick, rule, text, rolls, sums, weight } = line;
  const secret = isSecret(line);
  return (
    <details
      class={weight && SIGNS[weight] && !struck ? 'line big' : 'line'}
      data-weight={struck ? 'routine' : weight}
      data-secret={secret || undefined}
      data-struck={struck || undefined}
    >
      <summary tabIndex={-1}>
        <Faces line={line} cast={cast} />
        <span class="grow">
          <Words line={line} cast={cast} />
          {rolls.map((roll, index) => (
            <RollAtAGlance key={index} roll={roll} named={rolls.length > 1 || !text.startsWith(roll.who)} />
          ))}
        </span>
        {struck ? <small>undone</small> : <Mark line={line} cast={cast} />}
        {secret && (
          <span class="secret" title="Only the GM sees this">
            <Icon of={eyeOff} />
            <span class="unseen">Secret. </span>
          </span>
        )}
      </summary>
      <div class="workings">
        {rolls.map((roll, index) => (
          <RollInFull key={index} roll={roll} struck={struck} />
        ))}
        {sums && <p>{sums}.</p>}
        <div class="row">
          <span class="grow">
            #{number} · {formatClock(tick)}
            {secret && ' · only the GM sees this'}{' '}
          </span>
          {RULE_ID.test(rule) && (
            <DialogButton icon={book} dialog={ruleDialog(rule)}>
              Rule {rule}
            </DialogButton>
          )}
        </div>
      </div>
    </details>
  );
});

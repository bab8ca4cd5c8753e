import type { JSX } from 'preact';
import { formatClock, parseDuration, secondOf, TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import { Form } from '../ui/controls.ts';
import type { FormValues } from '../ui/form.tsx';

/** Sets the GM's next effect for a later game time. */
export function PlanForLater(): JSX.Element {
  const session = useSession();
  function plan(fields: FormValues, form: HTMLFormElement): void {
    const text = fields.text('when').replace(/^(in|at) /i, '');
    const [, hours, minutes, seconds = 0] = /^(\d+):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
    const delay = parseDuration(text);
    if (hours === undefined && !delay)
      return fields.reject('when', 'must be a delay such as 10m or a game time such as 1:30:00');
    const now = secondOf(session.tick);
    const second = delay ? now + delay : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
    if (second <= now) return fields.reject('when', `must be later than ${formatClock(session.tick)}`);
    session.sender.planned.value = { second, words: `at ${formatClock(second * TICKS_PER_SECOND)}` };
    form.reset();
  }
  return (
    <Form class="row" onSubmit={plan}>
      <input name="when" class="grow" aria-label="When" required placeholder="In 10m, or at 1:30:00" />
      <button type="submit">Do it later</button>
    </Form>
  );
}

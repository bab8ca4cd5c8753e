import type { JSX } from 'preact';
import { parseDuration, secondOf } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import { Form } from '../ui/controls.ts';

/** Sets the GM's next effect for a later game time. */
export function PlanForLater(): JSX.Element {
  const session = useSession();
  function plan(text: string, form: HTMLFormElement): void {
    const [, hours, minutes, seconds = 0] = /^(\d+):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
    const delay = parseDuration(text);
    if (hours === undefined && !delay)
      return session.notices.addRefusal('Give a delay such as 10m, or a game time such as 1:30:00.', 'schedule');
    const now = secondOf(session.tick);
    const second = delay ? now + delay : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
    if (second <= now) return session.notices.addRefusal('That game time has passed.', 'schedule');
    session.notices.settle('schedule');
    session.sender.plannedSecond.value = second;
    form.reset();
  }
  return (
    <Form class="row" onSubmit={(fields, form) => plan(fields.text('when').replace(/^(in|at) /i, ''), form)}>
      <input name="when" class="grow" aria-label="When" required placeholder="In 10m, or at 1:30:00" />
      <button type="submit">Do it later</button>
    </Form>
  );
}

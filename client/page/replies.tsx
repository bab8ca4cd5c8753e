// What becomes of a command, as the user sees it: on its way, asked about, or refused.
import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { Banner, Button, Modal } from '../ui/controls.ts';

/** Its style keeps it out of sight unless the wait is long enough to notice. */
export function Sending(): JSX.Element | null {
  return useSession().sender.pending.value > 0 ? <div class="sending">Sending…</div> : null;
}

export function NoticeBanner({ class: place = '' }: { class?: string }): JSX.Element | null {
  const { notices } = useSession();
  const text = notices.latest.value;
  if (text === undefined) return null;
  return (
    <Banner tone={`danger ${place}`.trim()} text={text}>
      <Button run={() => notices.dismiss()}>
        {notices.count.value > 1 ? `Next (${notices.count.value - 1})` : 'OK'}
      </Button>
    </Banner>
  );
}

/** The one question that is asked before anything is destroyed. */
export function CostDialog(): JSX.Element | null {
  const question = useSession().sender.question.value;
  if (!question) return null;
  return (
    <Modal key={question} title="Are you sure?" onClose={() => question.end(false)}>
      <ul class="costs">
        {question.costs.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      <div class="row buttons">
        <Button run={() => question.end(true)}>Do it anyway</Button>
        <Button class="primary" autofocus run={() => question.end(false)}>
          Cancel
        </Button>
      </div>
    </Modal>
  );
}

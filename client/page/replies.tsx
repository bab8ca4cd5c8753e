// What becomes of a command, as the user sees it: on its way, asked about, or refused.
import type { JSX } from 'preact';
import type { TableProps } from '../session/session.ts';
import { Banner, Modal } from '../ui/messages.tsx';

type Props = Pick<TableProps, 'session'>;

/** Its style keeps it out of sight unless the wait is long enough to notice. */
export function Sending({ session }: Props): JSX.Element | null {
  return session.sender.pending.value > 0 ? <div class="banner sending">Sending…</div> : null;
}

export function NoticeBanner({
  session: { notices },
  class: place = '',
}: Props & { class?: string }): JSX.Element | null {
  const text = notices.latest.value;
  if (text === undefined) return null;
  return (
    <Banner tone={`danger ${place}`.trim()} text={text}>
      <button type="button" onClick={() => notices.dismiss()}>
        {notices.count.value > 1 ? `Next (${notices.count.value - 1})` : 'OK'}
      </button>
    </Banner>
  );
}

/** The one question that is asked before anything is destroyed. */
export function CostDialog({ session }: Props): JSX.Element | null {
  const question = session.sender.question.value;
  if (!question) return null;
  return (
    <Modal key={question} title="Are you sure?" onClose={() => question.end(false)}>
      <ul class="costs">
        {question.costs.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      <div class="row buttons">
        <button type="button" onClick={() => question.end(true)}>
          Do it anyway
        </button>
        <button type="button" class="primary" autofocus onClick={() => question.end(false)}>
          Cancel
        </button>
      </div>
    </Modal>
  );
}

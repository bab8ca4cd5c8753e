import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { View } from '../../shared/protocol/view.ts';
import type { TableProps } from '../session/session.ts';
import { Banner, Check, Form, Send } from '../ui/controls.ts';
import { timeUntil } from '../ui/words.ts';

type Props = TableProps & { prompt: View['prompts'][string] };

const MOST_SHOWN = 3;

/** The GM may type the totals of the rolls that follow too. */
function DiceAnswer({ session, view, prompt }: Props): JSX.Element {
  return (
    <Form
      class="row"
      onSubmit={(fields) => session.send({ do: 'answer', prompt: prompt.id, option: fields.text('total') })}
    >
      <input
        name="total"
        class="short"
        inputMode={view.gm ? 'text' : 'numeric'}
        autocomplete="off"
        aria-label="Dice total"
        required
      />
      <button type="submit" class="primary">
        Enter
      </button>
    </Form>
  );
}

function PromptBanner(props: Props): JSX.Element {
  const { session, view, prompt } = props;
  const { id, text, options, dueTick, takesDice, pick } = prompt;
  const picked = useSignal(pick?.from.slice(0, pick.count).map((each) => each.id));
  const lapse = view.table.paused ? '' : ` (${prompt.labels[prompt.default]} in ${timeUntil(dueTick, session.tick)})`;
  const toggle = (who: string, checked: boolean): void =>
    void (picked.value = [...(picked.value ?? []).filter((each) => each !== who), ...(checked ? [who] : [])]);
  return (
    <Banner tone="warning question" text={text + lapse}>
      {takesDice && <DiceAnswer {...props} />}
      {pick?.from.map(({ id: who, label }) => (
        <Check key={who} value={picked.value?.includes(who) ?? false} onChange={(checked) => toggle(who, checked)}>
          {label}
        </Check>
      ))}
      {options.map((option) => (
        <Send
          key={option}
          command={{ do: 'answer', prompt: id, option, picked: picked.value }}
          class={option === prompt.default && !takesDice ? 'primary' : ''}
          disabled={pick && picked.value?.length !== pick.count}
        >
          {prompt.labels[option]}
        </Send>
      ))}
    </Banner>
  );
}

const rank = ({ takesDice, kind }: Props['prompt']): number => (takesDice ? 2 : Number(kind === 'luck'));

/** One at a time for each creature, the oldest first. A roll that is under way goes first, so its box is never replaced. */
export function Prompts(props: TableProps): JSX.Element {
  const prompts = Object.values(props.view.prompts).toSorted((a, b) => rank(b) - rank(a));
  const shown = prompts
    .filter((prompt) => prompts.find(({ who }) => who === prompt.who) === prompt)
    .slice(0, MOST_SHOWN);
  return (
    <>
      {shown.map((prompt) => (
        <PromptBanner key={prompt.id} {...props} prompt={prompt} />
      ))}
    </>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import type { View } from '../../shared/protocol/view.ts';
import { useSession } from '../session/context.ts';
import { Banner, bindMember, Check, Form, Send } from '../ui/controls.ts';
import { bind, optionsOf, Select } from '../ui/inputs.tsx';
import { timeUntil } from '../ui/words.ts';

type Prompt = View['prompts'][string];

const MOST_SHOWN = 3;
const MODIFIERS = optionsOf(
  Array.from({ length: 21 }, (_, index) => 10 - index),
  (amount) => (amount === 0 ? '±0' : signed(amount)),
);

/** The GM may type the totals of the rolls that follow too. */
function DiceAnswer({ prompt, modifier }: { prompt: Prompt; modifier: number }): JSX.Element {
  const { view, send } = useSession();
  return (
    <Form
      class="row"
      onSubmit={(fields) => send({ do: 'answer', prompt: prompt.id, option: fields.text('total'), modifier })}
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

function PromptBanner({ prompt }: { prompt: Prompt }): JSX.Element {
  const session = useSession();
  const { id, text, options, dueTick, takesDice, pick } = prompt;
  const picked = useSignal(pick?.from.slice(0, pick.count).map((each) => each.id) ?? []);
  const modifier = useSignal(0);
  const lapse = session.view.table.paused
    ? ''
    : ` (${prompt.labels[prompt.default]} in ${timeUntil(dueTick, session.tick)})`;

  return (
    <Banner tone="warning question" text={text + lapse}>
      {takesDice && <DiceAnswer prompt={prompt} modifier={modifier.value} />}
      {pick?.from.map(({ id: who, label }) => (
        <Check key={who} {...bindMember(picked, who)}>
          {label}
        </Check>
      ))}
      {options.map((option) => (
        <Send
          key={option}
          command={{ do: 'answer', prompt: id, option, picked: pick && picked.value, modifier: modifier.value }}
          class={option === prompt.default && !takesDice ? 'primary' : ''}
          disabled={pick && picked.value.length !== pick.count}
        >
          {prompt.labels[option]}
        </Send>
      ))}
      {prompt.takesModifier && <Select label="Modifier to the roll" options={MODIFIERS} {...bind(modifier)} />}
    </Banner>
  );
}

const rank = ({ takesDice, kind }: Prompt): number => (takesDice ? 2 : Number(kind === 'luck'));

/** One at a time for each creature, the oldest first. A roll that is under way goes first, so its box is never replaced. */
export function Prompts({ inDialog }: { inDialog?: true }): JSX.Element | null {
  const { view, dialog } = useSession();
  if (dialog.value?.showsPrompts && !inDialog) return null;
  const prompts = Object.values(view.prompts).toSorted((a, b) => rank(b) - rank(a));
  const shown = prompts
    .filter((prompt) => prompts.find(({ who }) => who === prompt.who) === prompt)
    .slice(0, MOST_SHOWN);
  return (
    <div class="questions">
      {shown.map((prompt) => (
        <PromptBanner key={prompt.id} prompt={prompt} />
      ))}
    </div>
  );
}

// Asking the party for a roll, and the results together.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { useSession } from '../session/context.ts';
import { amountOf, ModifierChoice, NO_MODIFIER } from '../sheet/modifier-choice.tsx';
import { Send } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { bind, bindMember, ButtonChoice, Check, Select, TextInput } from '../ui/inputs.tsx';
import { Banner } from '../ui/messages.tsx';

const USUAL = ['Per', 'Will', 'HT', 'DX', 'IQ', 'ST'] as const;
const DEFAULTS = USUAL.flatMap((against) => [-4, -5, -6].map((modifier) => ({ against, modifier })));

export function AskForRoll(): JSX.Element {
  const { view, send, closeDialog } = useSession();
  const party = Object.entries(view.creatures).filter(
    ([, { player, conditions }]) => player && !conditions.includes('dead'),
  );
  const members = useSignal(party.map(([id]) => id));
  const [against, secret, modifier] = [useSignal('Per'), useSignal(false), useSignal(NO_MODIFIER)];
  const fallback = useSignal<number | null>(null);
  const isSkill = !USUAL.some((each) => each === against.value);
  const ask = (): Promise<unknown> =>
    send({
      do: 'callRoll',
      against: against.value,
      members: members.value,
      modifier: amountOf(modifier.value),
      otherwise: isSkill ? DEFAULTS[fallback.value ?? -1] : undefined,
      secret: secret.value,
    }).then(({ ok }) => ok && closeDialog());
  return (
    <Form class="stack" onSubmit={ask}>
      <div class="row buttons">
        <ButtonChoice<string> options={USUAL} {...bind(against)} />
      </div>
      <label>
        An attribute or a skill
        <TextInput name="against" required maxLength={LIMITS.traitNameLength} {...bind(against)} />
      </label>
      {isSkill && (
        <Select
          label="Default"
          none="Those who lack it cannot try"
          options={DEFAULTS.map(
            (each, index) => [index, `Those who lack it roll ${each.against}${each.modifier}`] as const,
          )}
          {...bind(fallback)}
        />
      )}
      <ModifierChoice {...bind(modifier)} />
      <div class="row wrap">
        {party.map(([id, { name }]) => (
          <Check key={id} {...bindMember(members, id)}>
            {name}
          </Check>
        ))}
      </div>
      <Check {...bind(secret)}>Roll for them, in secret</Check>
      <button type="submit" class="primary">
        Ask
      </button>
    </Form>
  );
}

export function RollCallBanner(): JSX.Element | null {
  const { rollCall } = useSession().view.story;
  if (!rollCall) return null;
  const results = Object.values(rollCall.results);
  const text = results.map(({ name, outcome, made }) =>
    outcome === null ? `${name} …` : `${made ? '✓' : '✗'} ${name} ${outcome}`,
  );
  return (
    <Banner text={`${rollCall.against}: ${text.join(' · ')}`}>
      <Send command={{ do: 'endCall' }}>
        {results.some(({ outcome }) => outcome === null) ? 'Roll the rest' : 'OK'}
      </Send>
    </Banner>
  );
}

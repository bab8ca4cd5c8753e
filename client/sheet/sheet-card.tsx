import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { rollablesOf, type Rollable } from '../../shared/game/builder/skills.ts';
import { Prompts } from '../page/prompts.tsx';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { bind, Button, Check, TextInput } from '../ui/controls.ts';
import { nextRollOf } from '../ui/words.ts';
import { amountOf, ModifierChoice, NO_MODIFIER, withPressed } from './modifier-choice.tsx';
import { Outcome } from './outcome.tsx';
import { SheetDetails } from './sheet-details.tsx';
import { found, lastRolled } from './sheet-search.ts';
import { Vitals } from './vitals.tsx';
import recentIcon from '~icons/lucide/history';
import sheetIcon from '~icons/lucide/clipboard-list';

/** With no more skills than this, all are in sight even on a phone. */
const FEW_SKILLS = 8;

const hasMouse = (): boolean => matchMedia('(pointer: fine)').matches;

/** A sheet whose attributes and skills can be rolled. A modifier is for one roll. */
function SheetCard(): JSX.Element {
  const { view, self, send, connection } = useSession();
  const modifier = useSignal(NO_MODIFIER);
  const secret = useSignal(false);
  const search = useSignal('');
  const card = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const searchBox = (): HTMLInputElement | null | undefined => card.current?.querySelector('[inputmode=search]');

  const typed = search.value.trim();
  const amount = amountOf(modifier.value);
  const shift = amount + (secret.value ? 0 : nextRollOf(view));
  const rollables = rollablesOf(self.sheet);
  const skills = rollables.filter(({ skill }) => skill);
  const isLong = skills.length > FEW_SKILLS;
  const shown = found(typed ? rollables : skills, ({ label }) => label, typed);
  // As they were when it opened, so that nothing moves under the finger.
  const recent = useMemo(() => (isLong ? lastRolled(skills, connection.log.peek(), self.sheet.name) : []), []);

  useEffect(() => list.current?.scrollTo(0, 0), [typed]);

  async function roll(against: string): Promise<void> {
    if (card.current?.querySelector<HTMLInputElement>('.modifiers input')?.reportValidity() === false) return;
    const fields = { against, modifier: amount };
    const chosen = modifier.value;
    // The next search takes the place of this one, and a phone's keyboard makes way for the result.
    if (hasMouse()) searchBox()?.setSelectionRange(0, search.value.length);
    else searchBox()?.blur();
    const { ok } = await send(secret.value ? { do: 'secretRoll', who: self.id, ...fields } : { do: 'roll', ...fields });
    if (ok && modifier.value === chosen) modifier.value = withPressed(chosen, 0);
  }

  const buttons = (kind: string, title: string, each: Rollable[]): JSX.Element | false =>
    each.length > 0 && (
      <div class={`rollables ${kind}`} role="group" aria-label={title}>
        {each.map(({ label, level }) => (
          <Button key={label} icon={kind === 'recent' ? recentIcon : undefined} run={() => roll(label)}>
            <span>{label}</span> <b class={shift === 0 ? '' : 'modified'}>{level + shift}</b>
          </Button>
        ))}
      </div>
    );

  return (
    <div class="character" ref={card} data-long={isLong || undefined}>
      <Vitals />
      <ModifierChoice {...bind(modifier)} />
      <div class="row">
        <TextInput
          class="grow"
          // A phone's keyboard is worth its room only if there is more than can be seen.
          autofocus={isLong || hasMouse()}
          inputMode="search"
          enterKeyHint="go"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-label="Search the sheet"
          placeholder="Find a skill, or tap one to roll it"
          onFocus={({ currentTarget }) => currentTarget.select()}
          onKeyDown={({ key, repeat }) => key === 'Enter' && !repeat && typed && shown[0] && void roll(shown[0].label)}
          {...bind(search)}
        />
        {typed && (
          <Button aria-label="Clear the search" run={() => (search.value = '')}>
            ×
          </Button>
        )}
        {view.gm && <Check {...bind(secret)}>In secret</Check>}
      </div>
      <div class="sheet-body" ref={list} tabIndex={0} role="group" aria-label="Entries">
        <div>
          {!typed &&
            buttons(
              'attributes',
              'Attributes',
              rollables.filter(({ skill }) => !skill),
            )}
          {!typed &&
            buttons(
              'recent',
              'Last rolled',
              recent.flatMap(({ label }) => skills.find((each) => each.label === label) ?? []),
            )}
          {buttons(typed ? 'found' : 'skills', typed ? 'Found' : 'Skills', shown)}
          {typed && shown.length === 0 && <p class="faint">Nothing to roll is called “{typed}”.</p>}
        </div>
        <SheetDetails typed={typed} />
      </div>
      <Prompts inDialog />
      <Outcome />
    </div>
  );
}

export const SHEET_DIALOG: Dialog = {
  title: ({ self }) => self?.sheet.name ?? 'Sheet',
  label: 'Character sheet',
  icon: sheetIcon,
  isFor: ({ self }) => self !== null,
  aboutPlayed: true,
  showsPrompts: true,
  Content: () => useSession().view.self && <SheetCard />,
};

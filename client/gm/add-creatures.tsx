import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { TEMPLATES, type Template } from '../../shared/game/gm/templates.ts';
import type { View } from '../../shared/protocol/view.ts';
import { sideFaceColours } from '../map/colours.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import type { Session } from '../session/session.ts';
import { bind, Button, Check, TextInput, TokenFace } from '../ui/controls.ts';

/** `Slaad` and `sample`, for `Slaad (sample)`. */
const partsOf = (label: string): string[] => label.split(/ \(|\)/);

/** One that no group has, or revealing one ambush would reveal another. */
function freshGroupName({ creatures, bench }: View, name: string): string {
  const taken = new Set([
    ...Object.values(creatures).map(({ secrets }) => secrets?.group),
    ...Object.values(bench).map(({ group }) => group),
  ]);
  let fresh = name;
  for (let count = 2; taken.has(fresh); count++) fresh = `${name}, group ${count}`;
  return fresh;
}

/** Puts a template in hand. */
export function takeTemplate(session: Session, template: Template): void {
  const { hidden } = session.choices;
  const group = session.choices.remembered('new group', '');
  const fresh = freshGroupName(session.view, template.sheet.name);
  startPlacing(session, {
    what: template.sheet.name,
    repeats: true,
    command: (where) => ({
      do: 'spawn',
      ...template,
      hidden: hidden.value,
      group: group.value.trim() || fresh,
      ...where,
    }),
  });
}

/** The templates. One that is picked stays in hand, and all that it places are one group. */
export function AddCreatures(): JSX.Element {
  const session = useSession();
  const { hidden } = session.choices;
  const group = session.choices.remembered('new group', '');
  const inHand = useSignal<{ label: string; tool: unknown } | null>(null);

  function pick(label: string, template: Template): void {
    if (inHand.value?.label === label && inHand.value.tool === session.tool.value) return session.putToolAway();
    takeTemplate(session, template);
    inHand.value = { label, tool: session.tool.value };
  }

  return (
    <details class="group" open={Object.keys(session.view.creatures).length === 0 || undefined}>
      <summary>Add creatures</summary>
      <div class="row">
        <TextInput
          class="grow"
          aria-label="Group for new creatures"
          placeholder="Their group’s name"
          maxLength={LIMITS.nameLength}
          {...bind(group)}
        />
        <Check {...bind(hidden)}>Hidden</Check>
      </div>
      <div class="templates">
        {Object.entries(TEMPLATES).map(([label, template]) => {
          const { token, side = 'foe' } = template;
          const [name, kind] = partsOf(label);
          return (
            <Button
              key={label}
              aria-label={`Place ${label}`}
              aria-pressed={inHand.value?.label === label && inHand.value.tool === session.tool.value}
              run={() => pick(label, template)}
            >
              <TokenFace token={{ picture: null, ...token }} colours={sideFaceColours(side)} side={side} />
              {kind === 'a bot' ? `${name} bot` : name}
            </Button>
          );
        })}
      </div>
    </details>
  );
}

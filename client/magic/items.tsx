// Emmilstones, talismans and robes, and the GM's tools for a creature's magic.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { signed } from '../../shared/core/log.ts';
import { foldName } from '../../shared/gurps/sheet/traits.ts';
import type { Item } from '../../shared/rules/lorn/state.ts';
import type { MagicView } from '../../shared/rules/lorn/view.ts';
import type { SelfProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Select } from '../ui/inputs.tsx';

type Props = SelfProps & { magic: MagicView };

function describeItem(item: Item, wearerHp: number): string {
  if (item.kind === 'emmilstone') return `holds ${item.capacity - item.spent} of ${item.capacity} energy`;
  if (item.kind === 'talisman')
    return `${signed(item.skill)} skill and ${item.saves} less cost for ${item.helps.join(', ')}`;
  return item.wear >= wearerHp
    ? 'torn, and no longer enchanted'
    : `PD ${item.pd}, DR ${item.dr}, ${item.silk ? 'silk' : `fails after ${wearerHp - item.wear} more injury`}`;
}

export function Items({ session, screen, self, magic }: Props): JSX.Element {
  return (
    <>
      {magic.items.map((item) => (
        <div key={item.name} class="row">
          <span class="grow">
            <strong>{item.name}</strong> <span class="faint">{describeItem(item, self.sheet.hp)}</span>
          </span>
          {screen.gm && (
            <Send
              session={session}
              command={{ do: 'takeItem', who: self.id, item: item.name }}
              aria-label={`Take away ${item.name}`}
            >
              ×
            </Send>
          )}
        </div>
      ))}
    </>
  );
}

const KINDS = { emmilstone: 'Emmilstone', talisman: 'Talisman', robe: 'Robe' };
const NUMBERS = {
  emmilstone: { capacity: ['Energy', 5] },
  talisman: { skill: ['Adds to skill', 1], saves: ['Cuts the cost by', 0] },
  robe: { pd: ['PD', 1], dr: ['DR', 1] },
} as const;

export function MagicTools({ session, self, magic }: Props): JSX.Element {
  const who = self.id;
  const kind = useSignal<Item['kind']>('emmilstone');
  const taken = new Set(magic.items.map(({ name }) => foldName(name)));
  const usualName = [KINDS[kind.value], ...magic.items.map((_, index) => `${KINDS[kind.value]} ${index + 2}`)].find(
    (each) => !taken.has(foldName(each)),
  );

  async function give(fields: FormValues): Promise<void> {
    const item = {
      kind: kind.value,
      name: fields.text('name') || usualName,
      ...Object.fromEntries(Object.keys(NUMBERS[kind.value]).map((key) => [key, fields.number(key)])),
      ...(kind.value === 'talisman' && {
        helps: fields
          .text('helps')
          .split(/[,;]/)
          .filter((each) => each.trim()),
      }),
      ...(kind.value === 'robe' && { silk: fields.text('silk') === 'on' }),
    };
    await session.send({ do: 'give', who, item: item as Item });
  }
  return (
    <details>
      <summary>Give an item, set the tally, dispel…</summary>
      <div class="stack">
        <Form class="fields" onSubmit={give}>
          <Select label="Kind of item" options={KINDS} value={kind.value} onChange={(value) => (kind.value = value)} />
          <input name="name" aria-label="Name of the item" placeholder={usualName} maxLength={LIMITS.nameLength} />
          {Object.entries<readonly [string, number]>(NUMBERS[kind.value]).map(([key, [label, usual]]) => (
            <label key={key}>
              {label}
              <input name={key} type="number" required min={0} defaultValue={usual} />
            </label>
          ))}
          {kind.value === 'talisman' && (
            <label>
              Spells or colleges
              <input name="helps" required placeholder="Fire, Ward" />
            </label>
          )}
          {kind.value === 'robe' && (
            <label class="check">
              <input name="silk" type="checkbox" />
              Silk, which never tears
            </label>
          )}
          <button type="submit">Give it</button>
        </Form>
        <Form
          class="row"
          onSubmit={(fields) => session.send({ do: 'setTally', who, tally: fields.number('tally') ?? 0 })}
        >
          <input name="tally" type="number" aria-label="New tally" required min={0} placeholder={String(magic.tally)} />
          <button type="submit" class="grow">
            Set the tally
          </button>
          <Send session={session} command={{ do: 'dispel', who }}>
            Dispel
          </Send>
          <Send
            session={session}
            command={{ do: 'night' }}
            title="Everyone recovers as after a night, and no time passes"
          >
            A night
          </Send>
        </Form>
      </div>
    </details>
  );
}

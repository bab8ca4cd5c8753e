// Emmilstones, talismans and robes, and the GM's tools for a creature's magic.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { foldName } from '../../shared/gurps/sheet/traits.ts';
import type { Item } from '../../shared/rules/lorn/state.ts';
import { CommandForm } from '../gm/command-form.tsx';
import { useSession } from '../session/context.ts';
import { bind, ListRow, Select, Send } from '../ui/controls.ts';

function describeItem(item: Item, wearerHp: number): string {
  if (item.kind === 'emmilstone') return `holds ${item.capacity - item.spent} of ${item.capacity} energy`;
  if (item.kind === 'talisman')
    return `${signed(item.skill)} skill and ${item.saves} less cost for ${item.helps.join(', ')}`;
  return item.wear >= wearerHp
    ? 'torn, and no longer enchanted'
    : `PD ${item.pd}, DR ${item.dr}, ${item.silk ? 'silk' : `fails after ${wearerHp - item.wear} more injury`}`;
}

export function Items(): JSX.Element[] {
  const { view, self, magic } = useSession();
  return magic.items.map((item) => (
    <ListRow key={item.name} text={<strong>{item.name}</strong>} note={describeItem(item, self.sheet.hp)}>
      {view.gm && (
        <Send command={{ do: 'takeItem', who: self.id, item: item.name }} aria-label={`Take away ${item.name}`}>
          ×
        </Send>
      )}
    </ListRow>
  ));
}

const KINDS = { emmilstone: 'Emmilstone', talisman: 'Talisman', robe: 'Robe' };
const ITEM_FIELDS = {
  emmilstone: { capacity: 'Energy' },
  talisman: { skill: 'Adds to skill', saves: 'Cuts the cost by', helps: 'Spells or colleges' },
  robe: { pd: 'PD', dr: 'DR', silk: 'Silk, which never tears' },
};

export function MagicTools(): JSX.Element {
  const { self, magic } = useSession();
  const who = self.id;
  const kind = useSignal<Item['kind']>('emmilstone');
  const taken = new Set(magic.items.map(({ name }) => foldName(name)));
  const usualName = [KINDS[kind.value], ...magic.items.map((_, index) => `${KINDS[kind.value]} ${index + 2}`)].find(
    (each) => !taken.has(foldName(each)),
  );

  return (
    <details>
      <summary>Give an item, set the tally, dispel…</summary>
      <div class="stack">
        <CommandForm
          verb="give"
          fields={{
            kind: <Select label="Kind of item" options={KINDS} {...bind(kind)} />,
            name: 'Name of the item',
            ...ITEM_FIELDS[kind.value],
          }}
          given={{ who, kind: kind.value, name: usualName }}
          initial={{ capacity: 5, skill: 1, saves: 0, pd: 1, dr: 1 }}
          submit="Give it"
        />
        <CommandForm
          verb="setTally"
          layout="row"
          fields={{ tally: 'New tally' }}
          given={{ who }}
          submit="Set the tally"
        >
          <Send command={{ do: 'dispel', who }}>Dispel</Send>
          <Send command={{ do: 'night' }} title="Everyone recovers as after a night, and no time passes">
            A night
          </Send>
        </CommandForm>
      </div>
    </details>
  );
}

import { traitLevel } from '../../shared/gurps/sheet/traits.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { listedFor, spellLevel } from '../../shared/rules/lorn/sheet-spells.ts';
import { spellNamed, type Spell } from '../../shared/rules/lorn/spells.ts';
import { spellsOf } from '../../shared/rules/lorn/state.ts';

export interface KnownSpell {
  name: string;
  /** Unless only the sheet has it. */
  listed?: Spell;
}

/** The played creature's: those of the table's list, and then the rest. */
export function knownSpells({ lore, magic, self, plane }: PageView): KnownSpell[] {
  if (!self || !magic) return [];
  const { sheet } = self;
  const list = spellsOf(lore ?? magic);
  const fromList = list.filter(({ name }) => spellLevel(sheet, name, list) !== undefined).map(({ name }) => name);
  const others = Object.keys(sheet.spells).filter((name) => !spellNamed(list, name));
  const known = [...fromList, ...others].map((name) => ({
    name,
    listed: listedFor(sheet, name, list, plane.rulings.lorn),
  }));
  return [
    ...known.filter(({ listed }) => listed),
    ...known.filter(({ listed }) => !listed).toSorted((a, b) => a.name.localeCompare(b.name)),
  ];
}

/** Whether the played creature has any use for the tab. */
export function hasMagic(view: PageView): boolean {
  const { magic, self, gm } = view;
  if (!magic || !self) return false;
  return (
    gm !== null ||
    knownSpells(view).length + magic.items.length + magic.activeSpells.length + magic.tally > 0 ||
    traitLevel(self.sheet, 'initiation') > 0
  );
}

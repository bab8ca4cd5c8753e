import { levelNamed, traitLevel } from '../../shared/gurps/sheet/traits.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import type { Spell } from '../../shared/rules/lorn/spells.ts';
import { spellList } from '../ui/words.ts';

export const knownSpells = (view: PageView, { sheet }: Status): Spell[] =>
  spellList(view).filter(
    ({ name, class: kind }) =>
      (levelNamed(sheet.spells, name) ?? (kind === 'ritual' ? levelNamed(sheet.skills, name) : undefined)) !==
      undefined,
  );

/** Whether the played creature has any use for the tab. */
export function hasMagic(view: PageView): boolean {
  const { magic, self, gm } = view;
  if (!magic || !self) return false;
  return (
    gm !== null ||
    knownSpells(view, self).length + magic.items.length + magic.activeSpells.length + magic.tally > 0 ||
    traitLevel(self.sheet, 'initiation') > 0
  );
}

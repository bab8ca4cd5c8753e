// The parts of a sheet that are read rather than rolled.
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { pointsOf } from '../../shared/game/builder/points.ts';
import { describeArmour } from '../../shared/gurps/sheet/armour.ts';
import { describeAttack, parryOf } from '../../shared/gurps/sheet/weapons.ts';
import { NEXT_ROLL_DIALOG } from '../fight/dialogs.ts';
import { useSession } from '../session/context.ts';
import { DialogButton, FileButton, Pairs } from '../ui/controls.ts';
import { levelNames, spellList } from '../ui/words.ts';
import { EDIT_DIALOG } from './character-form.tsx';
import { openSheets } from './sheet-file.ts';
import { found } from './sheet-search.ts';
import editIcon from '~icons/lucide/pencil';

function Names({ title, names }: { title: string; names: string[] }): JSX.Element | null {
  if (names.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <p>{names.join(', ')}</p>
    </section>
  );
}

/** While something is `typed`, only the entries that it finds. */
export function SheetDetails({ typed }: { typed: string }): JSX.Element {
  const session = useSession();
  const isEditable = session.view.gm !== null || session.view.table.game === null;
  const { view, self } = session;
  const { sheet } = self;
  const attacks = found(sheet.attacks, ({ name }) => name, typed);
  return (
    <div class="sheet-details">
      {!typed && (
        <Pairs
          values={{
            Points: pointsOf(sheet, spellList(view)),
            DR: self.dr,
            SM: sheet.sm === 0 ? null : signed(sheet.sm),
            Speed: sheet.speed,
            Move: self.move,
            Dodge: self.dodge,
            Parry: parryOf(sheet),
            Block: sheet.block,
            God: sheet.god,
            Undead: sheet.undead,
          }}
        />
      )}
      {attacks.length > 0 && (
        <section>
          <h3>Attacks</h3>
          {attacks.map((attack, index) => (
            <p key={index}>
              {attack.name} <span class="faint">{describeAttack(attack)}</span>
            </p>
          ))}
        </section>
      )}
      <Names title="Other DR" names={found(describeArmour(sheet), String, typed)} />
      <Names title="Traits" names={found(levelNames(sheet.traits, 1), String, typed)} />
      <Names title="Spells" names={found(levelNames(sheet.spells), String, typed)} />
      {!typed && (
        <div class="row wrap">
          {isEditable && (
            <DialogButton class="grow" icon={editIcon} dialog={EDIT_DIALOG}>
              Change the sheet
            </DialogButton>
          )}
          <DialogButton class="grow" dialog={NEXT_ROLL_DIALOG}>
            Modify the next roll
          </DialogButton>
          {isEditable && <FileButton onFile={(file) => openSheets(session, [file])}>Import it again</FileButton>}
        </div>
      )}
    </div>
  );
}

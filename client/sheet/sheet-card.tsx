import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { pointsOf } from '../../shared/game/builder/points.ts';
import { rollablesOf } from '../../shared/game/builder/skills.ts';
import { describeAttack, parryOf } from '../../shared/gurps/sheet/weapons.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { bind, Check, DialogButton, FileButton, Pairs, Send } from '../ui/controls.ts';
import { levelNames, spellList } from '../ui/words.ts';
import { EDIT_DIALOG } from './character-form.tsx';
import { openSheet } from './sheet-file.ts';

/** The played creature's sheet. Anything on it with a level can be rolled. */
function SheetCard(): JSX.Element | null {
  const session = useSession();
  const { view } = session;
  const modifier = useSignal<number | undefined>(undefined);
  const secret = useSignal(false);
  const { self } = view;
  if (!self) return null;
  const { sheet, id } = self;
  const traits = levelNames(sheet.traits, 1);
  return (
    <>
      <Pairs
        values={{
          Points: pointsOf(sheet, spellList(view)),
          HP: `${self.hp}/${sheet.hp}`,
          FP: self.fp === null ? null : `${self.fp}/${sheet.fp}`,
          DR: self.dr,
          Speed: sheet.speed,
          Move: self.move,
          Dodge: self.dodge,
          Parry: parryOf(sheet),
          Block: sheet.block,
          God: sheet.god,
          Undead: sheet.undead,
        }}
      />
      {traits.length > 0 && <p>{traits.join(', ')}</p>}
      <fieldset class="row wrap">
        <legend>Tap one to roll it</legend>
        {rollablesOf(sheet).map(({ label, level }) => {
          const roll = { against: label, modifier: modifier.value };
          return (
            <Send
              key={label}
              command={secret.value ? { do: 'secretRoll', who: id, ...roll } : { do: 'roll', ...roll }}
              closesDialog
            >
              {label} {level}
            </Send>
          );
        })}
      </fieldset>
      <div class="row">
        <label class="row">
          Modifier
          <input
            type="number"
            placeholder="±0"
            min={-30}
            max={30}
            onInput={({ currentTarget }) => (modifier.value = currentTarget.valueAsNumber || undefined)}
          />
        </label>
        {view.gm && <Check {...bind(secret)}>In secret</Check>}
      </div>
      {Object.keys(sheet.spells).length > 0 && (
        <p>
          Spells <span class="faint">{levelNames(sheet.spells).join(', ')}</span>
        </p>
      )}
      {sheet.attacks.map((attack) => (
        <p key={attack.name}>
          {attack.name} <span class="faint">{describeAttack(attack)}</span>
        </p>
      ))}
      <div class="row">
        <DialogButton class="grow" dialog={EDIT_DIALOG}>
          Change the sheet
        </DialogButton>
        <FileButton onFile={(file) => openSheet(session, file)}>Import it again</FileButton>
      </div>
    </>
  );
}

export const SHEET_DIALOG: Dialog = {
  title: ({ self }) => self?.sheet.name ?? 'Sheet',
  label: 'Character sheet',
  isFor: ({ self }) => self !== null,
  aboutPlayed: true,
  Content: SheetCard,
};

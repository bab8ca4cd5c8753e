import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { signed } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import { describeArmour } from '../../shared/gurps/sheet/armour.ts';
import { changedInPlay, describeChange, revisedSheet } from '../../shared/gurps/sheet/changes.ts';
import { completeSheet, type Sheet } from '../../shared/gurps/sheet/sheet.ts';
import { foldName } from '../../shared/gurps/sheet/traits.ts';
import { describeAttack, parryOf } from '../../shared/gurps/sheet/weapons.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { describeTerms, termsOf } from '../../shared/rules/lorn/sheet-spells.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { bind, Check, Pairs, TextInput } from '../ui/controls.ts';
import { levelNames } from '../ui/words.ts';
import { PortraitChoice, type Previewed } from './portrait.tsx';
import { UndeadChoice } from './sheet-editor.tsx';
import { SheetForm, type NewToken } from './sheet-form.tsx';
import { withSuggestedUndead } from './suggested-undead.ts';

export function SheetPreview({ sheet, hp, notes }: { sheet: Sheet; hp?: number; notes: string[] }): JSX.Element {
  const lists = {
    traits: levelNames(sheet.traits, 1),
    skills: levelNames(sheet.skills),
    spells: Object.entries(sheet.spells).map(
      ([name, level]) => `${name} ${level} (${describeTerms(termsOf(sheet, name))})`,
    ),
    things: Object.entries(sheet.equipment).map(([name, count]) => (count === 1 ? name : `${name} ×${count}`)),
    'other DR': describeArmour(sheet),
    locations: (sheet.body ?? []).map(({ name, penalty }) => `${name} ${penalty}`),
    attacks: sheet.attacks.map((each) => `${each.name} ${describeAttack(each)}`),
  };
  return (
    <>
      <Pairs
        values={{
          ST: sheet.st,
          DX: sheet.dx,
          IQ: sheet.iq,
          HT: sheet.ht,
          Will: sheet.will,
          Per: sheet.per,
          HP: hp === undefined || hp === sheet.hp ? sheet.hp : `${hp}/${sheet.hp}`,
          FP: sheet.fp,
          DR: sheet.dr,
          SM: sheet.sm === 0 ? null : signed(sheet.sm),
          Move: sheet.move,
          Dodge: sheet.dodge,
          Parry: parryOf(sheet) ?? 'none',
          Block: sheet.block ?? 'none',
        }}
      />
      {Object.entries(lists).map(
        ([list, names]) =>
          names.length > 0 && (
            <details key={list}>
              <summary>
                {capital(list)}: {names.length}
              </summary>
              {names.join('; ')}
            </details>
          ),
      )}
      <div class="caution stack snug">
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </>
  );
}

/** Whom a file is a new sheet for: a player's own character, or for the GM the creature of that name. */
const bearerOf = ({ gm, self, creatures }: PageView, name: string): string | undefined =>
  gm ? Object.keys(creatures).find((id) => foldName(creatures[id]?.name ?? '') === foldName(name)) : self?.id;

/** Shows what a file would make, or what it would change. */
export function ImportForm({ imported }: { imported: Previewed }): JSX.Element {
  const { view } = useSession();
  const fields = useSignal(
    view.gm && !bearerOf(view, imported.sheet.name) ? withSuggestedUndead(imported.sheet) : imported.sheet,
  );
  const forgotten = useSignal<string[]>([]);
  const usesPicture = useSignal(true);
  const revision = { sheet: fields.value, forget: forgotten.value };
  const bearer = bearerOf(view, fields.value.name);
  const bearerName = view.creatures[bearer ?? '']?.name;
  // A page has only the sheet of the creature that it plays. The table keeps the others' changes all the same.
  const current = bearer === view.self?.id ? view.self?.sheet : undefined;
  const file = completeSheet(fields.value);
  const sheet = current ? revisedSheet(current, revision) : file;
  const kept = (current ? changedInPlay(current, file) : [])
    .map((change) => ({ key: change.key, label: describeChange(change) }))
    .filter(({ label }) => label !== null);
  const commandFor = (who: string, token?: NewToken): AnyCommand =>
    view.gm ? { do: 'edit', who, ...revision, token } : { do: 'update', ...revision, token };
  return (
    <SheetForm
      sheet={current ? sheet : fields.value}
      hp={imported.hp}
      fromFile
      picture={usesPicture.value ? imported.picture : undefined}
      change={bearer === undefined ? undefined : { label: 'Update', command: (token) => commandFor(bearer, token) }}
    >
      {imported.picture && <PortraitChoice picture={imported.picture} {...bind(usesPicture)} />}
      {imported.portraitTrouble && <p class="caution">The portrait is left out. {imported.portraitTrouble}</p>}
      <label>
        Name
        <TextInput
          name="sheet.name"
          required
          maxLength={LIMITS.nameLength}
          value={fields.value.name}
          onChange={(text) => (fields.value = { ...fields.value, name: text })}
        />
      </label>
      {bearer && bearerName !== sheet.name && <p class="danger">The file has another name. Is it the right one?</p>}
      {bearer && (
        <p>
          This replaces the sheet of {bearerName}, who keeps any wounds, place, player and hold, and what was gained in
          play.
        </p>
      )}
      {kept.length > 0 && (
        <fieldset class="row wrap">
          <legend>Changed in play. Untick any change to drop it</legend>
          {kept.map(({ key, label }) => (
            <Check
              key={key}
              value={!forgotten.value.includes(key)}
              onChange={(keeps) =>
                (forgotten.value = keeps ? forgotten.value.filter((each) => each !== key) : [...forgotten.value, key])
              }
            >
              {label}
            </Check>
          ))}
        </fieldset>
      )}
      <SheetPreview sheet={sheet} hp={bearer ? undefined : imported.hp} notes={imported.notes} />
      {view.gm && (
        <UndeadChoice value={sheet.undead} onChange={(undead) => (fields.value = { ...fields.value, undead })} />
      )}
    </SheetForm>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { slimmed } from '../../shared/builder/points.ts';
import { completeSheet, sheetFields, type Levels, type SheetFields } from '../../shared/gurps/sheet.ts';
import { foldName } from '../../shared/gurps/traits.ts';
import { describeAttack } from '../../shared/gurps/weapons.ts';
import { explainFirst } from '../../shared/protocol/fields.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import type { AnyOrder, ImportedCharacter, Screen } from '../../shared/protocol/messages.ts';
import type { Status } from '../../shared/protocol/view.ts';
import { spellNamed } from '../../shared/rules/lorn/spells.ts';
import type { Where } from '../tools.ts';
import { capital, spellList } from '../words.ts';
import { Check, Form, Stats, type Fields, type TableProps } from './parts.tsx';
import { SheetEditor, SheetSummary, UndeadChoice } from './sheet-editor.tsx';

function Imported({
  screen,
  imported: { sheet: fields, hp, notes },
}: {
  screen: Screen;
  imported: ImportedCharacter;
}): JSX.Element {
  const sheet = completeSheet(fields);
  const { st, dx, iq, ht, will, per, fp, dr, move, dodge } = sheet;
  const named = (levels: Levels, plain?: number): string[] =>
    Object.entries(levels).map(([name, level]) => (level === plain ? name : `${name} ${level}`));
  const lists = {
    traits: named(sheet.traits, 1),
    skills: named(sheet.skills),
    spells: named(sheet.spells),
    attacks: sheet.attacks.map((each) => `${each.name} ${describeAttack(each)}`),
  };
  const foreign = Object.keys(sheet.spells).filter((name) => !spellNamed(spellList(screen), name));
  return (
    <>
      <Stats
        values={{
          ST: st,
          DX: dx,
          IQ: iq,
          HT: ht,
          Will: will,
          Per: per,
          HP: hp === undefined || hp === sheet.hp ? sheet.hp : `${hp}/${sheet.hp}`,
          FP: fp,
          DR: dr,
          Move: move,
          Dodge: dodge,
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
      <p class="caution">
        {notes.join(' ')}{' '}
        {foreign.length > 0 &&
          `These cannot be cast unless the GM adds them to the table’s list: ${foreign.slice(0, 40).join(', ')}.`}
      </p>
    </>
  );
}

/** Whom a file is a new sheet for: a player's own character, or for the GM the creature of that name. */
const bearerOf = ({ chair, self, creatures }: Screen, name: string): string | undefined =>
  chair ? Object.keys(creatures).find((id) => foldName(creatures[id]?.name ?? '') === foldName(name)) : self?.id;

/** Makes a creature, from nothing or from a file, or changes the one being played. */
export function CharacterForm({
  session,
  screen,
  imported,
  editing,
}: TableProps & { imported?: ImportedCharacter; editing?: Status }): JSX.Element {
  const gm = screen.chair !== null;
  const blank: SheetFields = { name: '', iq: 12, costs: screen.plane.rulings.lorn ? 'lorn' : 'standard' };
  const sheet = useSignal(imported?.sheet ?? (editing ? slimmed(editing.sheet) : blank));
  const forPlayers = useSignal(screen.creatures[editing?.id ?? '']?.player ?? true);
  const trouble = useSignal<string | null>(null);
  const sending = useSignal(false);
  const bearer = editing?.id ?? (imported && bearerOf(screen, sheet.value.name));

  function orderFor(form: Fields): AnyOrder {
    const fields = { sheet: sheet.value };
    const now = editing && { hp: form.number('hpNow'), fp: form.number('fpNow'), player: forPlayers.value };
    if (bearer) return gm ? { do: 'edit', who: bearer, ...fields, ...now } : { do: 'update', ...fields };
    return gm
      ? { do: 'spawn', player: true, hp: imported?.hp, ...fields }
      : { do: 'create', hp: imported?.hp, ...fields };
  }

  async function submit(form: Fields): Promise<void> {
    const parsed = sheetFields.safeParse(sheet.value);
    if (!parsed.success) return void (trouble.value = explainFirst(parsed.error));
    if (gm && !bearer && !forPlayers.value) {
      const order = (where: Where): AnyOrder => ({
        do: 'spawn',
        hidden: session.hidden.value,
        sheet: sheet.value,
        hp: imported?.hp,
        ...where,
      });
      session.tool.value = { kind: 'place', what: sheet.value.name, order };
    } else {
      sending.value = true;
      const reply = await session.connection.request(orderFor(form));
      sending.value = false;
      trouble.value = reply.ok ? null : reply.reason;
      if (!reply.ok) return;
    }
    session.dialog.value = null;
  }

  return (
    <Form class="stack" onSubmit={(form) => void submit(form)}>
      {imported ? (
        <>
          <label>
            Name
            <input
              required
              maxLength={LIMITS.nameLength}
              value={sheet.value.name}
              onInput={({ currentTarget }) => (sheet.value = { ...sheet.value, name: currentTarget.value })}
            />
          </label>
          <Imported screen={screen} imported={imported} />
          {gm && (
            <UndeadChoice fields={sheet.value} onChange={(undead) => (sheet.value = { ...sheet.value, undead })} />
          )}
          {bearer && screen.creatures[bearer]?.name !== sheet.value.name && (
            <p class="danger">The file has another name. Is it the right one?</p>
          )}
          {bearer && (
            <p>
              This replaces the sheet of {screen.creatures[bearer]?.name}, who keeps current HP, place, seat and hold.
            </p>
          )}
        </>
      ) : (
        <SheetEditor
          screen={screen}
          fields={sheet.value}
          onChange={(fields) => {
            sheet.value = fields;
            trouble.value = null;
          }}
          open={editing !== undefined}
        />
      )}
      {gm && editing && (
        <div class="row">
          <label>
            HP now
            <input name="hpNow" type="number" placeholder={String(editing.hp)} />
          </label>
          <label>
            FP now
            <input name="fpNow" type="number" placeholder={String(editing.fp ?? '')} />
          </label>
        </div>
      )}
      {gm && (editing ?? !bearer) && (
        <Check checked={forPlayers.value} onChange={(checked) => (forPlayers.value = checked)}>
          A character for a player to pick
        </Check>
      )}
      {gm && !bearer && !forPlayers.value && (
        <Check checked={session.hidden.value} onChange={(checked) => (session.hidden.value = checked)}>
          Hidden
        </Check>
      )}
      <div class="stack snug foot">
        <SheetSummary screen={screen} fields={sheet.value} />
        {trouble.value && (
          <p role="alert" class="danger">
            {trouble.value}
          </p>
        )}
        <button type="submit" class="primary" disabled={sending.value}>
          {editing ? 'Save' : bearer ? 'Update' : gm ? 'Add' : 'Enter Limbo'}
        </button>
      </div>
    </Form>
  );
}

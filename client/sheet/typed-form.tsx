import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { wholeNumber } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { isSameSheet, revisedSheet, slimmed } from '../../shared/gurps/sheet/changes.ts';
import { completeSheet, type Sheet, type SheetFields } from '../../shared/gurps/sheet/sheet.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { bindFields, Button, Check, NumberField } from '../ui/controls.ts';
import { SheetEditor } from './sheet-editor.tsx';
import { SheetForm } from './sheet-form.tsx';

interface SheetDraft {
  fields: SheetFields;
  /** The sheet that the typing began from, unless it is a new one. */
  base?: Sheet;
  /** The GM's own: current HP and FP, and whether players may pick it, where those were changed. */
  hp?: number;
  fp?: number;
  player?: boolean;
}

/** The draft, with whatever others have changed on the sheet since it began. */
function caughtUp({ fields, base }: SheetDraft, editing: Status | undefined): SheetFields {
  if (!editing || !base || isSameSheet(base, editing.sheet)) return fields;
  return slimmed(revisedSheet(editing.sheet, { sheet: fields, base }));
}

/** A sheet to type in, or with `editing` to change. */
export function TypedForm({ editing }: { editing?: Status }): JSX.Element {
  const { view, choices } = useSession();
  const { gm } = view;
  // It outlasts the dialog, so that closing that loses nothing.
  const kept = choices.draft<SheetDraft | null>(`${editing?.id ?? 'new'}/sheet`, null);
  const resumed = useSignal(kept.value !== null);
  const blank: SheetFields = { name: '', iq: 12, costs: view.plane.rulings.lorn ? 'lorn' : 'standard' };
  const draft: SheetDraft = kept.value ?? { fields: editing ? slimmed(editing.sheet) : blank };
  const fields = caughtUp(draft, editing);
  const sheet = completeSheet(fields);
  const { hp, fp, player } = draft;
  const keep = (changes: Partial<SheetDraft>): void =>
    void (kept.value = { ...draft, fields, base: editing?.sheet, ...changes });
  const field = bindFields(draft, keep);
  function discard(): void {
    kept.value = null;
    resumed.value = false;
  }

  function commandFor({ id, sheet: current }: Status): AnyCommand | null {
    if (isSameSheet(current, sheet) && (hp ?? fp ?? player) === undefined) return null;
    // The table keeps the record of an import, so it need not travel twice more.
    const revision = { sheet: { ...fields, imported: null }, base: { ...current, imported: null } };
    return gm ? { do: 'edit', who: id, ...revision, hp, fp, player } : { do: 'update', ...revision };
  }

  return (
    <SheetForm
      sheet={fields}
      change={editing && { label: 'Save', command: () => commandFor(editing) }}
      onDone={discard}
    >
      {resumed.value && (
        <div class="row caution">
          <span class="grow">These changes are not saved yet.</span>
          <Button run={discard}>Discard them</Button>
        </div>
      )}
      <SheetEditor
        key={resumed.value}
        fields={fields}
        onChange={(next) => keep({ fields: next })}
        open={editing !== undefined || resumed.value}
      />
      {gm && editing && (
        <div class="row wrap">
          <NumberField
            label="HP now"
            schema={wholeNumber(-5 * LIMITS.points, sheet.hp).optional()}
            keys="text"
            usual={editing.hp}
            {...field('hp')}
          />
          {sheet.fp !== null && (
            <NumberField
              label="FP now"
              schema={wholeNumber(-sheet.fp, sheet.fp).optional()}
              keys="text"
              usual={editing.fp ?? sheet.fp}
              {...field('fp')}
            />
          )}
          <Check {...field('player')} value={player ?? view.creatures[editing.id]?.player ?? false}>
            A character for a player to pick
          </Check>
        </div>
      )}
    </SheetForm>
  );
}

// Sheets that have been typed in and not saved. They outlast their dialog, so that closing it loses nothing.
import { signal } from '@preact/signals';
import type { Sheet, SheetFields } from '../../shared/gurps/sheet/sheet.ts';

export interface SheetDraft {
  fields: SheetFields;
  /** The sheet that the typing began from, unless it is a new one. */
  base?: Sheet;
  /** The GM's own: current HP and FP, and whether players may pick it, where those were changed. */
  hp?: number;
  fp?: number;
  player?: boolean;
}

/** By the creature's id, or by '' for one that does not exist yet. */
const drafts = signal<Record<string, SheetDraft | undefined>>({});

export const sheetDraftOf = (creature = ''): SheetDraft | undefined => drafts.value[creature];

export function keepDraft(draft: SheetDraft | undefined, creature = ''): void {
  drafts.value = { ...drafts.value, [creature]: draft };
}

// What differs between two sheets, and how to make the same changes to a third. So two people can edit one sheet, and a
// file can be imported again, without either erasing the other's work.
import { z } from 'zod';
import { isSame, withoutUndefined } from '../../core/collections.ts';
import { LIMITS } from '../../core/limits.ts';
import { list } from '../../core/saved.ts';
import { refuseInput, type Refusal } from '../refusal.ts';
import { completeSheet, DERIVED, SCORE_NAMES, sheetFields, type Sheet, type SheetFields } from './sheet.ts';
import { usualName } from './traits.ts';
import { defenceFrom, usualBlock } from './weapons.ts';

const LISTS = ['traits', 'skills', 'spells', 'spellTerms', 'spellEffects', 'equipment', 'languages', 'kinds'] as const;

/** A field of a sheet, or with a `name` one entry of a list. */
interface Part {
  field: string;
  name?: string;
  value: unknown;
}

/** A part that is new has no `before`, and one that is gone has no `after`. */
interface Change {
  key: string;
  before?: Part;
  after?: Part;
}

/** A sheet without the values that follow from the others, so that they go on following as it is edited. */
export function slimmed(sheet: Sheet): SheetFields {
  // Only Block follows from a skill, and nothing from the other long lists.
  const scores = {
    ...sheet,
    skills: {},
    spells: {},
    spellTerms: {},
    spellEffects: {},
    equipment: {},
    languages: {},
    kinds: {},
    attacks: [],
    imported: null,
  };
  const usual = DERIVED.filter(
    (key) => (key === 'block' ? usualBlock(sheet) : completeSheet({ ...scores, [key]: undefined })[key]) === sheet[key],
  );
  return {
    ...sheet,
    ...Object.fromEntries(usual.map((key) => [key, undefined])),
    attacks: sheet.attacks.map((each) => {
      const follows = each.range !== null || each.parry === defenceFrom(each.level, sheet);
      return { ...each, parry: follows ? undefined : each.parry };
    }),
  };
}

/** By keys that stay the same however a name is spelt. */
function partsOf(sheet: Sheet): Map<string, Part> {
  const { attacks = [], ...fields } = withoutUndefined({ ...slimmed(sheet), imported: undefined });
  const parts = new Map<string, Part>();
  function add(part: Part): void {
    let key = `${part.field}/${usualName(part.name ?? '', 0)[0]}`;
    while (parts.has(key)) key += '\n';
    parts.set(key, part);
  }
  for (const [field, value] of Object.entries(fields)) {
    const list = LISTS.find((each) => each === field);
    if (list) for (const [name, level] of Object.entries<unknown>(sheet[list])) add({ field, name, value: level });
    else add({ field, value });
  }
  for (const attack of attacks) add({ field: 'attacks', name: attack.name, value: attack });
  return parts;
}

function sheetFrom(parts: Part[]): Sheet {
  const entriesOf = (list: string): Part[] => parts.filter(({ field }) => field === list);
  return completeSheet({
    ...Object.fromEntries(parts.map(({ field, value }) => [field, value])),
    ...Object.fromEntries(
      LISTS.map((list) => [list, Object.fromEntries(entriesOf(list).map(({ name, value }) => [name, value]))]),
    ),
    attacks: entriesOf('attacks').map(({ value }) => value),
  } as SheetFields);
}

function changesBetween(old: Sheet, next: Sheet): Change[] {
  const before = partsOf(old);
  const after = partsOf(next);
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key) => ({ key, before: before.get(key), after: after.get(key) }))
    .filter((change) => !isSame(change.before, change.after));
}

export const isSameSheet = (a: Sheet, b: Sheet): boolean =>
  isSame(a.imported, b.imported) && changesBetween(a, b).length === 0;

/** An attack takes only those of its fields that the change is about. */
function changedPart(current: Part | undefined, before: Part | undefined, after: Part): Part {
  if (after.field !== 'attacks' || !current || !before) return after;
  const old = new Map(Object.entries(before.value as object));
  const next = new Map(Object.entries(after.value as object));
  const changed = [...old.keys(), ...next.keys()]
    .filter((field) => old.get(field) !== next.get(field))
    .map((field) => [field, next.get(field)]);
  return { ...after, value: { ...(current.value as object), ...Object.fromEntries(changed) } };
}

function withChanges(sheet: Sheet, changes: Change[]): Sheet {
  const parts = partsOf(sheet);
  for (const { key, before, after } of changes) {
    if (after) parts.set(key, changedPart(parts.get(key), before, after));
    else parts.delete(key);
  }
  return { ...sheetFrom([...parts.values()]), imported: sheet.imported };
}

/** What has changed in play since the last import, where the new file has no news of its own. */
export function changedInPlay(current: Sheet, file: Sheet): Change[] {
  // With no earlier file to go by, whatever the lists hold may have been gained in play.
  const bare = { ...current, ...Object.fromEntries(LISTS.map((list) => [list, {}])), god: null, undead: null };
  const earlier = { ...(current.imported?.stats ?? bare), name: current.name, imported: null };
  const news = new Set(changesBetween(earlier, file).map(({ key }) => key));
  return changesBetween(earlier, current).filter(({ key }) => !news.has(key));
}

export const revisionFields = z.strictObject({
  sheet: sheetFields,
  /** The sheet that the editing began from. With it, only what differs from it is changed. */
  base: sheetFields.optional(),
  /** With a sheet that is fresh from a file: the keys of the changes made in play that are not to be kept. */
  forget: list(z.string(), (LISTS.length + 1) * LIMITS.sheetEntries).optional(),
});

/** The sheet that an `update` or an `edit` would leave. */
export function revisedSheet(current: Sheet, { sheet, base, forget = [] }: z.infer<typeof revisionFields>): Sheet {
  const next = completeSheet(sheet);
  if (base) {
    const old = completeSheet(base);
    const untouched = changesBetween(old, current).length === 0;
    return untouched ? { ...next, imported: current.imported } : withChanges(current, changesBetween(old, next));
  }
  // A god and being undead outlast any sheet that says nothing of them.
  const { god = current.god, undead = current.undead } = sheet;
  const fresh = sheet.imported && !sheet.imported.stats;
  const kept = fresh ? changedInPlay(current, next).filter(({ key }) => !forget.includes(key)) : [];
  return { ...(kept.length > 0 ? withChanges(next, kept) : next), god, undead };
}

/** Two sheets that are within the limits can add up to one that is not. */
export function checkLimits(sheet: Sheet): Refusal | undefined {
  const { error } = sheetFields.safeParse(sheet);
  return error && refuseInput(error);
}

const LABELS = new Map(
  Object.entries({
    ...SCORE_NAMES,
    drAt: 'DR by location',
    drAgainst: 'DR by type',
    drAgainstAt: 'DR by location and type',
    body: 'special body',
  }),
);

/** A change in a few words, or null for one that is to no score and no entry. */
export function describeChange({ before, after }: Change): string | null {
  const part = after ?? before;
  const label = part && part.field !== 'kinds' && part.field !== 'spellTerms' && (part.name ?? LABELS.get(part.field));
  if (!label) return null;
  if (part.field === 'spellEffects') return `The effect of ${label}`;
  if (!after) return part.name === undefined ? `The usual ${label}` : `No ${label}`;
  const { field, value } = after;
  if (value === null) return `No ${label}`;
  if (field === 'attacks') return before ? `${label}, as changed` : label;
  const levelled = typeof value === 'number' && (field !== 'traits' || value !== 1);
  return levelled ? `${label} ${value}` : label;
}

/** An edit from a `base` takes off a sheet only what was taken off by hand. */
export const purposeOfRevision = ({ base }: { base?: unknown }): string | undefined => (base ? 'sheet' : undefined);

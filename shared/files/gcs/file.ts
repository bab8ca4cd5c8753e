// The parts of a GURPS Character Sheet (GCS) file that the game reads.
import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { parseJson, parseOrFail } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { plainName } from '../../gurps/sheet/traits.ts';
import { explainJson, explainMarkup, NOT_A_SHEET, RESAVE } from './other-files.ts';

const OLDEST = 2;
const VERSION = 5;
const DEEPEST_NESTING = 50;

const rows = z.array(z.unknown()).nullish();

/** Rows that have yet to be read. */
export type List = z.infer<typeof rows>;

const words = z.string().nullish();
const figure = z.number().nullish();
const yesOrNo = z.boolean().nullish();
/** A weapon's `calc` has these too, wherever a bonus has changed them. */
const weaponTerms = { reach: words, range: words, accuracy: words, shots: words, bulk: words, rate_of_fire: words };
const weapon = z.object({
  /** In version 5 it starts with `w` for melee and `W` for ranged. Earlier ones have a `type`. */
  id: words,
  type: words,
  hide: yesOrNo,
  usage: words,
  ...weaponTerms,
  calc: z.object({ level: figure, damage: words, parry: words, block: words, ...weaponTerms }).nullish(),
});
export type Weapon = z.infer<typeof weapon>;

const feature = z.object({ type: words, attribute: words, amount: z.coerce.number().catch(0), per_level: yesOrNo });

const row = z.object({
  /** A container's starts with a capital in version 5. In earlier ones its `type` says so. */
  id: words,
  type: words,
  name: words,
  specialization: words,
  optional_specialization: words,
  disabled: yesOrNo,
  can_level: yesOrNo,
  points: z.coerce.number().catch(0),
  points_per_level: z.coerce.number().catch(0),
  /** Text in version 2. */
  levels: z
    .union(
      [
        z.number(),
        z
          .string()
          .regex(/^\s*\d*(\.\d+)?\s*$/)
          .transform((typed) => (typed.trim() ? Number(typed) : null)),
      ],
      'must be a number',
    )
    .nullish(),
  /** The name of a piece of equipment. */
  description: words,
  equipped: yesOrNo,
  quantity: figure,
  weight: words,
  difficulty: words,
  /** Version 5 has the second. */
  notes: words,
  local_notes: words,
  casting_cost: words,
  maintenance_cost: words,
  casting_time: words,
  duration: words,
  weapons: z.array(weapon).nullish(),
  replacements: z.record(z.string(), z.string()).nullish(),
  features: z.array(feature).nullish(),
  calc: z.object({ level: figure, current_level: figure, points: figure, extended_weight: words }).nullish(),
  children: rows,
  modifiers: rows,
});
export type Row = z.infer<typeof row>;

const location = z.object({
  id: words,
  table_name: words,
  hit_penalty: figure,
  sub_table: z.unknown().optional(),
  calc: z.object({ roll_range: words, dr: z.record(z.string(), figure).nullish() }).nullish(),
});
export type BodyLocation = z.infer<typeof location>;

const body = z.object({ roll: words, locations: z.array(location).nullish() }).nullish();

const byEncumbrance = z.array(z.number()).nullish();

const file = z.object({
  total_points: figure,
  profile: z.object({ name: words, SM: figure, portrait: z.unknown().optional() }).nullish(),
  attributes: z.array(
    z.object({
      attr_id: z.string(),
      calc: z.object({ value: figure, current: figure, points: figure }).nullish(),
    }),
  ),
  /** `hit_locations` and `advantages` are version 2's names. */
  settings: z.object({ hit_locations: body, body_type: body }).nullish(),
  advantages: rows,
  equipment: rows,
  calc: z.object({ basic_lift: words, move: byEncumbrance, dodge: byEncumbrance, dodge_bonus: figure }).nullish(),
  traits: rows,
  skills: rows,
  spells: rows,
});
export type SheetFile = z.infer<typeof file>;

const DAMAGED = 'The sheet is damaged. ';

export function parseFile(text: string): SheetFile {
  const start = text.trimStart()[0];
  if (start === undefined) throw new Failure('The file is empty.');
  if (start === '<') throw new Failure(explainMarkup(text));
  if (start !== '{') throw new Failure(NOT_A_SHEET);
  const json = parseJson(text);
  const { data: head } = z.looseObject({ version: z.number() }).safeParse(json);
  const other = explainJson(json);
  if (other || !head || !('attributes' in head || 'profile' in head)) throw new Failure(other ?? NOT_A_SHEET);
  if (head.version > VERSION) {
    throw new Failure(`The sheet has data version ${head.version}, and the newest that Limbo reads is ${VERSION}.`);
  }
  if (head.version < OLDEST) throw new Failure(`The sheet has the old data version ${head.version}. ${RESAVE}`);
  return parseOrFail(file, json, DAMAGED);
}

/** The rows of a nested list that are in use, with their containers. One that is not takes all inside it along. */
export function rowsIn(list: List, inUse = ({ disabled }: Row): boolean => !disabled, depth = 0): Row[] {
  if (depth > DEEPEST_NESTING) throw new Failure(`The sheet nests its lists more than ${DEEPEST_NESTING} deep.`);
  return topRows(list)
    .filter(inUse)
    .flatMap((each) => [each, ...rowsIn(each.children, inUse, depth + 1)]);
}

/** The rows at the top of a list, in use or not. */
export const topRows = (list: List): Row[] => (list ?? []).map((each) => parseOrFail(row, each, DAMAGED));

/** An empty one is saved with no `children`. */
const isContainer = ({ children, id, type }: Row): boolean =>
  Boolean(children) || /^[TMSPEF][\w-]{16}$/.test(id ?? '') || Boolean(type?.endsWith('_container'));

export const leaves = (list: List): Row[] => rowsIn(list).filter((each) => !isContainer(each));

export function rowName({ name, description, specialization, optional_specialization, replacements }: Row): string {
  const filled = new Map(Object.entries(replacements ?? {}));
  const specialty = [specialization, optional_specialization].flatMap((each) => each?.trim() || []).join(', ');
  const full = `${name ?? description ?? ''}${specialty && ` (${specialty})`}`;
  const named = full.replaceAll(/@([^@]+)@/g, (placeholder, key: string) => filled.get(key) ?? placeholder);
  return plainName(named).slice(0, LIMITS.traitNameLength);
}

/** What GCS computed for an attribute. */
export const attributeIn = ({ attributes }: SheetFile, id: string) =>
  attributes.find(({ attr_id }) => attr_id === id)?.calc;

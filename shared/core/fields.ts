import { z } from 'zod';
import { Failure } from './failure.ts';
import { LIMITS } from './limits.ts';

// The shapes that commands and files are built from. Their messages complete a sentence that starts with the field.

/** What a field means, beyond its type. Scenario steps, the GM's forms, the manual and the swarm all go by it. */
export type Tag =
  | IdTag
  | 'point'
  | 'duration'
  | 'sheet'
  | 'command'
  | 'picture'
  | 'adventure'
  // One of the table's seats or checkpoints, or the key of a roll in its log:
  | 'seat'
  | 'checkpoint'
  | 'roll'
  // The name of one of these:
  | 'spell'
  | 'attack'
  | 'location'
  | 'item'
  | 'thing'
  | 'skill';

/** What an id can stand for. A `benched` creature is out of play. */
type IdTag =
  | 'creature'
  | 'benched'
  | 'prompt'
  | 'plan'
  | 'hold'
  | 'island'
  | 'landmark'
  | 'door'
  | 'note'
  | 'encounterTable'
  | 'pile'
  | 'pocket'
  | 'storm'
  | 'site'
  | 'activeSpell';

export const tagged = <T extends z.ZodType>(tag: Tag, schema: T): T => schema.meta({ tag });

export const id = z.string().regex(/^x[0-9a-f]{11}$/, 'is not the id of anything');
export const idOf = (tag: IdTag): z.ZodString => tagged(tag, id);
export const creatureId = idOf('creature');

/**
 * A point may be given `on` an island, in its frame, so that a tap means the spot that was tapped however far the
 * island drifts before the command arrives.
 */
export const onIsland = idOf('island').optional();

export function wholeNumber(min: number, max: number): z.ZodInt {
  const message = `must be a whole number from ${min} to ${max}`;
  return z.int(message).min(min, message).max(max, message);
}

export function amount(min: number, max: number): z.ZodNumber {
  const message = `must be a number from ${min} to ${max}`;
  return z.number(message).min(min, message).max(max, message);
}

export function oneOf<const T extends readonly string[]>(names: T) {
  return z.enum(names, `must be one of ${names.join(', ')}`);
}

/** One of the words, in any letter case. */
export const word = <const T extends readonly string[]>(words: T) =>
  z
    .string(`must be one of ${words.join(', ')}`)
    .trim()
    .toLowerCase()
    .pipe(oneOf(words))
    .meta({ enum: words });

/** A number, also as people type one: `6.25` or `6,25`. */
export const decimal = (min: number, max: number) =>
  z.preprocess(
    (typed: number | string) =>
      typeof typed === 'string' && /^\s*\d+([.,]\d+)?\s*$/.test(typed) ? Number(typed.replace(',', '.')) : typed,
    amount(min, max),
  );

/** A switch that is off unless it is given. */
export const flag = z.boolean().default(false);

export const coordinate = amount(-LIMITS.coordinateYd, LIMITS.coordinateYd);
export const point = tagged('point', z.strictObject({ x: coordinate, y: coordinate }));

/** Whole seconds. */
export const duration = (least: number, most: number): z.ZodInt => tagged('duration', wholeNumber(least, most));

export const heading = amount(-360, 360).describe('degrees clockwise from north');

export const oneLine = (length: number): z.ZodString =>
  z
    .string('must be text')
    .trim()
    .normalize('NFC')
    .min(1, 'must not be empty')
    .max(length, `must be at most ${length} characters`)
    .regex(/^[^\p{Cc}\u2028-\u202e\u2066-\u2069]*$/u, 'must be one line of plain text');

export const name = oneLine(LIMITS.nameLength);

/** One of zod's complaints as a sentence. */
export function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return `Unknown key "${issue.keys[0]}".`;
  // A reader of its own has already put the cause in a sentence.
  if (issue.code === 'custom' && issue.message.endsWith('.')) return issue.message;
  const field = issue.path.findLast((key) => typeof key === 'string');
  if (field === undefined) return `${issue.message}.`;
  return /^[a-z]/.test(issue.message) ? `"${field}" ${issue.message}.` : `"${field}": ${issue.message}.`;
}

export const explainFirst = (error: z.ZodError): string => error.issues.slice(0, 1).map(explain).join('');

/** A parser whose reader returns either a value or, as text, the cause of its refusal. */
export const readWith = <T extends object | null>(read: (text: string) => T | string, ...examples: string[]) =>
  z
    .string('must be text')
    .max(4000, 'must be at most 4000 characters')
    .meta({ examples })
    .transform((text, context): T => {
      const value = read(text);
      if (typeof value !== 'string') return value;
      context.addIssue({ code: 'custom', message: value });
      return z.NEVER;
    });

/** Whether lists and maps go deeper in a value than any honest input's. */
export const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth >= LIMITS.nesting || Object.values(value).some((each) => isTooDeep(each, depth + 1)));

/** Any command, before its own schema has been asked. */
export const anyCommand = z.looseObject({ do: z.string() });

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure('The file is cut short or damaged: it is not complete JSON.');
  }
}

/** Parses what the user gave us, or fails with the first complaint, after the `preface`. */
export function parseOrFail<T>(schema: z.ZodType<T>, value: unknown, preface = ''): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Failure(preface + explainFirst(error));
  return data;
}

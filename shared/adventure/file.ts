// An adventure as a file: the GM's commands that set it up, and the pictures that they name.
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { name, parseJson, point } from '../core/fields.ts';
import { LIMITS, megabytes } from '../core/limits.ts';
import { list } from '../core/saved.ts';
import { ADVENTURE_KIND } from './kinds.ts';

export const ADVENTURE_VERSION = 1;

/**
 * A command. With `called`, later steps can name what it makes, as `{ "the": "abbey" }`. A point that is not `on`
 * anything moves with the adventure.
 */
const step = z.looseObject({ do: z.string(), called: z.string().max(200).optional() });
export type AdventureStep = z.infer<typeof step>;

export const adventureFields = z.object({
  title: name,
  /** The point that lands where the GM puts it. */
  middle: point.default({ x: 0, y: 0 }),
  steps: list(step, LIMITS.adventureSteps),
});
export type AdventureScript = z.infer<typeof adventureFields>;

export interface AdventureFile extends z.input<typeof adventureFields> {
  kind: typeof ADVENTURE_KIND;
  version: number;
  /** In base64, by their hashes. */
  pictures: Record<string, string>;
}

/** The kind comes first, so that a file can be told by its start. */
export const adventureFile = (
  script: z.input<typeof adventureFields>,
  pictures: AdventureFile['pictures'] = {},
): AdventureFile => ({
  kind: ADVENTURE_KIND,
  version: ADVENTURE_VERSION,
  ...script,
  pictures,
});

/** A copy of some JSON, with something else in the place of each value that `swap` gives anything for. */
export function swapValues(value: unknown, swap: (value: unknown) => unknown): unknown {
  const swapped = swap(value);
  if (swapped !== undefined || typeof value !== 'object' || value === null) return swapped ?? value;
  if (Array.isArray(value)) return value.map((item) => swapValues(item, swap));
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, swapValues(field, swap)]));
}

export interface Described {
  script: AdventureScript;
  /** The hashes of the pictures that it names. */
  pictures: string[];
  /** What the file lacks, each as a sentence. */
  leftOut: string[];
}

/** Texts take little more memory than they do room in a file. All else takes far more, so it is measured first. */
export function parsePicturedJson(text: string): unknown {
  let structure = 0;
  let isInText = false;
  for (let from = 0; from < text.length && structure <= LIMITS.stepsBytes;) {
    const quote = text.indexOf('"', from);
    const to = quote < 0 ? text.length : quote;
    let slashes = 0;
    while (text[to - slashes - 1] === '\\') slashes++;
    structure += isInText ? 1 : to - from + 1;
    if (slashes % 2 === 0) isInText = !isInText;
    from = to + 1;
  }
  if (structure > LIMITS.stepsBytes) throw new Failure(TOO_INTRICATE);
  return parseJson(text);
}

export const TOO_INTRICATE = `Without its pictures, the file is over the limit of ${megabytes(LIMITS.stepsBytes)}.`;

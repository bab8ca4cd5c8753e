// M6: the tables of Calamities and of critical failures. The source's are missing, so these are the project's own.
import { z } from 'zod';
import { oneLine, wholeNumber } from '../../core/fields.ts';
import { formatDuration, parseDuration } from '../../core/time.ts';
import { refuseInput } from '../../gurps/refusal.ts';
import { does } from './effects.ts';
import { effectField } from './spells.ts';

export const bandFields = z.strictObject({
  /** The lowest total that it covers. Below the first band nothing happens. */
  from: wholeNumber(0, 999),
  text: oneLine(200),
  effect: effectField,
  /** Seconds. */
  duration: wholeNumber(1, 1000 * 3600),
});
export type Band = z.output<typeof bandFields>;

export const TABLE_NAMES = ['calamity', 'fumble'] as const;
export type TableName = (typeof TABLE_NAMES)[number];

const COLUMNS: Record<string, string> = {
  from: 'the total',
  text: 'what happens',
  effect: 'the effect',
  duration: 'the duration, in seconds,',
};

/** Reads a band a line: `10 | What happens | effect | duration`. Returns the cause if it cannot. */
export function parseBands(text: string): Band[] | string {
  const bands: Band[] = [];
  for (const [index, row] of text.split(/\r\n?|\n/).entries()) {
    if (!row.trim()) continue;
    const [from = '', words = '', effect = '', lasts = '', ...extra] = row.split(/[|\t]/).map((cell) => cell.trim());
    const duration = lasts ? parseDuration(lasts) : 60;
    // Of a range such as 10-12 or 27+, only the start counts.
    if (!/^\d+\s*(\+|\p{Pd}\s*\d+)?$/u.test(from) || !duration || extra.some(Boolean))
      return `Line ${index + 1}: write it like "10 | Sparks fly | tire 1 | 1m".`;
    const parsed = bandFields.safeParse({ from: Number.parseInt(from, 10), text: words, effect, duration });
    if (!parsed.success) {
      const { reason, field } = refuseInput(parsed.error);
      return `Line ${index + 1}: ${field?.problem ? `${COLUMNS[field.path]} ${field.problem}.` : reason}`;
    }
    if (parsed.data.from <= (bands.at(-1)?.from ?? -1))
      return `Line ${index + 1}: each total must be higher than the one before.`;
    if (does(parsed.data, 'missile', 'blink', 'command'))
      return `Line ${index + 1}: a table cannot aim a missile, blink or command.`;
    bands.push(parsed.data);
  }
  return bands;
}

export const formatBands = (bands: Band[]): string =>
  bands
    .map((band) =>
      [
        band.from,
        band.text,
        band.effect,
        ...(does(band, 'modifier', 'conjure') ? [formatDuration(band.duration)] : []),
      ].join(' | '),
    )
    .join('\n');

const listed = (...rows: [from: number, text: string, effect: string, duration?: number][]): Band[] =>
  rows.map(([from, text, effect, duration = 60]) => ({ from, text, effect, duration }));

export const BANDS: Record<TableName, Band[]> = {
  calamity: listed(
    [10, 'Witchlight crawls over the skin', 'light 6', 600],
    [11, 'A cold sweat breaks out', 'tire 2'],
    [12, 'The eyes swim with runes', 'sight -4; focus -1', 600],
    [13, 'The weave snaps back', 'stun'],
    [14, 'Every spell on the caster frays', 'dispel; tire 2'],
    [15, 'Stray mana pours in', 'tally 10; tire 3'],
    [16, 'The veins burn', 'harm 1d toxic; stun'],
    [18, 'The gift goes numb', 'drained; tire 4', 3600],
    [20, 'The air catches fire', 'conjure fire 3; trip', 5],
    [23, 'The gift is scorched out', 'drained; harm 2d toxic; stun', 24 * 3600],
    [27, 'The mana tears its way free', 'harm 6d toxic; conjure fire 10; drained', 60],
  ),
  fumble: listed(
    [3, 'The magic turns on its maker', 'harm 1d toxic'],
    [5, 'A thunderclap throws the caster down', 'trip; stun'],
    [7, 'Reeking smoke boils up', 'conjure smoke 2', 10],
    [9, 'There is a flash, a stink, and nothing more', ''],
    [12, 'The effort drags at the limbs', 'tire 2; haste -1'],
    [14, 'The words will not come back', 'drained'],
    [16, 'The caster ignites the ground', 'conjure fire 1', 3],
    [18, 'The mana rebounds in full', 'harm 2d toxic; tally 5; stun'],
  ),
};

// L1 as text that a GM can edit: one row a line, such as `1-3, 1 air`.
import { plainSigns } from '../../../gurps/dice/notation.ts';
import { SUBSTANCES, type Substance } from '../substances.ts';

/** The substance for each of the 36 throws, the second die counting fastest. */
export type RawTable = Substance[];

const FACES = [1, 2, 3, 4, 5, 6];
const LOW: RawTable = ['air', 'earth', 'fire', 'water', 'dust', 'magma'];
const HIGH: RawTable = ['mud', 'ice', 'smoke', 'soup', 'soup', 'soup'];

export const RAW_TABLE: RawTable = FACES.flatMap((first) => (first <= 3 ? LOW : HIGH));

export const substanceFor = ([first, second]: readonly [number, number], table = RAW_TABLE): Substance =>
  table[(first - 1) * 6 + second - 1] ?? 'soup';

/** The faces in runs for which `of` gives the same text. */
function runs(of: (face: number) => string): { range: string; face: number }[] {
  const starts = FACES.filter((face) => face === 1 || of(face) !== of(face - 1));
  return starts.map((face, index) => {
    const last = (starts[index + 1] ?? 7) - 1;
    return { face, range: last > face ? `${face}-${last}` : `${face}` };
  });
}

export const formatRawTable = (table: RawTable): string =>
  runs((first) => table.slice(first * 6 - 6, first * 6).join())
    .flatMap((row) => {
      const substanceAt = (second: number): Substance => substanceFor([row.face, second], table);
      return runs(substanceAt).map(({ range, face }) => `${row.range}, ${range} ${substanceAt(face)}`);
    })
    .join('\n');

const ROW = /^([1-6])(?: ?- ?([1-6]))? ?[,;] ?([1-6])(?: ?- ?([1-6]))?[ :,;]+(?:primal )?([a-z]+)(?: pocket)?$/;

/** Returns the cause if the rows do not give every throw exactly one result. */
export function parseRawTable(text: string): RawTable | string {
  const results = FACES.flatMap((first) => FACES.map((second) => ({ first, second, substances: [] as Substance[] })));
  for (const [index, typed] of text.split(/\r\n?|\n/).entries()) {
    const row = plainSigns(typed).toLowerCase().replaceAll(/\s+/g, ' ').trim();
    if (row === '' || /^1d, ?1d\b/.test(row)) continue;
    const [, a, b = a, c, d = c, name] = ROW.exec(row) ?? [];
    const substance = SUBSTANCES.find((each) => each === name);
    if (name === undefined) return `Line ${index + 1} is not a row such as "1-3, 1 air".`;
    if (!substance) return `Line ${index + 1}: "${name}" is not one of ${SUBSTANCES.join(', ')}.`;
    for (const { first, second, substances } of results) {
      if (first >= Number(a) && first <= Number(b) && second >= Number(c) && second <= Number(d))
        substances.push(substance);
    }
  }
  const listed = (faulty: typeof results): string =>
    faulty
      .map(
        ({ first, second, substances }) =>
          `${first},${second}${substances.length > 0 ? ` (${substances.join(' and ')})` : ''}`,
      )
      .join('; ');
  const overlaps = results.filter(({ substances }) => substances.length > 1);
  const gaps = results.filter(({ substances }) => substances.length === 0);
  if (overlaps.length > 0) return `${overlaps.length} of the 36 throws have overlapping results: ${listed(overlaps)}.`;
  if (gaps.length > 0) return `${gaps.length} of the 36 throws have no result: ${listed(gaps)}.`;
  return results.flatMap(({ substances }) => substances);
}

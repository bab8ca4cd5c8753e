/** Dice of any kinds, to be added up. Those with a `sign` of -1 are taken away. */
export interface DiceSum {
  adds: number;
  times: number;
  groups: { count: number; sides: number; sign: number }[];
}

export const MOST_DICE = 100;
const MOST_GROUPS = 10;
const TERM = String.raw`(?:\d+d\d*|d\d+|\d{1,4})`;
/** For a regular expression, over text that has been through `plainSigns`. */
export const DICE_PATTERN = String.raw`${TERM}(?:\s*[+-]\s*${TERM})*(?:\s*[x×*]\s*\d{1,4})?`;
const NOTATION = new RegExp(`^${DICE_PATTERN}$`);

/** Text with ordinary digits, and a minus for any kind of dash. */
export const plainSigns = (text: string): string => text.normalize('NFKC').replaceAll(/[\p{Pd}−]/gu, '-');

const notARoll = (text: string): string => `"${text.slice(0, 40)}" is not a roll. Write it like 3d, 2d-1 or 6dx2.`;

/** Reads `3d`, `6dx2` or `2d+1d4+3-1`. A multiplier applies to the whole. Returns the cause if it cannot. */
export function parseDiceSum(text: string): DiceSum | string {
  const typed = plainSigns(text).toLowerCase().trim();
  if (!NOTATION.test(typed) || !typed.includes('d')) return notARoll(text);
  const [terms = '', times = 1] = typed.replaceAll(/\s/g, '').split(/[x×*]/);
  const sum: DiceSum = { groups: [], adds: 0, times: Number(times) };
  for (const term of terms.split(/(?=[+-])/)) {
    if (!term.includes('d')) {
      sum.adds += Number(term);
      continue;
    }
    const [before, after] = term.replace(/^[+-]/, '').split('d');
    const dice = { count: Number(before || 1), sides: Number(after || 6), sign: term.startsWith('-') ? -1 : 1 };
    const thrown = sum.groups.reduce((count, group) => count + group.count, dice.count);
    if (dice.count < 1 || thrown > MOST_DICE) return `Roll from 1 to ${MOST_DICE} dice.`;
    if (dice.sides < 2 || dice.sides > 1000) return 'A die has from 2 to 1000 sides.';
    const alike = sum.groups.find(({ sides, sign }) => sides === dice.sides && sign === dice.sign);
    if (alike) alike.count += dice.count;
    else sum.groups.push(dice);
  }
  return sum.groups.length > MOST_GROUPS ? `Roll at most ${MOST_GROUPS} kinds of dice at once.` : sum;
}

/** The same, for dice of one kind. */
export function parseDice(text: string): (DiceSum & DiceSum['groups'][number]) | string {
  const sum = parseDiceSum(text);
  if (typeof sum === 'string') return sum;
  const [group, other] = sum.groups;
  if (!group || other || group.sign < 0) return notARoll(text);
  return { ...sum, ...group };
}

/** What the dice come to, given what they show. */
export const resultOf = ({ adds, times }: DiceSum, shown: number): number => (shown + adds) * times;

/** `3d`, or `2d4`. */
export const diceName = (count: number, sides = 6): string => `${count}d${sides === 6 ? '' : sides}`;

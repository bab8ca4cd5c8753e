export interface Dice {
  count: number;
  sides: number;
  adds: number;
  times: number;
}

const MOST_DICE = 100;
const NOTATION = /^(\d*)d(\d*)(?:([+-])(\d{1,4}))?(?:[x×*](\d{1,4}))?$/;

/** Reads `3d`, `2d-1`, `6dx2` or `1d4+1`, with any kind of dash for the minus. Returns the cause if it cannot. */
export function parseDice(text: string): Dice | string {
  const typed = text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\p{Pd}−]/gu, '-');
  const match = NOTATION.exec(typed.trim().replaceAll(/\s*([+x×*-])\s*/g, '$1'));
  if (!match || !(match[1] || match[2])) return `"${text.slice(0, 40)}" is not a roll. Write it like 3d, 2d-1 or 6dx2.`;
  const [count, sides] = [Number(match[1] || 1), Number(match[2] || 6)];
  if (count < 1 || count > MOST_DICE) return `Roll from 1 to ${MOST_DICE} dice.`;
  if (sides < 2 || sides > 1000) return 'A die has from 2 to 1000 sides.';
  return { count, sides, adds: Number(`${match[3] ?? ''}${match[4] ?? 0}`) + 0, times: Number(match[5] ?? 1) };
}

/** What the dice come to, given what they show. */
export const resultOf = ({ adds, times }: Dice, shown: number): number => (shown + adds) * times;

/** `3d`, or `2d4`. */
export const diceName = (count: number, sides = 6): string => `${count}d${sides === 6 ? '' : sides}`;

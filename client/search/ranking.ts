// How well typed words fit something, whatever their case, accents and order.

export interface Searchable {
  title: string;
  /** Other words that it goes by. */
  aliases?: string;
  /** Long text, which counts least. */
  body?: string;
}

/** The Latin letters that are not a plain one with a mark on it. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\p{M}'’]/gu, '')
    .replaceAll(/[ßæœøłđðþı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Shorter words are a slip away from too many others. */
const LEAST_FOR_SLIPS = 4;

/** Whether a word starts as typed, but for one letter wrong, added, dropped or swapped with the next. */
function isSlipFor(typed: string, word: string): boolean {
  if (typed.length < LEAST_FOR_SLIPS || /\d/.test(typed)) return false;
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const rest = typed.slice(at + 1);
  const swapped = typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return (
    at > 0 &&
    (word.startsWith(rest, at + 1) ||
      word.startsWith(rest, at) ||
      word.startsWith(typed.slice(at), at + 1) ||
      word.startsWith(swapped, at))
  );
}

/** The least for words that are really in a name. */
const FAIR_SCORE = 4;

type Words = Record<keyof Searchable, string[]>;

function fitOf(typed: string, { title, aliases, body }: Words, forgiving: boolean): number {
  const starts = (word: string): boolean => word.startsWith(typed);
  // Scripts with no spaces have whole words inside what looks like one.
  const mayBeInside = typed.length > 2 || /[^a-z\d]/.test(typed);
  if (title.includes(typed)) return 10;
  if (title.some(starts)) return 8;
  if (aliases.includes(typed)) return 6;
  if (aliases.some(starts)) return 5;
  if (mayBeInside && title.some((word) => word.includes(typed))) return FAIR_SCORE;
  if (forgiving && title.some((word) => isSlipFor(typed, word))) return 2;
  return typed.length > 2 && body.some(starts) ? 1 : 0;
}

/** Scores typed text: 0 unless every word fits, and 1 for no words. If `forgiving`, a word may have a slip in it. */
type Scorer = (text: string, forgiving: boolean) => number;

export function scorerOf({ title, aliases = '', body = '' }: Searchable): Scorer {
  const words = { title: wordsOf(title), aliases: wordsOf(aliases), body: wordsOf(body) };
  return (text, forgiving) => {
    const typed = wordsOf(text);
    if (typed.length === 0) return 1;
    const fits = typed.map((each) => fitOf(each, words, forgiving));
    if (fits.includes(0)) return 0;
    // Of two that fit as well, the better is the one that starts so, and has less in its title that was not asked for.
    const asked = words.title.map((word) => typed.some((each) => word.startsWith(each)));
    const share = asked.filter(Boolean).length / (asked.length || 1);
    return fits.reduce((sum, fit) => sum + fit) / fits.length + share + (asked[0] ? 0.5 : 0);
  };
}

/** Those that fit, the best first. Slips are forgiven only if no name fits as it was typed. */
export function ranked<T>(things: T[], scoreOf: (thing: T, forgiving: boolean) => number): T[] {
  const forgiving = !things.some((thing) => scoreOf(thing, false) >= FAIR_SCORE);
  return things
    .map((thing) => ({ thing, score: scoreOf(thing, forgiving) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ thing }) => thing);
}

const MODIFIER = /([+\-−–])\s*(\d+)(?![\p{L}\p{N}])/gu;

/** Takes the `+2` and `-3` out of typed text and adds them up, but for any that are part of a name such as `AK-47`. */
export function takeModifier(text: string, name: string): { rest: string; modifier: number } {
  let modifier = 0;
  const rest = text.replaceAll(MODIFIER, (all, sign: string, digits: string, at: number) => {
    const touchesWord = /\S/.test(text.charAt(at - 1));
    if (touchesWord && name.includes(all)) return all;
    modifier += sign === '+' ? Number(digits) : -Number(digits);
    return ' ';
  });
  return { rest, modifier };
}

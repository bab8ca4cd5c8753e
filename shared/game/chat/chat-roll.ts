// What follows `/roll`: dice, or something to roll against, and then any remark.
import type { Rollable } from '../builder/skills.ts';
import { DICE_PATTERN, parseDiceSum, plainSigns, type DiceSum } from '../../gurps/dice/notation.ts';

export interface ChatRoll {
  dice: DiceSum;
  /** The dice as they were typed. */
  notation: string;
  against: number | Rollable | null;
  modifier: number;
  remark: string;
}

const THREE_DICE: DiceSum = { groups: [{ count: 3, sides: 6, sign: 1 }], adds: 0, times: 1 };

// Only a damage type or `vs` may touch the dice. Anything else there, as in 4d6kh3, is notation that we do not know.
const DICE = new RegExp(String.raw`^${DICE_PATTERN}(?=$|[\s,;:#(<]|cr|cut|imp|pi|burn|cor|tox|vs)`, 'i');
const VERSUS = /^(?:(?:vs|versus)(?![a-z])\.?|<=|against(?=\s+\d))\s*/i;
const TARGET = /^\d{1,3}(?![\p{L}\p{N}]|[.,]\d)/u;
const MODIFIERS = /^(?:\s*[+-]\s*\d{1,3}(?![\p{L}\p{N}]|[.,]\d))*/u;
const LATER_MODIFIER = /(?<=[\s(,])[+-]\d{1,3}(?![\p{L}\p{N}]|[.,]\d)/gu;
/** A remark that starts like this is more likely a slip in the roll. */
const MORE_ARITHMETIC = /^(?:[\d+*×/]|-\s*(?:\d|d\d|$)|x\s*(?:\d|$))/i;

/** A number counts as one letter, with its sign, so that no modifier is taken for part of a name. */
const LETTER = /\p{L}|[+-]?\p{N}+/gu;
const NAME_END = /^(?![\p{L}\p{N}]|-\p{L})[)\]!]*/u;

/** How much of the text's start spells a name, whatever its case, spaces, hyphens and brackets. */
export function lengthOfName(text: string, name: string): number {
  const typed = text.matchAll(LETTER);
  let length = 0;
  for (const [letter] of plainSigns(name).matchAll(LETTER)) {
    const { value: next } = typed.next();
    if (next?.[0].toLowerCase() !== letter.toLowerCase() || (length === 0 && next.index > 0)) return 0;
    length = next.index + next[0].length;
  }
  const [closing] = NAME_END.exec(text.slice(length)) ?? [];
  return length > 0 && closing !== undefined ? length + closing.length : 0;
}

/** What the text starts by naming, and the rest of it. A skill's specialty may be left out if it has only one. */
function readName(text: string, rollables: Rollable[]): [Rollable, string] | undefined {
  const [longest] = rollables
    .map((rollable) => {
      const { label } = rollable;
      return {
        rollable,
        length: lengthOfName(text, label) || (label === 'Per' ? lengthOfName(text, 'Perception') : 0),
      };
    })
    .toSorted((a, b) => b.length - a.length);
  if (longest?.length) return [longest.rollable, text.slice(longest.length)];
  const [only, other] = rollables.flatMap((rollable): [Rollable, string][] => {
    const length = lengthOfName(text, rollable.label.replace(/\(.*/, ''));
    // Any other word there could be another specialty.
    return length > 0 && /^\s*($|[+-]\s*\d|(for|to)\s)/i.test(text.slice(length))
      ? [[rollable, text.slice(length)]]
      : [];
  });
  return other ? undefined : only;
}

function readTarget(text: string, rollables: Rollable[]): [number | Rollable, string] | undefined {
  const [number] = TARGET.exec(text) ?? [];
  return number ? [Number(number), text.slice(number.length)] : readName(text, rollables);
}

const sumOf = (text: string): number =>
  (text.replaceAll(/\s/g, '').match(/[+-]\d+/g) ?? []).reduce((sum, each) => sum + Number(each), 0);

/** Returns the cause if it cannot be read. `rollables` are those on the roller's sheet. */
export function readChatRoll(typed: string, rollables: Rollable[]): ChatRoll | string {
  const text = plainSigns(typed);
  const names = rollables.length > 0 ? ', or name an attribute or a skill on your sheet' : '';
  const unreadable = `"${typed.slice(0, 40)}" is not a roll. Write it like 2d-1, 6dx2 or 3d vs 12${names}.`;
  const [notation = ''] = DICE.exec(text) ?? [];
  const dice = notation ? parseDiceSum(notation) : THREE_DICE;
  if (typeof dice === 'string') return /d/i.test(notation) ? dice : unreadable;
  const rest = text.slice(notation.length).trim();
  const [versus = ''] = VERSUS.exec(rest) ?? [];
  if (notation && !versus) {
    if (MORE_ARITHMETIC.test(rest)) return unreadable;
    // The log repeats what was typed, unless making its signs plain has moved the places in it.
    const shown = text.length === typed.length ? typed : text;
    return {
      dice,
      notation: shown.slice(0, notation.length),
      against: null,
      modifier: 0,
      remark: shown.slice(notation.length).trim(),
    };
  }
  if (JSON.stringify(dice) !== JSON.stringify(THREE_DICE)) return 'Only plain 3d can be rolled against a target.';
  const [against, after = ''] =
    (versus ? readTarget(rest.slice(versus.length), rollables) : readName(rest, rollables)) ?? [];
  const [modifiers = ''] = MODIFIERS.exec(after) ?? [];
  const remark = after.slice(modifiers.length).trim();
  if (against === undefined || MORE_ARITHMETIC.test(remark)) return unreadable;
  // As in `DX -2 for the dark -1 for the rain`.
  const later = remark.match(LATER_MODIFIER)?.join('') ?? '';
  return { dice, notation: notation || '3d', against, modifier: sumOf(modifiers + later), remark };
}

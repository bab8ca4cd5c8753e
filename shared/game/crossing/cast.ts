// Who is in a Crossing. None of the party is an Anarch.
import type { AdventureStep } from '../../adventure/file.ts';
import type { SheetFields } from '../../gurps/sheet/sheet.ts';
import type { Emblem } from '../../gurps/token.ts';
import { headingVector, ORIGIN, scale } from '../../space/vector.ts';
import { SLAAD, type Template } from '../gm/templates.ts';

/** Nobody is asked anything that can wait, since the clock does not. */
const ORDERS = { consentToFriends: true, asksDefence: false, luck: 'vital', duelFp: 1 } as const;

const CREW: { emblem: Emblem; sheet: SheetFields }[] = [
  { emblem: 'traveller', sheet: { name: 'Wren', iq: 12, will: 14, ht: 12, hp: 14, fp: 14, dr: 3 } },
  {
    emblem: 'warrior',
    sheet: {
      name: 'Brann',
      st: 14,
      dx: 12,
      iq: 9,
      ht: 12,
      hp: 16,
      dr: 5,
      traits: { 'High Pain Threshold': 1 },
      skills: { Shield: 14 },
      attacks: [{ name: 'Broadsword', level: 15, damage: '2d+1 cutting' }],
    },
  },
  {
    emblem: 'priest',
    sheet: {
      name: 'Galen',
      st: 12,
      dx: 11,
      iq: 11,
      ht: 12,
      will: 12,
      dr: 4,
      god: 'Tylanria',
      traits: { 'Turn Undead': 7 },
      attacks: [{ name: 'Mace', level: 12, damage: '1d+3 crushing' }],
    },
  },
  {
    emblem: 'mage',
    sheet: {
      name: 'Mira',
      dx: 11,
      iq: 10,
      ht: 11,
      hp: 12,
      dr: 3,
      traits: { Magery: 3, Literacy: 1, 'Increased Threshold': 12 },
      spells: { 'Fire Dart': 16, 'Steady Mind': 15, 'Bubble of Air': 15, Daze: 15 },
    },
  },
];

/** The first is the one who holds, whom a player gets unless they pick another. */
export const CREW_STEPS: AdventureStep[] = CREW.flatMap(({ emblem, sheet }, index) => [
  {
    do: 'spawn',
    called: sheet.name,
    player: true,
    policy: 'crew',
    sheet,
    token: { emblem },
    orders: ORDERS,
    at: index === 0 ? ORIGIN : scale(headingVector(120 * index), 1.5),
  },
  ...(index === 0 ? [] : [{ do: 'addThing', who: { the: sheet.name }, thing: 'Cordial', count: 2, effect: 'heal 5' }]),
]);

/** Quick enough to cast on the move. */
export const SPELL_STEP: AdventureStep = {
  do: 'listSpell',
  spell: {
    name: 'Steady Mind',
    class: 'common',
    college: 'Mind',
    cost: 3,
    time: 1,
    duration: 60,
    range: 10,
    effect: 'focus 2',
  },
};

const slaad = (sheet: Partial<SheetFields>, token: Template['token']): Template => ({
  sheet: { ...SLAAD.sheet, ...sheet },
  token,
  policy: 'hunter',
});

/** `edge` is added to their skills. */
export const huntersAt = (edge: number) =>
  ({
    shaper: {
      ...slaad(
        {
          name: 'Slaad shaper',
          st: 13,
          will: 12,
          dr: 1,
          skills: { 'Chaos Shaping': 13 + edge },
          attacks: [{ name: 'Claws', level: 10, damage: '1d cutting' }],
        },
        { emblem: 'slaad shaper', yards: 1.4 },
      ),
      orders: { fights: 'never', claimInDanger: false },
    },
    runner: {
      ...slaad(
        { name: 'Slaad', st: 13, dr: 1, attacks: [{ name: 'Claws', level: 11 + edge, damage: '1d+1 cutting' }] },
        SLAAD.token,
      ),
      orders: { fights: 'any', claimInDanger: false },
    },
    brute: {
      ...slaad(
        {
          name: 'Slaad brute',
          st: 20,
          attacks: [{ name: 'Backhand', level: 10 + edge, damage: '2d+2 crushing', unbalanced: true }],
        },
        { emblem: 'slaad brute', yards: 2 },
      ),
      orders: { fights: 'any', claimInDanger: false },
    },
  }) satisfies Record<string, Template>;

// How a creature shows on the map, and whose side it is on.
import { z } from 'zod';
import { cachedFor } from '../core/cache.ts';
import { isEmpty, withoutUndefined } from '../core/collections.ts';
import { amount, oneOf, tagged } from '../core/fields.ts';
import { UNDEAD_TYPES, type Sheet } from './sheet/sheet.ts';
import { hasTrait } from './sheet/traits.ts';

/** The sides of the GM's creatures. Players' characters, and their servants, are the party. */
export const SIDES = ['friend', 'neutral', 'foe'] as const;
export type Side = (typeof SIDES)[number] | 'party';

/** Those besides one for each kind of undead. */
const LIVING_EMBLEMS = [
  'traveller',
  'warrior',
  'knight',
  'archer',
  'rogue',
  'mage',
  'priest',
  'druid',
  'monk',
  'scholar',
  'builder',
  'anarch',
  'bard',
  'king',
  'dwarf',
  'cultist',
  'slaad',
  'slaad brute',
  'slaad shaper',
  'goblin',
  'ogre',
  'imp',
  'golem',
  'dragon',
  'wolf',
  'spider',
  'snake',
  'bird',
  'horror',
] as const;

export const EMBLEMS = [...LIVING_EMBLEMS, ...UNDEAD_TYPES] as const;
export type Emblem = (typeof EMBLEMS)[number];

/** A picture is known by the SHA-256 of its bytes. */
export const pictureHash = tagged('picture', z.string().regex(/^[0-9a-f]{64}$/, 'is not the hash of a picture'));

export const tokenSchema = z.strictObject({
  /** It shows in place of the emblem. */
  picture: pictureHash.nullable(),
  /** Without one, its sheet suggests one. */
  emblem: oneOf(EMBLEMS).nullable(),
  /** How wide it is drawn. The rules take every creature to be a point. */
  yards: amount(0.25, 30),
});
export type Token = z.infer<typeof tokenSchema>;

export const PLAIN_TOKEN: Readonly<Token> = { picture: null, emblem: null, yards: 1 };

/** What a player may choose of their own token. */
export const faceFields = tokenSchema.omit({ yards: true }).partial();

export function changeFace(creature: { token: Token }, face: z.infer<typeof faceFields> = {}): void {
  creature.token = { ...creature.token, ...withoutUndefined(face) };
}

/** The first that a sheet fits is its emblem. */
const SUGGESTED: [Emblem, (sheet: Sheet) => boolean][] = [
  ['anarch', (sheet) => hasTrait(sheet, 'anarch')],
  ['priest', (sheet) => hasTrait(sheet, 'turn undead')],
  ['druid', (sheet) => hasTrait(sheet, 'initiation')],
  ['mage', (sheet) => hasTrait(sheet, 'magery') || !isEmpty(sheet.spells)],
  ['archer', ({ attacks: [first] }) => Boolean(first?.range)],
  ['warrior', ({ attacks }) => attacks.length > 0],
];

const emblemFor = cachedFor(
  (sheet: Sheet): Emblem => sheet.undead ?? SUGGESTED.find(([, fits]) => fits(sheet))?.[0] ?? 'traveller',
);

export const tokenView = ({ token, sheet }: { token: Token; sheet: Sheet }): Token & { emblem: Emblem } => ({
  ...token,
  emblem: token.emblem ?? emblemFor(sheet),
});

export const WOUNDS = ['unhurt', 'scratched', 'wounded', 'reeling', 'near death'] as const;
export type Wounds = (typeof WOUNDS)[number];

/** By thirds of its HP, which is all that players learn of a foe's. */
export function woundsOf(hp: number, most: number): Wounds {
  if (hp <= 0) return 'near death';
  if (hp < most / 3) return 'reeling';
  if (hp < (2 * most) / 3) return 'wounded';
  return hp < most ? 'scratched' : 'unhurt';
}

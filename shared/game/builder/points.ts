// M1: what a sheet costs, and what is wrong with it.
import { total } from '../../core/collections.ts';
import { signed } from '../../core/log.ts';
import { damageOf, parseDamage, type Damage } from '../../gurps/body/damage.ts';
import { describeArmour } from '../../gurps/sheet/armour.ts';
import { completeSheet, DERIVED, SCORE_NAMES, usualDodge, type Sheet } from '../../gurps/sheet/sheet.ts';
import { tolerancesOf, toleranceTrait } from '../../gurps/sheet/tolerance.ts';
import { defenceBonus, foldName, levelNamed, levelOf, stemOf, traitLevel } from '../../gurps/sheet/traits.ts';
import { defenceFrom, thrustOf, usualBlock } from '../../gurps/sheet/weapons.ts';
import { spellNamed, type Spell } from '../../rules/lorn/spells.ts';
import { roundTo } from '../../space/vector.ts';
import { ADVANTAGES, FLUENCY, LORN_PRICES, type Advantage } from './catalogue.ts';
import { kindOf, listedSkill, pointsFor, skillFloor, skillLevel, spellFloor } from './skills.ts';

const RUNES_TO_LEARN = 12;
const NEVER_TIRES = 30;
const LEAST_SCORE = 6;
const MOST_SHIFT = 5;
const MOST_ACCURACY = 6;

function attributePrice({ costs }: Sheet, score: number, column: keyof typeof LORN_PRICES): number {
  return (
    (costs === 'lorn' ? LORN_PRICES[column][score - 6] : undefined) ?? (score - 10) * (column === 'mind' ? 20 : 10)
  );
}

export function advantagePrice({ name, prices, further }: Advantage, level: number | undefined): number {
  if (level === undefined) return 0;
  if (level <= 0) return name === 'Magery' ? 5 : 0;
  const last = prices.at(-1) ?? 0;
  return prices[Math.ceil(level) - 1] ?? last + (Math.ceil(level) - prices.length) * (further ?? last);
}

export const languagePrice = (sheet: Sheet, level: number): number =>
  (level < 6 ? 0 : (FLUENCY.find((row) => row.level >= level)?.points ?? level - 8)) /
  2 ** Math.min(2, traitLevel(sheet, 'language talent'));

/** The first language at 14 is native, and free. */
export const nativeOf = ({ languages }: Sheet): string | undefined =>
  Object.keys(languages).find((name) => languages[name] === 14);

/** A weapon is priced as one DX/Average skill, however many ways it is used. Fists and teeth at DX are free. */
function attacksPrice(sheet: Sheet): number {
  const best = new Map<string, number>();
  for (const { name, level, damage, reach } of sheet.attacks) {
    // A sheet is priced while its damage is still being typed.
    const blow = parseDamage(damage ?? '');
    const bare =
      reach === 1 && typeof blow !== 'string' && blow.type === 'crushing' && blow.dice <= thrustOf(sheet.st).dice;
    const weapon = stemOf(name);
    if (!(bare && /^(punch|kick|bite)$/.test(weapon) && level <= sheet.dx))
      best.set(weapon, Math.max(level, best.get(weapon) ?? level));
  }
  return total([...best.values()].map((level) => pointsFor(level, sheet.dx - 1)));
}

/** How far Block is above what the Shield skill gives, or its default of DX-4. */
const extraBlock = (sheet: Sheet): number =>
  sheet.block === null ? 0 : Math.max(0, sheet.block - (usualBlock(sheet) ?? defenceFrom(sheet.dx - 4, sheet)));

/** `gear` is what a character file gets from equipment, or pays for under another name. */
function pricesOf(sheet: Sheet, spells: Spell[]): Record<'attributes' | 'advantages' | 'skills' | 'gear', number> {
  const { st, dx, iq, ht, speed, fp } = sheet;
  const attributes = total([
    ...[dx, iq].map((score) => attributePrice(sheet, score, 'mind')),
    ...[st, ht].map((score) => attributePrice(sheet, score, 'body')),
    5 * (sheet.will + sheet.per - 2 * iq),
    2 * (sheet.hp - Math.max(1, st)),
    fp === null ? NEVER_TIRES : 3 * (fp - ht),
    20 * (speed - (dx + ht) / 4),
    5 * (sheet.move - Math.floor(speed)),
  ]);
  const advantages = total(ADVANTAGES.map((each) => advantagePrice(each, levelNamed(sheet.traits, each.name))));
  const native = nativeOf(sheet);
  const skills = total([
    ...Object.entries(sheet.skills).map(([name, level]) => pointsFor(level, skillFloor(sheet, kindOf(sheet, name)))),
    ...Object.entries(sheet.spells).map(([name, level]) =>
      pointsFor(level, spellFloor(sheet, spellNamed(spells, name))),
    ),
    ...Object.entries(sheet.languages).map(([name, level]) => (name === native ? 0 : languagePrice(sheet, level))),
  ]);
  const gear = total([
    15 * (sheet.dodge - usualDodge(sheet)),
    5 * extraBlock(sheet),
    5 * sheet.dr,
    attacksPrice(sheet),
  ]);
  return { attributes, advantages, skills, gear };
}

/** A sheet's point total. An import has its file's total, moved by the price of what has changed since. */
export function pointsOf(sheet: Sheet, spells: Spell[]): number {
  const { imported, costs } = sheet;
  const now = pricesOf(sheet, spells);
  if (!imported || imported.points === null) return roundTo(total(Object.values(now)), 1000);
  // Neither a change of price table nor selling what the file never paid for may free any points.
  const filed = pricesOf({ ...imported.stats, costs, imported: null }, spells);
  const change = total(Object.values({ ...now, gear: Math.max(now.gear, filed.gear) })) - total(Object.values(filed));
  return roundTo(imported.points + change, 1000);
}

const spellsOn = (sheet: Sheet, spells: Spell[]): Spell[] =>
  Object.keys(sheet.spells).flatMap((name) => spellNamed(spells, name) ?? []);

/** The prerequisites that a sheet breaks. */
export function flawsOf(sheet: Sheet, spells: Spell[]): string[] {
  const known = spellsOn(sheet, spells).filter((spell) => spell.class !== 'ritual');
  const lorn = sheet.costs === 'lorn';
  const flaws = [
    lorn &&
      [sheet.st, sheet.dx, sheet.iq, sheet.ht].some((score) => score < 6 || score > 18) &&
      'Lorn’s table prices attributes from 6 to 18.',
    lorn &&
      Object.keys(sheet.skills).some((name) => /^(physician|surgery)\b/.test(foldName(name))) &&
      'Lorn has no Physician or Surgery.',
    ...Object.keys(sheet.skills).map((name) => {
      const after = listedSkill(name)?.after;
      return after !== undefined && !levelNamed(sheet.traits, after) && `${name} needs ${after}.`;
    }),
    known.length > 0 && levelOf(sheet.traits, 'magery') === undefined && 'Spells need Magery.',
    known.length > 0 &&
      (skillLevel(sheet, 'Acarian Runes') ?? 0) < RUNES_TO_LEARN &&
      `Spells need Acarian Runes at ${RUNES_TO_LEARN}.`,
  ];
  return flaws.filter((flaw) => flaw !== false);
}

const isHeavy = ({ dice, adds, times = 1, divisor = 1 }: Damage, mostDice: number): boolean =>
  (dice + adds / 4) * times > mostDice || divisor > 2;

/** What only the GM may give, where there is a budget. */
function excessesOf(sheet: Sheet, spells: Spell[]): string[] {
  const { name, st, dx, iq, ht } = sheet;
  const mostDice = thrustOf(st).dice + 2;
  const heavy = sheet.attacks.filter(
    ({ damage, parry, level, reach, range, accuracy = 0 }) =>
      (damage !== null && isHeavy(damageOf(damage), mostDice)) ||
      (parry ?? 0) > level / 2 + 6 + defenceBonus(sheet) ||
      (reach ?? 0) > 3 ||
      (range ?? 0) > 1000 ||
      accuracy > MOST_ACCURACY,
  );
  const usual = completeSheet({ name, st, dx, iq, ht, traits: sheet.traits });
  const low = (['st', 'dx', 'iq', 'ht'] as const).filter((key) => sheet[key] < LEAST_SCORE);
  const shifted = DERIVED.filter(
    (key) => (key === 'block' ? extraBlock(sheet) : Math.abs((sheet[key] ?? ht) - (usual[key] ?? ht))) > MOST_SHIFT,
  );
  const rare = spellsOn(sheet, spells).filter((spell) => spell.class === 'rare' || spell.class === 'arcane');
  return [
    ...low.map((key) => `Only the GM can allow ${SCORE_NAMES[key]} below ${LEAST_SCORE}.`),
    ...shifted.map((key) => `Only the GM can allow ${SCORE_NAMES[key]} more than ${MOST_SHIFT} from the usual.`),
    ...heavy.map((attack) => `Only the GM can give an attack as strong as ${attack.name}.`),
    ...rare.map((spell) => `${spell.name} is ${spell.class}, so only the GM can give it.`),
  ];
}

/** Where a sheet strays from the builder's own way of buying things. */
const shortcutsOf = (sheet: Sheet, spells: Spell[]): string[] => [
  ...ADVANTAGES.filter(({ name }) => levelNamed(sheet.traits, name) === 0).map(
    ({ name }) => `Only the GM can give ${name} at level 0.`,
  ),
  ...flawsOf(sheet, spells),
  // None of these has a price in the builder.
  ...describeArmour(sheet).map((armour) => `Only the GM can give DR ${armour}.`),
  ...(sheet.sm === 0 ? [] : [`Only the GM can give SM ${signed(sheet.sm)}.`]),
  ...(sheet.body
    ? [`Only the GM can give a body of ${sheet.body.map(({ name, penalty }) => `${name} ${penalty}`).join(', ')}.`]
    : []),
  ...[...tolerancesOf(sheet.traits)].map((kind) => `Only the GM can give ${toleranceTrait(kind)}.`),
];

/** Why a player may not bring this sheet to a table with a budget. Without one, the GM is the judge. */
export function budgetFlaws(sheet: Sheet, spells: Spell[], budget: number, old?: Sheet): string[] {
  if (budget === 0) return [];
  const flawsIn = (each: Sheet): string[] => [...excessesOf(each, spells), ...shortcutsOf(each, spells)];
  // What the GM has allowed once stays allowed, and so does a total that is over the budget.
  const allowed = old ? flawsIn(old) : [];
  // A file was built, and paid for, by the prerequisites of its own books.
  if (sheet.imported) allowed.push(...shortcutsOf({ ...sheet.imported.stats, imported: null }, spells));
  const most = Math.max(budget, old ? pointsOf(old, spells) : 0);
  const points = pointsOf(sheet, spells);
  const leeway = most > budget ? ` The sheet may stay at ${most}, or come down.` : '';
  return [
    ...(points > most ? [`That is ${points} points, and this table allows ${budget}.${leeway}`] : []),
    ...flawsIn(sheet).filter((flaw) => !allowed.includes(flaw)),
  ];
}

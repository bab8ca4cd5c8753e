// M1: what a sheet costs, and what is wrong with it.
import { damageOf } from '../gurps/damage.ts';
import { completeSheet, type Sheet, type SheetFields } from '../gurps/sheet.ts';
import { foldName, levelNamed, levelOf } from '../gurps/traits.ts';
import { thrustOf } from '../gurps/weapons.ts';
import { spellNamed, type Spell } from '../rules/lorn/spells.ts';
import { roundTo } from '../space/vector.ts';
import { ADVANTAGES, FLUENCY, LORN_PRICES, type Advantage } from './catalogue.ts';
import { kindOf, listedSkill, pointsFor, skillFloor, skillLevel, spellFloor } from './skills.ts';

const RUNES_TO_LEARN = 12;
const NEVER_TIRES = 30;
const LEAST_SCORE = 6;
const MOST_SHIFT = 5;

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
  2 ** Math.min(2, Math.floor(levelOf(sheet.traits, 'language talent') ?? 0));

/** The first language at 14 is native, and free. */
export const nativeOf = ({ languages }: Sheet): string | undefined =>
  Object.keys(languages).find((name) => languages[name] === 14);

const total = (amounts: number[]): number => amounts.reduce((sum, each) => sum + each, 0);

/** A weapon is priced as one DX/Average skill, however many ways it is used. Fists and teeth at DX are free. */
function attacksPrice(sheet: Sheet): number {
  const best = new Map<string, number>();
  for (const { name, level, damage, reach } of sheet.attacks) {
    const bare =
      reach === 1 && damageOf(damage).type === 'crushing' && damageOf(damage).dice <= thrustOf(sheet.st).dice;
    const weapon = foldName(name).replace(/ ?\(.*/, '');
    if (!(bare && /^(punch|kick|bite)$/.test(weapon) && level <= sheet.dx))
      best.set(weapon, Math.max(level, best.get(weapon) ?? level));
  }
  return total([...best.values()].map((level) => pointsFor(level, sheet.dx - 1)));
}

export function pointsOf(
  sheet: Sheet,
  spells: Spell[],
): Record<'attributes' | 'advantages' | 'skills' | 'total', number> {
  const { st, dx, iq, ht, speed, fp } = sheet;
  const attributes = total([
    ...[dx, iq].map((score) => attributePrice(sheet, score, 'mind')),
    ...[st, ht].map((score) => attributePrice(sheet, score, 'body')),
    5 * (sheet.will + sheet.per - 2 * iq),
    2 * (sheet.hp - Math.max(1, st)),
    fp === null ? NEVER_TIRES : 3 * (fp - ht),
    20 * (speed - (dx + ht) / 4),
    5 * (sheet.move - Math.floor(speed)),
    15 * (sheet.dodge - Math.floor(speed) - 3),
    5 * sheet.dr,
  ]);
  const advantages = total(ADVANTAGES.map((each) => advantagePrice(each, levelNamed(sheet.traits, each.name))));
  const skills = total([
    ...Object.entries(sheet.skills).map(([name, level]) => pointsFor(level, skillFloor(sheet, kindOf(sheet, name)))),
    ...Object.entries(sheet.spells).map(([name, level]) =>
      pointsFor(level, spellFloor(sheet, spellNamed(spells, name))),
    ),
    ...Object.entries(sheet.languages).map(([name, level]) =>
      name === nativeOf(sheet) ? 0 : languagePrice(sheet, level),
    ),
    attacksPrice(sheet),
  ]);
  return { attributes, advantages, skills, total: roundTo(attributes + advantages + skills, 1000) };
}

/** The prerequisites that a sheet breaks. */
export function flawsOf(sheet: Sheet, spells: Spell[]): string[] {
  const known = Object.keys(sheet.spells)
    .flatMap((name) => spellNamed(spells, name) ?? [])
    .filter((spell) => spell.class !== 'ritual');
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

/** Why a player may not bring this sheet to a table with a budget. Without one, the GM is the judge. */
export function budgetFlaws(sheet: Sheet, spells: Spell[], budget: number, old?: Sheet): string[] {
  if (budget === 0) return [];
  // What the GM has allowed once stays allowed.
  const allowed = old ? budgetFlaws(old, spells, budget) : [];
  const { total: points } = pointsOf(sheet, spells);
  const most = thrustOf(sheet.st).dice + 2;
  const heavy = sheet.attacks.find(
    ({ damage, parry, level, reach, range }) =>
      damageOf(damage).dice + damageOf(damage).adds / 4 > most ||
      (parry ?? 0) > level / 2 + 6 ||
      (reach ?? 0) > 3 ||
      (range ?? 0) > 1000,
  );
  const usual = completeSheet({ name: sheet.name, st: sheet.st, dx: sheet.dx, iq: sheet.iq, ht: sheet.ht });
  const lopsided =
    [sheet.st, sheet.dx, sheet.iq, sheet.ht].some((score) => score < LEAST_SCORE) ||
    (['will', 'per', 'hp', 'fp', 'speed', 'move', 'dodge'] as const).some(
      (key) => Math.abs((sheet[key] ?? usual[key] ?? 0) - (usual[key] ?? 0)) > MOST_SHIFT,
    );
  const rare = Object.keys(sheet.spells)
    .flatMap((name) => spellNamed(spells, name) ?? [])
    .filter((spell) => spell.class === 'rare' || spell.class === 'arcane');
  const flaws = [
    points > budget && `That is ${points} points, and this table allows ${budget}.`,
    lopsided &&
      `Only the GM can allow an attribute below ${LEAST_SCORE}, or a derived value more than ${MOST_SHIFT} from the usual.`,
    heavy !== undefined && `Only the GM can give an attack as strong as ${heavy.name}.`,
    ...ADVANTAGES.filter(({ name }) => levelNamed(sheet.traits, name) === 0).map(
      ({ name }) => `Only the GM can give ${name} at level 0.`,
    ),
    ...rare.map((spell) => `${spell.name} is ${spell.class}, so only the GM can give it.`),
  ];
  return [...flaws.filter((flaw) => flaw !== false), ...flawsOf(sheet, spells)].filter(
    (flaw) => !allowed.includes(flaw),
  );
}

/** A sheet without the values that follow from the others, so that they go on following as it is edited. */
export function slimmed(sheet: Sheet): SheetFields {
  let slim: SheetFields = sheet;
  for (const key of ['will', 'per', 'hp', 'fp', 'move', 'dodge', 'speed'] as const) {
    const without = { ...slim, [key]: undefined };
    if (completeSheet(without)[key] === sheet[key]) slim = without;
  }
  return slim;
}

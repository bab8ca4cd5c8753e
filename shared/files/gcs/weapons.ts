// A GCS sheet's weapons, as attacks and a Block.
import { signed } from '../../core/log.ts';
import { MOST_DICE } from '../../gurps/dice/notation.ts';
import { plainName } from '../../gurps/sheet/traits.ts';
import { attackFields, bestOf, completeAttack, MOST_RANGE_YD, type Attack } from '../../gurps/sheet/weapons.ts';
import { LIMITS } from '../../core/limits.ts';
import { rowName, rowsIn, type Row, type SheetFile, type Weapon } from './file.ts';
import { isUsedUp } from './load.ts';

const YARDS_A_MILE = 1760;
const DAMAGE =
  /^(?:(\d+)d([+-]\d+)?(?:[x×](\d+))?|(\d+))\s*(\([\d.]+\))?\s*(cr|cut|imp|burn|cor|tox|pi(?:\+\+|\+|-)?)(?![a-z])(.*)$/i;

const largestIn = (text: string): number => Math.max(0, ...(text.match(/\d*\.?\d+/g) ?? []).map(Number));

/** A computed Parry or Block, such as `11` or `12F`. It is `No` or empty where there is none. */
function defenceIn(text: string | null | undefined): number | null {
  const score = Number.parseInt(text ?? '', 10);
  return score > 0 ? score : null;
}

function isRanged({ id, type, reach, range, calc }: Weapon): boolean {
  if (type) return type.startsWith('ranged');
  return id && /^w/i.test(id) ? id.startsWith('W') : !reach && Boolean(calc?.range || range);
}

/** The longest range in yards, or 0 for one that is no distance: `Sight`, a page, or a multiple of ST. */
function rangeOf({ range, calc }: Weapon): number {
  const text = (calc?.range || range || '').toLowerCase().replaceAll(/1\/2\s?d|max|,(?=\d{3})/g, '');
  if (/[a-z×]/.test(text.replace(/(mi(les?)?|y(ar)?ds?)\.?/g, ''))) return 0;
  return Math.round(largestIn(text) * (text.includes('mi') ? YARDS_A_MILE : 1));
}

/** Returns why not, if the game cannot roll it. `lost` is whatever had to be left off it. */
function readWeapon(name: string, weapon: Weapon, metal: boolean): { attack: Attack; lost: string[] } | string {
  const { reach, range, calc } = weapon;
  const damage = plainName(calc?.damage ?? '');
  const [, dice, adds = '0', times = '1', flat, divisor, type = '', rest = ''] = DAMAGE.exec(damage) ?? [];
  const count = Number(dice) * Number(times);
  if (!type || rest.includes('/') || count > MOST_DICE)
    return damage ? `the game cannot roll "${damage}"` : 'no damage';
  if (typeof calc?.level !== 'number') return 'no computed level';
  const rangeYd = isRanged(weapon) ? rangeOf(weapon) : null;
  if (rangeYd === 0) return range ? `its range "${plainName(range)}" is not a distance` : 'no range';
  const rolled = flat ?? `${count}d${Number(adds) ? signed(Number(adds) * Number(times)) : ''}`;
  const parsed = attackFields.safeParse({
    name,
    level: calc.level,
    damage: `${rolled} ${type}`,
    ...(rangeYd === null
      ? { reach: Math.max(1, largestIn(calc.reach || reach || '')) }
      : { range: Math.min(rangeYd, MOST_RANGE_YD) }),
    parry: defenceIn(calc.parry),
    fencing: /^\d+\s*U?F/i.test(calc.parry ?? ''),
    iron: metal && !/^(cr|burn|cor|tox)$/i.test(type),
  });
  if (!parsed.success) return 'values past the game’s limits';
  const lost = [
    Number(times) > 1 && `the multiplier of ${name}, which rolls ${rolled} instead`,
    divisor !== undefined && `the armour divisor ${divisor} of ${name}`,
    rest.trim() !== '' && `"${rest.trim()}" in the damage of ${name}`,
    /U/.test(calc.parry ?? '') && `that ${name} is unbalanced`,
    (rangeYd ?? 0) > MOST_RANGE_YD && `the range of ${name} past ${MOST_RANGE_YD} yd`,
  ];
  return { attack: completeAttack(parsed.data, { traits: {} }), lost: lost.filter((each) => each !== false) };
}

function labelOf(row: Row, weapon: Weapon): string {
  const owner = rowName(row);
  const usage = plainName(weapon.usage ?? '');
  const label = (/^natural attacks?$/i.test(owner) ? usage : usage && `${owner} (${usage})`) || owner || 'Attack';
  return label.slice(0, LIMITS.traitNameLength - 5).trim();
}

const isInHand = (row: Row): boolean => row.equipped === true && !isUsedUp(row);

/** `spareParry` is the best of the weapons that had to be left out. */
export function readWeapons(sheet: SheetFile) {
  // Equipment comes first, since a weapon in hand is the likeliest attack.
  const gear = rowsIn(sheet.equipment, isInHand);
  const others = [sheet.traits ?? sheet.advantages, sheet.skills, sheet.spells].flatMap((list) => rowsIn(list));
  const attacks: Attack[] = [];
  const leftOut: string[] = [];
  const blocks: (number | null)[] = [];
  const spareParries: (number | null)[] = [];
  for (const [index, row] of [...gear, ...others].entries()) {
    for (const weapon of row.weapons ?? []) {
      const label = labelOf(row, weapon);
      if (weapon.hide) {
        leftOut.push(`${label} (hidden on the sheet)`);
        continue;
      }
      blocks.push(defenceIn(weapon.calc?.block));
      const twins = attacks.filter((each) => each.name === label || each.name.startsWith(`${label} #`)).length;
      const name = twins > 0 ? `${label} #${twins + 1}` : label;
      const read =
        attacks.length < LIMITS.attacks
          ? readWeapon(name, weapon, index < gear.length)
          : `more than ${LIMITS.attacks} attacks`;
      if (typeof read === 'string') {
        const parry = defenceIn(weapon.calc?.parry);
        spareParries.push(parry);
        leftOut.push(`${name} (${parry === null ? '' : `Parry ${parry}, but `}${read})`);
      } else {
        attacks.push(read.attack);
        leftOut.push(...read.lost);
      }
    }
  }
  const inHand = new Set(gear.map(rowName));
  for (const row of rowsIn(sheet.equipment, () => true)) {
    if (row.weapons?.length && !inHand.has(rowName(row)))
      leftOut.push(`${rowName(row)} (${isUsedUp(row) ? 'quantity 0' : 'not equipped'})`);
  }
  return { attacks, block: bestOf(blocks), spareParry: bestOf(spareParries), leftOut };
}

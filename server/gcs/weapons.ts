// A GCS sheet's weapons, as attacks.
import { signed } from '../../shared/core/log.ts';
import { attackFields, completeAttack, type Attack } from '../../shared/gurps/weapons.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import { flatten, rowName, type Row, type Weapon } from './file.ts';

const MOST_DICE = 100;
const DAMAGE =
  /^(?:(\d+)d([+-]\d+)?(?:[x×](\d+))?|(\d+))\s*(\([\d.]+\))?\s*(cr|cut|imp|burn|cor|tox|pi(?:\+\+|\+|-)?)(?![a-z])(.*)$/i;

const largestIn = (text: string | null | undefined): number =>
  Math.max(0, ...(text?.match(/\d+(?:,\d{3})*/g) ?? []).map((each) => Number(each.replaceAll(',', ''))));

/** Returns why not, if the game cannot roll it. `partly` is whatever had to be left off its damage. */
function readWeapon(
  name: string,
  { reach, range, calc }: Weapon,
  metal: boolean,
): { attack: Attack; partly: boolean } | string {
  const [, dice, adds = '0', times = '1', flat, divisor, type = '', rest = ''] =
    DAMAGE.exec(calc?.damage?.trim() ?? '') ?? [];
  const distance = calc?.range ?? range;
  if (!type || rest.includes('/') || Number(dice) * Number(times) > MOST_DICE)
    return 'damage that the game cannot roll';
  if (typeof calc?.level !== 'number') return 'no computed level';
  if (!reach && distance && /x/i.test(distance)) return 'no computed range';
  const parry = Number.parseInt(calc.parry ?? '', 10);
  const parsed = attackFields.safeParse({
    name,
    level: calc.level,
    damage: `${flat ?? `${Number(dice) * Number(times)}d${signed(Number(adds) * Number(times))}`} ${type}`,
    ...(!reach && distance
      ? { range: largestIn(distance) }
      : { reach: Math.max(1, largestIn(reach?.replaceAll(',', ' '))) }),
    parry: Number.isNaN(parry) ? null : parry,
    iron: metal && !/^(cr|burn|cor|tox)$/i.test(type),
  });
  return parsed.success
    ? { attack: completeAttack(parsed.data), partly: Boolean(divisor ?? rest.trim()) }
    : 'values past the game’s limits';
}

/** `gear` comes first, since a weapon in hand is the likeliest attack. */
export function readAttacks(gear: Row[], others: Row[]): { attacks: Attack[]; leftOut: string[] } {
  const [attacks, leftOut]: [Attack[], string[]] = [[], []];
  for (const [index, row] of [...gear, ...others].entries()) {
    for (const weapon of row.weapons ?? []) {
      const [owner, usage] = [rowName(row), flatten(weapon.usage ?? '')];
      const label = (/^natural attacks?$/i.test(owner) ? usage : usage && `${owner} (${usage})`) || owner || 'Attack';
      const twins = attacks.filter((each) => each.name === label || each.name.startsWith(`${label} #`)).length;
      const name = `${label.slice(0, LIMITS.traitNameLength - 5)}${twins > 0 ? ` #${twins + 1}` : ''}`;
      const read =
        attacks.length < LIMITS.attacks
          ? readWeapon(name, weapon, index < gear.length)
          : `more than ${LIMITS.attacks} attacks`;
      if (typeof read !== 'string') attacks.push(read.attack);
      if (typeof read === 'string' || read.partly)
        leftOut.push(typeof read === 'string' ? `${name} (${read})` : `the special effects of ${name}`);
    }
  }
  return { attacks, leftOut };
}

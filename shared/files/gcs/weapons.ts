// A GCS sheet's weapons, as attacks and a Block.
import { LIMITS } from '../../core/limits.ts';
import { damageOf, parseDamage, pierces } from '../../gurps/body/damage.ts';
import { plainName } from '../../gurps/sheet/traits.ts';
import {
  attackFields,
  bestOf,
  completeAttack,
  MOST_RANGE_YD,
  type Attack,
  type AttackFields,
} from '../../gurps/sheet/weapons.ts';
import { rowName, rowsIn, type Row, type SheetFile, type Weapon } from './file.ts';
import { isUsedUp } from './load.ts';

const YARDS_A_MILE = 1760;
/** Damage, and whatever follows it. */
const DAMAGE = /^([\d+x×d-]+\s*(?:\([\d.]+\))?\s*(?:cr|cut|imp|burn|cor|tox|pi(?:\+\+|\+|-)?))(?![a-z])(.*)$/i;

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

/** In yards. The longest is 0 for a range that is no distance: `Sight`, a page, or a multiple of ST. */
function rangesOf({ range, calc }: Weapon): { halfYd: number; longestYd: number } {
  const text = (calc?.range || range || '').toLowerCase().replaceAll(/1\/2\s?d|max|,(?=\d{3})/g, '');
  if (/[a-z×]/.test(text.replace(/(mi(les?)?|y(ar)?ds?)\.?/g, ''))) return { halfYd: 0, longestYd: 0 };
  const inYards = (part: string, unit: string): number =>
    Math.round(largestIn(part) * (unit.includes('mi') ? YARDS_A_MILE : 1));
  const [half = '', longest] = text.split('/');
  const longestYd = inYards(longest ?? half, longest ?? half);
  // The unit may be written once, after both.
  const halfYd =
    longest === undefined
      ? 0
      : inYards(half, /[a-z]/.test(half) || largestIn(half) > largestIn(longest) ? half : longest);
  return { halfYd: halfYd > longestYd ? 0 : halfYd, longestYd };
}

/** From `1(2)`, `30+1(3)`, `4(3i)` or `T`, which is thrown. Undefined if it is none of those. */
function readShots(text: string): Pick<Attack, 'shots' | 'reload'> | undefined {
  if (/^(-|)$/.test(text)) return {};
  const [whole, held = '1', chambered = '0', seconds, each] =
    /^(?:T|(\d+)(?:\+(\d+))?)(?:\((\d+)(i?)\))?$/i.exec(text) ?? [];
  if (!whole || (seconds === undefined && !/^t/i.test(whole))) return undefined;
  const shots = Number(held) + Number(chambered);
  const reload = Number(seconds ?? 1) * (each ? shots : 1);
  return Math.max(shots, reload) > LIMITS.points || shots < 1 ? undefined : { ...(shots > 1 && { shots }), reload };
}

/** The fields of a ranged attack, and what had to be left off them. */
function readRanged(
  name: string,
  weapon: Weapon,
): { fields: Partial<AttackFields>; lost: (string | false)[] } | string {
  const { halfYd, longestYd } = rangesOf(weapon);
  if (longestYd === 0) return weapon.range ? `its range "${plainName(weapon.range)}" is not a distance` : 'no range';
  const [accuracy = '', shots = '', bulk = '', rate = ''] = (
    ['accuracy', 'shots', 'bulk', 'rate_of_fire'] as const
  ).map((term) =>
    plainName(weapon.calc?.[term] || weapon[term] || '')
      .replaceAll(/[ ,]/g, '')
      .slice(0, 40),
  );
  const loading = readShots(shots);
  const within = (text: string, least: number, most: number): number =>
    Math.max(least, Math.min(most, Number.parseInt(text, 10) || 0));
  return {
    fields: {
      range: Math.min(longestYd, MOST_RANGE_YD),
      halfDamage: Math.min(halfYd, MOST_RANGE_YD),
      accuracy: within(accuracy, 0, LIMITS.modifier),
      bulk: within(bulk, -LIMITS.modifier, 0),
      ...loading,
    },
    lost: [
      longestYd > MOST_RANGE_YD && `the range of ${name} past ${MOST_RANGE_YD} yd`,
      !/^(\d*|-)$/.test(accuracy) && `all but the first figure of the Accuracy "${accuracy}" of ${name}`,
      !loading && `the shots "${shots}" of ${name}, which never needs reloading`,
      /i\)/i.test(shots) && (loading?.shots ?? 1) > 1 && `loading ${name} one shot at a time`,
      !/^(1?|-)$/.test(rate) && `the rate of fire ${rate} of ${name}`,
    ],
  };
}

/** Damage that depends on something else, as `1d/point` does, is all left to the GM. */
function readDamage(text: string): Pick<AttackFields, 'damage' | 'note'> {
  const [, rolled = '', rest = ''] = DAMAGE.exec(text) ?? [];
  const isRolled = typeof parseDamage(rolled) !== 'string' && (rest.trim().startsWith('+') || !rest.includes('/'));
  const note = (isRolled ? rest : text).slice(0, LIMITS.traitNameLength).trim();
  return { damage: isRolled ? rolled : null, note: note || undefined };
}

/** Returns why not, if the game cannot roll it. `lost` is whatever the game will not apply. */
function readWeapon(name: string, weapon: Weapon, metal: boolean): { attack: Attack; lost: string[] } | string {
  const { reach, calc } = weapon;
  if (typeof calc?.level !== 'number') return 'no computed level';
  const { damage, note } = readDamage(plainName(calc.damage ?? ''));
  const span = isRanged(weapon)
    ? readRanged(name, weapon)
    : { fields: { reach: Math.max(1, largestIn(calc.reach || reach || '')) }, lost: [] };
  if (typeof span === 'string') return span;
  const parsed = attackFields.safeParse({
    name,
    level: calc.level,
    damage,
    note,
    ...span.fields,
    parry: defenceIn(calc.parry),
    fencing: /^\d+\s*U?F/i.test(calc.parry ?? ''),
    unbalanced: /^\d+\s*F?U/i.test(calc.parry ?? ''),
    iron: metal && damage !== null && pierces(damageOf(damage)),
  });
  if (!parsed.success) return 'values past the game’s limits';
  const lost = [
    damage === null && `the damage ${note ? `"${note}" ` : ''}of ${name}, which is rolled to hit and left to the GM`,
    damage !== null && note !== undefined && `"${note}" in the damage of ${name}, which the log leaves to the GM`,
    ...span.lost,
  ];
  return { attack: completeAttack(parsed.data, { traits: {} }), lost: lost.filter((each) => each !== false) };
}

function labelOf(row: Row, weapon: Weapon): string {
  const owner = rowName(row);
  const usage = plainName(weapon.usage ?? '');
  const label = (/^natural attacks?$/i.test(owner) ? usage : usage && `${owner} (${usage})`) || owner || 'Attack';
  return label.slice(0, LIMITS.traitNameLength - 5).trim();
}

/** What each kind of weapon shoots, by their names. */
const AMMUNITION: [weapon: RegExp, shot: RegExp][] = [
  [/crossbow/i, /\b(bolts?|quarrels?)\b/i],
  [/bow\b/i, /\barrows?\b/i],
  [/sling/i, /\b(bullets?|stones?|pellets?)\b/i],
  [/blowpipe/i, /\bdarts?\b/i],
  [/./, /\b(ammo|ammunition|cartridges?|rounds|bullets)\b/i],
];

/** A thrown weapon uses up itself. */
function ammunitionOf(row: Row, { shots }: Weapon, carried: string[]): string | undefined {
  const own = rowName(row).slice(0, LIMITS.nameLength).trim();
  if (/^\s*T/i.test(shots ?? '')) return own || undefined;
  const [, shot] = AMMUNITION.find(([weapon]) => weapon.test(own)) ?? [];
  return carried.find((name) => shot?.test(name) && !/quiver|case|pouch/i.test(name));
}

const isInHand = (row: Row): boolean => row.equipped === true && !isUsedUp(row);

/** `spareParry` is the best of the weapons that had to be left out. */
export function readWeapons(sheet: SheetFile, carried: string[]) {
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
        const ammunition = read.attack.range !== null && index < gear.length && ammunitionOf(row, weapon, carried);
        attacks.push(ammunition ? { ...read.attack, ammunition } : read.attack);
        leftOut.push(...read.lost);
      }
    }
  }
  const inHand = new Set(gear.map(rowName));
  for (const row of rowsIn(sheet.equipment, () => true)) {
    if (row.weapons?.length && !inHand.has(rowName(row)))
      leftOut.push(`${rowName(row)} (${isUsedUp(row) ? 'quantity 0' : 'not equipped'})`);
  }
  // The first is the one in hand, until its player picks another.
  attacks.sort((a, b) => Number(a.damage === null) - Number(b.damage === null));
  return { attacks, block: bestOf(blocks), spareParry: bestOf(spareParries), leftOut };
}

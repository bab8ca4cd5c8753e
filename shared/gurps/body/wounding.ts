// B11, B12: what basic damage comes to, through armour and by where it lands.
import type { Modifier } from '../../core/log.ts';
import { roundTo } from '../../space/vector.ts';
import { currentDr, type Creature } from '../creature.ts';
import { tolerancesOf, type Tolerance } from '../sheet/tolerance.ts';
import { isPointed, woundingOf, type Damage, type DamageType } from './damage.ts';
import { partOf, type HitLocation, type Part } from './locations.ts';

/** What gets through is divided by these, where a body has few organs or none. */
const DIVISORS: Record<'Unliving' | 'Homogenous', Partial<Record<DamageType, number>>> = {
  Unliving: { impaling: 1, 'huge piercing': 1, 'large piercing': 2, piercing: 3, 'small piercing': 5 },
  Homogenous: { impaling: 2, 'huge piercing': 2, 'large piercing': 3, piercing: 5, 'small piercing': 10 },
};

/** A limb is crippled by more injury than HP divided by this. */
const CRIPPLED_AT: Partial<Record<Part, number>> = { arm: 2, leg: 2, hand: 3, foot: 3 };

const KNOCKDOWN: Partial<Record<Part, number>> = { skull: -10, eye: -10, face: -5, vitals: -5, groin: -5 };

/** The part whose rules a blow goes by. */
function partStruck(location: HitLocation, has: Set<Tolerance>): Part {
  const part = partOf(location) ?? 'torso';
  const lacks = (kind: Tolerance): boolean => has.has(kind) || has.has('Homogenous') || has.has('Diffuse');
  if ((part === 'skull' || part === 'eye') && lacks('No Brain')) return 'face';
  if ((part === 'vitals' || part === 'groin') && lacks('No Vitals')) return 'torso';
  if (part === 'eye' && has.has('No Eyes')) return 'face';
  return part === 'neck' && has.has('No Neck') ? 'torso' : part;
}

/** As a fraction, since a third is not exact. */
function multiplierOf(type: DamageType, part: Part, has: Set<Tolerance>): [times: number, over: number] {
  const usual = woundingOf(type);
  const tolerant = (divisor: number | undefined): [number, number] => (divisor ? [1, divisor] : [usual, 1]);
  if (has.has('Homogenous')) return tolerant(DIVISORS.Homogenous[type]);
  if ((part === 'skull' || part === 'eye') && type !== 'toxic') return [4, 1];
  if (part === 'vitals' && isPointed(type)) return [3, 1];
  if (has.has('Unliving') && isPointed(type)) return tolerant(DIVISORS.Unliving[type]);
  if (part === 'neck' && type === 'cutting') return [2, 1];
  if ((part === 'neck' && type === 'crushing') || ((part === 'neck' || part === 'face') && type === 'corrosion'))
    return [1.5, 1];
  return [CRIPPLED_AT[part] && isPointed(type) ? Math.min(1, usual) : usual, 1];
}

/** Damage whose dice have been thrown. */
export interface Hit {
  basic: number;
  damage: Pick<Damage, 'type' | 'divisor'>;
  location: HitLocation;
  /** It is all round the victim, as a substance is, and not a blow. */
  engulfs?: boolean;
}

export interface Wound {
  injury: number;
  /** The steps from the basic damage to the injury. */
  sums: string[];
  /** The location that it cripples. */
  cripples: HitLocation | null;
  /** To the roll for a major wound. */
  knockdown: Modifier;
  /** It is to the head or the vitals, so that any shock calls for that roll. */
  stuns: boolean;
}

export function woundFrom(victim: Creature, { basic, damage: { type, divisor = 1 }, location, engulfs }: Hit): Wound {
  const has = tolerancesOf(victim.sheet.traits);
  const part = engulfs ? 'torso' : partStruck(location, has);
  const armour = currentDr(victim, location, type);
  const dr = armour === 0 && divisor < 1 ? 1 : Math.floor(roundTo(armour / divisor, 1e6));
  const [times, over] = multiplierOf(type, part, has);
  const proof = type === 'burning' && victim.statModifiers.fireproof;
  const whole = basic > dr && !proof ? Math.max(1, Math.floor(((basic - dr) * times) / over)) : 0;
  const diffuse = has.has('Diffuse') && !engulfs;
  const share = has.has('Diffuse') ? undefined : CRIPPLED_AT[part];
  const crippling = share ? Math.floor(victim.sheet.hp / share) + 1 : Infinity;
  const most = diffuse ? (isPointed(type) ? 1 : 2) : crippling;
  const sums = [
    dr > 0 && `less DR ${dr}${divisor === 1 ? '' : ` (${armour} against a divisor of ${divisor})`}`,
    whole > 0 && times !== over && `×${over === 1 ? times : `1/${over}`}`,
    whole > most && (diffuse ? `at most ${most} to the Diffuse` : `cut to the ${most} that cripple`),
    Boolean(proof) && 'none to the fireproof',
  ];
  return {
    injury: Math.min(whole, most),
    sums: sums.filter((step) => step !== false),
    cripples: whole >= crippling ? location : null,
    knockdown: { reason: `the ${location.name}`, amount: KNOCKDOWN[part] ?? 0 },
    stuns: part !== 'groin' && part in KNOCKDOWN,
  };
}

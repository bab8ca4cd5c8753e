import { BOTS } from '../../bots/index.ts';
import type { PolicyName } from '../../bots/names.ts';
import { capital } from '../../core/words.ts';
import type { Tactics } from '../../gurps/combat/styles.ts';
import type { Creature } from '../../gurps/creature.ts';
import { UNDEAD_TYPES, type SheetFields, type UndeadType } from '../../gurps/sheet/sheet.ts';
import { toleranceTrait, type Tolerance } from '../../gurps/sheet/tolerance.ts';
import type { AttackFields } from '../../gurps/sheet/weapons.ts';
import type { Emblem, Token } from '../../gurps/token.ts';
import type { AllOrders } from '../../rules/limbo/standing-orders.ts';

export interface Template {
  sheet: SheetFields;
  token: Partial<Token> & { emblem: Emblem };
  /** A foe, unless this says otherwise. */
  side?: Creature['side'];
  policy?: PolicyName;
  orders?: Partial<AllOrders>;
}

// G4: the sources give slaadi no statistics, so these are the project's own.
const SLAAD_TRAITS = { Anarch: 1, Amphibious: 1 };

const claws = (level: number, damage: string): AttackFields[] => [{ name: 'Claws', level, damage }];

const bite = (level: number, damage: string): AttackFields => ({ name: 'Bite', level, damage, parry: null });
/** Warty all over, but for the eyes and a soft throat. */
const SLAAD_HIDE = { drAt: { eye: 0, neck: 1 }, drAgainst: { corrosion: 2 } };

export const SLAAD: Template = {
  sheet: {
    name: 'Slaad',
    st: 18,
    dx: 11,
    iq: 8,
    ht: 13,
    will: 11,
    dr: 2,
    ...SLAAD_HIDE,
    traits: SLAAD_TRAITS,
    attacks: [...claws(12, '1d+2 cutting'), bite(12, '1d+1 impaling')],
  },
  token: { emblem: 'slaad', yards: 1.4 },
  policy: 'prowler',
};

const SHAPER_SHEET: SheetFields = {
  name: 'Slaad shaper',
  st: 15,
  dx: 12,
  iq: 13,
  ht: 12,
  will: 14,
  dr: 2,
  ...SLAAD_HIDE,
  traits: SLAAD_TRAITS,
  skills: { 'Chaos Shaping': 15 },
  attacks: claws(13, '1d+1 cutting'),
};

const SLAAD_SHAPER: Template = { sheet: SHAPER_SHEET, token: { emblem: 'slaad shaper', yards: 1.4 } };

// The source gives the undead only a figure for turning, so the rest is the project's own too.
const UNDEAD: Record<
  UndeadType,
  [st: number, dx: number, iq: number, ht: number, dr: number, attack: string, level: number, damage: string]
> = {
  skeleton: [9, 12, 8, 10, 2, 'Rusty sword', 12, '1d cutting'],
  zombie: [13, 9, 8, 11, 0, 'Fists', 10, '1d crushing'],
  heucuva: [10, 11, 9, 11, 2, 'Claws', 11, '1d-1 cutting'],
  ghoul: [12, 12, 9, 11, 0, 'Claws', 12, '1d cutting'],
  shadow: [8, 13, 9, 11, 0, 'Chill touch', 13, '1d-1 toxic'],
  'ju-ju': [15, 11, 9, 12, 2, 'Fists', 12, '1d+2 crushing'],
  mummy: [18, 10, 10, 12, 3, 'Fists', 12, '2d crushing'],
  wight: [14, 12, 11, 12, 2, 'Draining touch', 13, '1d+1 toxic'],
  ghast: [15, 13, 11, 12, 1, 'Claws', 14, '1d+2 cutting'],
  wraith: [12, 13, 12, 13, 2, 'Draining touch', 14, '1d+2 toxic'],
  ghost: [10, 12, 13, 12, 4, 'Withering touch', 13, '2d-1 toxic'],
  spectre: [12, 14, 13, 13, 4, 'Draining touch', 15, '2d toxic'],
  vampire: [20, 14, 14, 13, 2, 'Bite', 16, '2d impaling'],
  lich: [12, 12, 18, 14, 5, 'Freezing touch', 14, '2d+1 toxic'],
  dracolich: [45, 12, 16, 14, 8, 'Jaws', 15, '5d cutting'],
};

interface Nature extends Pick<SheetFields, 'sm' | 'drAgainst'> {
  tolerances: Tolerance[];
  tactics?: Tactics;
}

const CORPSE: Nature = { tolerances: ['Unliving'] };
const BONES: Nature = { tolerances: ['Unliving', 'No Brain', 'No Vitals', 'No Eyes'], drAgainst: { crushing: -2 } };
const SPIRIT: Nature = { tolerances: ['Diffuse'] };

const NATURES: Record<UndeadType, Nature> = {
  skeleton: BONES,
  zombie: { tolerances: ['Unliving', 'No Vitals'], tactics: { style: 'all-out' } },
  heucuva: BONES,
  ghoul: CORPSE,
  shadow: SPIRIT,
  'ju-ju': { tolerances: ['Unliving', 'No Vitals'] },
  mummy: { tolerances: ['Homogenous'], drAgainst: { burning: -3 } },
  wight: CORPSE,
  ghast: { ...CORPSE, tactics: { deceptive: 1 } },
  wraith: SPIRIT,
  ghost: SPIRIT,
  spectre: SPIRIT,
  vampire: { ...CORPSE, tactics: { deceptive: 2 } },
  lich: BONES,
  dracolich: { ...BONES, sm: 4 },
};

export function undeadTemplate(undead: UndeadType): Template {
  const [st, dx, iq, ht, dr, attack, level, damage] = UNDEAD[undead];
  const name = capital(undead);
  const { tolerances, tactics = null, ...body } = NATURES[undead];
  const traits = Object.fromEntries(
    ["Doesn't Breathe", 'High Pain Threshold', ...tolerances.map(toleranceTrait)].map((trait) => [trait, 1]),
  );
  return {
    sheet: { name, undead, st, dx, iq, ht, dr, ...body, fp: null, traits, attacks: [{ name: attack, level, damage }] },
    token: { emblem: undead, yards: undead === 'dracolich' ? 5 : 1 },
    orders: { fights: 'any', claimInDanger: false, tactics },
  };
}

export const TEMPLATES: Record<string, Template> = {
  Traveller: { sheet: { name: 'Traveller', iq: 11 }, token: { emblem: 'traveller' }, side: 'neutral' },
  Scholar: { sheet: { name: 'Scholar', st: 9, iq: 15, will: 13 }, token: { emblem: 'scholar' }, side: 'neutral' },
  Anarch: {
    sheet: { name: 'Anarch', iq: 11, will: 13, traits: { Anarch: 1 } },
    token: { emblem: 'anarch' },
    side: 'neutral',
  },
  Monk: {
    sheet: {
      name: 'Monk',
      dx: 12,
      iq: 11,
      will: 13,
      attacks: [{ name: 'Staff', level: 13, damage: '1d+2 crushing', reach: 2 }],
    },
    token: { emblem: 'monk' },
    side: 'friend',
  },
  'Slaad (sample)': { sheet: SLAAD.sheet, token: SLAAD.token },
  'Slaad brute (sample)': {
    token: { emblem: 'slaad brute', yards: 2 },
    sheet: {
      name: 'Slaad brute',
      st: 26,
      dx: 11,
      iq: 7,
      ht: 14,
      will: 10,
      dr: 4,
      sm: 1,
      ...SLAAD_HIDE,
      traits: { ...SLAAD_TRAITS, 'High Pain Threshold': 1 },
      attacks: [
        ...claws(12, '2d+2 cutting'),
        { name: 'Backhand', level: 12, damage: '3d crushing', reach: 2, unbalanced: true },
      ],
    },
  },
  'Slaad shaper (sample)': SLAAD_SHAPER,
  Priest: {
    token: { emblem: 'priest' },
    side: 'friend',
    sheet: {
      name: 'Priest',
      iq: 12,
      traits: { 'Turn Undead': 2 },
      attacks: [{ name: 'Mace', level: 11, damage: '1d+3 crushing', iron: true }],
    },
  },
  Mage: {
    token: { emblem: 'mage' },
    side: 'neutral',
    sheet: {
      name: 'Mage',
      st: 9,
      iq: 14,
      traits: { Magery: 2, Literacy: 1 },
      skills: { 'Acarian Lore': 12, 'Acarian Runes': 12 },
      spells: { 'Fire Dart': 14, Daze: 14, Ward: 14, Invisibility: 14 },
    },
  },
  Druid: {
    token: { emblem: 'druid' },
    side: 'friend',
    sheet: {
      name: 'Druid',
      iq: 13,
      traits: { Initiation: 3, Empathy: 1 },
      skills: { Diagnosis: 12 },
      spells: { 'Mend Flesh': 13, 'Breath of the Grove': 12, 'Command Spirit': 12 },
    },
  },
  Archer: {
    token: { emblem: 'archer' },
    side: 'neutral',
    sheet: {
      name: 'Archer',
      dx: 12,
      attacks: [
        {
          name: 'Bow',
          level: 13,
          damage: '1d-1 impaling',
          halfDamage: 100,
          range: 150,
          accuracy: 2,
          reload: 2,
          bulk: -6,
          iron: true,
        },
      ],
    },
    orders: { aimTurns: 1 },
  },
  ...Object.fromEntries(
    (['traveller', 'builder', 'raider', 'priest'] as const).map((policy) => [
      `${BOTS[policy].sheet.name} (a bot)`,
      {
        sheet: BOTS[policy].sheet,
        policy,
        token: { emblem: policy === 'raider' ? 'rogue' : policy },
        side: policy === 'raider' ? 'foe' : 'neutral',
      } satisfies Template,
    ]),
  ),
  ...Object.fromEntries(UNDEAD_TYPES.map(undeadTemplate).map((each) => [`${each.sheet.name} (sample undead)`, each])),
};

import type { Modifier } from '../core/log.ts';
import type { Leg, FramePoint } from '../space/leg.ts';
import { DEFAULT_STANDING_ORDERS, type StandingOrders } from './standing-orders.ts';
import type { Sheet } from './sheet/sheet.ts';

export const CONDITIONS = [
  'asleep',
  'coughing',
  'dead',
  'kneeling',
  'mortally wounded',
  'prone',
  'stunned',
  'unconscious',
] as const;
export type Condition = (typeof CONDITIONS)[number];

/** What a creature has done since its last turn began. */
export const SPENT_IN_A_TURN = ['stay conscious', 'keep going', 'Parry', 'Block', 'retreat'] as const;
/** Those, and what it has done in this second. */
export const SPENDINGS = [...SPENT_IN_A_TURN, 'turn', 'maneuver', 'free claim', 'walk', 'trick'] as const;

/** What magic can do to a creature, each with a level. Any rule set may grant one, and any may read it. */
export const STAT_MODIFIERS = [
  'armour',
  'guard',
  'haste',
  'focus',
  'sight',
  'light',
  'breathless',
  'gills',
  'fireproof',
  'invisible',
  'truesight',
  'drained',
] as const;
export type StatModifier = (typeof STAT_MODIFIERS)[number];

export const STANCES = ['all-out attack', 'double defense', 'increased defense'] as const;
export type Stance = (typeof STANCES)[number];

export interface Creature {
  id: string;
  sheet: Sheet;
  /** A player's character, whether or not anyone sits in its seat. The rest are the GM's. */
  player: boolean;
  hidden: boolean;
  /** It is removed when its seat leaves the table. */
  guest: boolean;
  /** Which of the players' colours is its own, once players have known it as one of their characters. */
  colour: number | null;
  /** The bot that plays it, if any. */
  policy: string | null;
  leg: Leg;
  /** Where it is walking, and the yards a second that its leg was planned for. On a detour, the leg ends short of it. */
  goal: (FramePoint & { pace: number | null; landmark?: string; detour?: boolean }) | null;
  orders: StandingOrders;
  /** A maneuver allows only a step, for one second from when it was taken. */
  steppingUntilTick: number;
  /** Its Move is 1 less until then. */
  slowedUntilTick: number;
  /** A modifier to its next attack or defence. */
  edge: number;
  /** The shaped ground that it belongs to, if it is a native animal. */
  herd: string | null;
  spent: (typeof SPENDINGS)[number][];
  /** How far it has gone in this second, and how much of a second that takes at its best pace. */
  movedYd: number;
  movedSeconds: number;
  /** Its own turn, while that is under way: the injury whose shock it feels, and whether a stun has taken the turn. */
  turn: { injury: number; lost: boolean } | null;
  /** What its last maneuver does to its defences, until its next turn. */
  stance: Stance | null;
  /** Whom it holds in a grapple. */
  grappling: string | null;
  /** When it last used Luck, in seconds of play. */
  luckUsed: number[];
  boons: Partial<Record<StatModifier, number>>;
  /** Who has noticed it since it became invisible. */
  noticedBy: string[];
  /** Counts like lost HP toward reeling and passing out, but never toward death. */
  pain: number;
  hp: number;
  fp: number | null;
  /** Basic corrosion damage so far, which wears DR away. */
  corrosion: number;
  conditions: Condition[];
  /** The wounds that will hinder its next turn. */
  shock: { tick: number; injury: number }[];
  /** When it was last stunned. */
  stunTick: number;
  /** Seconds spent so far in each state that leads somewhere. */
  seconds: { airless: number; resting: number; asleep: number; cleanAir: number; senseless: number; dying: number };
}

export const soundBody = (sheet: Sheet) =>
  ({
    hp: sheet.hp,
    fp: sheet.fp,
    corrosion: 0,
    pain: 0,
    conditions: [],
    shock: [],
    turn: null,
    seconds: { airless: 0, resting: 0, asleep: 0, cleanAir: 0, senseless: 0, dying: 0 },
  }) satisfies Partial<Creature>;

/** All of a creature but who and where it is, as it stands on arriving. */
export const freshStart = (sheet: Sheet) =>
  ({
    guest: false,
    goal: null,
    orders: { ...DEFAULT_STANDING_ORDERS },
    steppingUntilTick: 0,
    slowedUntilTick: 0,
    edge: 0,
    herd: null,
    spent: [],
    movedYd: 0,
    movedSeconds: 0,
    stunTick: 0,
    colour: null,
    stance: null,
    grappling: null,
    luckUsed: [],
    boons: {},
    noticedBy: [],
    ...soundBody(sheet),
  }) satisfies Partial<Creature>;

export const is = (creature: Creature, condition: Condition): boolean => creature.conditions.includes(condition);

export const isOutCold = (creature: Creature): boolean => is(creature, 'unconscious') || is(creature, 'dead');

const SENSELESS = ['dead', 'unconscious', 'asleep'] as const;

/** What keeps it from even thinking, if anything does. */
export const senseless = (creature: Creature): Condition | undefined =>
  creature.conditions.length === 0 ? undefined : SENSELESS.find((condition) => is(creature, condition));

/** What keeps it from taking a maneuver, if anything does. */
export const helpless = (creature: Creature): Condition | undefined =>
  senseless(creature) ?? (is(creature, 'stunned') ? 'stunned' : undefined);

export const feltHp = ({ hp, pain }: Creature): number => hp - pain;

export const isReeling = (creature: Creature): boolean => feltHp(creature) < creature.sheet.hp / 3;

export const isExhausted = ({ fp, sheet }: Creature): boolean => fp !== null && sheet.fp !== null && fp < sheet.fp / 3;

export const isSpent = ({ fp, sheet }: Creature): boolean => fp !== null && fp <= 0 && sheet.fp !== 0;

/** B6, B7: Move and Dodge are halved once for low HP and once for low FP. */
export function hampered(creature: Creature, value: number): number {
  const hurt = isReeling(creature) ? Math.ceil(value / 2) : value;
  return isExhausted(creature) ? Math.ceil(hurt / 2) : hurt;
}

export const currentDr = ({ sheet, corrosion, boons }: Creature): number =>
  Math.max(0, sheet.dr - Math.floor(corrosion / 5)) + Math.max(0, boons.armour ?? 0);

export const totalInjury = (wounds: Creature['shock']): number => wounds.reduce((sum, { injury }) => sum + injury, 0);

/** B6: the shock of the turn that is under way, or else of the next. */
function shockOf({ sheet, turn, shock }: Creature): number {
  const injuryEach = sheet.hp < 20 ? 1 : Math.floor(sheet.hp / 10);
  return Math.min(4, Math.floor((turn?.injury ?? totalInjury(shock)) / injuryEach));
}

/** Shock hinders what a creature does with its turn, and so not a `reaction` to what others do. */
export function attributeModifiers(creature: Creature, attribute: 'DX' | 'IQ', reaction = false): Modifier[] {
  return [
    { reason: 'shock', amount: reaction ? 0 : -shockOf(creature) },
    { reason: 'coughing', amount: is(creature, 'coughing') ? (attribute === 'DX' ? -3 : -1) : 0 },
  ].filter(({ amount }) => amount !== 0);
}

export const postureOf = (creature: Creature): 'prone' | 'kneeling' | 'standing' =>
  is(creature, 'prone') ? 'prone' : is(creature, 'kneeling') ? 'kneeling' : 'standing';

export const moveOf = (creature: Creature): number =>
  hampered(creature, Math.max(0, creature.sheet.move + (creature.boons.haste ?? 0)));

/** M11: whether invisibility keeps a creature from a viewer's notice. */
export const isVeiled = (creature: Creature, viewer: Creature): boolean =>
  Boolean(creature.boons.invisible) && !viewer.boons.truesight && !creature.noticedBy.includes(viewer.id);

import { z } from 'zod';
import { id, name } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { counts, modifierSchema, type Modifier } from '../core/log.ts';
import { count, list, object, tick, yards } from '../core/saved.ts';
import { framePointSchema, legSchema } from '../space/leg.ts';
import { pointSchema } from '../space/vector.ts';
import type { DamageType } from './body/damage.ts';
import { bearsWeight, bodyOf, mainLocation } from './body/locations.ts';
import { drOf } from './sheet/armour.ts';
import { completeSheet, sheetFields, type Sheet } from './sheet/sheet.ts';
import { DEFAULT_STANDING_ORDERS, standingOrderFields } from './standing-orders.ts';
import { PLAIN_TOKEN, SIDES, tokenSchema } from './token.ts';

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

const stance = z.enum(['all-out attack', 'move and attack', 'double defense', 'increased defense']);
export type Stance = z.infer<typeof stance>;

/** How many corners of its way a walker keeps in mind. */
export const KEPT_TURNS = 24;

export const creatureSchema = object({
  id,
  sheet: sheetFields.required().transform(completeSheet),
  /** A player's character, whether or not anyone sits in its seat. The rest are the GM's. */
  player: z.boolean(),
  hidden: z.boolean(),
  /** It is removed when its seat leaves the table. */
  guest: z.boolean(),
  /** Which of the players' colours is its own, once players have known it as one of their characters. */
  colour: count.nullable(),
  token: tokenSchema,
  /** Where it stands toward the party, unless it is one of them. */
  side: z.enum(SIDES),
  /** The name of the GM's group that it is in. */
  group: name.nullable(),
  /** The bot that plays it, if any. */
  policy: z.string().nullable(),
  leg: legSchema,
  /** Where it is walking. */
  goal: framePointSchema
    .extend({
      /** The yards a second that its leg was planned for. */
      pace: z.number().min(0).nullable(),
      /** The id of what lies there, if it is making for that rather than for a spot. */
      toward: id.optional(),
      /** Yards a second that it keeps under, for the sake of those who follow. */
      mostPace: z.number().nonnegative().optional(),
      /** The next corners of its way, in its leg's frame, if the leg ends short of the goal. */
      turns: list(pointSchema, KEPT_TURNS).optional(),
      /** Since when it has been waiting for a long search, and how many steps have proved too few for that. */
      waiting: object({ sinceTick: tick, steps: count }).optional(),
      /** It gives up without a word if there is no way, or the next stretch is not safe. */
      wary: z.literal(true).optional(),
    })
    .nullable(),
  standingOrders: standingOrderFields,
  /** A maneuver allows only a step, for one second from when it was taken. */
  steppingUntilTick: tick,
  /** What it has done since its last turn began, and in this second. */
  spent: z.array(z.enum([...SPENT_IN_A_TURN, 'turn', 'maneuver', 'walk'])),
  /** How far it has gone in this second, and how much of a second that takes at its best pace. */
  movedYd: yards,
  movedSeconds: z.number(),
  /** Its own turn, while that is under way: the injury whose shock it feels, and whether a stun has taken the turn. */
  turn: object({
    injury: count,
    lost: z.boolean(),
    /** What its beginning put an end to, in case a held turn comes before it after all. */
    ended: object({
      stance: stance.nullable(),
      swung: z.string().nullable(),
      spent: z.array(z.enum(SPENT_IN_A_TURN)),
    }).optional(),
  }).nullable(),
  /** What its last maneuver does to its defences, until its next turn. */
  stance: stance.nullable(),
  /** The unbalanced weapon that it has attacked with since its turn began. */
  swung: z.string().nullable(),
  /** Whom it has aimed a weapon at, or evaluated, and for how many turns. */
  study: object({
    kind: z.enum(['aim', 'evaluate']),
    target: id,
    weapon: z.string().nullable(),
    turns: count,
  }).nullable(),
  /** What its feint takes off a foe's defences. It is `fresh` in the turn that it was made in, and ends with the next. */
  feint: object({ target: id, penalty: count, fresh: z.boolean() }).nullable(),
  /** Its weapons that are not fully loaded: the shots that they have fired, and the Ready maneuvers since. */
  reloads: list(object({ weapon: z.string(), fired: count, readied: count }), LIMITS.attacks),
  /** Free modifiers that wait for its next success roll. */
  nextRoll: list(modifierSchema, LIMITS.waitingModifiers),
  /** Whom it holds in a grapple. */
  grappling: id.nullable(),
  /** Whom it is carrying. */
  carrying: id.nullable(),
  /** Whom it is tending, and for how long it has been. */
  tending: object({ target: id, seconds: count }).nullable(),
  /** When it last used Luck, in seconds of play. */
  luckUsed: z.array(z.number()),
  /** What the rule sets have granted it. `pain` counts like lost HP toward reeling and passing out, but not death. */
  statModifiers: z.partialRecord(z.enum([...STAT_MODIFIERS, 'pain']), z.int()),
  /** Who has noticed it since it became invisible. */
  noticedBy: z.array(id),
  hp: z.int(),
  fp: z.int().nullable(),
  /** How much of what is missing its player took off by hand, once they have. */
  marked: object({ hp: count, fp: count }).optional(),
  /** Basic corrosion damage so far, which wears DR away. */
  corrosion: count,
  conditions: list(z.enum(CONDITIONS), CONDITIONS.length),
  /** The names of its locations that are crippled. */
  crippled: list(z.string(), LIMITS.locations),
  /** The wounds that will hinder its next turn. */
  shock: z.array(object({ tick, injury: count })),
  /** When it was last stunned. */
  stunTick: tick,
  /** Seconds spent so far in each state that leads somewhere. */
  seconds: object({ airless: count, resting: count, asleep: count, cleanAir: count, senseless: count, dying: count }),
});
export interface Creature extends z.infer<typeof creatureSchema> {}
export type Goal = NonNullable<Creature['goal']>;

export const soundBody = (sheet: Sheet) =>
  ({
    hp: sheet.hp,
    fp: sheet.fp,
    corrosion: 0,
    conditions: [],
    crippled: [],
    shock: [],
    turn: null,
    seconds: { airless: 0, resting: 0, asleep: 0, cleanAir: 0, senseless: 0, dying: 0 },
  }) satisfies Partial<Creature>;

/** What a fight leaves on a creature from one turn to the next, when there is none. */
export const AT_EASE = { stance: null, swung: null, study: null, feint: null } satisfies Partial<Creature>;

/** All of a creature but who and where it is, as it stands on arriving. */
export const freshStart = (sheet: Sheet) =>
  ({
    guest: false,
    token: { ...PLAIN_TOKEN },
    side: 'foe',
    group: null,
    goal: null,
    standingOrders: { ...DEFAULT_STANDING_ORDERS },
    steppingUntilTick: 0,
    spent: [],
    movedYd: 0,
    movedSeconds: 0,
    stunTick: 0,
    colour: null,
    ...AT_EASE,
    reloads: [],
    nextRoll: [],
    grappling: null,
    carrying: null,
    tending: null,
    luckUsed: [],
    statModifiers: {},
    noticedBy: [],
    ...soundBody(sheet),
  }) satisfies Partial<Creature>;

export const is = (creature: Pick<Creature, 'conditions'>, condition: Condition): boolean =>
  creature.conditions.includes(condition);

export const isOutCold = (creature: Creature): boolean => is(creature, 'unconscious') || is(creature, 'dead');

const SENSELESS = ['dead', 'unconscious', 'asleep'] as const;

/** What keeps it from even thinking, if anything does. */
export const senseless = (creature: Pick<Creature, 'conditions'>): Condition | undefined =>
  creature.conditions.length === 0 ? undefined : SENSELESS.find((condition) => is(creature, condition));

/** What keeps it from taking a maneuver, if anything does. */
export const helpless = (creature: Pick<Creature, 'conditions'>): Condition | undefined =>
  senseless(creature) ?? (is(creature, 'stunned') ? 'stunned' : undefined);

export const feltHp = ({ hp, statModifiers }: Creature): number => hp - (statModifiers.pain ?? 0);

export const isReeling = (creature: Creature): boolean => feltHp(creature) < creature.sheet.hp / 3;

export const isExhausted = ({ fp, sheet }: Creature): boolean => fp !== null && sheet.fp !== null && fp < sheet.fp / 3;

export const isOutOfFp = ({ fp, sheet }: Creature): boolean => fp !== null && fp <= 0 && sheet.fp !== 0;

/** B6, B7: Move and Dodge are halved once for low HP and once for low FP. */
export function hampered(creature: Creature, value: number): number {
  const hurt = isReeling(creature) ? Math.ceil(value / 2) : value;
  return isExhausted(creature) ? Math.ceil(hurt / 2) : hurt;
}

export const currentDr = (
  { sheet, corrosion, statModifiers }: Creature,
  location = mainLocation(sheet),
  type?: DamageType,
): number =>
  Math.max(0, drOf(sheet, location, type) - Math.floor(corrosion / 5)) + Math.max(0, statModifiers.armour ?? 0);

/** B11: with a leg or a foot crippled, a creature cannot stand, unless it goes on more than two. */
export const isLame = ({ crippled, sheet }: Creature): boolean =>
  crippled.length > 0 &&
  !bodyOf(sheet).some(({ id, name }) => id === 'leg' && /fore|mid|hind|\d/.test(name)) &&
  bodyOf(sheet).some((location) => bearsWeight(location) && crippled.includes(location.name));

export function spoilAim(creature: Creature): void {
  if (creature.study?.kind === 'aim') creature.study = null;
}

export const injuryPerShock = ({ hp }: Sheet): number => (hp < 20 ? 1 : Math.floor(hp / 10));

export const totalInjury = (wounds: Creature['shock']): number => wounds.reduce((sum, { injury }) => sum + injury, 0);

/** B6: the shock of the turn that is under way, or else of the next. */
function shockOf({ sheet, turn, shock }: Creature): number {
  return Math.min(4, Math.floor((turn?.injury ?? totalInjury(shock)) / injuryPerShock(sheet)));
}

/** Shock hinders what a creature does with its turn, and so not a `reaction` to what others do. */
export function attributeModifiers(creature: Creature, attribute: 'DX' | 'IQ', reaction = false): Modifier[] {
  return [
    { reason: 'shock', amount: reaction ? 0 : -shockOf(creature) },
    { reason: 'coughing', amount: is(creature, 'coughing') ? (attribute === 'DX' ? -3 : -1) : 0 },
  ].filter(counts);
}

export const postureOf = (creature: Creature): 'prone' | 'kneeling' | 'standing' =>
  is(creature, 'prone') ? 'prone' : is(creature, 'kneeling') ? 'kneeling' : 'standing';

export function moveOf(creature: Creature): number {
  const move = hampered(creature, Math.max(0, creature.sheet.move + (creature.statModifiers.haste ?? 0)));
  return creature.carrying ? Math.ceil(move / 2) : move;
}

/** Whether invisibility keeps a creature from a viewer's notice. */
export const isVeiled = (creature: Creature, viewer: Creature): boolean =>
  Boolean(creature.statModifiers.invisible) &&
  !viewer.statModifiers.truesight &&
  !creature.noticedBy.includes(viewer.id);

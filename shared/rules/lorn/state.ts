import { z } from 'zod';
import { name, wholeNumber } from '../../core/fields.ts';
import { TICKS_PER_MINUTE } from '../../core/time.ts';
import type { BaseWorld, RuleContext } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import type { BaseRulings } from '../../gurps/rulings.ts';
import { levelOf } from '../../gurps/sheet/traits.ts';
import type { FramePoint } from '../../space/leg.ts';
import type { Point } from '../../space/vector.ts';
import type { Band, TableName } from './bands.ts';
import { SPELLS, type Spell } from './spells.ts';
import { REGIONS, type Hindrance, type LornRulings, type Region } from './tables.ts';

export const itemFields = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      kind: z.literal('emmilstone'),
      name,
      capacity: wholeNumber(1, 1000),
      spent: wholeNumber(0, 1000).default(0),
    }),
    z.strictObject({
      kind: z.literal('talisman'),
      name,
      /** Names of spells and of colleges. */
      helps: z.array(name, 'must be a list').min(1, 'must name a spell or a college').max(30, 'must list at most 30'),
      skill: wholeNumber(0, 10).default(0),
      saves: wholeNumber(0, 100).default(0),
    }),
    /** A robe's `wear` is the injury that it has let through. Silk takes none. */
    z.strictObject({
      kind: z.literal('robe'),
      name,
      pd: wholeNumber(0, 10).default(0),
      dr: wholeNumber(0, 20).default(0),
      silk: z.boolean().default(false),
      wear: wholeNumber(0, 1e9).default(0),
    }),
  ],
  '"kind" must be emmilstone, talisman or robe',
);
export type Item = z.output<typeof itemFields>;

/** `safely` lets a spell lapse rather than take the tally over the threshold. */
export const KEEPS = ['always', 'safely', 'no'] as const;
export type Keep = (typeof KEEPS)[number];

export interface Locale {
  region: Region;
  holy: boolean;
  mana: number;
  /** How many ley lines are in reach. */
  leys: number;
}

export interface Casting {
  /** As it was listed when the casting began. */
  spell: Spell;
  level: number;
  subject: string;
  spot: FramePoint | null;
  sinceTick: number;
  seconds: number;
  hindrances: Hindrance[];
  /** The name of the emmilstone that pays. */
  stone: string | null;
  keep: Keep;
  /** Where it began, which counts however far the ground then drifts. */
  locale: Locale;
  /** Taken since it began. */
  injury: number;
  /** M9: healing starts with a minute of diagnosis. */
  diagnosis: 'due' | 'sound' | 'failed' | null;
}

/** Magic that is in force on a creature. */
export interface ActiveSpell {
  id: string;
  name: string;
  effect: string;
  caster: string;
  subject: string;
  untilTick: number;
  /** Null once it cannot be maintained. */
  upkeep: { cost: number; seconds: number; keep: Keep } | null;
}

/** What Lorn remembers about a creature that has had to do with magic. */
export interface Mage {
  tally: number;
  calamities: number;
  /** The last night's recovery. */
  restedTick: number;
  ironInside: boolean;
  /** M8: what a ley line takes off the next cost, and when it was drawn. */
  drawn: number;
  drawnTick: number;
  casting: Casting | null;
  items: Item[];
}

export const SITE_KINDS = [...REGIONS, 'holy', 'ley'] as const;

export const SITE_NAMES: Record<Site['kind'], string> = {
  north: 'The north',
  middle: 'The middle lands',
  south: 'The south',
  holy: 'A holy place',
  ley: 'A ley line',
};

/** A region, a holy place or a ley line, which stays put on the plane. */
export interface Site {
  id: string;
  kind: (typeof SITE_KINDS)[number];
  /** A ley line has two points, and the rest a middle and a radius. */
  path: Point[];
  halfYd: number;
  /** Only those who sense spirits are shown it. */
  hidden: boolean;
  /** A modifier of its own to all magic there. */
  mana: number;
}

export interface Lorn {
  /** Who has retreated, and the tick by which their next turn is over. */
  offBalance: Record<string, number>;
  mages: Record<string, Mage>;
  workings: ActiveSpell[];
  /** Later ones lie on top. */
  sites: Site[];
  /** What the GM has written in place of the usual. */
  spells: Spell[] | null;
  tables: Partial<Record<TableName, Band[]>>;
}

export interface LornWorld extends BaseWorld {
  rulings: BaseRulings & LornRulings;
  lorn: Lorn;
}
export type LornContext = RuleContext<LornWorld>;

export const DAY_TICKS = 24 * 60 * TICKS_PER_MINUTE;

export const newLorn = (): Lorn => ({ offBalance: {}, mages: {}, workings: [], sites: [], spells: null, tables: {} });

export const checkLornOn = (world: LornWorld): Refusal | undefined =>
  world.rulings.lorn ? undefined : refuse('The rules of Lorn are switched off at this table.');

export const spellsOf = ({ spells }: Pick<Lorn, 'spells'>): Spell[] => spells ?? SPELLS;

/** For reading. One that is not on record is as good as new. */
export const mageOf = ({ lorn, tick }: LornWorld, { id }: Creature): Mage =>
  lorn.mages[id] ?? {
    tally: 0,
    calamities: 0,
    restedTick: tick - (tick % DAY_TICKS),
    ironInside: false,
    drawn: 0,
    drawnTick: 0,
    casting: null,
    items: [],
  };

/** For changing. */
export const ensureMage = (world: LornWorld, creature: Creature): Mage =>
  (world.lorn.mages[creature.id] ??= mageOf(world, creature));

export const traitLevel = ({ sheet }: Pick<Creature, 'sheet'>, trait: Parameters<typeof levelOf>[1]): number =>
  Math.floor(levelOf(sheet.traits, trait) ?? 0);

export const maintainedBy = ({ lorn }: LornWorld, { id }: Creature): ActiveSpell[] =>
  lorn.workings.filter(({ caster, upkeep }) => caster === id && upkeep !== null && upkeep.keep !== 'no');

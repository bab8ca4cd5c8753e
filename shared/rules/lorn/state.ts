import { z } from 'zod';
import { flag, id, name, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { modifierSchema } from '../../core/log.ts';
import { byId, count, list, object, tick, yards } from '../../core/saved.ts';
import { TICKS_PER_MINUTE } from '../../core/time.ts';
import type { RuleContext } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import type { BaseRulings, BaseWorld } from '../../gurps/world.ts';
import { framePointSchema } from '../../space/leg.ts';
import { pointSchema } from '../../space/vector.ts';
import { bandFields, TABLE_NAMES } from './bands.ts';
import { effectField, spellFields, SPELLS, type Spell } from './spells.ts';
import { HINDRANCE_NAMES, REGIONS, type LornRulings } from './tables.ts';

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
      helps: list(name, 30).min(1, 'must name a spell or a college'),
      skill: wholeNumber(0, 10).default(0),
      saves: wholeNumber(0, 100).default(0),
    }),
    /** A robe's `wear` is the injury that it has let through. Silk takes none. */
    z.strictObject({
      kind: z.literal('robe'),
      name,
      pd: wholeNumber(0, 10).default(0),
      dr: wholeNumber(0, 20).default(0),
      silk: flag,
      wear: wholeNumber(0, 1e9).default(0),
    }),
  ],
  '"kind" must be emmilstone, talisman or robe',
);
export type Item = z.output<typeof itemFields>;

/** `safely` lets a spell lapse rather than take the tally over the threshold. */
export const KEEPS = ['always', 'safely', 'no'] as const;

const keep = z.enum(KEEPS);
export type Keep = z.infer<typeof keep>;

const locale = object({
  region: z.enum(REGIONS),
  holy: z.boolean(),
  mana: z.int(),
  /** How many ley lines are in reach. */
  leys: count,
});
export type Locale = z.infer<typeof locale>;

const casting = object({
  /** As it was listed when the casting began. */
  spell: spellFields,
  level: z.int(),
  subject: id,
  spot: framePointSchema.nullable(),
  sinceTick: tick,
  seconds: count,
  hindrances: list(z.enum(HINDRANCE_NAMES), HINDRANCE_NAMES.length),
  /** The name of the emmilstone that pays. */
  stone: z.string().nullable(),
  keep,
  /** Where it began, which counts however far the ground then drifts. */
  locale,
  /** Taken since it began. */
  injury: count,
  /** The caster's free modifier. */
  modifier: modifierSchema.optional(),
  /** M9: healing starts with a minute of diagnosis. */
  diagnosis: z.enum(['due', 'sound', 'failed']).nullable(),
});
export type Casting = z.infer<typeof casting>;

/** Magic that is in force on a creature. */
const activeSpell = object({
  id,
  name: z.string(),
  effect: effectField,
  caster: id,
  subject: id,
  untilTick: tick,
  /** Null once it cannot be maintained. */
  upkeep: object({ cost: count, seconds: count.min(1), keep }).nullable(),
});
export type ActiveSpell = z.infer<typeof activeSpell>;

/** What Lorn remembers about a creature that has had to do with magic. */
const mage = object({
  tally: count,
  calamities: count,
  /** The last night's recovery. */
  restedTick: tick,
  /** M7: what iron has done to it, and whether any is still in the wound. */
  pain: count,
  ironInside: z.boolean(),
  /** M8: what a ley line takes off the next cost, and when it was drawn. */
  drawn: count,
  drawnTick: tick,
  casting: casting.nullable(),
  items: list(itemFields, LIMITS.items),
});
export type Mage = z.infer<typeof mage>;

export const SITE_KINDS = [...REGIONS, 'holy', 'ley'] as const;

export const SITE_NAMES: Record<Site['kind'], string> = {
  north: 'The north',
  middle: 'The middle lands',
  south: 'The south',
  holy: 'A holy place',
  ley: 'A ley line',
};

/** A region, a holy place or a ley line, which stays put on the plane. */
const site = object({
  id,
  kind: z.enum(SITE_KINDS),
  /** A ley line has two points, and the rest a middle and a radius. */
  path: list(pointSchema, 2).min(1),
  halfYd: yards.min(0),
  /** Only those who sense spirits are shown it. */
  hidden: z.boolean(),
  /** A modifier of its own to all magic there. */
  mana: z.int(),
});
export type Site = z.infer<typeof site>;

export const lornSchema = object({
  /** Who has retreated, and the tick by which their next turn is over. */
  offBalance: byId(tick),
  mages: z.record(id, mage),
  activeSpells: z.array(activeSpell),
  /** Later ones lie on top. */
  sites: list(site, LIMITS.sites),
  /** What the GM has written in place of the usual. */
  spells: list(spellFields, LIMITS.spells).nullable(),
  tables: z.partialRecord(z.enum(TABLE_NAMES), list(bandFields, 1000)),
});
export type Lorn = z.infer<typeof lornSchema>;

export interface LornWorld extends BaseWorld {
  rulings: BaseRulings & LornRulings;
  lorn: Lorn;
}
export type LornContext = RuleContext<LornWorld>;

export const DAY_TICKS = 24 * 60 * TICKS_PER_MINUTE;

export const newLorn = (): Lorn => ({
  offBalance: {},
  mages: {},
  activeSpells: [],
  sites: [],
  spells: null,
  tables: {},
});

export const checkLornOn = (world: LornWorld): Refusal | undefined =>
  world.rulings.lorn ? undefined : refuse('The rules of Lorn are switched off at this table.');

export const spellsOf = ({ spells }: Pick<Lorn, 'spells'>): Spell[] => spells ?? SPELLS;

/** For reading. One that is not on record is as good as new. */
export const mageOf = ({ lorn, tick }: LornWorld, { id }: Creature): Mage =>
  lorn.mages[id] ?? {
    tally: 0,
    calamities: 0,
    restedTick: tick - (tick % DAY_TICKS),
    pain: 0,
    ironInside: false,
    drawn: 0,
    drawnTick: 0,
    casting: null,
    items: [],
  };

/** For changing. */
export const ensureMage = (world: LornWorld, creature: Creature): Mage =>
  (world.lorn.mages[creature.id] ??= mageOf(world, creature));

export const maintainedBy = ({ lorn }: LornWorld, { id }: Creature): ActiveSpell[] =>
  lorn.activeSpells.filter(({ caster, upkeep }) => caster === id && upkeep !== null && upkeep.keep !== 'no');

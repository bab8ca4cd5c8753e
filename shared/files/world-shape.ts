// The shape of a world, for one that arrives in a file. What the server saved itself is trusted.
import { z } from 'zod';
import { POLICY_NAMES } from '../bots/names.ts';
import { CUES, type LogEntry } from '../core/log.ts';
import { mediumFields, rulingFields } from '../game/gm/rulings.ts';
import { STAT_MODIFIERS, CONDITIONS, SPENDINGS, STANCES } from '../gurps/creature.ts';
import { DAMAGE_TYPES } from '../gurps/body/damage.ts';
import { standingOrderFields } from '../gurps/standing-orders.ts';
import { completeSheet, sheetFields } from '../gurps/sheet/sheet.ts';
import { amount, id, name, wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { FEATURE_NAMES } from '../rules/limbo/terrain/features.ts';
import { LANDMARK_KINDS } from '../rules/limbo/state.ts';
import { GROUNDS, SUBSTANCES } from '../rules/limbo/substances.ts';
import { bandFields, TABLE_NAMES } from '../rules/lorn/bands.ts';
import { effectField, spellFields } from '../rules/lorn/spells.ts';
import { itemFields, KEEPS, SITE_KINDS } from '../rules/lorn/state.ts';
import { HINDRANCE_NAMES, REGIONS } from '../rules/lorn/tables.ts';
import { BIDS } from '../rules/turning/state.ts';
import { ROW_NAMES } from '../rules/turning/tables.ts';
import { WORLD_FORMAT, type World } from '../game/world.ts';

const object = z.strictObject;
const count = z.int().min(0);
const tick = amount(0, 1e14);
const yards = amount(-1e12, 1e12);
// The game writes these itself, from whatever it has accepted, so only the size of the file limits them.
const text = z.string();
const list = <T extends z.ZodType>(item: T, most: number) => z.array(item).max(most, `must list at most ${most}`);
const byId = <T extends z.ZodType>(item: T, most: number) =>
  z.record(id, item).refine((all) => Object.keys(all).length <= most, `must list at most ${most}`);

const point = object({ x: yards, y: yards });
const disc = point.extend({ radiusYd: yards.min(0) });
const frame = object({ origin: point, velocity: object({ x: amount(-6, 6), y: amount(-6, 6) }), sinceTick: tick });
const spread = object({ fromYd: yards, sinceTick: tick.nullable() });
const substance = z.enum(SUBSTANCES);
const fill = object({ ground: z.enum(GROUNDS), medium: substance });
const feature = z.enum(FEATURE_NAMES);
const ranges = z.array(z.tuple([count, count]));

const creature = object({
  id,
  sheet: sheetFields.required().transform(completeSheet),
  player: z.boolean(),
  guest: z.boolean(),
  hidden: z.boolean(),
  colour: count.nullable(),
  policy: z.enum(POLICY_NAMES).nullable(),
  leg: object({ frame: id.nullable(), from: point, to: point, startTick: tick, endTick: tick }),
  goal: object({
    frame: id.nullable(),
    at: point,
    pace: z.number().min(0).nullable(),
    landmark: id.optional(),
    detour: z.boolean().optional(),
  }).nullable(),
  orders: standingOrderFields,
  steppingUntilTick: tick,
  slowedUntilTick: tick,
  edge: wholeNumber(-1, 1),
  herd: id.nullable(),
  spent: z.array(z.enum(SPENDINGS)),
  movedYd: yards,
  movedSeconds: z.number(),
  turn: object({ injury: count, lost: z.boolean() }).nullable(),
  stance: z.enum(STANCES).nullable(),
  grappling: id.nullable(),
  luckUsed: z.array(z.number()),
  boons: z.partialRecord(z.enum(STAT_MODIFIERS), z.int()),
  noticedBy: z.array(id),
  pain: count,
  hp: z.int(),
  fp: z.int().nullable(),
  corrosion: count,
  conditions: list(z.enum(CONDITIONS), CONDITIONS.length),
  shock: z.array(object({ tick, injury: count })),
  stunTick: tick,
  seconds: object({ airless: count, resting: count, asleep: count, cleanAir: count, senseless: count, dying: count }),
});

const edit = fill.partial().extend({
  id,
  disc,
  origin: point,
  spread,
  bars: list(object({ disc, fromYd: yards, toYd: yards.nullable() }), 2 * LIMITS.creatures),
  clips: list(list(disc, LIMITS.creatures), 8),
  stroke: object({ path: list(point, LIMITS.strokePoints).min(1), halfYd: amount(0, LIMITS.strokeYd) }).optional(),
  feature: feature.optional(),
  erases: z.literal(true).optional(),
  herd: id.optional(),
  shaper: id.nullable(),
  hold: id.nullable(),
  untilTick: tick.nullable(),
});

const limbo = object({
  holds: list(
    object({
      id,
      holder: id,
      island: id,
      radiusYd: yards.min(0),
      fill,
      spreads: object({ ground: spread, medium: spread }),
      consents: byId(z.boolean(), LIMITS.creatures),
      frozen: z.boolean(),
    }),
    LIMITS.creatures,
  ),
  islands: byId(
    object({
      id,
      bornTick: tick,
      turnTick: tick.nullable(),
      mooredTo: id.nullable(),
      prunedTo: count,
      edits: list(edit, 5 * LIMITS.edits),
    }),
    LIMITS.creatures,
  ),
  pockets: list(object({ id, disc, substance, untilTick: tick.nullable() }), LIMITS.pockets),
  landmarks: list(
    object({
      id,
      name,
      kind: z.enum(LANDMARK_KINDS),
      disc,
      hidden: z.boolean(),
      fill: fill.nullable(),
      feature: feature.nullable(),
      leadsTo: id.nullable(),
    }),
    LIMITS.landmarks,
  ),
  storms: list(
    object({ id, course: frame, radiusYd: amount(0, LIMITS.stormRadiusYd), untilTick: tick }),
    LIMITS.storms,
  ),
  eras: z.array(object({ afterTick: tick, salt: text, table: z.array(substance).length(36) })),
  forced: z.record(
    z.string().regex(/^-?\d+,-?\d+$/),
    list(
      object({
        tick,
        untilTick: tick,
        cause: z.enum(['gm', 'storm']),
        substance,
        dice: z.tuple([wholeNumber(1, 6), wholeNumber(1, 6)]).nullable(),
      }),
      100,
    ),
  ),
  visitors: byId(
    object({
      exposure: z.partialRecord(substance, count),
      entered: list(substance, SUBSTANCES.length),
      setbacks: z.array(object({ holder: id, tick })),
      peril: substance.nullable(),
      landmarks: list(id, LIMITS.landmarks),
      fallenSeconds: count,
    }),
    LIMITS.creatures,
  ),
  keeper: id.nullable(),
  camp: object({
    watch: list(id, 24),
    sinceTick: tick,
    untilTick: tick,
    settledShift: z.int(),
    tries: count,
  }).nullable(),
});

const ids = list(id, LIMITS.creatures);
const turning = object({
  turned: byId(
    object({
      priest: id,
      row: z.enum(ROW_NAMES),
      untilTick: tick,
      obeys: object({ bid: z.enum(BIDS), foe: id.nullable() }).nullable(),
    }),
    LIMITS.creatures,
  ),
  marks: z.record(id, object({ attackBonus: count, weakened: count, immuneTo: z.array(text), dust: z.boolean() })),
  tries: z.array(object({ priest: id, undead: id, untilTick: tick })),
  fits: byId(object({ fit: z.enum(['faint', 'terror']), from: ids, untilTick: tick }), LIMITS.creatures),
});

const keep = z.enum(KEEPS);
const casting = object({
  spell: spellFields,
  level: z.int(),
  subject: id,
  spot: object({ frame: id.nullable(), at: point }).nullable(),
  sinceTick: tick,
  seconds: count,
  hindrances: list(z.enum(HINDRANCE_NAMES), HINDRANCE_NAMES.length),
  stone: text.nullable(),
  keep,
  locale: object({ region: z.enum(REGIONS), holy: z.boolean(), mana: z.int(), leys: count }),
  injury: count,
  diagnosis: z.enum(['due', 'sound', 'failed']).nullable(),
});
const lorn = object({
  offBalance: byId(tick, LIMITS.creatures),
  mages: z.record(
    id,
    object({
      tally: count,
      calamities: count,
      restedTick: tick,
      ironInside: z.boolean(),
      drawn: count,
      drawnTick: tick,
      casting: casting.nullable(),
      items: list(itemFields, LIMITS.items),
    }),
  ),
  workings: z.array(
    object({
      id,
      name: text,
      effect: effectField,
      caster: id,
      subject: id,
      untilTick: tick,
      upkeep: object({ cost: count, seconds: count.min(1), keep }).nullable(),
    }),
  ),
  sites: list(
    object({
      id,
      kind: z.enum(SITE_KINDS),
      path: list(point, 2).min(1),
      halfYd: yards.min(0),
      hidden: z.boolean(),
      mana: z.int(),
    }),
    LIMITS.sites,
  ),
  spells: list(spellFields, LIMITS.spells).nullable(),
  tables: z.partialRecord(z.enum(TABLE_NAMES), list(bandFields, 1000)),
});

const dose = z.union([
  z.enum(['fatigue', 'cough']),
  object({ dice: wholeNumber(0, 100), adds: z.int(), type: z.enum(DAMAGE_TYPES) }),
]);
const medium = object({
  ...mediumFields,
  harm: object({ everySeconds: wholeNumber(1, 3600), effect: dose }).nullable(),
});

export const worldShape = object({
  format: z.literal(WORLD_FORMAT),
  secret: text,
  salt: text,
  tick: tick.int(),
  playedSeconds: tick.nullable(),
  draws: z.record(z.string(), count),
  prompts: list(
    object({
      id,
      who: id,
      text,
      options: z.array(text),
      default: text,
      dueTick: tick,
      takesDice: z.boolean(),
      dice: object({ count: wholeNumber(1, 1000), sides: wholeNumber(2, 1000) }).optional(),
      kind: z.enum(['luck', 'defence']).optional(),
      vital: z.literal(true).optional(),
      pick: object({ count, from: list(object({ id, label: text }), LIMITS.creatures) }).optional(),
      resume: object({ rule: text, about: z.array(id), data: z.unknown() }),
    }),
    10 * LIMITS.creatures,
  ),
  logged: object({ open: count, secret: count }),
  struck: object({ open: ranges, secret: ranges }),
  plans: list(
    object({ id, tick, label: text, order: z.unknown(), trouble: text.optional(), adriftAt: point.optional() }),
    LIMITS.plans,
  ),
  creatures: byId(creature, LIMITS.creatures),
  bench: byId(creature, LIMITS.creatures),
  frames: byId(frame, LIMITS.creatures),
  rulings: rulingFields.extend({ media: z.record(substance, medium) }),
  overrides: object({}),
  told: count,
  turns: object({ order: ids, done: ids, current: id.nullable(), passing: z.boolean(), round: count }).nullable(),
  limbo,
  turning,
  lorn,
}) satisfies z.ZodType<World>;

const logLine = object({
  number: z.string().regex(/^S?\d+$/),
  tick,
  rule: text,
  text,
  about: ids,
  cue: z.enum(CUES).optional(),
  rolls: z.array(
    object({
      who: text,
      label: text,
      count,
      sides: count.optional(),
      faces: z.array(count),
      total: count,
      how: z.enum(['rolled', 'typed', 'overridden']),
      key: text.optional(),
      test: object({
        base: z.number(),
        modifiers: z.array(object({ reason: text, amount: z.number() })),
        target: z.number(),
        margin: z.number(),
        result: z.enum(['critical success', 'success', 'failure', 'critical failure']),
      }).optional(),
    }),
  ),
});

export const entryShape = object({ gm: logLine, players: logLine.nullable() }) satisfies z.ZodType<LogEntry>;

import { z } from 'zod';
import { must, valuesOf, type Registry } from '../../core/collections.ts';
import { amount, heading, id, name, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { byId, count, list, object, tick, yards } from '../../core/saved.ts';
import type { RuleContext } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { pictureHash } from '../../gurps/token.ts';
import { creatureById, creaturesOf, type BaseRulings, type BaseWorld } from '../../gurps/world.ts';
import { discSchema } from '../../space/disc.ts';
import { frameSchema } from '../../space/leg.ts';
import { polygonSchema } from '../../space/polygon.ts';
import { strokeSchema } from '../../space/stroke.ts';
import { pointSchema } from '../../space/vector.ts';
import type { LimboRulings } from './rulings.ts';
import { GROUNDS, SUBSTANCES } from './substances.ts';
import { FEATURE_NAMES } from './terrain/features.ts';

export const AREA_RADIUS_YD = 10;
/** An area's place in the stacking order is a whole number below this. */
export const AREA_HEIGHTS = 1e9;

/** The id of the frame that raw areas ride. */
export const CURRENT = 'current';

const substance = z.enum(SUBSTANCES);
const feature = z.enum(FEATURE_NAMES);

const fill = object({ ground: z.enum(GROUNDS), medium: substance });
export type Fill = z.infer<typeof fill>;

/** What a claim makes, unless it names something else. */
export const PLAIN_FILL: Readonly<Fill> = { ground: 'earth', medium: 'air' };
export const LAYERS = ['ground', 'medium'] as const;
export type Layer = (typeof LAYERS)[number];

/** A distance that grows one yard a second from `sinceTick`, or stands still while that is null. */
const spread = object({ fromYd: yards, sinceTick: tick.nullable() });
export type Spread = z.infer<typeof spread>;

/** A change of terrain that anyone can see, in its island's frame. A layer that it does not name is left alone. */
const shape = fill.partial().extend({
  id,
  /** The most that it may affect, and within that the line or the brush stroke that it is, if it is one. */
  disc: discSchema,
  stroke: strokeSchema.extend({ halfYd: amount(0, LIMITS.strokeYd) }).optional(),
  origin: pointSchema,
  spread,
  /** The parts of a line that stand, as shares of its length, once it has lost any. */
  stretches: z
    .array(z.tuple([amount(0, 1), amount(0, 1)]).readonly())
    .readonly()
    .optional(),
  /** The higher holds whose ground it passes by, each where it has lain since the front was that far out. */
  avoids: list(object({ hold: id, disc: discSchema, fromYd: yards })).optional(),
  /** What is left of a layer, once part of it has been passed by, painted over or lost. */
  left: z.partialRecord(z.enum(LAYERS), polygonSchema).optional(),
  feature: feature.optional(),
  /** The way that a building faces, if its maker said. It changes only the picture, since its plot is round. */
  heading: heading.optional(),
  /** It has fallen in, and so hides nothing. */
  ruined: z.literal(true).optional(),
});
export interface Shape extends Readonly<z.infer<typeof shape>> {}

const edit = shape.extend({
  /** The creature that made it, or null for a pocket of the GM's. */
  shaper: id.nullable(),
  /** The hold that is still spreading it. */
  hold: id.nullable(),
  untilTick: tick.nullable(),
  /** It takes away any solid feature that it touches, not only one whose middle it covers. */
  erases: z.literal(true).optional(),
  /** Names the animals that came with it. Unlike its id, this survives the splitting of an island. */
  herd: id.optional(),
});
export interface Edit extends Readonly<z.infer<typeof edit>> {}

/** All that one shaper has made of one substance, in a tile. Plain earth and air have no shaper. */
const region = object({ substance: z.enum(GROUNDS), shaper: id.optional(), polygon: polygonSchema });
export interface Region extends Readonly<z.infer<typeof region>> {}

/** A piece of one layer of baked ground. Its regions do not overlap. */
const tile = object({ regions: z.array(region).readonly() });
export interface Tile extends Readonly<z.infer<typeof tile>> {}

const byLayer = <T extends z.ZodType>(item: T) => {
  const items = z.array(item).readonly();
  return object({ ground: items, medium: items }).readonly();
};

const spreads = z.record(z.enum(LAYERS), spread);

/** A feature that some shaping wipes out, and the ids of the older edits that it lies over. */
const displaced = object({ built: edit, over: z.array(id) });
export type Displaced = Readonly<z.infer<typeof displaced>>;

/** What it takes to undo a character's last shaping. */
const lastShaping = object({
  what: z.string().max(100),
  island: id,
  untilTick: tick,
  /** The ids of its edits. */
  pieces: list(id, LIMITS.piecesOfDrawing),
  displaced: list(displaced, LIMITS.edits),
  /** For a fill: the hold as it was. */
  before: object({ fill, spreads, disc: discSchema }).optional(),
});
export type LastShaping = Readonly<z.infer<typeof lastShaping>>;

/** Why it can no longer be taken back. */
const tooLate = z.enum(['set', 'filled', 'moved', 'another island', 'too much']);
export type TooLate = z.infer<typeof tooLate>;

/** A disc centred on its holder. */
const hold = object({
  id,
  holder: id,
  island: id,
  radiusYd: yards.min(0),
  /** The holder's latest fill, which raw ground takes as the hold comes to cover it, as far out as it has spread. */
  fill,
  spreads,
  /** Whom the holder has said yes or no to. A yes makes a claim a plain roll. Null is an Ask left unanswered. */
  consents: byId(z.boolean().nullable()),
  /** By the GM's word it cannot be contested, and only death ends it. */
  frozen: z.boolean(),
  lastShaping: z.union([lastShaping, tooLate]).optional(),
});
export interface Hold extends z.infer<typeof hold> {}

/** Terrain in a drifting frame, which has the same id. */
const island = object({
  id,
  bornTick: tick,
  /** When it takes a new heading. Null while the GM steers or pins it, or islands do not drift. */
  turnTick: tick.nullable(),
  mooredTo: id.nullable(),
  /** Features, the GM's pockets, and changes that are yet to be baked. Oldest first, and all over the tiles. */
  edits: z.array(edit).readonly(),
  tiles: byLayer(tile),
  /** Discs that its tiles and edits, features apart, all lie in. Whatever of them the holds have left is to be cut away. */
  footprint: z.array(discSchema),
  /** Discs that the tiles are known to leave no gap in. */
  solid: byLayer(discSchema),
  /** When a holder last set off, if no hold has changed since. The next one to do so on that tick finds the work done. */
  setOffTick: tick.nullable(),
});
export interface Island extends z.infer<typeof island> {}

export const bareGround = (): Pick<Island, 'edits' | 'tiles' | 'footprint' | 'solid' | 'setOffTick'> => ({
  edits: [],
  tiles: { ground: [], medium: [] },
  footprint: [],
  solid: { ground: [], medium: [] },
  setOffTick: null,
});

/** G2: the standing orders that Limbo adds to the base ones. */
export const MOST_DUEL_FP = 3;

export const limboOrderFields = z.strictObject({
  claimInDanger: z.boolean(),
  consentToFriends: z.boolean(),
  duelFp: wholeNumber(0, MOST_DUEL_FP).describe('what it spends on resisting a contest'),
});

/** What Limbo remembers about a creature, in play or on the bench. */
const visitor = object({
  standingOrders: limboOrderFields,
  /** L17: a modifier to its next attack or defence, and until when its Move is 1 less. */
  trickBonus: wholeNumber(-1, 1),
  slowedUntilTick: tick,
  /** The shaped ground that it belongs to, if it is a native animal. */
  herd: id.nullable(),
  /** What it has done in this second, of the things that take no maneuver. */
  spent: z.array(z.enum(['free claim', 'trick'])),
  /** Seconds spent in each harmful substance. */
  exposure: z.partialRecord(substance, count),
  /** The media that it has entered in this second, of those that harm it every second. */
  entered: list(substance, SUBSTANCES.length),
  /** Contests that it started and did not win. */
  setbacks: z.array(object({ holder: id, tick })),
  /** The harmful medium that it was in when the last second ended, and the landmarks that it was at. */
  peril: substance.nullable(),
  landmarks: list(id, LIMITS.landmarks),
  fallenSeconds: count,
  /** L19: the friends who each give +1 to its next contest. */
  helpers: list(id, LIMITS.characters).optional(),
  /** It has come from a file, and its surroundings leave it alone until it takes part. */
  spared: z.literal(true).optional(),
});
export type Visitor = z.infer<typeof visitor>;

export const newVisitor = (): Visitor => ({
  standingOrders: { claimInDanger: true, consentToFriends: false, duelFp: 0 },
  trickBonus: 0,
  slowedUntilTick: 0,
  herd: null,
  spent: [],
  exposure: {},
  entered: [],
  setbacks: [],
  peril: null,
  landmarks: [],
  fallenSeconds: 0,
});

/** The dice and the table for rerolls after a tick. */
const era = object({ afterTick: tick, salt: z.string(), table: z.array(substance).length(36) });
export type Era = z.infer<typeof era>;

/** A reroll out of turn, which stands until the area's own next one. */
const forced = object({
  tick,
  untilTick: tick,
  /** Only saves up to format 4 bring a storm's. */
  cause: z.enum(['gm', 'storm']),
  substance,
  /** Null if the GM chose the result. */
  dice: z.tuple([wholeNumber(1, 6), wholeNumber(1, 6)]).nullable(),
});
export type Forced = z.infer<typeof forced>;

/** It rises at its course's `sinceTick`, and is kept after it ends for as long as any of its results may stand. */
const storm = object({
  id,
  course: frameSchema,
  radiusYd: amount(0, LIMITS.stormRadiusYd),
  untilTick: tick,
  /** How long an area that it passes over churns before it rerolls, by the ruling when it rose. */
  delayTicks: count,
});
export type Storm = Readonly<z.infer<typeof storm>>;

export const LANDMARK_KINDS = ['landmark', 'portal', 'ground'] as const;

/**
 * What holds do to a place's ground. Nothing changes one that is `stable`. One that is `fragile` is there only where
 * it is held, and a `shapeable` one lies under whatever is shaped on it.
 */
export const STABILITIES = ['stable', 'fragile', 'shapeable'] as const;
export const DOOR_STATES = ['open', 'closed', 'locked'] as const;

/** The two ends of a thin wall. */
const wallSchema = z.tuple([yards, yards, yards, yards]);
export type Wall = z.infer<typeof wallSchema>;

const door = object({
  id,
  ends: wallSchema,
  state: z.enum(DOOR_STATES),
  /** The name of the thing that locks and unlocks it. */
  key: name.nullable(),
});
export type Door = Readonly<z.infer<typeof door>>;

/** A place: a named spot, a portal, or ground that needs no holder. All of it lies in the frame of the same id. */
const landmark = object({
  id,
  name,
  kind: z.enum(LANDMARK_KINDS),
  disc: discSchema,
  /** A map's ground is a rectangle, within the disc. */
  size: object({ widthYd: yards.min(0), heightYd: yards.min(0) }).nullable(),
  hidden: z.boolean(),
  /** The creatures that are hidden because it is. */
  concealed: list(id),
  /** What its ground is made of, if it has any. */
  fill: fill.nullable(),
  stability: z.enum(STABILITIES),
  /** When it takes a new heading, if it drifts. */
  turnTick: tick.nullable(),
  /** Newcomers arrive on it. */
  start: z.boolean(),
  /** What it is drawn with, and does nothing else. */
  feature: feature.nullable(),
  /** The landmark at a portal's far end. */
  leadsTo: id.nullable(),
  /** What the GM has built and painted, oldest first. This and the three lists below are replaced, and never changed. */
  edits: list(edit, 2 * LIMITS.piecesOfPlace).readonly(),
  /** Those of a map, which its picture shows. */
  walls: list(wallSchema, 2 * LIMITS.wallsOfMap).readonly(),
  doors: list(door, LIMITS.doors).readonly(),
  labels: list(object({ id, at: pointSchema, text: name }), LIMITS.labels).readonly(),
  picture: pictureHash.nullable(),
});

/** All that a place has none of, until the GM gives it some. */
export const barePlace = () =>
  ({
    size: null,
    concealed: [],
    stability: 'shapeable',
    turnTick: null,
    start: false,
    edits: [],
    walls: [],
    doors: [],
    labels: [],
    picture: null,
  }) satisfies Partial<z.infer<typeof landmark>>;

export interface Landmark extends z.infer<typeof landmark> {}

const camp = object({
  /** Equal shifts, in order. */
  watch: list(id, 24),
  sinceTick: tick,
  untilTick: tick,
  /** The last shift whose hand-over is finished. */
  settledShift: z.int(),
  tries: count,
});
export type Camp = z.infer<typeof camp>;

export const limboSchema = object({
  /** Highest first. A point belongs to the first that covers it. */
  holds: list(hold),
  islands: byId(island),
  /** Oldest first, as are the three lists below. */
  pockets: list(object({ id, disc: discSchema, substance, untilTick: tick.nullable() }), LIMITS.pockets),
  landmarks: list(landmark, LIMITS.landmarks),
  // Each lasts at least a second, and is kept for under 1,000 more.
  storms: list(storm, 1000 * LIMITS.storms).readonly(),
  eras: z.array(era),
  /** By area, in order of time. */
  forced: z.record(z.string().regex(/^-?\d+,-?\d+$/), list(forced, 100)),
  visitors: byId(visitor),
  /** The creature whose hold is the haven. */
  keeper: id.nullable(),
  camp: camp.nullable(),
});

export interface Limbo extends z.infer<typeof limboSchema> {
  islands: Registry<Island>;
}

export interface LimboWorld extends BaseWorld {
  rulings: BaseRulings & LimboRulings;
  limbo: Limbo;
}

export type LimboContext = RuleContext<LimboWorld>;

export const newLimbo = (): Limbo => ({
  holds: [],
  islands: {},
  pockets: [],
  landmarks: [],
  storms: [],
  eras: [],
  forced: {},
  camp: null,
  visitors: {},
  keeper: null,
});

export const holdOf = (world: LimboWorld, creature: Creature): Hold | undefined =>
  world.limbo.holds.find(({ holder }) => holder === creature.id);

export const holderOf = (world: LimboWorld, { holder }: Hold): Creature => creatureById(world, holder);

export const holdsOn = (world: LimboWorld, island: Island): Hold[] =>
  world.limbo.holds.filter((hold) => hold.island === island.id);

export const islandOf = (world: LimboWorld, hold: Hold): Island => must(world.limbo.islands[hold.island], 'an island');

export const visitorOf = (world: LimboWorld, creature: Creature): Visitor =>
  must(world.limbo.visitors[creature.id], 'a visitor');

const visitorLists = new WeakMap<readonly Creature[], { creature: Creature; visitor: Visitor }[]>();

/** Everyone in play with their visitors, for the work of each second. A visitor is replaced only as its creature leaves. */
export function visitorsOf(world: LimboWorld): readonly { creature: Creature; visitor: Visitor }[] {
  const creatures = creaturesOf(world);
  let all = visitorLists.get(creatures);
  if (!all)
    visitorLists.set(
      creatures,
      (all = creatures.map((creature) => ({ creature, visitor: visitorOf(world, creature) }))),
    );
  return all;
}

export const isNative = (world: LimboWorld, creature: Creature): boolean => visitorOf(world, creature).herd !== null;

/** The hold of a creature that is known to have one. */
export const ownHold = (world: LimboWorld, holder: Creature): Hold => must(holdOf(world, holder), 'a hold');

export const allIslands = ({ limbo }: LimboWorld): readonly Island[] => valuesOf(limbo.islands);
export const allEdits = (world: LimboWorld): Edit[] => allIslands(world).flatMap(({ edits }) => edits);

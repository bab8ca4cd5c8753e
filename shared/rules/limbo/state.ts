import { must } from '../../core/world.ts';
import type { Creature } from '../../gurps/creature.ts';
import type { RuleContext, BaseWorld } from '../../gurps/context.ts';
import type { BaseRulings } from '../../gurps/rulings.ts';
import type { Disc } from '../../space/disc.ts';
import type { Frame } from '../../space/leg.ts';
import type { Stroke } from '../../space/stroke.ts';
import type { Point } from '../../space/vector.ts';
import type { FeatureName } from './terrain/features.ts';
import type { RawTable } from './raw/table.ts';
import type { LimboRulings } from './rulings.ts';
import type { Ground, Substance } from './substances.ts';

export const AREA_RADIUS_YD = 10;
/** An area's place in the stacking order is a whole number below this. */
export const AREA_HEIGHTS = 1e9;

/** The id of the frame that raw areas ride. */
export const CURRENT = 'current';

export interface Fill {
  ground: Ground;
  medium: Substance;
}

export const LAYERS = ['ground', 'medium'] as const;
export type Layer = (typeof LAYERS)[number];

/** A distance that grows one yard a second from `sinceTick`, or stands still while that is null. */
export interface Spread {
  fromYd: number;
  sinceTick: number | null;
}

/** Ground that an edit passes by, because a higher hold lay on it while the front went from one distance to another. */
interface Bar {
  disc: Disc;
  fromYd: number;
  toYd: number | null;
}

/** A change of terrain that anyone can see, in its island's frame. A layer that it does not name is left alone. */
export interface Shape extends Partial<Fill> {
  id: string;
  /** The most that it may affect, and within that the line or the brush stroke that it is, if it is one. */
  disc: Disc;
  stroke?: Stroke;
  origin: Point;
  spread: Spread;
  bars: Bar[];
  /** The island's holds at moments when part of the edit lay outside them. Only ground inside every one is kept. */
  clips: Disc[][];
  feature?: FeatureName;
}

export interface Edit extends Shape {
  /** The creature that made it, or null for a pocket of the GM's. */
  shaper: string | null;
  /** The hold that is still spreading it. */
  hold: string | null;
  untilTick: number | null;
  /** It takes away any solid feature that it touches, not only one whose middle it covers. */
  erases?: true;
  /** Names the animals that came with it. Unlike its id, this survives the splitting of an island. */
  herd?: string;
}

/** A disc centred on its holder. */
export interface Hold {
  id: string;
  holder: string;
  island: string;
  radiusYd: number;
  /** The holder's latest fill, which raw ground takes as the hold comes to cover it, as far out as it has spread. */
  fill: Fill;
  spreads: Record<Layer, Spread>;
  /** Whom the holder has said yes or no to. A yes makes a claim a plain roll. */
  consents: Record<string, boolean>;
  /** By the GM's word it cannot be contested, and only death ends it. */
  frozen: boolean;
}

/** Terrain in a drifting frame, which has the same id. */
export interface Island {
  id: string;
  bornTick: number;
  /** When it takes a new heading. Null while the GM steers or pins it, or islands do not drift. */
  turnTick: number | null;
  mooredTo: string | null;
  /** Oldest first. */
  edits: Edit[];
  /** How many settled fills were left when they were last pruned. */
  prunedTo: number;
}

interface Pocket {
  id: string;
  disc: Disc;
  substance: Substance;
  untilTick: number | null;
}

/** What Limbo remembers about a creature. */
export interface Visitor {
  /** Seconds spent in each harmful substance. */
  exposure: Partial<Record<Substance, number>>;
  /** The media that it has entered in this second, of those that harm it every second. */
  entered: Substance[];
  /** Contests that it started and did not win. */
  setbacks: { holder: string; tick: number }[];
  /** The harmful medium that it was in when the last second ended, and the landmarks that it was at. */
  peril: Substance | null;
  landmarks: string[];
  fallenSeconds: number;
}

/** The dice and the table for rerolls after a tick. */
export interface Era {
  afterTick: number;
  salt: string;
  table: RawTable;
}

/** A reroll out of turn, which stands until the area's own next one. */
export interface Forced {
  tick: number;
  untilTick: number;
  cause: 'gm' | 'storm';
  substance: Substance;
  /** Null if the GM chose the result. */
  dice: [number, number] | null;
}

export interface Storm {
  id: string;
  course: Frame;
  radiusYd: number;
  untilTick: number;
}

export const LANDMARK_KINDS = ['landmark', 'portal', 'ground'] as const;

/** A named place that stays put. */
export interface Landmark {
  id: string;
  name: string;
  kind: (typeof LANDMARK_KINDS)[number];
  disc: Disc;
  hidden: boolean;
  /** What stabilised ground is made of. */
  fill: Fill | null;
  feature: FeatureName | null;
  /** The landmark at a portal's far end. */
  leadsTo: string | null;
}

export interface Camp {
  /** Equal shifts, in order. */
  watch: string[];
  sinceTick: number;
  untilTick: number;
  /** The last shift whose hand-over is finished. */
  settledShift: number;
  tries: number;
}

export interface Limbo {
  /** Highest first. A point belongs to the first that covers it. */
  holds: Hold[];
  /** It changes only by `put`. */
  islands: Record<string, Island>;
  /** Oldest first, as are the three lists below. */
  pockets: Pocket[];
  landmarks: Landmark[];
  storms: Storm[];
  eras: Era[];
  /** By area, in order of time. */
  forced: Record<string, Forced[]>;
  visitors: Record<string, Visitor>;
  /** The creature whose hold is the haven. */
  keeper: string | null;
  camp: Camp | null;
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

export const holdsOn = (world: LimboWorld, island: Island): Hold[] =>
  world.limbo.holds.filter((hold) => hold.island === island.id);

export const islandOf = (world: LimboWorld, hold: Hold): Island => must(world.limbo.islands[hold.island], 'an island');

export const visitorOf = (world: LimboWorld, creature: Creature): Visitor =>
  must(world.limbo.visitors[creature.id], 'a visitor');

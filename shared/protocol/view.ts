// Everything that a viewer is told. Each section is a record, so that it can be patched key by key.
import type { Struck } from '../core/log.ts';
import type { Prompt } from '../core/prompts.ts';
import type { Rulings } from '../game/rulebook/rule.ts';
import type { Condition } from '../gurps/creature.ts';
import { luckOf } from '../gurps/dice/luck.ts';
import type { Control } from '../rules/limbo/holds/control.ts';
import type { KnownReroll } from '../rules/limbo/raw/rerolls.ts';
import type { RawTable } from '../rules/limbo/raw/table.ts';
import type { Camp, Fill, Landmark, Layer, Shape, Spread, Storm } from '../rules/limbo/state.ts';
import type { Status } from '../rules/limbo/status.ts';
import type { Substance } from '../rules/limbo/substances.ts';
import type { LoreView, MagicView } from '../rules/lorn/view.ts';
import type { Disc } from '../space/disc.ts';
import type { Frames, Leg } from '../space/leg.ts';
import type { Point } from '../space/vector.ts';

export interface Viewer {
  role: 'gm' | 'player';
  /** The creature being played. */
  creature: string | null;
  /** Where the GM is looking. */
  focus?: Point;
}

export interface CreatureView {
  name: string;
  player: boolean;
  /** It fights for the players, as their character or as a servant of one. */
  withParty: boolean;
  /** A native animal. */
  native: boolean;
  undead: boolean;
  leg: Leg;
  conditions: Condition[];
  /** What else anyone can see of its state: `fleeing`, `grappled`, `dust`. */
  notes: string[];
  /** For the GM only. */ secrets?: { hidden: boolean; policy: string | null; hp: number; maxHp: number };
}

export interface HoldView {
  /** 0 is the highest of those in view. */
  rank: number;
  island: string;
  /** A viewer who cannot see the holder is told the centre instead. */
  holder: string | null;
  centre: Leg | null;
  radiusYd: number;
  fill: Fill;
  spreads: Record<Layer, Spread>;
  haven: boolean;
  frozen: boolean;
}

export interface ShapeView extends Shape {
  /** The id of its maker, `gm` for a pocket, or null if the viewer cannot see who made it. */
  by: string | null;
}

export interface IslandView {
  /** Ids into `shapes`, oldest first. */
  shapes: string[];
  /** For the GM only. */
  steered?: boolean;
}

export interface AreaView {
  leg: Leg;
  height: number;
  substance: Substance;
  churning: boolean;
  /** How it came to be what it is. */
  rolled: Pick<KnownReroll, 'tick' | 'dice' | 'cause'>;
  /** For the GM only. */
  coming?: { tick: number; substance: Substance };
}

export interface PocketView {
  /** Later ones lie on top. */
  zIndex: number;
  disc: Disc;
  substance: Substance;
  /** For the GM only. Null if it is pinned. */
  untilTick?: number | null;
}

/** Stabilised ground that the GM keeps hidden can be seen from nearby, but has no name. */
export type LandmarkView = Omit<Landmark, 'id' | 'name'> & { name: string | null; zIndex: number };

interface PlaneView {
  rulings: Rulings;
  rawTable: RawTable;
  struck: Struck;
  /** For the GM only. */
  camp: Pick<Camp, 'watch' | 'sinceTick' | 'untilTick'> | null;
  /** How far around the viewer raw areas are sent. */
  sightYd: number;
  /** Where the haven's middle is. Everyone can sense it. */
  haven: Leg | null;
}

/** A player's character, as someone choosing one sees it. */
interface RosterEntry {
  /** 0 for the first to have arrived. */
  arrival: number;
  /** Null until players have seen it. */
  colour: number | null;
  name: string;
  control: Control;
  dead: boolean;
  hp: number;
  maxHp: number;
  fp: number | null;
  maxFp: number | null;
}

/** What the played creature has in hand for a fight. */
export interface FightView {
  /** How much further it may go in this turn, if it takes turns. */
  yardsLeft: number | null;
  grappled: boolean;
  grappling: boolean;
  luck: ReturnType<typeof luckOf>;
  /** How many undead obey it. */
  thralls: number;
  /** Whether it is a priest who can see undead that he may try to turn. */
  mayTurn: boolean;
}

export interface TurnsView {
  /** Those in the order that the viewer can see. */
  order: string[];
  done: string[];
  /** Null if the viewer cannot see whose turn it is, or it is nobody's. */
  current: string | null;
  /** Whose answer the fight waits for. */
  waiting: string | null;
  round: number;
}

export interface View {
  plane: PlaneView;
  self: Status | null;
  fight: FightView | null;
  turns: TurnsView | null;
  /** Both are null without the rules of Lorn. */
  magic: MagicView | null;
  lore: LoreView | null;
  roster: Record<string, RosterEntry>;
  prompts: Record<string, Omit<Prompt, 'resume'>>;
  frames: Frames;
  creatures: Record<string, CreatureView>;
  holds: Record<string, HoldView>;
  islands: Record<string, IslandView>;
  shapes: Record<string, ShapeView>;
  pockets: Record<string, PocketView>;
  /** For the GM only: the pockets that ride islands, which everyone sees as shapes. */
  overlays: Record<string, PocketView>;
  areas: Record<string, AreaView>;
  landmarks: Record<string, LandmarkView>;
  storms: Record<string, Pick<Storm, 'course' | 'radiusYd'> & { untilTick?: number }>;
  /** For the GM only. */
  plans: Record<string, { tick: number; label: string; trouble?: string }>;
  /** Who is out of play. Players are told only of their own characters. */
  bench: Record<string, RosterEntry & { shared: boolean }>;
}

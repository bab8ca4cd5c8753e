// Everything that a viewer is told. Each section is a record, so that it can be patched key by key.
import type { Prompt } from '../core/prompts.ts';
import type { Condition } from '../gurps/creature.ts';
import type { Sheet } from '../gurps/sheet.ts';
import type { Control } from '../rules/limbo/score.ts';
import type { Fill, Layer, Rulings, Shape, Spread } from '../rules/limbo/state.ts';
import type { Substance } from '../rules/limbo/substances.ts';
import type { Disc } from '../space/disc.ts';
import type { Frames, Leg, Place } from '../space/leg.ts';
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
  leg: Leg;
  conditions: Condition[];
  /** For the GM only. */
  secrets?: { hidden: boolean; policy: string | null; hp: number; maxHp: number };
}

export interface HoldView {
  /** 0 is the highest of those in view. */
  rank: number;
  island: string;
  /** Null if the viewer cannot see who holds it. */
  holder: string | null;
  centre: Leg;
  radiusYd: number;
  fill: Fill;
  spreads: Record<Layer, Spread>;
  haven: boolean;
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
  /** For the GM only. */
  rerollTick?: number;
}

export interface PocketView {
  /** Later ones lie on top. */
  order: number;
  disc: Disc;
  substance: Substance;
  /** For the GM only. Null if it is pinned. */
  untilTick?: number | null;
}

/** A line of the status card. The page counts down to `tick`. */
export interface Notice {
  text: string;
  tone: 'good' | 'plain' | 'warning' | 'danger';
  tick?: number;
}

/** The played creature, and the answers to: What am I in? Who holds it? What is it doing to me? What changes next? */
export interface Status {
  id: string;
  sheet: Sheet;
  control: Control;
  hp: number;
  fp: number | null;
  dr: number;
  move: number;
  dodge: number;
  conditions: Condition[];
  goal: Place | null;
  medium: Substance;
  ground: Substance | null;
  source: 'raw' | 'pocket' | 'shaped';
  /** The id of the top hold where it stands. */
  heldBy: string | null;
  effects: Notice[];
  next: Notice[];
  /** The media that would harm or smother it, raw and as another's shaping. */
  unsafe: { raw: Substance[]; shaped: Substance[] };
  claim: { kind: 'claim' | 'resize' | 'join' | 'contest'; target: number; refusal: string | null; asked: boolean };
  hold: { id: string; radiusYd: number; fill: Fill; consents: Record<string, boolean> } | null;
  claimInDanger: boolean;
}

interface PlaneView {
  rulings: Rulings;
  /** How far around the viewer raw areas are sent. */
  sightYd: number;
  /** Where the haven's middle is. Everyone can sense it. */
  haven: Leg | null;
}

/** A player's character, as someone choosing one sees it. */
interface RosterEntry {
  /** 0 for the first to have arrived. */
  order: number;
  name: string;
  control: Control;
  dead: boolean;
}

export interface View {
  plane: PlaneView;
  self: Status | null;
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
}

// Everything that a viewer is told. Each section is a record, so that it can be patched key by key.
import type * as adventure from '../adventure/view.ts';
import type * as places from '../rules/limbo/places/view.ts';
import type * as terrain from '../rules/limbo/terrain/view.ts';
import type { AdventureWorld } from '../adventure/state.ts';
import type { Prompt } from '../core/world.ts';
import type { HitLocation } from '../gurps/body/locations.ts';
import { fightView, turnsView } from '../gurps/combat/view.ts';
import type { Condition } from '../gurps/creature.ts';
import type { Emblem, Side, Token, Wounds } from '../gurps/token.ts';
import type { Status } from '../rules/limbo/status.ts';
import type { loreView, MagicView } from '../rules/lorn/view.ts';
import type { TurningWorld } from '../rules/turning/state.ts';
import type { turningView } from '../rules/turning/view.ts';
import type { Disc } from '../space/disc.ts';
import type { Frames, Leg } from '../space/leg.ts';
import type { Point } from '../space/vector.ts';
import type * as raw from '../rules/limbo/area-views.ts';
import type * as limbo from '../rules/limbo/view.ts';

export type AreaView = raw.AreaView;
export type ShapeView = terrain.ShapeView;
export type TileView = terrain.TileView;
export type HoldView = View['holds'][string];
export type PocketView = View['pockets'][string];

export type TurnsView = NonNullable<View['turns']>;

/** A token, with the emblem that its sheet suggests if it has none of its own. */
export type TokenView = Token & { emblem: Emblem };

export interface CreatureView {
  name: string;
  player: boolean;
  /** It fights for the players, as their character or as a servant of one. */
  withParty: boolean;
  side: Side;
  token: TokenView;
  /** As anyone can tell by looking. */
  wounds: Wounds;
  /** A native animal. */
  native: boolean;
  undead: boolean;
  /** Its locations, if they are not a human's. */
  body?: HitLocation[];
  leg: Leg;
  conditions: Condition[];
  /** What else anyone can see of its state, as ids such as `grappled` or `offBalance`, and then in words. */
  statuses: string[];
  notes: string[];
  /** For the GM only. */
  secrets?: { hidden: boolean; policy: string | null; hp: number; maxHp: number; group: string | null };
}

export interface View {
  plane: ReturnType<typeof limbo.planeView> & Pick<AdventureWorld & TurningWorld, 'rulings' | 'struck'>;
  self: Status | null;
  fight: (ReturnType<typeof fightView> & ReturnType<typeof turningView>) | null;
  turns: ReturnType<typeof turnsView>;
  magic: MagicView | null;
  /** Null without the rules of Lorn. */
  lore: ReturnType<typeof loreView> | null;
  roster: ReturnType<typeof limbo.rosterView>;
  prompts: Record<string, Omit<Prompt, 'resume'>>;
  frames: Frames;
  creatures: Record<string, CreatureView>;
  holds: ReturnType<typeof limbo.holdViews>;
  islands: ReturnType<typeof terrain.islandViews>;
  shapes: Record<string, ShapeView>;
  tiles: Record<string, TileView>;
  pockets: ReturnType<typeof limbo.pocketViews>;
  /** For the GM only: the pockets that ride islands, which everyone sees as shapes. */
  overlays: View['pockets'];
  areas: Record<string, AreaView>;
  /** If there are too many areas in sight to send, the disc of the plane that those sent are from. */
  areasWithin: Disc | null;
  landmarks: ReturnType<typeof places.landmarkViews>;
  interiors: ReturnType<typeof places.interiorViews>;
  storms: ReturnType<typeof limbo.stormViews>;
  /** For the GM only. */
  plans: Record<string, { tick: number; label: string; trouble?: string; when?: string }>;
  story: ReturnType<typeof adventure.storyView>;
  /** These two are for the GM only. */
  notes: ReturnType<typeof adventure.noteViews>;
  encounterTables: ReturnType<typeof adventure.encounterTableViews>;
  /** What players have been shown, oldest first. */
  journal: ReturnType<typeof adventure.journalView>;
  things: ReturnType<typeof adventure.thingViews>;
  sailing: ReturnType<typeof adventure.sailingView>;
  /** What can be made out, far off, of the sites that nobody has come near. */
  signs: Record<string, { name: string; at: Point }>;
  /** Who is out of play. Players are told only of their own characters. */
  bench: ReturnType<typeof limbo.benchView>;
}

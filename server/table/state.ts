import type { Entry } from '../../shared/core/log.ts';
import type { World } from '../../shared/game.ts';
import type { Speed, Update } from '../../shared/protocol/messages.ts';
import type { Sent } from '../../shared/protocol/patch.ts';
import type { Viewer } from '../../shared/protocol/view.ts';
import type { Point } from '../../shared/space/vector.ts';
import type { Pass } from '../store/directory.ts';
import type { Save } from '../store/saves.ts';
import { freeze, thaw } from '../store/snapshot.ts';

/** A table in play. */
export interface TableState {
  world: World;
  paused: boolean;
  speed: Speed;
  /** Seats to the characters that they play. */
  sitting: Map<string, string>;
  /** What has been logged since the last save. */
  unsaved: Entry[];
  /** Whether a command has been accepted since the last save. */
  changed: boolean;
}

/** One open page. A seat can have several. */
export interface Connection {
  pass: Pass;
  send(update: Update): void;
  /** What it has been told so far, or null before the first update. */
  told: { sent: Sent; tick: number } | null;
  /** The GM's own: the creature being played, and the middle of the map. */
  playing: string | null;
  focus?: Point;
}

export const viewerOf = ({ sitting }: TableState, { pass, playing, focus }: Connection): Viewer =>
  pass.kind === 'gm'
    ? { role: 'gm', creature: playing, focus }
    : { role: 'player', creature: sitting.get(pass.seat) ?? null };

export const toSave = ({ world, paused, speed, sitting }: TableState): Save => ({
  ...freeze(world),
  paused,
  speed,
  sitting: new Map(sitting),
});

export const fromSave = (save: Save): TableState => ({
  world: thaw(save),
  paused: save.paused,
  speed: save.speed,
  sitting: new Map(save.sitting),
  unsaved: [],
  changed: false,
});

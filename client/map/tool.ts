import type { Fill } from '../../shared/rules/limbo/state.ts';
import type { FeatureName } from '../../shared/rules/limbo/terrain/features.ts';
import type { FramePoint } from '../../shared/space/leg.ts';
import type { Point } from '../../shared/space/vector.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';

/** A spot as commands take it. */
export interface Where {
  at: Point;
  on?: string;
}

export const whereOf = ({ frame, at }: FramePoint): Where => ({ at, ...(frame && { on: frame }) });

/** The GM puts something on the map. */
export interface PlaceTool {
  kind: 'place';
  /** What it is, to go after "place" in a sentence. */
  what: string;
  command: (where: Where) => AnyCommand;
  /** With a radius, a tap gives a private preview that has to be confirmed. */
  radius?: number;
  preview?: FramePoint;
  /** Whether it stays in hand after use. */
  repeats?: boolean;
  onPlaced?: () => void;
}

/** A holder builds a feature, or paints with `fill`. Painting with nothing erases. */
export interface ShapeTool {
  kind: 'shape';
  mode: 'stamp' | 'line' | 'brush';
  feature?: FeatureName;
  fill: Partial<Fill>;
  width: number;
  /** What has been drawn so far, in the island's frame, and whether it only waits for a yes. */
  points: Point[];
  ready: boolean;
}

/** What a tap on the map does. */
export type Tool =
  | { kind: 'walk' }
  | ShapeTool
  | { kind: 'ping' }
  | { kind: 'inspect'; place?: FramePoint }
  | { kind: 'ruler'; from?: FramePoint; to?: FramePoint }
  | PlaceTool;

export const WALK: Tool = { kind: 'walk' };

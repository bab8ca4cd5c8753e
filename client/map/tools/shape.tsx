// A piece of shaping that is being drawn: where it would lie, how long it would take, and the command that makes it.
import { LIMITS } from '../../../shared/core/limits.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { FEATURES } from '../../../shared/rules/limbo/terrain/features.ts';
import { topHoldAt } from '../../../shared/rules/limbo/terrain/land.ts';
import { frameOffset } from '../../../shared/space/leg.ts';
import type { Stroke } from '../../../shared/space/stroke.ts';
import { distance, subtract, type Point } from '../../../shared/space/vector.ts';
import type { AnyCommand } from '../../../shared/table/commands.ts';
import type { Session } from '../../session/session.ts';
import type { ShapeTool } from '../tool.ts';

export interface ShapeDraft extends Stroke {
  /** The island whose frame the path is in, and where that lies. */
  on: string;
  offset: Point;
  seconds: number;
}

function islandOf({ view, tick }: ViewAtTick): Pick<ShapeDraft, 'on' | 'offset'> | null {
  const on = view.holds[view.self?.hold?.id ?? '']?.island;
  return on ? { on, offset: frameOffset(view.frames, on, tick) } : null;
}

/** What the tool would make, with the pointer as its next point if it is still being drawn. */
export function draftOf(viewAt: ViewAtTick, tool: ShapeTool, hover: Point | null): ShapeDraft | null {
  const island = islandOf(viewAt);
  const shaper = positionIn(viewAt, viewAt.view.self?.id);
  if (!island || !shaper) return null;
  const path = [...tool.points, ...(hover && !tool.ready ? [subtract(hover, island.offset)] : [])];
  const halfYd = tool.feature ? FEATURES[tool.feature].radiusYd : tool.width / 2;
  const from = subtract(shaper, island.offset);
  return path.length > 0
    ? { ...island, path, halfYd, seconds: Math.ceil(Math.max(...path.map((point) => distance(point, from))) + halfYd) }
    : null;
}

/** Adds a point of the plane to what is being drawn. A brush leaves out what strays off its holder's ground. */
export function addPoint(session: Session, viewAt: ViewAtTick, tool: ShapeTool, point: Point): ShapeTool {
  const island = islandOf(viewAt);
  const own = island && topHoldAt(viewAt.land, point)?.hold.id === viewAt.view.self?.hold?.id;
  if (!own) {
    if (tool.mode !== 'brush')
      session.notify('That spot is not on ground that you control.', tool.feature ? 'shape' : 'paint');
    return tool;
  }
  const points = tool.ready ? [] : tool.points;
  const next = subtract(point, island.offset);
  const last = points.at(-1);
  const crowded = tool.mode === 'brush' && last && distance(last, next) < tool.width / 4;
  return (session.tool.value = { ...tool, ready: false, points: crowded ? points : [...points, next] });
}

export function commit(session: Session, viewAt: ViewAtTick, tool: ShapeTool): void {
  const draft = draftOf(viewAt, tool, null);
  session.tool.value = { ...tool, points: [], ready: false };
  if (!draft) return;
  const { path, on } = draft;
  const count = Math.min(path.length, LIMITS.strokePoints);
  const thinned = path.filter(
    (_, index) =>
      index === 0 ||
      Math.floor((index * (count - 1)) / (path.length - 1)) >
        Math.floor(((index - 1) * (count - 1)) / (path.length - 1)),
  );
  const as = viewAt.view.self?.id;
  const command: AnyCommand = tool.feature
    ? { do: 'shape', as, on, feature: tool.feature, at: path[0], to: path[1] }
    : { do: 'paint', as, on, ...tool.fill, path: thinned, width: tool.width };
  void session.send(command);
}

/** A mouse has shown its preview all along, and acts at once. A finger gets to see it first. */
export function finish(session: Session, viewAt: ViewAtTick, tool: ShapeTool, byFinger: boolean): void {
  if (tool.points.length < (tool.mode === 'line' ? 2 : 1) || tool.ready) return;
  if (byFinger) session.tool.value = { ...tool, ready: true };
  else commit(session, viewAt, tool);
}

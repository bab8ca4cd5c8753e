import type { Reply } from '../../../shared/protocol/messages.ts';
import { viewAtTick, placeAt, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Status } from '../../../shared/protocol/view.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { distance, type Point } from '../../../shared/space/vector.ts';
import { edgeArrowsOf } from '../layers/edge-arrows.ts';
import { tokenAt } from '../layers/tokens.ts';
import type { Session } from '../../session/session.ts';
import { addPoint, finish } from '../tools/shape.tsx';
import { WALK, whereOf, type PlaceTool } from '../tool.ts';

const ARROW_REACH_PX = 22;

export function viewNow({ connection }: Session): ViewAtTick | null {
  const screen = connection.screen.value;
  return screen && viewAtTick(screen, connection.clock.tickAt(performance.now()));
}

/** A tool that could not be used comes back to hand, with whatever was typed to make it. */
export async function placeWith(session: Session, tool: PlaceTool, place: FramePoint): Promise<void> {
  session.tool.value = tool.repeats ? { ...tool, preview: undefined } : WALK;
  const { ok } = await session.send(tool.command(whereOf(place)));
  if (ok) tool.onPlaced?.();
  else if (session.tool.value === WALK) session.tool.value = { ...tool, preview: undefined };
}

function walk(session: Session, viewAt: ViewAtTick, pixel: Point): void {
  const { self } = viewAt.view;
  const table = session.connection.screen.value?.table;
  const gm = table?.role === 'gm';
  const point = session.map.camera.toPlane(pixel);
  const token = tokenAt(viewAt, session.map.camera, pixel);
  const arrow = edgeArrowsOf(viewAt, session.map.camera).find(({ at }) => distance(at, pixel) <= ARROW_REACH_PX);
  if (arrow) return session.map.camera.goTo(arrow.place);
  const aiming = session.tab.value === 'fight' || session.tab.value === 'magic';
  const other = token === self?.id ? undefined : viewAt.view.creatures[token ?? ''];
  if (
    token &&
    other &&
    self &&
    !other.conditions.includes('dead') &&
    (aiming || (!gm && !other.player && !other.native))
  ) {
    session.choices.target.value = token;
    return aiming ? undefined : session.openTab('fight');
  }
  if (gm && token && other && !aiming) return void session.play(token);
  if (table?.role === 'watcher') return;
  if (!self)
    return session.notify(
      gm ? 'Pick a creature first, then tap where it should go.' : 'Pick a character first.',
      'sit',
    );
  if (token === self.id) return void session.send({ do: 'stop', as: self.id });
  void walkToward(session, viewAt, self, point);
}

export function walkToward(session: Session, viewAt: ViewAtTick, self: Status, point: Point): Promise<Reply> {
  const { at: to, on } = whereOf(placeAt(viewAt, point));
  return session.send({ do: 'move', as: self.id, to, on });
}

export function tapMap(session: Session, pixel: Point, byFinger: boolean): void {
  const viewAt = viewNow(session);
  if (!viewAt) return;
  const tool = session.tool.value;
  const place = placeAt(viewAt, session.map.camera.toPlane(pixel));
  switch (tool.kind) {
    case 'walk':
      return walk(session, viewAt, pixel);
    case 'shape':
      return finish(session, viewAt, addPoint(session, viewAt, tool, session.map.camera.toPlane(pixel)), byFinger);
    case 'ping':
      session.tool.value = WALK;
      return void session.send({
        do: 'ping',
        place,
        pull: session.choices.remembered('pull', false).value && session.connection.screen.value?.table.role === 'gm',
      });
    case 'inspect':
      return void (session.tool.value = { ...tool, place });
    case 'ruler':
      return void (session.tool.value =
        tool.from && !tool.to ? { ...tool, to: place } : { kind: 'ruler', from: place });
    case 'place':
      return tool.radius
        ? void (session.tool.value = { ...tool, preview: place })
        : void placeWith(session, tool, place);
  }
}

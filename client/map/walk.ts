import type { Reply } from '../../shared/protocol/messages.ts';
import { placeAt, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { Point } from '../../shared/space/vector.ts';
import { Session } from '../session/session.ts';
import { whereOf } from './tool.ts';

export function walkToward(session: Session, viewAt: ViewAtTick, point: Point): Promise<Reply> {
  const { at: to, on } = whereOf(placeAt(viewAt, point));
  return session.send({ do: 'move', to, on });
}

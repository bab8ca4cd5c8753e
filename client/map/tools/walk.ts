import type { Reply } from '../../../shared/protocol/messages.ts';
import { placeAt, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { distance, type Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import { edgeArrowsOf } from '../layers/edge-arrows.ts';
import { tokenAt } from '../layers/tokens.ts';
import { whereOf, type MapTap } from '../tool.ts';

const ARROW_REACH_PX = 22;

/** What a tap does with no tool in hand: it walks, or picks the token or the arrow that it hits. */
export function walkOrPick(session: Session, { viewAt, pixel, point }: MapTap): void {
  const { self, table } = session.view;
  const { camera } = session.map;
  const gm = table.role === 'gm';

  const token = tokenAt(viewAt, camera, pixel);
  const arrow = edgeArrowsOf(viewAt, camera).find(({ at }) => distance(at, pixel) <= ARROW_REACH_PX);
  if (arrow) return camera.goTo(arrow.place);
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
  if (table.role === 'watcher') return;
  if (!self)
    return session.notices.addRefusal(
      gm ? 'Pick a creature first, then tap where it should go.' : 'Pick a character first.',
      'sit',
    );
  if (token === self.id) return void session.send({ do: 'stop' });
  void walkToward(session, viewAt, point);
}

export function walkToward(session: Session, viewAt: ViewAtTick, point: Point): Promise<Reply> {
  const { at: to, on } = whereOf(placeAt(viewAt, point));
  return session.send({ do: 'move', to, on });
}

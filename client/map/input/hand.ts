// What taps and drags do with no tool in hand: select, then act.
import { distance } from '../../../shared/space/vector.ts';
import { Session } from '../../session/session.ts';
import { selectInBox, toggleSelected } from '../drags/box.ts';
import { carryTokens } from '../drags/carry.ts';
import { leadToken } from '../drags/lead.ts';
import { edgeArrowsOf } from '../layers/edge-arrows.ts';
import { layOutTokens, tokenAt, type PlacedToken } from '../token-layout.ts';
import type { Drag, MapTap } from '../tool.ts';

const ARROW_REACH_PX = 22;

const tokenUnder = ({ map }: Session, { viewAt, pixel }: MapTap): PlacedToken | undefined =>
  tokenAt(layOutTokens(viewAt, map.camera), pixel);

export const isOnToken = (session: Session, tap: MapTap): boolean => tokenUnder(session, tap) !== undefined;

/** Offers what can be done with the token or the spot. The GM's tap on a token picks it, unless it is being aimed at. */
export async function select(session: Session, tap: MapTap, adding = false): Promise<void> {
  const { self, gm, turns } = session.view;
  const { camera, offering } = session.map;
  const token = tokenUnder(session, tap);
  const arrow = edgeArrowsOf(tap.viewAt, camera).find(({ at }) => distance(at, tap.pixel) <= ARROW_REACH_PX);
  if (arrow && !token) return camera.goTo(arrow.place);
  if (gm && adding && token) return toggleSelected(session, token.id);
  const isOther = token && token.id !== self?.id;
  const aiming = self && (session.tab.value === 'fight' || session.tab.value === 'magic');
  if (isOther && gm && !aiming) {
    // The map stays under the hand.
    if (!turns) camera.following.value = false;
    await session.play(token.id);
    if (session.map.dragging.value) return;
    if ((session.tab.value ?? 'creatures') === 'creatures') session.switchTab('status');
  } else if (isOther && !token.creature.conditions.includes('dead')) {
    if (aiming || token.creature.side === 'foe') session.choices.target.value = token.id;
  }
  offering.value = {
    tap,
    creature: token?.id,
    clearPx: token ? token.radiusPx + Math.abs(token.at.x - tap.pixel.x) : 0,
  };
}

/** Undefined if a drag from there pans the map. With `adding`, the GM's draws a box. */
export function grab(session: Session, tap: MapTap, adding: boolean): Drag | undefined {
  const { self, gm, table } = session.view;
  if (gm && adding) return selectInBox(session, tap);
  const token = tokenUnder(session, tap);
  if (!token) return undefined;
  if (gm) return carryTokens(session, tap, token.id);
  return token.id === self?.id && table.role === 'player' ? leadToken(session, tap) : undefined;
}

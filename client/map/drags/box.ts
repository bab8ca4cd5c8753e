import { idsOf } from '../../../shared/core/collections.ts';
import { planeOf, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { boxAround, boxesMeet, type Box } from '../../../shared/space/box.ts';
import { Session } from '../../session/session.ts';
import { GOLD } from '../colours.ts';
import { isScenery, layOutTokens } from '../token-layout.ts';
import type { Drag, MapTap } from '../tool.ts';

/** The GM selects the tokens in a box. */
export function selectInBox(session: Session, from: MapTap): Drag {
  const { camera } = session.map;
  const boxTo = (viewAt: ViewAtTick, to: MapTap): Box =>
    boxAround([from, to].map(({ place }) => planeOf(viewAt, place)));
  return {
    draw(viewAt, to, overlay) {
      const [west, south, east, north] = boxTo(viewAt, to);
      const corners = [
        { x: west, y: south },
        { x: east, y: south },
        { x: east, y: north },
        { x: west, y: north },
      ];
      overlay.path([...corners, ...corners.slice(0, 1)], { colour: GOLD });
    },
    drop(to) {
      const box = boxTo(to.viewAt, to);
      const inside = layOutTokens(to.viewAt, camera).filter(
        ({ creature, at }) => !isScenery(creature) && boxesMeet(box, boxAround([camera.toPlane(at)])),
      );
      session.choices.group.value = idsOf(inside);
      session.putToolAway();
      if (inside.length > 0) session.openTab('creatures');
    },
  };
}

export function toggleSelected({ choices: { group } }: Session, id: string): void {
  group.value = group.value.includes(id) ? group.value.filter((each) => each !== id) : [...group.value, id];
}

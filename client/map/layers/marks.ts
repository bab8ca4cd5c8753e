// The lines that belong to this page: where it is walking, what its tool would do, and pings.
import { secondOf, TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { planeOf, positionIn, spotAt, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { routeOver } from '../../../shared/rules/limbo/terrain/obstacles.ts';
import { shiftStroke } from '../../../shared/space/stroke.ts';
import { draftOf } from '../tools/shape.tsx';
import { discAt } from '../../../shared/space/disc.ts';
import { inFrame, type FramePoint } from '../../../shared/space/leg.ts';
import type { Point } from '../../../shared/space/vector.ts';
import { bearing } from '../../ui/explain.ts';
import type { Session } from '../../session/session.ts';
import { timeUntil } from '../../ui/words.ts';
import type { Overlay } from '../overlay.ts';
import { ChangeDetector } from '../change-detector.ts';

const WHITE = { colour: '#ffffff', width: 2 };
const GOLD = '#ffd45e';
const COMING_SECONDS = 60;

const routed = new ChangeDetector();
let corners: FramePoint[] = [];

/** The rest of a walk. Finding it can be slow, so it is done again only when the walker too may have thought again. */
function wayTo(viewAt: ViewAtTick, walker: string, from: Point, goal: FramePoint): Point[] {
  const { view, land, tick } = viewAt;
  const { frame, at } = goal;
  if (routed.changed([view.creatures[walker]?.leg, frame, at.x, at.y, view.shapes, secondOf(tick)])) {
    const way = routeOver(land, from, planeOf(viewAt, goal));
    corners = way?.map((corner) => ({ frame, at: inFrame(view.frames, { frame: null, at: corner }, frame, tick) })) ?? [
      goal,
    ];
  }
  return corners.map((corner) => planeOf(viewAt, corner));
}

/** The GM's own foresight: what each area that is about to reroll will become. */
function drawComingRerolls(viewAt: ViewAtTick, overlay: Overlay): void {
  for (const { area, disc } of viewAt.areas) {
    const { coming } = area;
    const at = overlay.camera.toScreen(disc);
    const soon = coming && coming.tick - viewAt.tick <= COMING_SECONDS * TICKS_PER_SECOND;
    if (!soon || !overlay.camera.shows(at, 0) || spotAt(viewAt, disc).area !== area) continue;
    overlay.labels.put(
      `coming/${area.height}`,
      `${coming.substance} in ${timeUntil(coming.tick, viewAt.tick)}`,
      '#ffffff',
      () => [at],
    );
  }
}

function drawTool(viewAt: ViewAtTick, overlay: Overlay, session: Session): void {
  const tool = session.tool.value;
  const pointer = session.map.pointer.value;
  const hover = pointer && overlay.camera.toPlane(pointer);
  if (pointer && session.map.keyCursor.value && hover)
    for (const radiusPx of [3, 12]) overlay.mark(hover, radiusPx, WHITE);
  const draft = tool.kind === 'shape' && draftOf(viewAt, tool, hover);
  if (draft) {
    const stroke = shiftStroke(draft, draft.offset);
    if (!tool.feature) overlay.shade(stroke);
    overlay.name(
      'draft',
      discAt(stroke.path.at(-1) ?? draft.offset, draft.halfYd),
      `Takes ${timeUntil(draft.seconds * TICKS_PER_SECOND, 0)}`,
      '#ffffff',
    );
  } else if (tool.kind === 'place' && tool.radius) {
    const centre = tool.preview ? planeOf(viewAt, tool.preview) : hover;
    if (!centre) return;
    if (tool.preview) overlay.shade({ path: [centre], halfYd: tool.radius });
    overlay.ring(discAt(centre, tool.radius), { ...WHITE, dashed: true });
  } else if (tool.kind === 'inspect') {
    if (tool.place) overlay.mark(planeOf(viewAt, tool.place), 7, { ...WHITE, width: 3 });
    drawComingRerolls(viewAt, overlay);
  } else if (tool.kind === 'ruler' && tool.from) {
    const from = planeOf(viewAt, tool.from);
    const to = tool.to ? planeOf(viewAt, tool.to) : hover;
    overlay.mark(from, 4, WHITE);
    if (!to) return;
    overlay.path([from, to], WHITE);
    overlay.name('ruler', discAt(to, 0), bearing(from, to), '#ffffff');
  }
}

export function drawMarks(viewAt: ViewAtTick, overlay: Overlay, session: Session): void {
  const { self } = viewAt.view;
  const position = positionIn(viewAt, self?.id);
  if (self?.goal && position) {
    overlay.path([position, ...wayTo(viewAt, self.id, position, self.goal)], { colour: GOLD, width: 1 });
    overlay.mark(planeOf(viewAt, self.goal), 5, WHITE);
  }
  for (const member of session.choices.group.value) {
    const at = positionIn(viewAt, member);
    if (at) overlay.mark(at, 20, { colour: GOLD, width: 2, dashed: true });
  }
  for (const [index, { place, by }] of session.connection.pings.value.entries()) {
    const at = planeOf(viewAt, place);
    for (const radiusPx of [8, 20, 32]) overlay.mark(at, radiusPx, { colour: GOLD, width: 3, glow: true });
    overlay.name(`ping/${index}`, discAt(at, 34 / overlay.camera.pxPerYd.peek()), by, GOLD);
  }
  drawTool(viewAt, overlay, session);
}

// The lines that belong to this page: where it is walking, what its tool would do, and pings.
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { positionIn, spotAt, type Moment } from '../../shared/protocol/moment.ts';
import { routeOver } from '../../shared/rules/limbo/obstacles.ts';
import { shiftStroke } from '../../shared/space/stroke.ts';
import { draftOf } from '../shaping.ts';
import { discAt } from '../../shared/space/disc.ts';
import { inFrame, type Place } from '../../shared/space/leg.ts';
import type { Point } from '../../shared/space/vector.ts';
import { bearing } from '../explain.ts';
import type { Session } from '../session.ts';
import { timeUntil } from '../words.ts';
import type { Pen } from './pen.ts';

const WHITE = { colour: '#ffffff', width: 2 };
const GOLD = '#ffd45e';
const COMING_SECONDS = 60;

const planeOf = ({ view, tick }: Moment, place: Place): Point => inFrame(view.frames, place, null, tick);

/** The GM's own foresight: what each area that is about to reroll will become. */
function drawComingRerolls(moment: Moment, pen: Pen): void {
  for (const { area, disc } of moment.areas) {
    const { coming } = area;
    const at = pen.camera.toScreen(disc);
    const soon = coming && coming.tick - moment.tick <= COMING_SECONDS * TICKS_PER_SECOND;
    if (!soon || !pen.camera.shows(at, 0) || spotAt(moment, disc).area !== area) continue;
    pen.labels.put(
      `coming/${area.height}`,
      `${coming.substance} in ${timeUntil(coming.tick, moment.tick)}`,
      '#ffffff',
      () => [at],
    );
  }
}

function drawTool(moment: Moment, pen: Pen, session: Session): void {
  const [tool, pointer] = [session.tool.value, session.pointer.value];
  const hover = pointer && pen.camera.toPlane(pointer);
  if (pointer && session.keyCursor.value && hover) for (const radiusPx of [3, 12]) pen.mark(hover, radiusPx, WHITE);
  const draft = tool.kind === 'shape' && draftOf(moment, tool, hover);
  if (draft) {
    const stroke = shiftStroke(draft, draft.offset);
    if (!tool.feature) pen.shade(stroke);
    pen.name(
      'draft',
      discAt(stroke.path.at(-1) ?? draft.offset, draft.halfYd),
      `Takes ${timeUntil(draft.seconds * TICKS_PER_SECOND, 0)}`,
      '#ffffff',
    );
  } else if (tool.kind === 'place' && tool.radius) {
    const centre = tool.preview ? planeOf(moment, tool.preview) : hover;
    if (!centre) return;
    if (tool.preview) pen.shade({ path: [centre], halfYd: tool.radius });
    pen.ring(discAt(centre, tool.radius), { ...WHITE, dashed: true });
  } else if (tool.kind === 'inspect') {
    if (tool.place) pen.mark(planeOf(moment, tool.place), 7, { ...WHITE, width: 3 });
    drawComingRerolls(moment, pen);
  } else if (tool.kind === 'ruler' && tool.from) {
    const [from, to] = [planeOf(moment, tool.from), tool.to ? planeOf(moment, tool.to) : hover];
    pen.mark(from, 4, WHITE);
    if (!to) return;
    pen.path([from, to], WHITE);
    pen.name('ruler', discAt(to, 0), bearing(from, to), '#ffffff');
  }
}

export function drawMarks(moment: Moment, pen: Pen, session: Session): void {
  const { self } = moment.view;
  const position = positionIn(moment, self?.id);
  if (self?.goal && position) {
    const goal = planeOf(moment, self.goal);
    pen.path([position, ...(routeOver(moment.land, position, goal) ?? [goal])], { ...WHITE, width: 1 });
    pen.mark(goal, 5, WHITE);
  }
  for (const member of session.group.value) {
    const at = positionIn(moment, member);
    if (at) pen.mark(at, 20, { colour: GOLD, width: 2, dashed: true });
  }
  for (const [index, { place, by }] of session.connection.pings.value.entries()) {
    const at = planeOf(moment, place);
    for (const radiusPx of [8, 20, 32]) pen.mark(at, radiusPx, { colour: GOLD, width: 3, glow: true });
    pen.name(`ping/${index}`, discAt(at, 34 / pen.camera.pxPerYd.peek()), by, GOLD);
  }
  drawTool(moment, pen, session);
}

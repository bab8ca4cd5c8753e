import { momentOf, placeAt, positionIn, spotAt, type Moment, type Spot } from '../../shared/protocol/moment.ts';
import type { Status } from '../../shared/protocol/view.ts';
import { routeOver } from '../../shared/rules/limbo/obstacles.ts';
import type { Place } from '../../shared/space/leg.ts';
import { pointsAlong } from '../../shared/space/stroke.ts';
import { distance, type Point } from '../../shared/space/vector.ts';
import { pointersOf } from '../scene/pointers.ts';
import { tokenAt } from '../scene/tokens.ts';
import type { Session } from '../session.ts';
import { addPoint, finish } from '../shaping.ts';
import { WALK, whereOf, type PlaceTool } from '../tools.ts';
import { substanceName } from '../words.ts';

const POINTER_REACH_PX = 22;

export function momentNow({ connection }: Session): Moment | null {
  const screen = connection.screen.value;
  return screen && momentOf(screen, connection.clock.tickAt(performance.now()));
}

/** Why someone who is safe now might not want to walk this way. */
function dangerOnTheWay(moment: Moment, self: Status, to: Point): string | null {
  const from = positionIn(moment, self.id);
  const harms = ({ medium, shaped }: Spot): boolean =>
    medium !== null && self.unsafe[shaped ? 'shaped' : 'raw'].includes(medium);
  if (!from || harms(spotAt(moment, from))) return null;
  const route = routeOver(moment.land, from, to) ?? [];
  for (const point of pointsAlong({ path: [from, ...route], halfYd: 0 }, Math.max(1, distance(from, to) / 400))) {
    const spot = spotAt(moment, point);
    // A holder's own ground comes along.
    if (self.hold && !spot.shaped) continue;
    if (spot.medium && harms(spot)) return `That way leads into ${substanceName(spot.medium)}.`;
    if (!spot.shaped && self.source !== 'raw' && self.ground !== null && self.unsafe.raw.length > 0)
      return 'That way leads off the island, into raw Limbo.';
  }
  return null;
}

export function placeWith(session: Session, tool: PlaceTool, place: Place): void {
  session.tool.value = tool.repeats ? { ...tool, preview: undefined } : WALK;
  void session.inject(tool.order(whereOf(place)));
}

function walk(session: Session, moment: Moment, pixel: Point): void {
  const { self } = moment.view;
  const table = session.connection.screen.value?.table;
  const gm = table?.role === 'gm';
  const point = session.camera.toPlane(pixel);
  const token = tokenAt(moment, session.camera, pixel);
  const pointer = pointersOf(moment, session.camera).find(({ at }) => distance(at, pixel) <= POINTER_REACH_PX);
  if (pointer) return session.camera.goTo(pointer.place);
  const aiming = session.tab.value === 'fight' || session.tab.value === 'magic';
  const other = token === self?.id ? undefined : moment.view.creatures[token ?? ''];
  if (
    token &&
    other &&
    self &&
    !other.conditions.includes('dead') &&
    (aiming || (!gm && !other.player && !other.native))
  ) {
    session.target.value = token;
    return aiming ? undefined : session.openTab('fight');
  }
  if (gm && token && other && !aiming) return void session.play(token);
  if (table?.role === 'watcher') return;
  if (!self) return session.say(gm ? 'Pick a creature first, then tap where it should go.' : 'Pick a character first.');
  if (token === self.id) return void session.send({ do: 'stop', as: self.id });
  walkToward(session, moment, self, point);
}

/** Sets off, after a warning if that would be rash. */
export function walkToward(session: Session, moment: Moment, self: Status, point: Point): void {
  const { role, seated } = session.connection.screen.value?.table ?? {};
  const { at: to, on } = whereOf(placeAt(moment, point));
  const order = { do: 'move', as: self.id, to, on } as const;
  const danger =
    dangerOnTheWay(moment, self, point) ??
    (role === 'gm' && seated?.[self.id] === 'here' && `A player is playing ${self.sheet.name}.`);
  if (danger) session.warning.value = { text: danger, yes: 'Walk anyway', order };
  else void session.send(order);
}

export function tapMap(session: Session, pixel: Point, byFinger: boolean): void {
  const moment = momentNow(session);
  if (!moment) return;
  const tool = session.tool.value;
  const place = placeAt(moment, session.camera.toPlane(pixel));
  session.warning.value = null;
  switch (tool.kind) {
    case 'walk':
      return walk(session, moment, pixel);
    case 'shape':
      return finish(session, moment, addPoint(session, moment, tool, session.camera.toPlane(pixel)), byFinger);
    case 'ping':
      session.tool.value = WALK;
      return void session.send({
        do: 'ping',
        place,
        pull: session.pull.value && session.connection.screen.value?.table.role === 'gm',
      });
    case 'inspect':
      return void (session.tool.value = { ...tool, place });
    case 'ruler':
      return void (session.tool.value =
        tool.from && !tool.to ? { ...tool, to: place } : { kind: 'ruler', from: place });
    case 'place':
      return tool.radius ? void (session.tool.value = { ...tool, preview: place }) : placeWith(session, tool, place);
  }
}

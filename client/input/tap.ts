import type { Place } from '../../shared/space/leg.ts';
import type { Status } from '../../shared/protocol/view.ts';
import { between, distance, type Point } from '../../shared/space/vector.ts';
import { momentOf, placeAt, positionIn, spotAt, type Moment, type Spot } from '../../shared/protocol/moment.ts';
import { tokenAt } from '../scene/tokens.ts';
import type { Session } from '../session.ts';
import { WALK, whereOf, type PlaceTool } from '../tools.ts';
import { substanceName } from '../words.ts';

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
  const steps = Math.min(400, Math.ceil(distance(from, to)));
  for (let step = 1; step <= steps; step++) {
    const spot = spotAt(moment, between(from, to, step / steps));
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
  if (gm && token && token !== self?.id) return void session.play(token);
  if (table?.role === 'watcher') return;
  if (!self) return session.say(gm ? 'Pick a creature first, then tap where it should go.' : 'Pick a character first.');
  if (token === self.id) return void session.send({ do: 'stop', as: self.id });
  const { at: to, on } = whereOf(placeAt(moment, point));
  const order = { do: 'move', as: self.id, to, on } as const;
  const danger =
    dangerOnTheWay(moment, self, point) ??
    (gm && table.seated[self.id] === 'here' && `A player is playing ${self.sheet.name}.`);
  if (danger) session.warning.value = { text: danger, yes: 'Walk anyway', order };
  else void session.send(order);
}

export function tapMap(session: Session, pixel: Point): void {
  const moment = momentNow(session);
  if (!moment) return;
  const tool = session.tool.value;
  const place = placeAt(moment, session.camera.toPlane(pixel));
  session.warning.value = null;
  switch (tool.kind) {
    case 'walk':
      return walk(session, moment, pixel);
    case 'feature':
      return void session.send({ do: 'shape', as: moment.view.self?.id, feature: tool.feature, ...whereOf(place) });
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

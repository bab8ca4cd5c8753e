import type { Status } from '../../shared/protocol/view.ts';
import { between, distance, type Point } from '../../shared/space/vector.ts';
import { momentOf, placeAt, positionIn, spotAt, type Moment, type Spot } from '../../shared/protocol/moment.ts';
import { tokenAt } from '../scene/tokens.ts';
import { WALK, type Session } from '../session.ts';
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
    if (!spot.shaped && self.source === 'shaped' && self.unsafe.raw.length > 0)
      return 'That way leads off the island, into raw Limbo.';
  }
  return null;
}

export function tapMap(session: Session, pixel: Point): void {
  const moment = momentNow(session);
  if (!moment) return;
  const { self } = moment.view;
  const tool = session.tool.value;
  const point = session.camera.toPlane(pixel);
  const place = placeAt(moment, point);
  const where = { at: place.at, ...(place.frame && { on: place.frame }) };
  session.warning.value = null;

  if (tool.kind === 'pocket') {
    session.tool.value = { ...tool, place };
  } else if (tool.kind === 'feature') {
    void session.send({ do: 'shape', as: self?.id, feature: tool.feature, ...where });
  } else if (tool.kind === 'spawn') {
    session.tool.value = WALK;
    void session.send({ ...tool.order, ...where });
  } else {
    const gm = session.connection.screen.value?.table.role === 'gm';
    const token = tokenAt(moment, session.camera, pixel);
    if (gm && token && token !== self?.id) return void session.play(token);
    if (!self)
      return session.say(gm ? 'Pick a creature first, then tap where it should go.' : 'Pick a character first.');
    if (token === self.id) return void session.send({ do: 'stop', as: self.id });
    const order = { do: 'move', as: self.id, to: where.at, ...(where.on && { on: where.on }) } as const;
    const theirs = gm && session.connection.screen.value?.table.seated[self.id] === 'here';
    const danger = dangerOnTheWay(moment, self, point) ?? (theirs && `A player is playing ${self.sheet.name}.`);
    if (danger) session.warning.value = { text: danger, yes: 'Walk anyway', order };
    else void session.send(order);
  }
}

import { momentOf } from '../shared/protocol/moment.ts';
import { encloses } from '../shared/space/disc.ts';
import type { Status } from '../shared/protocol/view.ts';
import type { Session } from './session.ts';

export const USUAL_FILL = { ground: 'earth', medium: 'air' } as const;

export const chosenRadius = (session: Session, { control, hold }: Status): number =>
  Math.min(session.radius.value ?? hold?.radiusYd ?? control.radiusYd, control.radiusYd);

/** Claims where the played creature stands, or contests a hold nearby. */
export function claim(session: Session, against?: string): void {
  const self = session.connection.screen.value?.self;
  if (!self || (self.claim.kind === 'resize' && !against)) return;
  // Taking over sound ground leaves it as it is. Anywhere else, the point of claiming is somewhere to live.
  const sound = self.source !== 'raw' && self.ground !== null && self.medium === 'air';
  void session.send({
    do: 'claim',
    as: self.id,
    radius: chosenRadius(session, self),
    against,
    ...(!sound && USUAL_FILL),
    ...session.fill.value,
  });
}

/** Lets go, after a warning if any ground would go with the hold. */
export function release(session: Session): void {
  const screen = session.connection.screen.value;
  const own = screen?.self?.hold;
  if (!screen || !own) return;
  const order = { do: 'release', as: screen.self?.id } as const;
  const { holds } = momentOf(screen, session.connection.tick.value).land;
  const disc = holds.find(({ hold }) => hold.id === own.id)?.disc;
  if (!holds.some((other) => other.hold.id !== own.id && disc && encloses(other.disc, disc)))
    session.warning.value = {
      text: 'Ground that nobody else holds will turn raw at once, with all that is built on it.',
      yes: 'Let go',
      order,
    };
  else void session.send(order);
}

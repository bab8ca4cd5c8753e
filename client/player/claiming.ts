import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import type { HoldView } from '../../shared/protocol/view.ts';
import type { Claim } from '../../shared/rules/limbo/holds/claim-case.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import { discAt, touches } from '../../shared/space/disc.ts';
import { distance } from '../../shared/space/vector.ts';
import type { Session } from '../session/session.ts';

export const USUAL_FILL = { ground: 'earth', medium: 'air' } as const;

/** Enough to cover a rival. A creature of the GM's that took all it could would give its score away. */
function modestRadius({ viewAt, view, self }: Session, against = self.heldBy): number | undefined {
  const rival = viewAt.land.holds.find(({ hold }) => hold.id === against && hold.holder !== self.id);
  const at = positionIn(viewAt, self.id);
  if (!rival || !at || view.creatures[self.id]?.player) return undefined;
  return Math.ceil(distance(at, rival.disc) + rival.disc.radiusYd);
}

export function chosenRadius(session: Session, against?: string): number {
  const { control, hold } = session.self;
  const usual = hold?.radiusYd ?? modestRadius(session, against) ?? control.radiusYd;
  return Math.min(session.choices.radius.value ?? usual, control.radiusYd);
}

/** Claims where the played creature stands, or contests a hold nearby. */
export async function claim(session: Session, against?: string): Promise<void> {
  const self = session.view.self;
  if (!self || (self.claim.kind === 'resize' && !against)) return;
  // Taking over sound ground leaves it as it is. Anywhere else, the point of claiming is somewhere to live.
  const sound = self.source !== 'raw' && self.ground !== null && self.medium === 'air';
  const fp = session.view.plane.rulings.duels ? Math.min(self.orders.duelFp, (self.fp ?? 0) - 1) : 0;
  await session.send({
    do: 'claim',
    radius: chosenRadius(session, against),
    ...(against ? { against } : { meant: meantBy(self) }),
    ...(fp > 0 && { fp }),
    ...(!sound && USUAL_FILL),
    ...session.choices.fill.value,
  });
}

/** What the page shows a claim to be, so that the table does not make it into something else. */
export const meantBy = ({ claim: { kind }, heldBy }: Status): Claim['meant'] => ({ kind, hold: heldBy });

/** The holds that a claim from where the played creature stands would touch, but for its own and those that it is above. */
export function holdsInReach(session: Session): (HoldView & { id: string })[] {
  const { viewAt, view, self } = session;
  const at = positionIn(viewAt, self.id);
  const own = view.holds[self.hold?.id ?? ''];
  return viewAt.land.holds
    .filter(
      ({ hold, disc }) =>
        at &&
        !(own && hold.island === own.island && hold.rank >= own.rank) &&
        touches(disc, discAt(at, chosenRadius(session, hold.id))),
    )
    .map(({ hold }) => hold);
}

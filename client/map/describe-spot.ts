import { capital } from '../../shared/core/words.ts';
import { spotAt, type Spot } from '../../shared/protocol/view-at-tick.ts';
import type { Point } from '../../shared/space/vector.ts';
import { isGm, Session } from '../session/session.ts';
import { holderName, substanceName, timeUntil } from '../ui/words.ts';
import { viewNow } from './input/tap.ts';
import { sightOf, whyUnseen } from './sight.ts';

/** What lies at a point of the plane, in a few words. */
export function describeSpot(session: Session, point: Point): string {
  const viewAt = viewNow(session);
  const { camera } = session.map;
  const { ground, feature, shaped, hold, ...spot } = spotAt(viewAt, point);
  const unseen = whyUnseen(viewAt, sightOf(viewAt, camera.centre, isGm(session.view)), point);
  const { medium, area }: Partial<Spot> = unseen ? {} : spot;
  const parts = [
    feature,
    medium
      ? `${shaped ? '' : 'raw '}${substanceName(medium)}${ground ? ` over ${ground}` : ''}`
      : unseen === 'not sent'
        ? 'raw Limbo'
        : 'out of sight',
    hold && `held by ${holderName(session.view, hold)}`,
    area?.coming
      ? `${area.coming.substance} in ${timeUntil(area.coming.tick, viewAt.tick)}`
      : area?.churning && 'churning',
  ];
  return capital(parts.filter(Boolean).join(' · '));
}

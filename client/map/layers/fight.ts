// What a fight adds to the map: whose turn it is, how far they can go, the target, and a priest's reach.
import { withId } from '../../../shared/core/collections.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { isPriest } from '../../../shared/rules/turning/state.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { aimOf } from '../../fight/targets.ts';
import type { Session } from '../../session/session.ts';
import { yards } from '../../ui/words.ts';
import { HOLY } from '../colours.ts';
import type { LineStyle, Overlay } from '../overlay.ts';
import type { PlacedToken } from '../token-layout.ts';

const TURNED: Record<string, string> = {
  reluctant: '#ffd45e',
  hangingBack: '#ffa45c',
  leaving: '#8fd0ff',
  fleeing: '#ffffff',
  controlled: '#8df08a',
  terrified: '#ff9a8f',
};

export function drawFight(viewAt: ViewAtTick, overlay: Overlay, session: Session, tokens: PlacedToken[]): void {
  const { self, turns, fight, creatures, plane } = viewAt.view;
  const ring = (id: string | null | undefined, gapPx: number, style: LineStyle): void => {
    const token = withId(tokens, id);
    if (token) overlay.halo(token, gapPx, style);
  };
  for (const [id, { statuses }] of Object.entries(creatures)) {
    const colour = TURNED[statuses[0] ?? ''];
    if (colour) ring(id, 3, { colour, glow: true });
  }
  ring(turns?.current, 8, { glow: true });
  const at = positionIn(viewAt, self?.id);
  if (!self || !at || session.tab.value !== 'fight') return;
  ring(aimOf(session.choices, viewAt).target?.id, 7, { colour: '#ff6b6b', width: 3, dashed: true });
  if (turns?.current === self.id && fight?.yardsLeft)
    overlay.ring(discAt(at, fight.yardsLeft), { width: 1, dashed: true });
  if (!plane.rulings.turning || !isPriest(self)) return;
  const reach = discAt(at, plane.rulings.turningYd);
  overlay.ring(reach, { colour: HOLY, dashed: true });
  overlay.name('turning', reach, `Turning, ${yards(reach.radiusYd)}`, HOLY);
}

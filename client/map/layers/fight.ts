// What a fight adds to the map: whose turn it is, how far they can go, the target, and a priest's reach.
import { withId } from '../../../shared/core/collections.ts';
import type { Cue } from '../../../shared/core/log.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { isPriest } from '../../../shared/rules/turning/contest.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { add, between, headingVector, scale } from '../../../shared/space/vector.ts';
import { aimOf } from '../../fight/targets.ts';
import type { Session } from '../../session/session.ts';
import { yards } from '../../ui/words.ts';
import { hash } from '../art/noise.ts';
import { SIDE_COLOURS } from '../colours.ts';
import type { LineStyle, Overlay } from '../overlay.ts';
import { radiusPxOf, type PlacedToken } from '../token-layout.ts';

const HOLY = '#fff3b0';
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

/** Draws one of the log's cues, `share` of the way through, between the creatures that it names. */
export function drawCue(
  viewAt: ViewAtTick,
  overlay: Overlay,
  cue: Exclude<Cue, 'clash'>,
  about: string[],
  share: number,
): void {
  const [first, ...others] = about.flatMap((id) => positionIn(viewAt, id) ?? []);
  const creature = viewAt.view.creatures[about[0] ?? ''];
  const tokenPx = creature ? radiusPxOf(creature, overlay.camera) : 0;
  const width = 1 + 5 * (1 - share);
  if (!first) return;
  if (cue === 'hit') overlay.mark(first, tokenPx + 18 * share, { colour: '#ff4040', width, glow: true });
  if (cue === 'healing')
    overlay.mark(first, tokenPx + 14 * (1 - share), { colour: SIDE_COLOURS.friend, width, glow: true });
  if (cue === 'spell')
    for (const at of [first, ...others])
      overlay.mark(at, tokenPx + 30 * (1 - share), { colour: '#c6a3ff', width, glow: true });
  if (cue === 'turning')
    overlay.ring(discAt(first, viewAt.view.plane.rulings.turningYd * Math.sqrt(share)), {
      colour: HOLY,
      width: 2 * width,
      glow: true,
    });
  for (const at of others) {
    if (cue === 'attack')
      overlay.path([between(first, at, Math.max(0, 2 * share - 1)), between(first, at, Math.min(1, 3 * share))], {
        width,
        glow: true,
      });
    for (let mote = 0; cue === 'dust' && mote < 10; mote++) {
      const flight = scale(headingVector(mote * 36), (0.5 + hash(mote, 3, 5)) * 2.5 * Math.sqrt(share));
      overlay.path([add(at, scale(flight, 0.6 + 0.4 * share)), add(at, flight)], { colour: HOLY, width: width / 2 });
    }
  }
}

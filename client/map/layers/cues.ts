import type { Cue } from '../../../shared/core/log.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { add, between, headingVector, scale } from '../../../shared/space/vector.ts';
import { hash } from '../art/noise.ts';
import { HOLY, SIDE_COLOURS } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import { radiusPxOf } from '../token-layout.ts';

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

import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import icon from '~icons/lucide/circle-question-mark';
import { formatClock, TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { capital } from '../../../shared/core/words.ts';
import { planeOf, spotAt, type Spot, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { View } from '../../../shared/protocol/view.ts';
import { PLAIN_FILL } from '../../../shared/rules/limbo/state.ts';
import { SUBSTANCES, type Substance } from '../../../shared/rules/limbo/substances.ts';
import { aFeature } from '../../../shared/rules/limbo/terrain/features.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import type { Point } from '../../../shared/space/vector.ts';
import { useSession } from '../../session/context.ts';
import { optionsOf, Select, Send } from '../../ui/controls.ts';
import { holderName, nameIfSeen, substanceName, timeUntil } from '../../ui/words.ts';
import type { Overlay } from '../overlay.ts';
import { sightOf, whyUnseen, type MapSight } from '../sight.ts';
import type { ToolButton } from '../tool-button.ts';
import { whereOf } from '../tool.ts';

const COMING_SECONDS = 60;

/** What is underfoot, where that is not simply part of the fill that made the medium. */
function whatStandsHere(view: View, { feature, ground, groundFrom, mediumFrom }: Spot): string | undefined {
  const by = groundFrom?.by;
  if (by === undefined || by === 'gm') return undefined;
  if (feature) return `${capital(aFeature(feature))}, built by ${nameIfSeen(view, by)}.`;
  if (groundFrom === mediumFrom || ground === PLAIN_FILL.ground) return undefined;
  return `${ground ? `${capital(substanceName(ground))} underfoot` : 'No ground'}, shaped by ${nameIfSeen(view, by)}.`;
}

function cause(view: View, { medium, mediumFrom, pocket, stable, area, hold, shaped }: Spot): string {
  const maker = mediumFrom?.by;
  if (maker === 'gm' || pocket) return 'The GM, or a spell, put a pocket of it here.';
  if (maker !== undefined) return `${capital(nameIfSeen(view, maker))} shaped the ${substanceName(medium ?? 'air')}.`;
  if (stable) return `It is the stabilised ground of ${stable.name ?? 'an unknown place'}.`;
  if (shaped) return `${capital(holderName(view, hold))} shaped it.`;
  if (!area) return 'By the GM’s ruling, the whole plane is.';
  const { tick, dice, cause: by } = area.rolled;
  const when = tick < 0 ? 'before play began' : `at ${formatClock(tick)}`;
  if (!dice) return `The GM chose this area’s result ${when}.`;
  return `${{ timer: 'This area', storm: 'In a chaos storm, this area', gm: 'When the GM rerolled it, this area' }[by]} rolled ${dice.join(', ')} on the raw table ${when}.`;
}

/** "Why is this fire?" */
export function whyIsThis(viewAt: ViewAtTick, sight: MapSight, point: Point): string {
  const spot = spotAt(viewAt, point);
  const unseen = whyUnseen(viewAt, sight, point);
  if (unseen === 'not sent') return 'That is raw Limbo. Bring it nearer the middle of the map to see it.';
  if (unseen || !spot.medium) return 'That is out of sight.';
  const { view } = viewAt;
  const coming = spot.area?.coming;
  const standing = whatStandsHere(view, spot);
  const medium = substanceName(spot.medium);
  return [
    standing,
    standing
      ? spot.medium !== 'air' && `It is in ${medium}.`
      : `${capital(medium)}${spot.ground ? `, over ${substanceName(spot.ground)}` : ''}.`,
    (!standing || spot.medium !== 'air') && cause(view, spot),
    spot.hold && !spot.shaped && `${capital(holderName(viewAt.view, spot.hold))} holds it, but has not shaped it yet.`,
    coming && `It becomes ${substanceName(coming.substance)} in ${timeUntil(coming.tick, viewAt.tick)}.`,
    !coming && spot.area?.churning && `It is churning, and rerolls within ${view.plane.rulings.churnSeconds} s.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The GM's own foresight: what each area that is about to reroll will become. */
function drawComingRerolls(viewAt: ViewAtTick, overlay: Overlay): void {
  for (const { area, disc } of viewAt.areas) {
    const { coming } = area;
    const at = overlay.camera.toScreen(disc);
    const soon = coming && coming.tick - viewAt.tick <= COMING_SECONDS * TICKS_PER_SECOND;
    if (!soon || !overlay.camera.shows(at, 0) || spotAt(viewAt, disc).area !== area) continue;
    overlay.labels.put(
      `coming/${area.height}`,
      `${coming.substance} in ${timeUntil(coming.tick, viewAt.tick)}`,
      '#ffffff',
      () => [at],
    );
  }
}

/** What the GM can do to the raw area under the inspected spot. */
function AreaTools({ place }: { place: FramePoint }): JSX.Element {
  const { send } = useSession();
  const where = whereOf(place);

  return (
    <>
      <Send command={{ do: 'reroll', ...where }}>Reroll now</Send>
      <Select<Substance | null>
        label="Next result"
        none="Set next…"
        options={optionsOf(SUBSTANCES)}
        value={null}
        onChange={(substance) => substance && send({ do: 'reroll', when: 'next', substance, ...where })}
      />
    </>
  );
}

/** Says why a spot is what it is. */
export const button: ToolButton = {
  label: 'Why?',
  icon,
  position: 1,
  create() {
    const spot = signal<FramePoint | null>(null);
    return {
      state: spot,
      tap({ place }) {
        spot.value = place;
      },
      draw(viewAt, overlay) {
        if (spot.value) overlay.mark(planeOf(viewAt, spot.value), 7, { width: 3 });
        drawComingRerolls(viewAt, overlay);
      },
      banner(viewAt, { gm }, camera) {
        if (!spot.value) return { text: 'Tap any spot to learn why it is what it is.' };
        const point = planeOf(viewAt, spot.value);
        return {
          text: whyIsThis(viewAt, sightOf(viewAt, camera.centre, gm !== null), point),
          controls: gm && spotAt(viewAt, point).area && <AreaTools place={spot.value} />,
        };
      },
    };
  },
};

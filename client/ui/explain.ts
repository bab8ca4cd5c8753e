// The page's answers in words: why a spot is what it is, and how the party stands.
import { formatClock } from '../../shared/core/time.ts';
import { capital } from '../../shared/core/words.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { viewAtTick, positionIn, spotAt, type ViewAtTick, type Spot } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { aFeature } from '../../shared/rules/limbo/terrain/features.ts';
import { compass, distance, subtract, type Point } from '../../shared/space/vector.ts';
import { holderName, nameIfSeen, substanceName, timeUntil, yards } from './words.ts';

export const bearing = (from: Point, to: Point): string =>
  `${yards(distance(from, to))} ${compass(subtract(to, from))}`.trim();

/** What is underfoot, where that is not simply part of the fill that made the medium. */
function whatStandsHere(view: View, { feature, ground, groundShape, shape }: Spot): string | undefined {
  if (!groundShape || groundShape.by === 'gm') return undefined;
  if (feature) return `${capital(aFeature(feature))}, built by ${nameIfSeen(view, groundShape.by)}.`;
  if (groundShape === shape || !groundShape.stroke) return undefined;
  return `${ground ? `${capital(substanceName(ground))} underfoot` : 'No ground'}, shaped by ${nameIfSeen(view, groundShape.by)}.`;
}

function cause(view: View, { shape, pocket, stable, area, hold, shaped }: Spot): string {
  if (shape?.by === 'gm' || pocket) return 'The GM, or a spell, put a pocket of it here.';
  if (shape) return `${capital(nameIfSeen(view, shape.by))} shaped the ${substanceName(shape.medium ?? 'air')}.`;
  if (stable) return `It is the stabilised ground of ${stable.name ?? 'an unknown place'}.`;
  if (shaped) return `${capital(holderName(view, hold))} shaped it.`;
  if (!area) return 'By the GM’s ruling, the whole plane is.';
  const { tick, dice, cause: by } = area.rolled;
  const when = tick < 0 ? 'before play began' : `at ${formatClock(tick)}`;
  if (!dice) return `The GM chose this area’s result ${when}.`;
  return `${{ timer: 'This area', storm: 'In a chaos storm, this area', gm: 'At the GM’s word, this area' }[by]} rolled ${dice.join(', ')} on the raw table ${when}.`;
}

/** "Why is this fire?" */
export function whyIsThis(viewAt: ViewAtTick, point: Point): string {
  const spot = spotAt(viewAt, point);
  if (!spot.medium) return 'That is out of sight.';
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

/** The players' characters as plain text, to paste elsewhere. It says nothing that a player may not know. */
export function statusText(screen: PageView, tick: number): string {
  const viewAt = viewAtTick(screen, tick);
  const describe = (
    { name, hp, maxHp, fp, maxFp }: View['roster'][string],
    ...more: (string | null | undefined)[]
  ): string =>
    `${name}: ${[`HP ${hp}/${maxHp}`, fp !== null && `FP ${fp}/${maxFp}`, ...more].filter(Boolean).join(', ')}`;
  const inPlay = Object.entries(screen.roster).flatMap(([id, entry]) => {
    const creature = screen.creatures[id];
    const at = positionIn(viewAt, id);
    if (!creature || !at || creature.secrets?.hidden) return [];
    const hold = Object.values(screen.holds).find(({ holder }) => holder === id);
    const { medium } = spotAt(viewAt, at);
    return [
      describe(
        entry,
        ...creature.conditions,
        medium && `in ${substanceName(medium)}`,
        hold && `holds ${yards(hold.radiusYd)}`,
      ),
    ];
  });
  const away = Object.values(screen.bench).flatMap((entry) =>
    entry.shared ? [describe(entry, entry.dead ? 'dead' : null, 'out of Limbo')] : [],
  );
  return [`${screen.table.name}, ${formatClock(tick)}`, ...inPlay, ...away].join('\n');
}

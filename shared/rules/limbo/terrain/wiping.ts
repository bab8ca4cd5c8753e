// L13, L18: what new ground, the eraser and the shore do to features.
import { cachedFor } from '../../../core/cache.ts';
import { anyCovers, discAt, type Disc } from '../../../space/disc.ts';
import {
  anyDiscSpans,
  commonSpans,
  joinSpans,
  shareOf,
  spanOf,
  spansWithout,
  strokeSpans,
  WHOLE_LINE,
  type Span,
} from '../../../space/spans.ts';
import { nearestOn, segmentsOf } from '../../../space/stroke.ts';
import { distance, toward } from '../../../space/vector.ts';
import type { Edit } from '../state.ts';
import { FEATURES } from './features.ts';
import { boxOfShape, endsOf, hasReached, reachedSpans, shapesIn } from './shapes.ts';

/** Less of a line than this does not stand, and less than this is not lost. */
const SHORTEST_YD = 0.05;

/** A line of which only these parts stand, at the most. Null if none does. */
export function standingOn(line: Edit, spans: readonly Span[]): Edit | null {
  const before = line.stretches ?? WHOLE_LINE;
  const lengthYd = distance(...endsOf(line));
  const kept = commonSpans(before, spans);
  if (kept.length > 0 && (shareOf(before) - shareOf(kept)) * lengthYd < SHORTEST_YD) return line;
  const stretches = kept.filter(([from, to]) => (to - from) * lengthYd >= SHORTEST_YD);
  return stretches.length > 0 ? { ...line, stretches } : null;
}

const isSolid = ({ feature }: Edit): boolean => feature !== undefined && FEATURES[feature].solid !== undefined;
const isBuilding = (edit: Edit): boolean => !edit.stroke && isSolid(edit);

/** A solid feature or a pond takes the place of a solid one whose middle it covers. */
const displaces = (edit: Edit): boolean => isBuilding(edit) || (!edit.stroke && edit.medium === 'water');

/** A line loses the stretch whose middle the new ground has come to. What is left is drawn back, to end at the gap. */
function wipeLine(edit: Edit, line: Edit, tick: number): Edit | null {
  const ends = endsOf(line);
  const halfYd = line.stroke?.halfYd ?? 0;
  const { stroke, erases } = edit;
  const grazes = erases && stroke && isSolid(line) && strokeSpans(stroke, ...ends).length === 0;
  const brush = grazes
    ? {
        ...edit,
        disc: discAt(edit.disc, edit.disc.radiusYd + halfYd),
        stroke: { ...stroke, halfYd: stroke.halfYd + halfYd },
      }
    : edit;
  const lost = reachedSpans(brush, 'ground', ends, tick, line.stretches);
  if (lost.length === 0) return line;
  const cap = halfYd / distance(...ends);
  return standingOn(
    line,
    spansWithout(WHOLE_LINE, joinSpans(lost.flatMap(([from, to]) => spanOf(from - cap, to + cap)))),
  );
}

/** Any other feature goes with its middle, or if it is solid, wherever the eraser touches it. */
function wipeDisc(edit: Edit, built: Edit, tick: number): Edit | null {
  const { disc } = built;
  const touched = (edit.erases && edit.stroke && isSolid(built) ? segmentsOf(edit.stroke.path) : []).map((ends) => {
    const nearest = nearestOn(...ends, disc);
    return toward(disc, nearest, Math.min(disc.radiusYd, distance(disc, nearest)));
  });
  return [disc, ...touched].some((point) => hasReached(edit, 'ground', point, tick)) ? null : built;
}

const wipes = (edit: Edit): boolean => Boolean(edit.ground) && (!edit.feature || displaces(edit));

/** What a later edit has left of a feature by a tick. */
export function wipedBy(edit: Edit, built: Edit, tick: number): Edit | null {
  if (!wipes(edit) || (edit.feature && !isBuilding(built))) return built;
  return (built.stroke ? wipeLine : wipeDisc)(edit, built, tick);
}

const ranksOf = cachedFor((edits: readonly Edit[]) => new Map(edits.map((edit, rank) => [edit, rank])));

const featuresAmong = cachedFor((edits: readonly Edit[]) => edits.filter(({ feature }) => feature));

/** What is left of each feature that later, spreading edits have come to. */
export function featuresWiped(edits: readonly Edit[], tick: number): Map<Edit, Edit | null> {
  const wiped = new Map<Edit, Edit | null>();
  edits.forEach((edit, rank) => {
    if (edit.hold === null || !wipes(edit)) return;
    for (const built of shapesIn(featuresAmong(edits), 'ground', boxOfShape(edit))) {
      if ((ranksOf(edits).get(built) ?? 0) >= rank) break;
      const before = wiped.has(built) ? wiped.get(built) : built;
      const after = before && wipedBy(edit, before, tick);
      if (after !== before) wiped.set(built, after ?? null);
    }
  });
  return wiped;
}

/** What is left of a feature on ground that ends with these discs. */
export function standingWithin(built: Edit, discs: Disc[]): Edit | null {
  if (built.stroke) return standingOn(built, anyDiscSpans(discs, ...endsOf(built)));
  return anyCovers(discs, built.disc) ? built : null;
}

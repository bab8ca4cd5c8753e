// A walk as the page foresees it, from what it is shown.
import { listOf } from '../../shared/core/words.ts';
import { positionIn, spotAt, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import { routeOver } from '../../shared/rules/limbo/terrain/routes.ts';
import { effortOf } from '../../shared/space/effort.ts';
import { pointsAlong, segmentsOf } from '../../shared/space/stroke.ts';
import { distance, type Point } from '../../shared/space/vector.ts';
import { substanceName, yards } from '../ui/words.ts';

const MOST_PROBES = 300;

/** A part of a way on which the walker would be in one danger, or in none. */
export interface Stretch {
  path: Point[];
  /** Such as `fire`, or `raw Limbo`. */
  danger: string | undefined;
  /** In turns, the walker cannot get there in this one. */
  tooFar: boolean;
}

function dangerAt(viewAt: ViewAtTick, self: Status, point: Point): string | undefined {
  const { medium, shaped, pocket, mediumFrom, hold } = spotAt(viewAt, point);
  // A holder's own ground comes along.
  if (!shaped && !pocket) return !self.hold && self.unsafe.raw.length > 0 ? 'raw Limbo' : undefined;
  const maker = mediumFrom?.by === undefined ? hold?.holder : mediumFrom.by;
  const isOwn = maker === self.id && viewAt.view.plane.rulings.ownShapingSpares;
  const unsafe = pocket || maker === 'gm' || isOwn ? self.unsafe.raw : self.unsafe.shaped;
  return medium && unsafe.includes(medium) ? substanceName(medium) : undefined;
}

/** The played creature's way to a point. Undefined if none is found in the time that a moving finger allows. */
export function routeTo(viewAt: ViewAtTick, to: Point): { stretches: Stretch[]; lengthYd: number } | undefined {
  const { self, fight } = viewAt.view;
  const from = positionIn(viewAt, self?.id);
  const way = from && routeOver(viewAt.land, from, to, effortOf(15_000));
  if (!self || !from || !way) return undefined;
  const path = [from, ...way];
  const lengthYd = segmentsOf(path).reduce((sum, ends) => sum + distance(...ends), 0);
  const stretches: Stretch[] = [];
  let last = from;
  let goneYd = 0;
  for (const point of pointsAlong(path, Math.max(0.25, lengthYd / MOST_PROBES))) {
    goneYd += distance(last, point);
    const danger = dangerAt(viewAt, self, point);
    const tooFar = goneYd > (fight?.yardsLeft ?? Infinity) + 0.01;
    const open = stretches.at(-1);
    if (open && open.danger === danger && open.tooFar === tooFar) open.path.push(point);
    else stretches.push({ path: [last, point], danger, tooFar });
    last = point;
  }
  return { stretches, lengthYd };
}

/** `12 yd, through fire and water`. */
export function describeRoute({ stretches, lengthYd }: NonNullable<ReturnType<typeof routeTo>>): string {
  const dangers = [...new Set(stretches.flatMap(({ danger }) => danger ?? []))];
  const beyond = stretches.some(({ tooFar }) => tooFar) ? ', too far for this turn' : '';
  return `${yards(lengthYd)}${dangers.length > 0 ? `, through ${listOf(dangers)}` : beyond}`;
}

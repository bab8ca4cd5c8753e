// The spot of a planned command, which has to outlast the frame that it was given in.
import { z } from 'zod';
import { withoutUndefined } from '../../core/collections.ts';
import { point } from '../../core/fields.ts';
import type { Plan } from '../../core/world.ts';
import { inFrame } from '../../space/leg.ts';
import type { Point } from '../../space/vector.ts';
import type { BaseWorld } from '../world.ts';

const spots = z.looseObject({
  on: z.string().optional(),
  at: point.optional(),
  // A door's is a state, and a gift's a creature.
  to: point.optional().catch(undefined),
  path: z.array(point).optional(),
  more: z.array(z.union([z.array(point), z.object({ at: point, to: point })])).optional(),
});

export const frameOfPlan = ({ command }: Plan): string | undefined => spots.safeParse(command).data?.on;

/** The same command with each of its points moved. One whose points are malformed is left as it is. */
export function withSpots<Command extends object>(command: Command, moved: (spot: Point) => Point): Command {
  const { at, to, path, more } = spots.safeParse(command).data ?? {};
  const pieces = more?.map((piece) =>
    Array.isArray(piece) ? piece.map(moved) : { at: moved(piece.at), to: moved(piece.to) },
  );
  return {
    ...command,
    ...withoutUndefined({ at: at && moved(at), to: to && moved(to), path: path?.map(moved), more: pieces }),
  };
}

/** Gives a plan's points in another frame, or with null on the plane. */
export function movePlan({ frames, tick }: BaseWorld, plan: Plan, frame: string | null): void {
  const { on = null, at, to, path } = spots.parse(plan.command);
  const moved = (each: Point): Point => inFrame(frames, { frame: on, at: each }, frame, tick);
  plan.command = withoutUndefined({ ...withSpots(plan.command, moved), on: frame ?? undefined }) as Plan['command'];
  const spot = at ?? to ?? path?.[0];
  if (frame === null && spot) plan.adriftAt = moved(spot);
  else delete plan.adriftAt;
}

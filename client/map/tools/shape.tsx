import type { Signal } from '@preact/signals';
import { LIMITS } from '../../../shared/core/limits.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Fill, Shape } from '../../../shared/rules/limbo/state.ts';
import { FEATURES, USUAL_HEADING, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import { boundOf } from '../../../shared/space/stroke.ts';
import { add, compass, distance, headingVector, subtract, type Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import { Button } from '../../ui/controls.ts';
import { timeUntil } from '../../ui/words.ts';
import type { Draft } from '../layers/raster.ts';
import type { MapTap } from '../tool.ts';
import { isOn, piecesOfPath } from './drawn-path.ts';

/** What is being made: a feature, or else paint of `fill`. Painting with nothing erases. */
export interface Shaping {
  mode: 'stamp' | 'line' | 'brush';
  feature?: FeatureName;
  /** The way that a building faces, once it has been turned. */
  heading?: number;
  fill: Partial<Fill>;
  width: number;
  /** What has been drawn so far, in the island's frame, and whether it only waits for a yes. */
  points: Point[];
  ready: boolean;
}

/** The pieces that a drawing comes to, and what they would make. */
interface Plan extends Draft {
  /** The path of each, in the island's frame, and where that lies. */
  paths: Point[][];
  offset: Point;
  halfYd: number;
  /** How long it would take, in words. */
  time: string;
  /** Whether some of what was drawn is left out, since no more strokes could spread at once. */
  cutShort: boolean;
}

/** The played creature's hold, and the ground that it controls, in the frame of its island. */
function groundOf({ view, land }: ViewAtTick) {
  const rank = land.holds.findIndex(({ hold }) => hold.id === view.self?.hold?.id);
  const own = land.holds[rank];
  if (!own) return undefined;
  const { hold, offset } = own;
  const local = (disc: Disc): Disc => discAt(subtract(disc, offset), disc.radiusYd);
  const higher = land.holds.slice(0, rank).map(({ disc }) => local(disc));
  return { island: hold.island, offset, disc: local(own.disc), higher };
}

/** What it would make, with the pointer as its next point if it is still being drawn. */
function planOf(
  { mode, feature, heading, width, points, ready }: Shaping,
  viewAt: ViewAtTick,
  hover?: Point | null,
): Plan | undefined {
  const ground = groundOf(viewAt);
  if (!ground) return undefined;
  const { island, offset, disc: held, higher } = ground;
  const drawn = hover && !ready ? [...points, subtract(hover, offset)] : points;
  const halfYd = feature ? FEATURES[feature].radiusYd : width / 2;
  const all = piecesOfPath(drawn, 2 * halfYd, ground, feature ? 2 : LIMITS.strokePoints);
  const spreading = Object.values(viewAt.view.shapes).filter(
    (shape) => shape.stroke && !shape.feature && shape.by === viewAt.view.self?.id,
  );
  // With no room for even one, the table's refusal says why.
  const room = feature ? Infinity : Math.max(1, LIMITS.spreadingStrokes - spreading.length);
  const paths = all.slice(0, Math.min(LIMITS.piecesOfDrawing, room));
  if (paths.length === 0) return undefined;
  const shapes = paths.map((path): Shape => ({
    id: 'draft',
    ground: 'earth',
    feature,
    heading,
    disc: feature ? boundOf({ path, halfYd }) : held,
    stroke: mode === 'stamp' ? undefined : { path, halfYd },
    origin: held,
    spread: { fromYd: 0, sinceTick: viewAt.tick },
    avoids: higher.map((disc) => ({ hold: '', disc, fromYd: -1 })),
  }));
  const furthestYd = Math.max(...paths.flat().map((point) => distance(point, held))) + halfYd;
  const time = timeUntil(furthestYd * TICKS_PER_SECOND, 0);
  return { island, shapes, paths, offset, halfYd, time, cutShort: paths.length < all.length };
}

const TURN_DEGREES = 45;

const BLANK: Shaping = { mode: 'brush', width: 4, fill: {}, points: [], ready: false };

const stateOf = ({ choices }: Session): Signal<Shaping> => choices.remembered('shape tool', BLANK);

/** What the tool is making, if it is in hand. */
export const shapingInHand = (session: Session): Shaping | undefined =>
  session.tool.value?.state === stateOf(session) ? stateOf(session).value : undefined;

/** Puts the tool in hand with which a holder builds or paints on his own ground. */
export function startShaping(session: Session, shaping: Partial<Shaping>): void {
  const state = stateOf(session);
  const change = (changes: Partial<Shaping>): void => void (state.value = { ...state.value, ...changes });

  /** A brush or a line may stray off its holder's ground, and that part is left out. A first tap may not. */
  function addPoint({ viewAt, point }: MapTap, how: 'tap' | 'drag' | 'release'): void {
    const { feature, width, points: drawn, ready } = state.value;
    const ground = groundOf(viewAt);
    if (!ground) return;
    const next = subtract(point, ground.offset);
    const points = ready ? [] : drawn;
    if (how === 'tap' && points.length === 0 && !isOn(ground, next))
      return session.notices.addRefusal('That spot is not on ground that you control.', feature ? 'shape' : 'paint');
    const last = points.at(-1);
    const crowded = how === 'drag' && last && distance(last, next) < width / 8;
    change({ ready: false, points: crowded ? points : [...points, next] });
  }

  async function send(viewAt: ViewAtTick): Promise<void> {
    const { feature, heading, fill, width } = state.value;
    const { paths: [path, ...more] = [], island: on } = planOf(state.value, viewAt) ?? {};
    change({ points: [], ready: false });
    if (!path) return;
    const lines = more.flatMap(([at, to]) => (at && to ? { at, to } : []));
    await session.send(
      feature
        ? { do: 'shape', on, feature, heading, at: path[0], to: path[1], more: lines }
        : { do: 'paint', on, ...fill, path, more, width },
    );
  }

  /** A mouse has shown its preview all along, and acts at once. A finger gets to see it first. */
  function finish({ viewAt, byFinger }: MapTap): void {
    const { mode, points, ready } = state.value;
    if (points.length < (mode === 'line' ? 2 : 1) || ready) return;
    if (byFinger) change({ ready: true });
    else void send(viewAt);
  }

  state.value = { ...BLANK, ...shaping };
  session.tool.value = {
    state,
    isUsable: ({ self }) => Boolean(self?.hold),
    tap(tap) {
      addPoint(tap, 'tap');
      finish(tap);
    },
    drag(tap) {
      const isBrush = state.value.mode === 'brush';
      if (isBrush) addPoint(tap, 'drag');
      return isBrush;
    },
    endDrag(tap) {
      if (!tap) return change({ points: [] });
      addPoint(tap, 'release');
      finish(tap);
    },
    draft: (viewAt, hover) => planOf(state.value, viewAt, hover),
    draw(viewAt, overlay, hover) {
      const plan = planOf(state.value, viewAt, hover);
      const end = plan?.paths.at(-1)?.at(-1);
      if (!plan || !end) return;
      const text = plan.cutShort ? 'One stroke goes no further' : `Takes ${plan.time}`;
      overlay.name('draft', discAt(add(end, plan.offset), plan.halfYd), text);
    },
    banner(viewAt) {
      const { mode, feature, heading = USUAL_HEADING, points, ready } = state.value;
      const plan = ready && planOf(state.value, viewAt);
      const turns = feature && FEATURES[feature].turns;
      const facing = turns ? ` It faces ${compass(headingVector(heading))}.` : '';
      const steps = {
        stamp: 'Tap your ground to build.',
        line: `Tap where the line ${points.length > 0 ? 'ends' : 'starts'}.`,
        brush: 'Drag over your ground.',
      };
      return {
        tone: 'slim',
        text: (plan ? `This takes ${plan.time}.` : steps[mode]) + facing,
        controls: (
          <>
            {turns && <Button run={() => change({ heading: (heading + TURN_DEGREES) % 360 })}>Turn</Button>}
            {plan && (
              <Button class="primary" run={() => send(viewAt)}>
                Shape it
              </Button>
            )}
          </>
        ),
      };
    },
  };
}

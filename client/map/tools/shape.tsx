import type { Signal } from '@preact/signals';
import { LIMITS } from '../../../shared/core/limits.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Fill } from '../../../shared/rules/limbo/state.ts';
import { FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { topHoldAt } from '../../../shared/rules/limbo/terrain/land.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { frameOffset } from '../../../shared/space/leg.ts';
import { boundOf, shiftStroke, type Stroke } from '../../../shared/space/stroke.ts';
import { distance, subtract, type Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import { Button } from '../../ui/controls.ts';
import { timeUntil } from '../../ui/words.ts';
import type { MapTap } from '../tool.ts';

/** What is being made: a feature, or else paint of `fill`. Painting with nothing erases. */
export interface Shaping {
  mode: 'stamp' | 'line' | 'brush';
  feature?: FeatureName;
  fill: Partial<Fill>;
  width: number;
  /** What has been drawn so far, in the island's frame, and whether it only waits for a yes. */
  points: Point[];
  ready: boolean;
}

interface ShapeDraft extends Stroke {
  /** The island whose frame the path is in, and where that lies. */
  on: string;
  offset: Point;
  /** How long it would take, in words. */
  time: string;
}

function islandOf({ view, tick }: ViewAtTick): Pick<ShapeDraft, 'on' | 'offset'> | null {
  const on = view.holds[view.self?.hold?.id ?? '']?.island;
  return on ? { on, offset: frameOffset(view.frames, on, tick) } : null;
}

/** What it would make, with the pointer as its next point if it is still being drawn. */
function draftOf(
  { feature, width, points, ready }: Shaping,
  viewAt: ViewAtTick,
  hover?: Point | null,
): ShapeDraft | undefined {
  const island = islandOf(viewAt);
  const shaper = positionIn(viewAt, viewAt.view.self?.id);
  if (!island || !shaper) return;
  const path = hover && !ready ? [...points, subtract(hover, island.offset)] : points;
  if (path.length === 0) return;
  const halfYd = feature ? FEATURES[feature].radiusYd : width / 2;
  const from = subtract(shaper, island.offset);
  const furthestYd = Math.max(...path.map((point) => distance(point, from))) + halfYd;
  return { ...island, path, halfYd, time: timeUntil(furthestYd * TICKS_PER_SECOND, 0) };
}

/** No more points than a command may have, spread evenly. */
function thinned(path: Point[]): Point[] {
  const count = Math.min(path.length, LIMITS.strokePoints);
  const slotOf = (index: number): number => Math.floor((index * (count - 1)) / (path.length - 1));
  return path.filter((_, index) => index === 0 || slotOf(index) > slotOf(index - 1));
}

const BLANK: Shaping = { mode: 'brush', width: 4, fill: {}, points: [], ready: false };

const stateOf = ({ choices }: Session): Signal<Shaping> => choices.remembered('shape tool', BLANK);

/** What the tool is making, if it is in hand. */
export const shapingInHand = (session: Session): Shaping | undefined =>
  session.tool.value?.state === stateOf(session) ? stateOf(session).value : undefined;

/** Puts the tool in hand with which a holder builds or paints on his own ground. */
export function startShaping(session: Session, shaping: Partial<Shaping>): void {
  const state = stateOf(session);
  const change = (changes: Partial<Shaping>): void => void (state.value = { ...state.value, ...changes });

  /** A brush leaves out what strays off its holder's ground. */
  function addPoint({ viewAt, point }: MapTap): void {
    const { mode, feature, width, points: drawn, ready } = state.value;
    const island = islandOf(viewAt);
    if (!island || topHoldAt(viewAt.land, point)?.hold.id !== viewAt.view.self?.hold?.id) {
      if (mode !== 'brush')
        session.notices.addRefusal('That spot is not on ground that you control.', feature ? 'shape' : 'paint');
      return;
    }
    const points = ready ? [] : drawn;
    const next = subtract(point, island.offset);
    const last = points.at(-1);
    const crowded = mode === 'brush' && last && distance(last, next) < width / 4;
    change({ ready: false, points: crowded ? points : [...points, next] });
  }

  function send(viewAt: ViewAtTick): void {
    const { feature, fill, width, points } = state.value;
    const on = islandOf(viewAt)?.on;

    change({ points: [], ready: false });
    void session.send(
      feature
        ? { do: 'shape', on, feature, at: points[0], to: points[1] }
        : { do: 'paint', on, ...fill, path: thinned(points), width },
    );
  }

  /** A mouse has shown its preview all along, and acts at once. A finger gets to see it first. */
  function finish({ viewAt, byFinger }: MapTap): void {
    const { mode, points, ready } = state.value;
    if (points.length < (mode === 'line' ? 2 : 1) || ready) return;
    if (byFinger) change({ ready: true });
    else send(viewAt);
  }

  state.value = { ...BLANK, ...shaping };
  session.tool.value = {
    state,
    isUsable: ({ self }) => Boolean(self?.hold),
    tap(tap) {
      addPoint(tap);
      finish(tap);
    },
    drag(tap) {
      const isBrush = state.value.mode === 'brush';
      if (isBrush) addPoint(tap);
      return isBrush;
    },
    endDrag: (tap) => (tap ? finish(tap) : change({ points: [] })),
    previewFeature(viewAt, hover) {
      const { mode, feature } = state.value;
      const draft = draftOf(state.value, viewAt, hover);
      return (
        draft &&
        feature && { offset: draft.offset, feature, disc: boundOf(draft), stroke: mode === 'line' ? draft : undefined }
      );
    },
    draw(viewAt, overlay, hover) {
      const draft = draftOf(state.value, viewAt, hover);
      if (!draft) return;
      const stroke = shiftStroke(draft, draft.offset);
      if (!state.value.feature) overlay.shade(stroke);
      overlay.name('draft', discAt(stroke.path.at(-1) ?? draft.offset, draft.halfYd), `Takes ${draft.time}`);
    },
    banner(viewAt) {
      const { mode, points, ready } = state.value;
      const draft = ready && draftOf(state.value, viewAt);
      const steps = {
        stamp: 'Tap your ground to build.',
        line: `Tap where the line ${points.length > 0 ? 'ends' : 'starts'}.`,
        brush: 'Drag over your ground.',
      };
      return {
        tone: 'slim',
        text: draft ? `This takes ${draft.time}.` : steps[mode],
        controls: draft && (
          <Button class="primary" run={() => send(viewAt)}>
            Shape it
          </Button>
        ),
      };
    },
  };
}

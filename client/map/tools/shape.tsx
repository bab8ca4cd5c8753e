import backIcon from '~icons/lucide/delete';
import type { Signal } from '@preact/signals';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { FEATURES, USUAL_HEADING } from '../../../shared/rules/limbo/terrain/features.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { add, compass, distance, headingVector, ORIGIN, subtract, type Point } from '../../../shared/space/vector.ts';
import { TakeBack } from '../../player/take-back.tsx';
import type { Session } from '../../session/session.ts';
import { Button } from '../../ui/controls.ts';
import { GOLD } from '../colours.ts';
import { Overlay } from '../overlay.ts';
import type { MapTap } from '../tool.ts';
import { isOn, lineEndsOn, nearestWithin } from './drawn-path.ts';
import { groundOf, planOf, type HeldGround, type Shaping } from './shape-plan.ts';

const TURN_DEGREES = 45;
/** How near a corner a tap must be to land on it. */
const FINGER_REACH_PX = 22;
const MOUSE_REACH_PX = 12;
const MOST_ENDS_SHOWN = 40;
/** By how many corners there are so far. */
const LINE_STEPS = ['Tap where the line starts.', 'Tap the next corner.', 'Tap another corner, or end here.'];

const BLANK: Shaping = { mode: 'brush', width: 4, fill: {}, points: [], ready: false };

const stateOf = ({ choices }: Session): Signal<Shaping> => choices.remembered('shape tool', BLANK);

/** What the tool is making, if it is in hand. */
export const shapingInHand = (session: Session): Shaping | undefined =>
  session.tool.value?.state === stateOf(session) ? stateOf(session).value : undefined;

/** Puts the tool in hand with which a holder builds or paints on his own ground, or the GM on a place. */
export function startShaping(session: Session, shaping: Partial<Shaping>): void {
  const { place, ruined } = shaping;
  const state = stateOf(session);
  const change = (changes: Partial<Shaping>): void => void (state.value = { ...state.value, ...changes });

  /** A brush or a line may stray off its holder's ground, and that part is left out. A first tap may not. */
  function addPoint({ viewAt, point }: MapTap, how: 'tap' | 'drag' | 'release'): void {
    const { feature, width, points: drawn, ready } = state.value;
    const ground = groundOf(viewAt, place);
    if (!ground) return;
    const next = subtract(point, ground.offset);
    const points = ready ? [] : drawn;
    if (how === 'tap' && points.length === 0 && !isOn(ground, next))
      return session.notices.addRefusal(
        `That spot is not on ${place ? 'the place' : 'ground that you control'}.`,
        feature ? 'shape' : 'paint',
      );
    const last = points.at(-1);
    const crowded = how === 'drag' && last && distance(last, next) < width / 8;
    change({ ready: false, points: crowded ? points : [...points, next] });
  }

  async function send(viewAt: ViewAtTick): Promise<void> {
    const { mode, feature, heading, fill, width, points } = state.value;
    const { paths: [path, ...more] = [], island: on } = planOf(state.value, viewAt) ?? {};
    change({ points: [], ready: false });
    if (!path) return;
    const lines = more.flatMap(([at, to]) => (at && to ? { at, to } : []));
    const tool = session.tool.value;
    const built = feature && { on, feature, heading, at: path[0] ?? ORIGIN, to: path[1], more: lines };
    const painted = { on, ...fill, path, more, width };
    const onPlace =
      place &&
      (built ? { do: 'build' as const, place, ruined, ...built } : { do: 'paintPlace' as const, place, ...painted });
    const { ok } = await session.send(onPlace || (built ? { do: 'shape', ...built } : { do: 'paint', ...painted }));
    // Corners that took many taps are not lost to a refusal.
    if (!ok && mode === 'line' && session.tool.value === tool && state.value.points.length === 0) change({ points });
  }

  /** A mouse has shown its preview all along, and acts at once. A finger gets to see it first. */
  function finish({ viewAt, byFinger }: MapTap): void {
    const { points, ready } = state.value;
    if (points.length === 0 || ready) return;
    if (byFinger) change({ ready: true });
    else void send(viewAt);
  }

  /** The corners that a line may snap to, in the island's frame. */
  function cornersIn(viewAt: ViewAtTick, ground: HeldGround): Point[] {
    return [...state.value.points, ...lineEndsOn(viewAt, ground.island).filter((end) => isOn(ground, end))];
  }

  /** For a line, the corner that is within reach of a point of the plane. */
  function cornerAt(viewAt: ViewAtTick, point: Point, byFinger: boolean): Point | undefined {
    const ground = groundOf(viewAt, place);
    if (!ground || state.value.mode !== 'line') return undefined;
    const reachYd = (byFinger ? FINGER_REACH_PX : MOUSE_REACH_PX) / session.map.camera.pxPerYd;
    return nearestWithin(cornersIn(viewAt, ground), subtract(point, ground.offset), reachYd);
  }

  /** Where a click would put the next point. */
  function aimOf(viewAt: ViewAtTick, hover: Point | null): Point | null {
    const corner = hover && cornerAt(viewAt, hover, false);
    return corner ? add(corner, groundOf(viewAt, place)?.offset ?? ORIGIN) : hover;
  }

  /** A tap on the first corner closes the line, and one on the last ends it. Either is the yes, for a finger too. */
  function addCorner(tap: MapTap): void {
    const { points } = state.value;
    const corner = cornerAt(tap.viewAt, tap.point, tap.byFinger);
    if (!corner) return addPoint(tap, 'tap');
    if (corner === points.at(-1)) return void (points.length > 1 && send(tap.viewAt));
    // With two corners, that would only lay the line over itself.
    if (corner === points.at(-2)) return;
    change({ points: [...points, corner] });
    if (corner === points[0]) void send(tap.viewAt);
  }

  function drawCorners(viewAt: ViewAtTick, overlay: Overlay, hover: Point | null): void {
    const ground = groundOf(viewAt, place);
    if (!ground) return;
    const { points } = state.value;
    const near = subtract(hover ?? session.map.camera.centre, ground.offset);
    const ends = cornersIn(viewAt, ground).slice(points.length);
    const shown = ends.toSorted((a, b) => distance(a, near) - distance(b, near)).slice(0, MOST_ENDS_SHOWN);
    // The ground's own preview may be slow to repaint.
    if (points.length > 1)
      overlay.path(
        points.map((point) => add(point, ground.offset)),
        { width: 1 },
      );
    for (const corner of [...shown, ...points]) overlay.mark(add(corner, ground.offset), 4);
    if (points[0] && points.length > 2) overlay.mark(add(points[0], ground.offset), 12, { colour: GOLD, glow: true });
  }

  state.value = { ...BLANK, ...shaping };
  session.tool.value = {
    state,
    place,
    isUsable: ({ self, landmarks }) => Boolean(place ? landmarks[place] : self?.hold),
    tap(tap) {
      if (state.value.mode === 'line') return addCorner(tap);
      addPoint(tap, 'tap');
      finish(tap);
    },
    doubleTap({ viewAt, byFinger }) {
      if (!byFinger && state.value.mode === 'line' && state.value.points.length > 1) void send(viewAt);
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
    draft: (viewAt, hover) => planOf(state.value, viewAt, aimOf(viewAt, hover)),
    draw(viewAt, overlay, hover) {
      const { mode } = state.value;
      if (mode === 'line') drawCorners(viewAt, overlay, hover);
      const plan = planOf(state.value, viewAt, aimOf(viewAt, hover));
      const end = plan?.paths.at(-1)?.at(-1);
      if (!plan || !end || (place && !plan.cutShort)) return;
      const text = plan.cutShort ? `One ${mode === 'line' ? 'line' : 'stroke'} goes no further` : `Takes ${plan.time}`;
      overlay.name('draft', discAt(add(end, plan.offset), plan.halfYd), text);
    },
    banner(viewAt) {
      const { mode, feature, heading = USUAL_HEADING, points, ready } = state.value;
      const isLine = mode === 'line';
      const plan = (ready || (isLine && points.length > 1)) && planOf(state.value, viewAt);
      const turns = feature && FEATURES[feature].turns;
      const facing = turns ? ` It faces ${compass(headingVector(heading))}.` : '';
      const steps = {
        stamp: `Tap ${place ? 'the place' : 'your ground'} to build.`,
        line: LINE_STEPS[points.length] ?? 'Tap the first corner to close it.',
        brush: `Drag over ${place ? 'the place' : 'your ground'}.`,
      };
      return {
        tone: 'slim one-row',
        text: (plan && !isLine ? `This takes ${plan.time}.` : steps[mode]) + facing,
        isUnsent: ready || (isLine && points.length > 0),
        controls: (
          <>
            {isLine && points.length > 0 ? (
              <Button class="tile" icon={backIcon} data-repeats run={() => change({ points: points.slice(0, -1) })}>
                Back
              </Button>
            ) : (
              !plan && !place && <TakeBack />
            )}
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

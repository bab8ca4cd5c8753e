import { signal, type Signal } from '@preact/signals';
import { LIMITS } from '../../../shared/core/limits.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { PageView } from '../../../shared/protocol/messages.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Fill } from '../../../shared/rules/limbo/state.ts';
import { FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { topHoldAt } from '../../../shared/rules/limbo/terrain/land.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { frameOffset } from '../../../shared/space/leg.ts';
import { boundOf, shiftStroke, type Stroke } from '../../../shared/space/stroke.ts';
import { distance, subtract, type Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import { timeUntil } from '../../ui/words.ts';
import type { FeaturePreview } from '../layers/features.ts';
import type { Overlay } from '../overlay.ts';
import type { MapTap, Tool, ToolPrompt } from '../tool.ts';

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

/** A holder builds or paints on his own ground. */
export class ShapeTool implements Tool {
  readonly state: Signal<Shaping>;

  constructor(
    readonly session: Session,
    shaping: Partial<Shaping>,
  ) {
    this.state = signal({ mode: 'brush', width: 4, fill: {}, points: [], ready: false, ...shaping });
  }

  change(changes: Partial<Shaping>): void {
    this.state.value = { ...this.state.value, ...changes };
  }

  isUsable({ self }: PageView): boolean {
    return Boolean(self?.hold);
  }

  tap(tap: MapTap): void {
    this.#addPoint(tap);
    this.#finish(tap);
  }

  drag(tap: MapTap): boolean {
    const isBrush = this.state.value.mode === 'brush';
    if (isBrush) this.#addPoint(tap);
    return isBrush;
  }

  endDrag(tap: MapTap | null): void {
    if (tap) this.#finish(tap);
    else this.change({ points: [] });
  }

  /** A brush leaves out what strays off its holder's ground. */
  #addPoint({ viewAt, point }: MapTap): void {
    const { mode, feature, width, points: drawn, ready } = this.state.value;
    const island = islandOf(viewAt);
    if (!island || topHoldAt(viewAt.land, point)?.hold.id !== viewAt.view.self?.hold?.id) {
      if (mode !== 'brush')
        this.session.notify('That spot is not on ground that you control.', feature ? 'shape' : 'paint');
      return;
    }
    const points = ready ? [] : drawn;
    const next = subtract(point, island.offset);
    const last = points.at(-1);
    const crowded = mode === 'brush' && last && distance(last, next) < width / 4;
    this.change({ ready: false, points: crowded ? points : [...points, next] });
  }

  /** A mouse has shown its preview all along, and acts at once. A finger gets to see it first. */
  #finish({ viewAt, byFinger }: MapTap): void {
    const { mode, points, ready } = this.state.value;
    if (points.length < (mode === 'line' ? 2 : 1) || ready) return;
    if (byFinger) this.change({ ready: true });
    else this.#send(viewAt);
  }

  #send(viewAt: ViewAtTick): void {
    const { feature, fill, width } = this.state.value;
    const draft = this.#draft(viewAt, null);
    this.change({ points: [], ready: false });
    if (!draft) return;
    const { path, on } = draft;
    const count = Math.min(path.length, LIMITS.strokePoints);
    const slotOf = (index: number): number => Math.floor((index * (count - 1)) / (path.length - 1));
    const thinned = path.filter((_, index) => index === 0 || slotOf(index) > slotOf(index - 1));
    const as = viewAt.view.self?.id;
    void this.session.send(
      feature
        ? { do: 'shape', as, on, feature, at: path[0], to: path[1] }
        : { do: 'paint', as, on, ...fill, path: thinned, width },
    );
  }

  /** What it would make, with the pointer as its next point if it is still being drawn. */
  #draft(viewAt: ViewAtTick, hover: Point | null): ShapeDraft | undefined {
    const { feature, width, points, ready } = this.state.value;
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

  previewFeature(viewAt: ViewAtTick, hover: Point | null): FeaturePreview | undefined {
    const { mode, feature } = this.state.value;
    const draft = this.#draft(viewAt, hover);
    return (
      draft &&
      feature && { offset: draft.offset, feature, disc: boundOf(draft), stroke: mode === 'line' ? draft : undefined }
    );
  }

  draw(viewAt: ViewAtTick, overlay: Overlay, hover: Point | null): void {
    const draft = this.#draft(viewAt, hover);
    if (!draft) return;
    const stroke = shiftStroke(draft, draft.offset);
    if (!this.state.value.feature) overlay.shade(stroke);
    overlay.name('draft', discAt(stroke.path.at(-1) ?? draft.offset, draft.halfYd), `Takes ${draft.time}`, '#ffffff');
  }

  banner(viewAt: ViewAtTick): ToolPrompt {
    const { mode, points, ready } = this.state.value;
    const draft = ready && this.#draft(viewAt, null);
    const steps = {
      stamp: 'Tap your ground to build.',
      line: `Tap where the line ${points.length > 0 ? 'ends' : 'starts'}.`,
      brush: 'Drag over your ground.',
    };
    return {
      tone: 'slim',
      text: draft ? `This takes ${draft.time}.` : steps[mode],
      controls: draft && (
        <button type="button" class="primary" onClick={() => this.#send(viewAt)}>
          Shape it
        </button>
      ),
    };
  }
}

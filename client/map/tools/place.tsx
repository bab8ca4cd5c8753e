import { signal, type Signal } from '@preact/signals';
import { planeOf, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import type { Point } from '../../../shared/space/vector.ts';
import type { AnyCommand } from '../../../shared/table/commands.ts';
import type { Session } from '../../session/session.ts';
import { WHITE_LINE } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import { whereOf, type MapTap, type Tool, type ToolPrompt, type Where } from '../tool.ts';

export interface Placing {
  /** What it is, to go after "place" in a sentence. */
  what: string;
  /** `point` is the same spot on the plane, for a command that takes no island. */
  command: (where: Where, point: Point) => AnyCommand;
  /** With a radius, a tap gives a private preview that has to be confirmed. */
  radius?: number;
  /** Where the preview is to begin with. */
  preview?: FramePoint;
  /** Whether it stays in hand after use. */
  repeats?: boolean;
  onPlaced?: () => void;
}

/** Sends a command for the spot that is tapped. */
export class PlaceTool implements Tool {
  /** The spot that is being previewed. */
  readonly state: Signal<FramePoint | undefined>;

  constructor(
    readonly session: Session,
    readonly placing: Placing,
  ) {
    this.state = signal(placing.preview);
  }

  tap({ viewAt, place }: MapTap): void {
    if (this.placing.radius) this.state.value = place;
    else void this.#drop(viewAt, place);
  }

  /** If it is refused, the tool comes back to hand with whatever was typed to make it. */
  async #drop(viewAt: ViewAtTick, place: FramePoint): Promise<void> {
    const { session, placing } = this;
    this.state.value = undefined;
    if (!placing.repeats) session.putToolAway();
    const { ok } = await session.send(placing.command(whereOf(place), planeOf(viewAt, place)));
    if (ok) placing.onPlaced?.();
    else session.tool.value ??= this;
  }

  draw(viewAt: ViewAtTick, overlay: Overlay, hover: Point | null): void {
    const { radius } = this.placing;
    const preview = this.state.value;
    const centre = preview ? planeOf(viewAt, preview) : hover;
    if (!radius || !centre) return;
    if (preview) overlay.shade({ path: [centre], halfYd: radius });
    overlay.ring(discAt(centre, radius), { ...WHITE_LINE, dashed: true });
  }

  banner(viewAt: ViewAtTick): ToolPrompt {
    const { what } = this.placing;
    const preview = this.state.value;
    if (!preview) return { text: `Tap the map to place ${what}.` };
    return {
      text: `Only you see this preview of ${what}.`,
      controls: (
        <button type="button" class="primary" onClick={() => void this.#drop(viewAt, preview)}>
          Drop it
        </button>
      ),
    };
  }
}

/** Puts the tool in hand. */
export const startPlacing = (session: Session, placing: Placing): void =>
  void (session.tool.value = new PlaceTool(session, placing));

import { signal } from '@preact/signals';
import { planeOf, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import type { Point } from '../../../shared/space/vector.ts';
import { bearing } from '../../ui/words.ts';
import { WHITE_LINE } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import type { ToolButton } from '../tool-button.ts';
import type { MapTap, Tool, ToolPrompt } from '../tool.ts';

/** Measures between two taps. */
class RulerTool implements Tool {
  readonly state = signal<FramePoint[]>([]);

  tap({ place }: MapTap): void {
    const ends = this.state.value;
    this.state.value = ends.length === 1 ? [...ends, place] : [place];
  }

  #ends(viewAt: ViewAtTick): Point[] {
    return this.state.value.map((end) => planeOf(viewAt, end));
  }

  draw(viewAt: ViewAtTick, overlay: Overlay, hover: Point | null): void {
    const [from, to = hover] = this.#ends(viewAt);
    if (from) overlay.mark(from, 4, WHITE_LINE);
    if (!from || !to) return;
    overlay.path([from, to], WHITE_LINE);
    overlay.name('ruler', discAt(to, 0), bearing(from, to), '#ffffff');
  }

  banner(viewAt: ViewAtTick): ToolPrompt {
    const [from, to] = this.#ends(viewAt);
    return { text: from && to ? bearing(from, to) : `Tap where to measure ${from ? 'to' : 'from'}.` };
  }
}

export const button: ToolButton = { Tool: RulerTool, label: 'Ruler', position: 2 };

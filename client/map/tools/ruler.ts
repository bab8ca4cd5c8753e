import { signal } from '@preact/signals';
import icon from '~icons/lucide/ruler';
import { planeOf } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { bearing } from '../../ui/words.ts';
import type { ToolButton } from '../tool-button.ts';

/** Measures between two taps. */
export const button: ToolButton = {
  label: 'Ruler',
  icon,
  position: 2,
  create() {
    const ends = signal<FramePoint[]>([]);
    return {
      state: ends,
      tap({ place }) {
        ends.value = ends.value.length === 1 ? [...ends.value, place] : [place];
      },
      draw(viewAt, overlay, hover) {
        const [from, to = hover] = ends.value.map((end) => planeOf(viewAt, end));
        if (from) overlay.mark(from, 4);
        if (!from || !to) return;
        overlay.path([from, to]);
        overlay.name('ruler', discAt(to, 0), bearing(from, to));
      },
      banner(viewAt) {
        const [from, to] = ends.value.map((end) => planeOf(viewAt, end));
        return { text: from && to ? bearing(from, to) : `Tap where to measure ${from ? 'to' : 'from'}.` };
      },
    };
  },
};

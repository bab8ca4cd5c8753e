import { signal } from '@preact/signals';
import { planeOf, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import type { Point } from '../../../shared/space/vector.ts';
import type { AnyCommand } from '../../../shared/table/commands.ts';
import type { Session } from '../../session/session.ts';
import { Button } from '../../ui/controls.ts';
import { whereOf, type Tool, type Where } from '../tool.ts';

export interface Placing {
  /** What it is, to go after "place" in a sentence. */
  what: string;
  /** `point` is the same spot on the plane, for a command that takes no island. */
  command: (where: Where, point: Point) => AnyCommand;
  /** With a radius, a tap gives a private preview that has to be confirmed. */
  radius?: number;
  /** The preview of a map is this rectangle. */
  size?: Point;
  /** Whether it stays in hand after use. */
  repeats?: boolean;
  onPlaced?: (point: Point) => void;
  /** The place that it goes on, which is shown whole meanwhile. */
  onto?: string;
}

/** Puts a tool in hand that sends a command for the spot that is tapped. `preview` is the spot that waits for a yes. */
export function startPlacing(
  session: Session,
  { what, command, radius, size, repeats, onPlaced, onto }: Placing,
  preview = signal<FramePoint | null>(null),
): void {
  /** If it is refused, the tool comes back to hand with whatever was typed to make it. */
  async function drop(viewAt: ViewAtTick, place: FramePoint): Promise<void> {
    preview.value = null;
    if (!repeats) session.putToolAway();
    const { ok } = await session.send(command(whereOf(place), planeOf(viewAt, place)));
    if (ok) onPlaced?.(planeOf(viewAt, place));
    else session.tool.value ??= tool;
  }

  const tool: Tool = {
    state: preview,
    place: onto,
    tap({ viewAt, place }) {
      if (radius) preview.value = place;
      else void drop(viewAt, place);
    },
    draw(viewAt, overlay, hover) {
      const centre = preview.value ? planeOf(viewAt, preview.value) : hover;
      if (!radius || !centre) return;
      if (size)
        return overlay.box([
          centre.x - size.x / 2,
          centre.y - size.y / 2,
          centre.x + size.x / 2,
          centre.y + size.y / 2,
        ]);
      if (preview.value) overlay.shade(discAt(centre, radius));
      overlay.ring(discAt(centre, radius), { dashed: true });
    },
    banner(viewAt) {
      const place = preview.value;
      if (!place) return { text: `Tap the map to place ${what}.`, isUnsent: !repeats };
      return {
        text: `Only you see this preview of ${what}.`,
        isUnsent: true,
        controls: (
          <Button class="primary" run={() => drop(viewAt, place)}>
            Put it here
          </Button>
        ),
      };
    },
  };
  session.tool.value = tool;
}

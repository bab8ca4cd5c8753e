import type { Signal } from '@preact/signals';
import type { PageView } from '../../../shared/protocol/messages.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Session } from '../../session/session.ts';
import { bind, Check } from '../../ui/inputs.tsx';
import type { ToolButton } from '../tool-button.ts';
import type { MapTap, Tool, ToolPrompt } from '../tool.ts';

/** Points a spot out to everyone. */
class PingTool implements Tool {
  readonly #pull: Signal<boolean>;

  constructor(readonly session: Session) {
    this.#pull = session.choices.remembered('pull', false);
  }

  tap({ place }: MapTap): void {
    const { session } = this;
    session.putToolAway();
    void session.send({
      do: 'ping',
      place,
      pull: this.#pull.value && session.screen?.table.role === 'gm',
    });
  }

  banner(_: ViewAtTick, { gm }: PageView): ToolPrompt {
    return {
      text: 'Tap the map to point something out.',
      controls: gm && <Check {...bind(this.#pull)}>Bring everyone here</Check>,
    };
  }
}

export const button: ToolButton = {
  Tool: PingTool,
  label: 'Ping',
  position: 3,
  isFor: ({ table }) => table.role !== 'watcher',
};

import icon from '~icons/lucide/map-pin';
import { isGm } from '../../session/session.ts';
import { bind, Check } from '../../ui/controls.ts';
import type { ToolButton } from '../tool-button.ts';

/** Points a spot out to everyone. */
export const button: ToolButton = {
  label: 'Ping',
  icon,
  position: 3,
  isFor: ({ table }) => table.role !== 'watcher',
  create(session) {
    const pull = session.choices.remembered('pull', false);
    return {
      tap({ place }) {
        session.putToolAway();
        void session.send({ do: 'ping', place, pull: pull.value && isGm(session.view) });
      },
      banner: (_, { gm }) => ({
        text: 'Tap the map to point something out.',
        controls: gm && <Check {...bind(pull)}>Bring everyone here</Check>,
      }),
    };
  },
};

import icon from '~icons/lucide/square-dashed-mouse-pointer';
import { isGm } from '../../session/session.ts';
import { selectInBox, toggleSelected } from '../drags/box.ts';
import { layOutTokens, tokenAt } from '../token-layout.ts';
import type { ToolButton } from '../tool-button.ts';

/** For a finger, which has no Shift key. */
export const button: ToolButton = {
  label: 'Select',
  icon,
  position: 0,
  isFor: isGm,
  create: (session) => ({
    tap({ viewAt, pixel }) {
      const token = tokenAt(layOutTokens(viewAt, session.map.camera), pixel);
      if (token) toggleSelected(session, token.id);
    },
    grab: (tap) => selectInBox(session, tap),
    banner: () => ({ tone: 'slim', text: 'Drag a box round tokens, or tap them.' }),
  }),
};

import type { PageView } from '../../shared/protocol/messages.ts';
import type { Session } from '../session/session.ts';
import type { Tool } from './tool.ts';

/** A file in tools/ that exports one of these as `button` has a button over the map, and a key if it names one. */
export interface ToolButton {
  create(session: Session): Tool;
  label: string;
  /** What `~icons/lucide/NAME` exports. */
  icon?: string;
  key?: string;
  /** Lower comes first, and those without one come last. */
  position?: number;
  /** Whom it is for, if not everyone. */
  isFor?(this: void, view: PageView): boolean;
}

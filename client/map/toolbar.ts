import type { Session } from '../session/session.ts';
import type { ToolButton } from './tool-button.ts';

const TOOL_FILES = import.meta.glob<{ button?: ToolButton }>('./tools/*.{ts,tsx}', { eager: true });

export const TOOL_BUTTONS = Object.values(TOOL_FILES)
  .flatMap(({ button }) => button ?? [])
  .toSorted((a, b) => (a.position ?? Infinity) - (b.position ?? Infinity));

/** Picks a tool up, or puts it away if it is in hand. */
export function toggleTool(session: Session, button: ToolButton): void {
  session.tool.value = session.tool.value?.button === button ? null : { ...button.create(session), button };
}

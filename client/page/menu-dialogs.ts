import { THINGS_DIALOG } from '../adventure/offers.tsx';
import { JOURNAL_DIALOG } from '../adventure/story-banners.tsx';
import { CAMP_DIALOG, ROLL_CALL_DIALOG, TIMELINE_DIALOG } from '../gm/lazy.ts';
import { TOKEN_DIALOG } from '../player/token-dialog.tsx';
import { REPLAYS_DIALOG } from '../replay/dialogs.ts';
import type { Dialog, Session } from '../session/session.ts';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { ABOUT_DIALOG } from './about.tsx';
import { EXPORT_DIALOG } from './export.tsx';
import { RULINGS_DIALOG } from './rulings.tsx';
import { KEYS_DIALOG } from './shortcuts.tsx';

/** Those that this seat may open, from the menu or the search box. */
export const menuDialogs = ({ view, additions }: Session): Dialog[] =>
  [
    SHEET_DIALOG,
    TOKEN_DIALOG,
    THINGS_DIALOG,
    JOURNAL_DIALOG,
    TIMELINE_DIALOG,
    ROLL_CALL_DIALOG,
    CAMP_DIALOG,
    RULINGS_DIALOG,
    REPLAYS_DIALOG,
    EXPORT_DIALOG,
    ...additions.dialogs,
    KEYS_DIALOG,
    ABOUT_DIALOG,
  ].filter((dialog) => dialog.isFor?.(view) ?? true);

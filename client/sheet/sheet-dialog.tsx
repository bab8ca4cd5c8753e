import sheetIcon from '~icons/lucide/clipboard-list';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';

const SheetCard = lazy(async () => (await import('./sheet-card.tsx')).SheetCard);

export const SHEET_DIALOG: Dialog = {
  title: ({ self }) => self?.sheet.name ?? 'Sheet',
  label: 'Character sheet',
  icon: sheetIcon,
  isFor: ({ self }) => self !== null,
  aboutPlayed: true,
  showsPrompts: true,
  Content: () => useSession().view.self && <SheetCard />,
};

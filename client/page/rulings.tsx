// The dialogs of the rules. The rulebook is loaded when one is opened.
import book from '~icons/lucide/book-open';
import type { Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';

const cards = () => import('./rule-cards.tsx');

const OneRule = lazy(async () => (await cards()).OneRule);

export const RULINGS_DIALOG: Dialog = {
  title: 'Rules and rulings',
  icon: book,
  Content: lazy(async () => (await cards()).Rulings),
};

export const ruleDialog = (id: string): Dialog => ({ title: `Rule ${id}`, Content: () => <OneRule id={id} /> });

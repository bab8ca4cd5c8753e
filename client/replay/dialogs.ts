import icon from '~icons/lucide/clapperboard';
import type { Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';

const load = () => import('./evenings.tsx');

export const LastEvening = lazy(async () => (await load()).LastEvening);

export const REPLAYS_DIALOG: Dialog = {
  title: 'Replays and recaps',
  icon,
  Content: lazy(async () => (await load()).Replays),
};

// The GM's tools, as the rest of the page reaches them. They come as one script, which a player never fetches.
import campIcon from '~icons/lucide/tent';
import timelineIcon from '~icons/lucide/history';
import { isGm, type Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';

const tools = () => import('./tools.ts');

export const ClockControls = lazy(async () => (await tools()).ClockControls);
export const Creatures = lazy(async () => (await tools()).Creatures);
export const Inject = lazy(async () => (await tools()).Inject);
export const Inspector = lazy(async () => (await tools()).Inspector);
export const DealDamage = lazy(async () => (await tools()).DealDamage);
export const SkipToMorning = lazy(async () => (await tools()).SkipToMorning);

export const CAMP_DIALOG: Dialog = {
  title: 'Make camp',
  icon: campIcon,
  isFor: isGm,
  Content: lazy(async () => (await tools()).Camp),
};

export const TIMELINE_DIALOG: Dialog = {
  title: 'Timeline',
  label: 'Timeline and checkpoints',
  icon: timelineIcon,
  isFor: isGm,
  Content: lazy(async () => (await tools()).Timeline),
};

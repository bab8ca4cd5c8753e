// Only a race needs these, so its first screen fetches them and no other does.
import type { PageView } from '../../shared/protocol/messages.ts';
import { lazy } from '../ui/lazy.tsx';

const load = () => import('./race-page.ts');

export const RaceBar = lazy(async () => (await load()).RaceBar);
export const RaceActions = lazy(async () => (await load()).RaceActions);
export const RaceHints = lazy(async () => (await load()).RaceHints);
export const RaceEnding = lazy(async () => (await load()).RaceEnding);

export const isRacing = ({ story }: PageView): boolean => story.race?.score === null && !story.ending;

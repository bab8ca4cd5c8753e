import type { Evening, Recording, Reel } from '../../shared/protocol/recording.ts';
import type { Session } from '../session/session.ts';

export const dateOf = ({ fromMs }: Evening): string =>
  new Date(fromMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const readJson = async <T>(file: Promise<Blob>): Promise<T> => JSON.parse(await (await file).text()) as T;

export const loadEvening = ({ backend }: Session, { evening }: Evening, reel: Reel = 'players'): Promise<Recording> =>
  readJson(backend.replays.load(evening, reel));

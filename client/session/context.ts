import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Session } from './session.ts';

export const SessionContext = createContext<Session | null>(null);

/** For the small controls that are used all over a table's page. Panels are given the session as a prop. */
export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This control belongs on a table’s page.');
  return session;
}

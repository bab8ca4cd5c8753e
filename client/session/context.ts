import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { must } from '../../shared/core/collections.ts';
import type { Session } from './session.ts';

export const SessionContext = createContext<Session | null>(null);

/** How any component of a table's page reaches the table. */
export const useSession = (): Session => must(useContext(SessionContext), 'the session');

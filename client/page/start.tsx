// What every entry point does, whether or not it has a server.
import { render, type JSX } from 'preact';
import { reasonOf } from '../../shared/connection/api.ts';
import type { Backend } from '../session/backend.ts';
import { SessionContext } from '../session/context.ts';
import { Session } from '../session/session.ts';
import { listenForDrops } from '../sheet/sheet-file.ts';
import { ignoreSecondTaps } from '../ui/double-tap.ts';
import { MessagePage } from '../ui/controls.ts';
import type { PageAdditions } from './additions.ts';
import { listenForKeys } from './keyboard.ts';
import { TablePage } from './table-page.tsx';
import '../styles/index.css';

export const show = (content: JSX.Element): void => render(content, document.body);

export const OPENING = <MessagePage>Opening…</MessagePage>;

/** Shows what `open` resolves with, or why it failed. */
export function startPage(open: () => Promise<JSX.Element>): void {
  // public/browser-check.js has told a browser that is too old so.
  if (document.documentElement.classList.contains('too-old')) return;
  ignoreSecondTaps();
  show(OPENING);
  // Not a top-level await, which Safari gets wrong when several chunks import the module that has it.
  open().then(show, (error: unknown) => show(<MessagePage>{reasonOf(error)}</MessagePage>));
}

/** Joins a table, and returns its page. A page has one table for as long as it lives. */
export function openTable(backend: Backend, additions: PageAdditions): JSX.Element {
  const session = new Session(backend);
  listenForKeys(session);
  listenForDrops(session);
  return (
    <SessionContext value={session}>
      <TablePage session={session} additions={additions} />
    </SessionContext>
  );
}

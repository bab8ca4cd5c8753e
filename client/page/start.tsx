// What every entry point does, whether or not it has a server.
import { effect } from '@preact/signals';
import { render, type JSX } from 'preact';
import { reasonOf } from '../../shared/connection/api.ts';
import type { Backend } from '../session/backend.ts';
import { Connection } from '../session/connection.ts';
import { SessionContext } from '../session/context.ts';
import { Session, type PageAdditions } from '../session/session.ts';
import { listenForDrops } from '../sheet/sheet-file.ts';
import { playSounds } from '../sound/speaker.ts';
import { Button, MessagePage } from '../ui/controls.ts';
import { ignoreSecondTaps } from '../ui/double-tap.ts';
import { explainInvalidFields } from '../ui/mistakes.ts';
import { listenForKeys } from './keyboard.ts';
import { TablePage } from './table-page.tsx';
import '../styles/index.css';

export const show = (content: JSX.Element): void => render(content, document.body);

export const OPENING = <MessagePage>Opening…</MessagePage>;

const showFailure = (error: unknown): void => show(<MessagePage>{reasonOf(error)}</MessagePage>);

/** Shows what `open` resolves with, or why it failed. */
export function startPage(open: () => Promise<JSX.Element>): void {
  // public/browser-check.js has told a browser that is too old so.
  if (document.documentElement.classList.contains('too-old')) return;
  ignoreSecondTaps();
  explainInvalidFields();
  show(OPENING);
  // Not a top-level await, which Safari gets wrong when several chunks import the module that has it.
  open().then(show, showFailure);
}

/** Puts a question in place of the page, and resolves with the answer. The first is the safest. */
export const choose = <T,>(question: string, answers: [label: string, T][]): Promise<T> =>
  new Promise((resolve) => {
    const buttons = answers.map(([label, answer], index) => (
      <Button
        key={label}
        class={index === 0 ? 'primary' : undefined}
        run={() => {
          show(OPENING);
          resolve(answer);
        }}
      >
        {label}
      </Button>
    ));
    show(<MessagePage buttons={buttons}>{question}</MessagePage>);
  });

/** Joins a table, and returns its page. A page has one table for as long as it lives. */
export async function openTable(backend: Backend, additions: PageAdditions): Promise<JSX.Element> {
  show(<MessagePage>Joining the table…</MessagePage>);
  const connection = new Connection(backend);
  connection.keepOpen().catch(showFailure);
  await new Promise<void>((resolve) =>
    effect(() => {
      if (connection.online.value || connection.loading.value) resolve();
    }),
  );
  const session = new Session(connection, backend, additions);
  listenForKeys(session);
  listenForDrops(session);
  playSounds(connection);
  return (
    <SessionContext value={session}>
      <TablePage />
    </SessionContext>
  );
}

import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import type { Backend } from '../session/backend.ts';
import { Connection } from '../session/connection.ts';
import { SessionContext } from '../session/context.ts';
import { Session, type PageAdditions } from '../session/session.ts';
import { listenForDrops } from '../sheet/sheet-file.ts';
import { playSounds } from '../sound/speaker.ts';
import { MessagePage } from '../ui/messages.tsx';
import { listenForKeys } from './keyboard.ts';
import { show, showFailure } from './start.tsx';
import { TablePage } from './table-page.tsx';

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

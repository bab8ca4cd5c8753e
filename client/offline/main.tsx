// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import '../no-eval.ts';
import type { JSX } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import { termsIn } from '../crossing/terms.ts';
import { openTable } from '../page/open-table.tsx';
import { OPENING, show, startPage } from '../page/start.tsx';
import { Button, MessagePage } from '../ui/controls.ts';
import { offlineAdditions } from './additions.tsx';
import { callWorker, openBackend, worker } from './backend.ts';
import { storageTrouble } from './errors.ts';
import { askForLastingStorage } from './lasting.ts';
import { BrowserTables, listPage } from './list-page.tsx';
import { LIST_ADDRESS, rememberTable, tableOf } from './route.ts';
import { isOpenElsewhere, markOpen } from './tabs.ts';
import type { Role } from './worker/local-table.ts';
import './offline.css';

const TAKEN_OVER = 'taken over';

const ALL_TABLES = (
  <a class="button" href={LIST_ADDRESS}>
    All tables
  </a>
);

/** Resolves if the user says to. */
const askToTakeOver = (): Promise<void> =>
  new Promise((resolve) => {
    const takeOver = (
      <Button class="primary" run={resolve}>
        Play here instead
      </Button>
    );
    show(
      <MessagePage buttons={[takeOver, ALL_TABLES]}>
        This table is open in another tab. You can take it over here, and nothing is lost.
      </MessagePage>,
    );
  });

/** A page has one table for as long as it lives, so it starts again, and remembers why. */
function onTakenOver(): void {
  history.replaceState(TAKEN_OVER, '');
  location.reload();
}

async function tablePage(role: Role, id: string): Promise<JSX.Element> {
  const wasTaken = history.state === TAKEN_OVER;
  rememberTable(role, id);
  if (wasTaken || (await isOpenElsewhere(id))) await askToTakeOver();
  show(OPENING);
  const backend = await openBackend(id, role, onTakenOver);
  markOpen(id);
  return openTable(backend, offlineAdditions(role, id));
}

async function page(): Promise<JSX.Element> {
  void askForLastingStorage();
  const terms = termsIn(location.hash);
  if (terms) return tablePage('player', await callWorker((api) => api.startGame(terms)));
  const wanted = tableOf(location.hash);
  const { tables } = await callWorker((api) => api.list());
  const table = tables.find(({ id }) => id === wanted?.id);
  if (wanted && table?.deleted === false) return tablePage(wanted.role, wanted.id);
  const list = new BrowserTables();
  if (wanted) list.tell(table ? `“${table.name}” has been deleted.` : 'That table is not in this browser.', true);
  history.replaceState(null, '', LIST_ADDRESS);
  return listPage(list);
}

worker.onerror = () =>
  show(<MessagePage>The game could not run. Reload the page, or save it and open the file.</MessagePage>);
addEventListener('hashchange', () => location.reload());
// A page that comes back from the browser's history has given its table up.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
startPage(() =>
  page().catch((error: unknown) => (
    <MessagePage buttons={ALL_TABLES}>{storageTrouble(error) ?? messageOf(error)}</MessagePage>
  )),
);

// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import './no-eval.ts';
import { render, type JSX } from 'preact';
import { reasonOf } from '../link/api.ts';
import { ignoreSecondTaps } from './input/double-tap.ts';
import { listenForKeys } from './input/keyboard.ts';
import { HostPage } from './panels/host-page.tsx';
import { Notice } from './panels/parts.tsx';
import { TablePage } from './panels/table-page.tsx';
import { currentRoute } from './route.ts';
import { Session } from './session.ts';
import { listenForDrops } from './sheet-file.ts';
import './styles/base.css';
import './styles/table.css';
import './styles/panels.css';
import './styles/fight.css';

async function page(): Promise<JSX.Element> {
  const route = await currentRoute();
  if (route.page === 'host') return <HostPage hostKey={route.key} />;
  if (route.page === 'welcome') {
    return (
      <Notice>
        To play, open the invitation link that your GM sent you. To run a table, open the GM link that the server
        printed when it started.
      </Notice>
    );
  }
  const session = new Session(route.key, route.slot);
  listenForKeys(session);
  listenForDrops(session);
  return <TablePage session={session} />;
}

ignoreSecondTaps();
addEventListener('hashchange', () => location.reload());
render(await page().catch((error: unknown) => <Notice>{reasonOf(error)}</Notice>), document.body);

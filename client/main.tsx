// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import './no-eval.ts';
import type { JSX } from 'preact';
import { HostPage } from './host/host-page.tsx';
import { Hosting } from './host/hosting.ts';
import { currentRoute, HOST_SLOT } from './host/route.ts';
import { serverAdditions, serverBackend } from './host/served-table.tsx';
import { openTable, startPage } from './page/start.tsx';
import { MessagePage } from './ui/controls.ts';

async function page(): Promise<JSX.Element> {
  const route = await currentRoute();
  if (!route) {
    return (
      <MessagePage>
        To play, open the invitation link that your GM sent you. To run a table, open the GM link that the server
        printed when it started.
      </MessagePage>
    );
  }
  if (route.slot === HOST_SLOT) return <HostPage hosting={new Hosting(route.key)} />;
  return openTable(serverBackend(route.key, route.slot), serverAdditions(route.key));
}

addEventListener('hashchange', () => location.reload());
startPage(page);

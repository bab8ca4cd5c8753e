// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import './no-eval.ts';
import type { JSX } from 'preact';
import { HostPage } from './host/host-page.tsx';
import { Hosting } from './host/hosting.ts';
import { currentRoute, type Choose } from './host/route.ts';
import { serverAdditions, serverBackend } from './host/served-table.tsx';
import { OPENING, openTable, show, startPage } from './page/start.tsx';
import { Button, MessagePage } from './ui/controls.ts';

const choose: Choose = (question, answers) =>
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

async function page(): Promise<JSX.Element> {
  const route = await currentRoute(choose);
  if (route.page === 'host') return <HostPage hosting={new Hosting(route.key)} />;
  if (route.page === 'welcome') {
    return (
      <MessagePage>
        To play, open the invitation link that your GM sent you. To run a table, open the GM link that the server
        printed when it started.
      </MessagePage>
    );
  }
  return openTable(serverBackend(route.key, route.slot), serverAdditions(route.key));
}

addEventListener('hashchange', () => location.reload());
startPage(page);

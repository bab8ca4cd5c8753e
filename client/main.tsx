// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import './no-eval.ts';
import { render, type JSX } from 'preact';
import { reasonOf } from '../shared/connection/api.ts';
import { Hosting } from './host/hosting.ts';
import { ignoreSecondTaps } from './ui/double-tap.ts';
import { listenForKeys } from './page/keyboard.ts';
import { ChoicePage } from './host/choice-page.tsx';
import { HostPage } from './host/host-page.tsx';
import { MessagePage } from './ui/parts.tsx';
import { TablePage } from './page/table-page.tsx';
import { currentRoute, type Choose } from './host/route.ts';
import { Session } from './session/session.ts';
import { listenForDrops } from './sheet/sheet-file.ts';
import './styles/base.css';
import './styles/table.css';
import './styles/panels.css';
import './styles/fight.css';
import './styles/host.css';

const show = (content: JSX.Element): void => render(content, document.body);
const OPENING = <MessagePage>Opening…</MessagePage>;

const choose: Choose = (question, answers) =>
  new Promise((resolve) => {
    show(
      <ChoicePage
        question={question}
        answers={answers}
        onAnswer={(answer) => {
          show(OPENING);
          resolve(answer);
        }}
      />,
    );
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
  const session = new Session(route.key, route.slot);
  listenForKeys(session);
  listenForDrops(session);
  return <TablePage session={session} />;
}

// public/browser-check.js has told a browser that is too old so.
if (!document.documentElement.classList.contains('too-old')) {
  ignoreSecondTaps();
  addEventListener('hashchange', () => location.reload());
  show(OPENING);
  // Not a top-level await, which Safari gets wrong when several chunks import the module that has it.
  page().then(show, (error: unknown) => show(<MessagePage>{reasonOf(error)}</MessagePage>));
}

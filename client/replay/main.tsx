// The page of a shared replay, which has its recording written into it.
// oxlint-disable-next-line import/no-unassigned-import -- it only sets an option
import '../no-eval.ts';
import { render } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import type { Recording } from '../../shared/protocol/recording.ts';
import { Credits } from '../page/credits.tsx';
// oxlint-disable-next-line import/no-unassigned-import -- it is a style
import '../styles/fonts.css';
// oxlint-disable-next-line import/no-unassigned-import -- it is a style
import '../styles/base.css';
import { openReplay } from './open.ts';
import { Player } from './player.tsx';

async function start(): Promise<void> {
  const recording = JSON.parse(document.querySelector('#recording')?.textContent ?? '') as Recording;
  document.title = `${recording.title} · Limbo`;
  render(
    <main class="shared-replay">
      <h1>{recording.title}</h1>
      <Player {...await openReplay(recording, 'players')}>
        <button type="button" popovertarget="about">
          About
        </button>
      </Player>
      <div id="about" popover="auto">
        <Credits />
        <button type="button" popovertarget="about">
          Close
        </button>
      </div>
    </main>,
    document.body,
  );
}

start().catch((error: unknown) => render(<p role="alert">{messageOf(error)}</p>, document.body));

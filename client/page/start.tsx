// What every entry point does, whether or not it has a server.
import { render, type JSX } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import { Button } from '../ui/buttons.tsx';
import { ignoreSecondTaps } from '../ui/double-tap.ts';
import { MessagePage } from '../ui/messages.tsx';
import { explainInvalidFields } from '../ui/mistakes.ts';
import '../styles/index.css';

export const show = (content: JSX.Element): void => render(content, document.body);

export const OPENING = <MessagePage>Opening…</MessagePage>;

export const showFailure = (error: unknown): void => show(<MessagePage>{messageOf(error)}</MessagePage>);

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

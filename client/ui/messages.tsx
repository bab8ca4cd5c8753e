// The three ways to tell the user something: over the map, in a dialog, and in place of the page.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './buttons.tsx';

export function Banner({
  tone = 'plain',
  text,
  ticking,
  children,
}: {
  tone?: string;
  /** Its text counts down, so a screen reader is told some other way. */
  ticking?: boolean;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`banner ${tone}`} role={ticking ? undefined : tone.startsWith('danger') ? 'alert' : 'status'}>
      <span class="grow">{text}</span>
      {children}
    </div>
  );
}

export function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // A dialog that is taken out of the page, rather than closed, does not give the focus back by itself.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <Button class="close" aria-label="Close" run={onClose}>
        ×
      </Button>
    </dialog>
  );
}

export function MessagePage({
  children,
  buttons,
}: {
  children: ComponentChildren;
  buttons?: ComponentChildren;
}): JSX.Element {
  return (
    <main class="sheet-page">
      <h1>Limbo</h1>
      <p role="alert">{children}</p>
      {buttons && <div class="row wrap">{buttons}</div>}
    </main>
  );
}

/** The two lines of a main button. */
export const TwoLines = ({ main, more }: { main: ComponentChildren; more: ComponentChildren }): JSX.Element => (
  <>
    <strong>{main}</strong>
    <small>{more}</small>
  </>
);

// What anyone sees before a table: the name, raw Limbo, and a few large choices.
import arrowRight from '~icons/lucide/arrow-right';
import info from '~icons/lucide/info';
import type { Signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { Credits } from '../page/credits.tsx';
import { Button } from '../ui/buttons.tsx';
import { Icon } from '../ui/icon.tsx';
import { Modal } from '../ui/messages.tsx';
import { Backdrop } from './painter/backdrop.tsx';
import type { Painter, Subject } from './painter/painter.ts';
import { PainterContext, Picture } from './painter/picture.tsx';
import '../styles/first-screen.css';

interface ChoiceProps {
  title: string;
  note: string;
  /** What pressing it does. */
  action: string;
  picture: Subject;
  /** An address, or a way to open a panel. */
  leadsTo: string | (() => void);
  primary?: boolean;
}

export function Choice({ title, note, action, picture, leadsTo, primary }: ChoiceProps): JSX.Element {
  const face = (
    <>
      <Picture of={picture} />
      <span class="words">
        <strong>{title}</strong> <span class="note">{note}</span>{' '}
        <span class="action">
          {action}
          <Icon of={arrowRight} />
        </span>
      </span>
    </>
  );
  const classes = primary ? 'way-in likeliest' : 'way-in';
  return typeof leadsTo === 'string' ? (
    <a class={classes} href={leadsTo}>
      {face}
    </a>
  ) : (
    <button type="button" class={classes} aria-haspopup="dialog" onClick={leadsTo}>
      {face}
    </button>
  );
}

/** A dialog over the first screen. */
export interface Panel {
  title: string;
  content: ComponentChildren;
  /** With this, it has a button of its own beside the choices. */
  icon?: string;
  /** It has room for pictures side by side. */
  wide?: boolean;
}

const ABOUT: Panel = {
  title: 'About',
  icon: info,
  content: (
    <>
      <p>
        Limbo is a plane of raw chaos, where the only solid ground is what someone holds in mind. This is a live table
        for playing GURPS there: claim ground, shape it, and wrest it from each other.
      </p>
      <Credits />
    </>
  ),
};

interface FirstScreenProps {
  painter: Painter;
  panels?: Panel[];
  /** The title of the panel that is open. */
  opened: Signal<string | null>;
  /** Shown above the choices, and `outcomes` in an open panel too. */
  notice?: ComponentChildren;
  outcomes?: ComponentChildren;
  children: ComponentChildren;
}

export function FirstScreen({
  painter,
  panels = [],
  opened,
  notice,
  outcomes,
  children,
}: FirstScreenProps): JSX.Element {
  const all = [...panels, ABOUT];
  const panel = all.find(({ title }) => title === opened.value);
  return (
    <PainterContext value={painter}>
      <Backdrop painter={painter} />
      <main class="first-screen">
        <hgroup>
          <h1>Limbo</h1>
          <p>The only solid ground is what you hold in mind.</p>
        </hgroup>
        <div class="first-notices">
          {notice}
          {!panel && outcomes}
        </div>
        <div class="ways-in">{children}</div>
        <nav aria-label="More">
          {all.map(
            ({ title, icon }) =>
              icon && (
                <Button key={title} icon={icon} aria-haspopup="dialog" run={() => (opened.value = title)}>
                  {title}
                </Button>
              ),
          )}
        </nav>
      </main>
      {panel && (
        <div class={panel.wide ? 'first-panel roomy' : 'first-panel'}>
          <Modal title={panel.title} onClose={() => (opened.value = null)}>
            {panel.content}
            {outcomes}
          </Modal>
        </div>
      )}
    </PainterContext>
  );
}

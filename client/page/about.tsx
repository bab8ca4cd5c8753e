import type { JSX } from 'preact';
import type { Dialog } from '../session/session.ts';
import { Credits } from './credits.tsx';
import icon from '~icons/lucide/info';

function About(): JSX.Element {
  return (
    <>
      <p>
        Raw Limbo is a drift of pockets, each of which turns into something else every few minutes.{' '}
        <strong>Claim</strong> it with an IQ roll, and your will spreads a yard a second: earth to stand on, air to
        breathe, then whatever you <strong>shape</strong>. It lasts while you concentrate, or until someone wins a{' '}
        <strong>contest</strong> for it.
      </p>
      <p>
        Drag your token to walk, and tap anything to see what you can do with it. Drag the ground to look around, and
        pinch or scroll to zoom.
      </p>
      <Credits />
    </>
  );
}

export const ABOUT_DIALOG: Dialog = { title: 'About Limbo', icon, label: 'Help and about', Content: About };

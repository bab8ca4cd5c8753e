// The dialogs of a fight. Their code is fetched when they are first opened.
import type { Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';

export const ATTACK_DIALOG: Dialog = {
  title: 'Attack options',
  aboutPlayed: true,
  Content: lazy(async () => (await import('./attack-options.tsx')).AttackOptions),
};

export const NEXT_ROLL_DIALOG: Dialog = {
  title: 'Modify the next roll',
  isFor: ({ self }) => self !== null,
  aboutPlayed: true,
  Content: lazy(async () => (await import('./next-roll.tsx')).NextRoll),
};

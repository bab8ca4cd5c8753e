import type { JSX } from 'preact';
import keyboardIcon from '~icons/lucide/keyboard';
import { capital } from '../../shared/core/words.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { toggleTool, TOOL_BUTTONS } from '../map/toolbar.ts';
import { claim } from '../player/claiming.ts';
import { isGm, type Dialog, type Session, type Tab } from '../session/session.ts';

interface Shortcut {
  keys: string[];
  does: string;

  /** Whom it is for, if not everyone. */
  isFor?(this: void, view: PageView, session: Session): boolean | undefined;
  /** When the search box offers it. Without this it never does, since it has the same thing under another name. */
  isOffered?(this: void, view: PageView): unknown;
  run(session: Session): unknown;
}

const always = (): boolean => true;

const focus = (selector: string): void =>
  void requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());

function togglePause({ view: { table }, send }: Session): void {
  void send(table.paused && !table.skipping ? { do: 'run', speed: table.speed } : { do: 'pause' });
}

function putAway(session: Session): void {
  session.putToolAway();
  session.notices.dismiss();
  session.map.pointer.value = null;
  session.map.offering.value = null;
}

/** Opens a tab, and puts the focus in it. */
const opening =
  (tab: Tab, selector: string) =>
  (session: Session): void => {
    session.openTab(tab);
    focus(selector);
  };

export const SHORTCUTS: Shortcut[] = [
  { keys: ['c'], does: 'Claim or contest', isOffered: ({ self }) => self && self.claim.kind !== 'resize', run: claim },
  {
    keys: ['r'],
    does: 'Release',
    isOffered: ({ self }) => self?.hold,
    run: ({ send }) => send({ do: 'release' }),
  },
  { keys: ['b'], does: 'Open the shaping tools', run: opening('shape', '.panel button') },
  { keys: ['x'], does: 'Open the fight tab', run: opening('fight', '.panel select') },
  {
    keys: ['e'],
    does: 'End the turn',
    isOffered: ({ self, turns }) => self && turns?.current === self.id,
    run: ({ send }) => send({ do: 'endTurn' }),
  },
  { keys: ['/'], does: 'Chat', isOffered: ({ table }) => table.role !== 'watcher', run: opening('log', '.chat input') },
  { keys: ['m'], does: 'Go to the map', run: () => focus('.map') },
  { keys: ['y'], does: 'Go to the buttons over the map', run: () => focus('.banners :is(input, button)') },
  { keys: ['+', '='], does: 'Zoom in', isOffered: always, run: ({ map }) => map.camera.glideBy(1.5) },
  { keys: ['-'], does: 'Zoom out', isOffered: always, run: ({ map }) => map.camera.glideBy(1 / 1.5) },
  { keys: ['0'], does: 'Fit the hold', isOffered: always, run: (session) => session.map.fit() },
  { keys: ['f'], does: 'Follow your token', isOffered: always, run: ({ map }) => (map.camera.following.value = true) },
  ...TOOL_BUTTONS.flatMap((button) =>
    button.key
      ? {
          keys: [button.key],
          does: button.label,
          isFor: button.isFor,
          run: (session: Session) => toggleTool(session, button),
        }
      : [],
  ),
  { keys: ['escape'], does: 'Put the tool away, and dismiss a notice', run: putAway },
  { keys: ['?'], does: 'Show this list', run: (session) => (session.dialog.value = KEYS_DIALOG) },
  {
    keys: ['p'],
    does: 'Pause or run (GM, or playing alone)',
    isOffered: ({ gm }) => !gm,
    isFor: (view, { backend }) => isGm(view) || backend.solo || view.table.game !== null,
    run: togglePause,
  },
  {
    keys: ['.'],
    does: 'Step one second',
    isFor: isGm,
    run: ({ send }) => send({ do: 'pass', seconds: 1 }),
  },
];

/** The keys that `listenForKeys` handles itself. */
const OTHER_KEYS = [
  ['Ctrl+K, or Cmd+K', 'Search for an action, a creature, a place, a skill or a rule'],
  ['W A S D', 'Walk'],
  ['Arrows', 'Walk, or with a tool in hand move the cursor'],
  ['Shift and arrows', 'Move the cursor, and the map with it'],
  ['Enter, on the map', 'Tap at the cursor'],
  ['Up and down, in the log', 'Go from line to line. Enter opens one'],
  ['Shift and a drag or a click', 'Select tokens (GM)'],
  ['Tab', 'Go through every button'],
  ['Ctrl+Z, Ctrl+Shift+Z', 'Undo and redo (GM)'],
] as const;

function Keys(): JSX.Element {
  const rows = [
    ...OTHER_KEYS,
    ...SHORTCUTS.map(({ keys: [key = ''], does, isFor }) => [capital(key), isFor === isGm ? `${does} (GM)` : does]),
  ];
  return (
    <dl class="pairs keys">
      {rows.map(([keys, does]) => (
        <div key={keys}>
          <dt>{keys}</dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  );
}

export const KEYS_DIALOG: Dialog = { title: 'Keyboard shortcuts', icon: keyboardIcon, Content: Keys };

import type { JSX } from 'preact';
import { formatClock } from '../../shared/core/time.ts';
import { hasHostKey, HOST_PAGE } from '../host/route.ts';
import type { PlainDialog } from '../session/session.ts';
import { ClockControls } from '../gm/clock-controls.tsx';
import { AsyncButton, type TableProps } from '../ui/parts.tsx';

function Menu({ session, screen: { table, self } }: TableProps): JSX.Element {
  const gm = table.role === 'gm';
  const items: [PlainDialog, string, boolean][] = [
    ['sheet', 'Character sheet', self !== null],
    ['timeline', 'Timeline and checkpoints', gm],
    ['camp', 'Make camp', gm],
    ['seats', 'Seats and links', gm],
    ['rulings', 'Rules and rulings', true],
    ['export', 'Export', true],
    ['device', 'Use another device', table.role !== 'watcher' && !table.pretending],
    ['keys', 'Keyboard shortcuts', true],
    ['about', 'Help and about', true],
  ];
  return (
    <nav id="menu" popover="auto" onClick={({ currentTarget }) => currentTarget.hidePopover()}>
      {items.map(
        ([kind, label, shown]) =>
          shown && (
            <button key={kind} type="button" aria-haspopup="dialog" onClick={() => (session.dialog.value = { kind })}>
              {label}
            </button>
          ),
      )}
      {table.role === 'player' && self && !table.pretending && (
        <AsyncButton run={() => session.play(null)}>Leave this character</AsyncButton>
      )}
      {hasHostKey() && (
        <a class="button" href={HOST_PAGE}>
          All tables
        </a>
      )}
    </nav>
  );
}

export function TopBar({ session, screen }: TableProps): JSX.Element {
  const { table, gm } = screen;
  const pace = screen.turns
    ? 'In turns'
    : table.skipping
      ? 'Skipping'
      : table.paused
        ? 'Paused'
        : table.speed > 1 && `×${table.speed}`;
  return (
    <header>
      <h1>{table.name}</h1>
      <div class="clock">
        <span role="timer" aria-label="Game time">
          {formatClock(session.connection.tick.value)}
        </span>
        {!gm && pace && <span class="badge">{pace}</span>}
      </div>
      {gm && <ClockControls session={session} screen={screen} gm={gm} />}
      {gm && (
        <button type="button" class="primary" onClick={() => (session.dialog.value = { kind: 'seats' })}>
          Invite
        </button>
      )}
      <button type="button" popovertarget="menu">
        Menu
      </button>
      <Menu session={session} screen={screen} />
    </header>
  );
}

import type { JSX } from 'preact';
import { formatClock } from '../../shared/core/time.ts';
import { SPEEDS } from '../../shared/protocol/messages.ts';
import { hasHostKey } from '../route.ts';
import type { TableProps } from './parts.tsx';

function ClockControls({ session, screen: { table } }: TableProps): JSX.Element {
  return (
    <div class="clock-controls" role="group" aria-label="Clock">
      <button type="button" aria-pressed={table.paused} onClick={() => void session.send({ do: 'pause' })}>
        Pause
      </button>
      {SPEEDS.map((speed) => (
        <button
          key={speed}
          type="button"
          aria-pressed={!table.paused && table.speed === speed}
          onClick={() => void session.send({ do: 'run', speed })}
        >
          {speed === 1 ? 'Run' : `×${speed}`}
        </button>
      ))}
      <button type="button" onClick={() => void session.send({ do: 'step' })}>
        +1 s
      </button>
    </div>
  );
}

export function TopBar({ session, screen }: TableProps): JSX.Element {
  const { table } = screen;
  const gm = table.role === 'gm';
  return (
    <header>
      <h1>{table.name}</h1>
      <div class="clock">
        <span role="timer" aria-label="Game time">
          {formatClock(session.connection.tick.value)}
        </span>
        {!gm && (table.paused || table.speed > 1) && (
          <span class="badge">{table.paused ? 'Paused' : `×${table.speed}`}</span>
        )}
      </div>
      {gm && <ClockControls session={session} screen={screen} />}
      {gm && (
        <button type="button" class="primary" onClick={() => (session.dialog.value = { kind: 'invite' })}>
          Invite
        </button>
      )}
      <button type="button" popovertarget="menu">
        Menu
      </button>
      <nav id="menu" popover="auto" onClick={({ currentTarget }) => currentTarget.hidePopover()}>
        <button type="button" onClick={() => (session.dialog.value = { kind: 'about' })}>
          Help and about
        </button>
        <button type="button" onClick={() => (session.dialog.value = { kind: 'device' })}>
          Use another device
        </button>
        {!gm && screen.self && (
          <button type="button" onClick={() => void session.play(null)}>
            Leave this character
          </button>
        )}
        {hasHostKey() && (
          <a class="button" href="#tables">
            All tables
          </a>
        )}
      </nav>
    </header>
  );
}

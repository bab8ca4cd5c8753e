import { alongLeg } from '../../shared/space/leg.ts';
import { add, distance, ORIGIN, scale, type Point } from '../../shared/space/vector.ts';
import { claim } from '../claiming.ts';
import type { Session } from '../session.ts';
import { WALK } from '../tools.ts';

const [NORTH, SOUTH, WEST, EAST] = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: -1, y: 0 },
  { x: 1, y: 0 },
];
const DIRECTIONS = new Map<string, Point>(
  Object.entries({
    KeyW: NORTH,
    ArrowUp: NORTH,
    KeyS: SOUTH,
    ArrowDown: SOUTH,
    KeyA: WEST,
    ArrowLeft: WEST,
    KeyD: EAST,
    ArrowRight: EAST,
  }),
);

/** A held key walks toward a spot a little ahead, so that a lost connection does not leave anyone walking for ever. */
const RENEW_MS = 600;
const AHEAD_SECONDS = 1.5;

export const SHORTCUTS = [
  ['W A S D, arrows', 'Walk'],
  ['C', 'Claim or contest'],
  ['+ and -', 'Zoom'],
  ['F', 'Follow your token'],
  ['Esc', 'Put the tool away'],
  ['P', 'Pause or run (GM)'],
  ['.', 'Step one second (GM)'],
  ['Ctrl+Z, with Shift', 'Undo, redo (GM)'],
] as const;

function shortcut(session: Session, key: string): void {
  const table = session.connection.screen.value?.table;
  const gm = table?.role === 'gm';
  if (key === 'c') claim(session);
  else if (key === '+' || key === '=') session.camera.zoomBy(1.4);
  else if (key === '-') session.camera.zoomBy(1 / 1.4);
  else if (key === 'f') session.camera.following.value = true;
  else if (key === 'p' && gm) void session.send(table.paused ? { do: 'run', speed: table.speed } : { do: 'pause' });
  else if (key === '.' && gm) void session.send({ do: 'pass', seconds: 1 });
  else if (key === 'escape') {
    session.tool.value = WALK;
    session.warning.value = null;
  }
}

export function listenForKeys(session: Session): void {
  const held = new Set<string>();
  let renewal = 0;

  function walk(): void {
    clearTimeout(renewal);
    const screen = session.connection.screen.value;
    const leg = screen?.self && screen.creatures[screen.self.id]?.leg;
    if (!screen?.self || !leg) return;
    const sum = [...held].reduce((total, code) => add(total, DIRECTIONS.get(code) ?? ORIGIN), ORIGIN);
    const length = distance(sum, ORIGIN);
    if (length === 0) return void session.send({ do: 'stop', as: screen.self.id });
    const ahead = scale(sum, (screen.self.move * screen.table.speed * AHEAD_SECONDS) / length);
    const to = add(alongLeg(leg, session.connection.clock.tickAt(performance.now())), ahead);
    session.camera.following.value = true;
    void session.send({ do: 'move', as: screen.self.id, to, ...(leg.frame && { on: leg.frame }) });
    renewal = window.setTimeout(walk, RENEW_MS);
  }

  addEventListener('keydown', (event) => {
    const typing =
      event.target instanceof Element && event.target.closest('input:not([type=checkbox]), select, textarea, dialog');
    if (
      !typing &&
      (event.ctrlKey || event.metaKey) &&
      event.code === 'KeyZ' &&
      session.connection.screen.value?.chair
    ) {
      event.preventDefault();
      void session.send({ do: event.shiftKey ? 'redo' : 'undo' });
    }
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (DIRECTIONS.has(event.code)) {
      event.preventDefault();
      if (!held.has(event.code) && held.add(event.code)) walk();
    } else if (!event.repeat) {
      shortcut(session, event.key.toLowerCase());
    }
  });
  addEventListener('keyup', ({ code }) => {
    if (held.delete(code)) walk();
  });
  addEventListener('blur', () => {
    if (held.size === 0) return;
    held.clear();
    walk();
  });
}

import { planeOf } from '../../shared/protocol/view-at-tick.ts';
import type { Land } from '../../shared/rules/limbo/terrain/land.ts';
import { isClearOver } from '../../shared/rules/limbo/terrain/routes.ts';
import { alongLeg } from '../../shared/space/leg.ts';
import { add, distance, headingVector, ORIGIN, scale, type Point } from '../../shared/space/vector.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { tapAt, tapMap, viewNow } from '../map/input/tap.ts';
import { MapState } from '../map/state.ts';
import { SEARCH_DIALOG } from '../search/search-box.tsx';
import type { Session } from '../session/session.ts';
import { SHORTCUTS } from './shortcuts.tsx';

/** The heading of each key that walks, in degrees. */
const HEADINGS: Record<string, number> = {
  KeyW: 0,
  ArrowUp: 0,
  KeyD: 90,
  ArrowRight: 90,
  KeyS: 180,
  ArrowDown: 180,
  KeyA: 270,
  ArrowLeft: 270,
};

/** A held key walks toward a spot a little ahead, so that a lost connection does not leave anyone walking for ever. */
const RENEW_MS = 600;
const AHEAD_SECONDS = 1.5;

/** It stops this far short of whatever is in the way, which is found to within a hundredth of a yard or so. */
const SHORT_YD = 0.3;
const HALVINGS = 20;
const LEAST_STEP_YD = 0.05;

/** How many of that many yards someone can walk straight in a direction on the plane. A key does not go round things. */
function clearYards(land: Land, from: Point, direction: Point, wantedYd: number): number {
  const isClear = (yards: number): boolean => isClearOver(land, from, add(from, scale(direction, yards)));
  let clear = 0;
  let blocked = wantedYd + SHORT_YD;
  if (isClear(blocked)) return wantedYd;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (clear + blocked) / 2;
    if (isClear(middle)) clear = middle;
    else blocked = middle;
  }
  return clear - SHORT_YD;
}

const CURSOR_STEP_PX = 12;
const CURSOR_MARGIN_PX = 40;

const cursorOf = ({ pointer, camera }: MapState): Point => pointer.value ?? camera.middle;

/** The keyboard's pointer. At the edge of the map it pushes the map along. */
function moveCursor(map: MapState, direction: Point): void {
  const { camera } = map;
  const step = { x: direction.x * CURSOR_STEP_PX, y: -direction.y * CURSOR_STEP_PX };
  const from = cursorOf(map);
  const to = add(from, step);
  const room = camera.shows(to, -CURSOR_MARGIN_PX) || !camera.shows(from, -CURSOR_MARGIN_PX);
  if (!room) camera.panBy(scale(step, -1));
  map.pointer.value = room ? to : from;
  map.keyCursor.value = true;
  document.querySelector<HTMLElement>('.map')?.focus();
}

/** The letter on the key, or in a layout with no Latin letters the one that is in its place. */
const letterOf = ({ key, code }: KeyboardEvent): string =>
  (/^(?=\p{L}$)\P{sc=Latin}/u.test(key) ? code.replace('Key', '') : key).toLowerCase();

/** It does not take the place of another dialog, which may hold something half typed. */
function toggleSearch({ dialog, sender }: Session): void {
  if (dialog.value === SEARCH_DIALOG) dialog.value = null;
  else if (!sender.question.value) dialog.value ??= SEARCH_DIALOG;
}

export function listenForKeys(session: Session): void {
  /** The direction of each key that is down. */
  const held = new Map<string, Point>();
  let renewal = 0;
  let stepping: Point | null = null;

  function walk(): void {
    clearTimeout(renewal);
    if (session.sender.question.value) return held.clear();
    const { self, creatures, fight, table } = session.view;
    const leg = self && creatures[self.id]?.leg;
    if (!leg) return;
    const sum = [...held.values()].reduce(add, ORIGIN);
    const length = distance(sum, ORIGIN);
    if (length === 0) return void session.send({ do: 'stop' });
    // In turns a key is a step of one yard, from where the last step ends even if that is still on its way.
    const inTurns = fight?.yardsLeft !== null;
    const viewAt = viewNow(session);
    const from = (inTurns && stepping) || alongLeg(leg, viewAt.tick);
    const direction = scale(sum, 1 / length);
    const wantedYd = inTurns ? 1 : self.move * table.speed * AHEAD_SECONDS;
    const clearYd = clearYards(
      viewAt.land,
      planeOf(viewAt, { frame: leg.frame, at: from }),
      direction,
      Math.max(1, wantedYd),
    );

    const ahead = (yards: number): Point => add(from, scale(direction, Math.min(yards, clearYd)));
    const move = (to: Point): AnyCommand => ({ do: 'move', as: self.id, to, ...(leg.frame && { on: leg.frame }) });
    const step = ahead(1);
    session.map.camera.following.value = true;
    session.map.offering.value = null;
    if (clearYd < LEAST_STEP_YD) {
      if (self.goal) void session.send({ do: 'stop' });
    } else if (inTurns) {
      stepping = step;
      void session.send(move(step)).then(() => (stepping = stepping === step ? null : stepping));
    } else {
      // A cost further on is no reason to ask yet, so the walker then goes up to it a step at a time.
      const far = move(ahead(wantedYd));
      void session.connection.request(far, []).then(({ ok }) => (ok ? undefined : session.send(move(step))));
    }
    renewal = window.setTimeout(walk, RENEW_MS);
  }

  addEventListener('keydown', (event) => {
    const { view } = session;
    const typing =
      event.target instanceof Element &&
      event.target.closest('input:not([type=checkbox]), select, textarea, dialog[open]');
    if (!typing && (event.ctrlKey || event.metaKey) && letterOf(event) === 'z' && view.gm) {
      event.preventDefault();
      void session.send({ do: event.shiftKey ? 'redo' : 'undo' });
    }
    if ((event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && letterOf(event) === 'k') {
      event.preventDefault();
      if (!event.repeat) toggleSearch(session);
    }
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const heading = HEADINGS[event.code];
    const direction = heading !== undefined && headingVector(heading);
    const shortcut = SHORTCUTS.find(
      ({ keys, isFor }) => keys.includes(letterOf(event)) && (!isFor || isFor(view, session)),
    );
    if (direction && event.code.startsWith('Arrow') && (event.shiftKey || session.tool.value))
      moveCursor(session.map, direction);
    else if (direction) {
      if (!held.has(event.code) && held.set(event.code, direction)) walk();
    } else if (event.repeat) return;
    else if (event.key === 'Enter' && event.target instanceof Element && event.target.matches('.map'))
      tapMap(session, tapAt(session, cursorOf(session.map), false));
    else if (shortcut) shortcut.run(session);
    else return;
    if (event.key !== 'Escape') event.preventDefault();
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

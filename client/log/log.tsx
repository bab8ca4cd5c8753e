import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import chevron from '~icons/lucide/chevron-down';
import { useSession } from '../session/context.ts';
import { Button, Icon } from '../ui/controls.ts';
import { useCast, type Cast } from './cast.ts';
import { ChatBox } from './chat-box.tsx';
import { Entry } from './entry.tsx';
import { passagesOf, type Passage } from './passages.ts';

const READING_MS = 4000;

/** A line, or the newest of a run with a button that shows the rest. */
function Lines({ lines, struck, cast }: Passage & { cast: Cast }): JSX.Element {
  const open = useSignal(false);
  const [newest, ...rest] = lines.map((line) => <Entry key={line.number} line={line} struck={struck} cast={cast} />);
  return (
    <div class="passage">
      {newest}
      {rest.length > 0 && (
        <>
          <Button class="more quiet" tabIndex={-1} aria-expanded={open.value} run={() => (open.value = !open.value)}>
            {rest.length} more <Icon of={chevron} />
          </Button>
          <div hidden={!open.value}>{rest}</div>
        </>
      )}
    </div>
  );
}

/** The log is one stop for Tab, however long it is, and the arrows go from line to line. */
function moveFocus(log: HTMLElement, event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const stops = [...log.querySelectorAll<HTMLElement>('summary, .more')].filter((each) => !each.closest('[hidden]'));
  const at = stops.findIndex((each) => (each.closest('details') ?? each).contains(document.activeElement));
  stops[Math.max(0, at + step)]?.focus();
}

/** Newest first, so that it needs no scrolling to follow. */
export function Log(): JSX.Element {
  const { view, connection } = useSession();
  const lines = connection.log.value;
  const { struck } = view.plane;
  const isHurried = view.story.race !== null;
  const cast = useCast(lines);
  const story = useMemo(
    () =>
      passagesOf(lines, struck, isHurried).map((passage) => (
        // By its oldest line, so that a run that has been opened stays open as it grows.
        <Lines key={passage.lines.at(-1)?.number} {...passage} cast={cast} />
      )),
    [lines, JSON.stringify(struck), isHurried, cast],
  );

  const list = useRef<HTMLDivElement>(null);
  const readMs = useRef(-Infinity);
  const reading = (): void => void (readMs.current = performance.now());
  // A new entry brings the list back to the top, unless someone is reading further down.
  useEffect(() => {
    const isReading =
      performance.now() - readMs.current < READING_MS || list.current?.querySelector('[open]:focus-within');
    if (!isReading) list.current?.scrollTo(0, 0);
  }, [lines]);

  return (
    <div class="log-pane">
      {view.table.role !== 'watcher' && <ChatBox />}
      <div
        ref={list}
        onWheel={reading}
        onTouchMove={reading}
        onPointerDown={reading}
        onKeyDown={(event) => {
          reading();
          moveFocus(event.currentTarget, event);
        }}
        class="log"
        role="log"
        aria-live="off"
        aria-label="Log"
        aria-description="The up and down arrows go from line to line."
        tabIndex={0}
      >
        {lines.length === 0 && <p class="faint">The story will be told here.</p>}
        {story}
      </div>
    </div>
  );
}

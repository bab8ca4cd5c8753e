import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { LIMITS } from '../../shared/core/limits.ts';
import { parseDuration } from '../../shared/core/time.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { Button, Check, Form, Send } from '../ui/controls.ts';

const QUICK_SPEEDS = [10, 60];
const STEP_SECONDS = { '+10 s': 10, '+1 min': 60, '+10 min': 600, '+1 h': 3600 };

function TimeMenu(): JSX.Element {
  const session = useSession();
  const menu = useRef<HTMLDivElement>(null);
  function send(command: AnyCommand): void {
    menu.current?.hidePopover();
    void session.send(command);
  }
  function skip(text: string): void {
    const seconds = parseDuration(text);
    if (seconds) send({ do: 'skip', seconds });
    else session.notices.addRefusal('Give a duration such as 10m, 8h or 1h30m.', 'skip');
  }
  return (
    <div id="time" popover="auto" ref={menu}>
      <Form class="row" onSubmit={(fields) => skip(fields.text('most'))}>
        <button type="submit" class="primary grow">
          Skip until something matters
        </button>
        <label>
          At most
          <input name="most" class="short" defaultValue="8h" required />
        </label>
      </Form>
      <div class="row">
        {Object.entries(STEP_SECONDS).map(([label, seconds]) => (
          <Button key={label} class="grow" run={() => send({ do: 'pass', seconds })}>
            {label}
          </Button>
        ))}
      </div>
      <Button run={() => send({ do: 'toReroll' })}>To the next reroll near the party</Button>
      <Form class="row" onSubmit={(fields) => send({ do: 'run', speed: fields.number('speed') ?? 1 })}>
        <button type="submit" class="grow">
          Run at this speed
        </button>
        <input
          name="speed"
          type="number"
          aria-label="Speed"
          required
          min={1}
          max={LIMITS.speed}
          defaultValue={LIMITS.speed}
        />
      </Form>
      <Check
        value={session.view.plane.rulings.pauseOnDanger}
        onChange={(pauseOnDanger) => session.send({ do: 'rulings', pauseOnDanger })}
      >
        Pause by itself on danger
      </Check>
    </div>
  );
}

export function ClockControls(): JSX.Element | null {
  const { table, turns, gm } = useSession().view;
  if (!gm) return null;
  const running = table.paused ? 0 : table.speed;
  return (
    <div class="clock-controls" role="group" aria-label="Clock">
      <Send command={{ do: 'undo' }} disabled={!gm.undo} title={gm.undo ?? undefined}>
        Undo
      </Send>
      <Send command={{ do: 'redo' }} disabled={!gm.redo} title={gm.redo ?? undefined}>
        Redo
      </Send>
      <span class="gap" />
      {turns ? (
        <>
          <Send command={{ do: 'nextRound' }}>Next round</Send>
          <Send command={{ do: 'endTurns' }}>Back to the clock</Send>
        </>
      ) : (
        <>
          <Send command={{ do: 'pause' }} aria-pressed={table.paused}>
            Pause
          </Send>
          <Send command={{ do: 'run', speed: 1 }} aria-pressed={running === 1}>
            Run
          </Send>
          {[...new Set([...QUICK_SPEEDS, ...(running > 1 ? [running] : [])])].map((speed) => (
            <Send key={speed} command={{ do: 'run', speed }} class="roomy" aria-pressed={running === speed}>
              ×{speed}
            </Send>
          ))}
          <Send command={{ do: 'pass', seconds: 1 }} data-repeats>
            +1 s
          </Send>
          <button type="button" popovertarget="time">
            Skip…
          </button>
          <TimeMenu />
          <Send command={{ do: 'startTurns' }}>Turns</Send>
        </>
      )}
    </div>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { LIMITS } from '../../shared/core/limits.ts';
import { parseDuration } from '../../shared/core/time.ts';
import type { GmView } from '../../shared/protocol/messages.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { Button, Check, Form, Icon, Send } from '../ui/controls.ts';
import type { FormValues } from '../ui/form.tsx';
import { durationProblem } from './command-fields.ts';
import clockIcon from '~icons/lucide/clock';
import fastIcon from '~icons/lucide/fast-forward';
import pauseIcon from '~icons/lucide/pause';
import runIcon from '~icons/lucide/play';
import redoIcon from '~icons/lucide/redo-2';
import skipIcon from '~icons/lucide/skip-forward';
import stepIcon from '~icons/lucide/step-forward';
import turnsIcon from '~icons/lucide/swords';
import undoIcon from '~icons/lucide/undo-2';

const QUICK_SPEEDS = [10, 60];
const STEP_SECONDS = { '+10 s': 10, '+1 min': 60, '+10 min': 600, '+1 h': 3600 };

function TimeMenu({ children }: { children: ComponentChildren }): JSX.Element {
  const session = useSession();
  const menu = useRef<HTMLDivElement>(null);
  function send(command: AnyCommand): void {
    menu.current?.hidePopover();
    void session.send(command);
  }
  function skip(fields: FormValues): void {
    const seconds = parseDuration(fields.text('most')) ?? 0;
    const problem = durationProblem(seconds, 1, LIMITS.skipSeconds);
    if (problem) fields.reject('most', problem);
    else send({ do: 'skip', seconds });
  }
  return (
    <div id="time" popover="auto" ref={menu}>
      {children}
      <Form class="row" onSubmit={skip}>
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

const RedoButton = ({ gm }: { gm: GmView }): JSX.Element => (
  <Send command={{ do: 'redo' }} class="tile" icon={redoIcon} disabled={!gm.redo} title={gm.redo ?? undefined}>
    Redo
  </Send>
);

const TurnsButton = (): JSX.Element => (
  <Send command={{ do: 'startTurns' }} class="tile" icon={turnsIcon}>
    Turns
  </Send>
);

function Speeds({ running }: { running: number }): JSX.Element {
  return (
    <>
      {[...new Set([...QUICK_SPEEDS, ...(running > 1 ? [running] : [])])].map((speed) => (
        <Send key={speed} command={{ do: 'run', speed }} class="tile" icon={fastIcon} aria-pressed={running === speed}>
          ×{speed}
        </Send>
      ))}
    </>
  );
}

/** A phone has room for the commonest, and the rest go in the menu of skips. */
export function ClockControls(): JSX.Element | null {
  const { table, turns, gm } = useSession().view;
  if (!gm) return null;
  const running = table.paused ? 0 : table.speed;
  const roomy = !isCompact.value;
  return (
    <div class="clock-controls" role="group" aria-label="Clock">
      <Send command={{ do: 'undo' }} class="tile" icon={undoIcon} disabled={!gm.undo} title={gm.undo ?? undefined}>
        Undo
      </Send>
      {(roomy || turns) && <RedoButton gm={gm} />}
      {roomy && <span class="gap" />}
      {turns ? (
        <>
          <Send command={{ do: 'nextRound' }} class="tile" icon={skipIcon} aria-label="Next round">
            {roomy ? 'Next round' : 'Round'}
          </Send>
          <Send command={{ do: 'endTurns' }} class="tile" icon={clockIcon} aria-label="Back to the clock">
            {roomy ? 'Back to the clock' : 'Clock'}
          </Send>
        </>
      ) : (
        <>
          <Send command={{ do: 'pause' }} class="tile" icon={pauseIcon} aria-pressed={table.paused}>
            Pause
          </Send>
          <Send
            command={{ do: 'run', speed: 1 }}
            class="tile"
            icon={runIcon}
            aria-pressed={roomy ? running === 1 : running > 0}
          >
            Run
          </Send>
          {roomy && <Speeds running={running} />}
          <Send command={{ do: 'pass', seconds: 1 }} class="tile" icon={stepIcon} data-repeats>
            +1 s
          </Send>
          <button type="button" class="tile" popovertarget="time">
            <Icon of={skipIcon} />
            {roomy ? 'Skip…' : 'More…'}
          </button>
          <TimeMenu>
            {!roomy && (
              <div class="row buttons" onClick={({ currentTarget }) => currentTarget.parentElement?.hidePopover()}>
                <RedoButton gm={gm} />
                <Speeds running={running} />
                <TurnsButton />
              </div>
            )}
          </TimeMenu>
          {roomy && <TurnsButton />}
        </>
      )}
    </div>
  );
}

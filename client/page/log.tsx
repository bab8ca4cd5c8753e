import type { JSX } from 'preact';
import { memo } from 'preact/compat';
import { useEffect, useRef } from 'preact/hooks';
import { LIMITS } from '../../shared/core/limits.ts';
import { describeTarget, isStruck, signed, type LoggedRoll, type LogLine } from '../../shared/core/log.ts';
import { formatClock } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import { DialogButton, Form, Send } from '../ui/controls.ts';

const LATEST_LINES = 3;
const READING_MS = 4000;

function RollRow({
  roll,
  named,
  overridable,
}: {
  roll: LoggedRoll;
  named: boolean;
  overridable?: boolean;
}): JSX.Element {
  const { who, label, faces, total, how, key, test } = roll;
  const success = test?.result.endsWith('success');
  return (
    <div class="roll">
      {named && `${who} `}
      {faces.map((face, index) => (
        <span key={index} class="die">
          {face}
        </span>
      ))}
      {how !== 'rolled' && <span class="badge">{how}</span>} <strong>{total}</strong>{' '}
      {test ? `vs ${describeTarget(label, test)} ` : `for ${label} `}
      {test && (
        <span class={success ? 'good' : 'danger'}>
          {success ? '✓' : '✗'} {test.result}, margin {signed(test.margin)}
          {!success && test.margin >= 0 && ` (${total} always fails)`}
        </span>
      )}
      {overridable && key && (
        <DialogButton
          class="link"
          aria-label={`Override ${who}’s ${total}`}
          dialog={{
            title: 'Override a roll',
            Content: () => <Override roll={roll} />,
          }}
        >
          override
        </DialogButton>
      )}
    </div>
  );
}

interface LineProps {
  line: LogLine;
  struck?: boolean;
  overridable?: boolean;
}

const LogRow = memo(function Line({
  line: { number, tick, rule, text, rolls },
  struck,
  overridable,
}: LineProps): JSX.Element {
  return (
    <div class="line" data-secret={number.startsWith('S') || undefined} data-struck={struck || undefined}>
      <span class="stamp">
        {struck && 'undone · '}#{number} · {formatClock(tick)} · {rule}
      </span>
      <span class="text">{text}</span>
      {rolls.map((roll, index) => (
        <RollRow
          key={index}
          roll={roll}
          named={rolls.length > 1 || rule === 'L9' || rule === 'L11' || rule === 'T2'}
          overridable={overridable && !struck}
        />
      ))}
    </div>
  );
});

/** Newest first, so that it needs no scrolling to follow. */
export function Log(): JSX.Element {
  const { view, connection, sender, notices } = useSession();
  const lines = connection.log.value;
  const { role } = view.table;
  const list = useRef<HTMLDivElement>(null);
  const readMs = useRef(-Infinity);
  // A new entry brings the list back to the top, unless someone is reading further down.
  useEffect(() => {
    if (performance.now() - readMs.current > READING_MS) list.current?.scrollTo(0, 0);
  }, [lines]);
  const reading = (): void => void (readMs.current = performance.now());
  // The box is emptied at once, so that the next message can be typed while this one is on its way.
  async function say(text: string, form: HTMLFormElement): Promise<void> {
    const box = form.querySelector('input');
    form.reset();
    const reply = await sender.send({ do: 'say', text });
    if (reply.ok || !box) return;
    if (box.value) return notices.add(`${reply.reason} You had typed: ${text}`);
    notices.addRefusal(reply.reason, 'say');
    box.value = text;
  }

  return (
    <div class="log-pane">
      {role !== 'watcher' && (
        <Form class="row chat" onSubmit={(fields, form) => void say(fields.text('text'), form)}>
          <input
            name="text"
            class="grow"
            aria-label="Chat"
            autocomplete="off"
            required
            maxLength={LIMITS.chatLength}
            placeholder={role === 'gm' ? 'Say, /roll 3d or /secret 3d' : 'Say something, or /roll 3d'}
          />
          <button type="submit">Send</button>
          <Send command={{ do: 'say', text: '/roll 3d' }} aria-label="Roll 3d">
            3d
          </Send>
        </Form>
      )}
      <div
        ref={list}
        onWheel={reading}
        onTouchMove={reading}
        class="log"
        role="log"
        aria-live="off"
        aria-label="Log"
        tabIndex={0}
      >
        {lines.length === 0 && <p class="faint">Rolls and events will appear here.</p>}
        {lines.toReversed().map((line) => (
          <LogRow key={line.number} line={line} struck={isStruck(line, view.plane.struck)} overridable />
        ))}
      </div>
    </div>
  );
}

/** On a phone the log is behind a tab, so what has just come shows over the map for a moment: its rolls, and its end. */
export function LatestLines(): JSX.Element | null {
  const lines = useSession().connection.log.value;
  const seen = useRef({ lines, fresh: [] as LogLine[] });
  if (lines !== seen.current.lines) {
    const last = seen.current.lines.at(-1);
    const fresh = last ? lines.slice(lines.findLastIndex(({ number }) => number === last.number) + 1) : lines;
    seen.current = { lines, fresh };
  }
  const shown = seen.current.fresh
    .filter((line) => line.tick === lines.at(-1)?.tick && (line.rolls.length > 0 || line === lines.at(-1)))
    .slice(-LATEST_LINES);
  if (shown.length === 0) return null;
  return (
    <div key={shown.at(-1)?.number} class="latest" aria-hidden="true">
      {shown.map((line) => (
        <LogRow key={line.number} line={line} />
      ))}
    </div>
  );
}

function Override({ roll }: { roll: LoggedRoll }): JSX.Element {
  const { send, closeDialog } = useSession();
  const { who, label, count, sides = 6, total, key = '' } = roll;
  return (
    <>
      <p>
        {who} rolled {total} for {label}. The game goes back to that roll and uses your total. Anything from a later
        game second is undone. The log shows that you overrode it.
      </p>
      <Form
        class="row wrap"
        onSubmit={(fields) =>
          send({ do: 'override', roll: key, total: fields.number('total') ?? total }).then(
            ({ ok }) => ok && closeDialog(),
          )
        }
      >
        <input
          name="total"
          type="number"
          aria-label="New total"
          required
          min={count}
          max={count * sides}
          defaultValue={total}
        />
        <button type="submit" class="primary">
          Override
        </button>
        <Send command={{ do: 'override', roll: key, total: count }} closesDialog>
          Lowest
        </Send>
        <Send command={{ do: 'override', roll: key, total: count * sides }} closesDialog>
          Highest
        </Send>
      </Form>
    </>
  );
}

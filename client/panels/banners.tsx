// Whatever needs the player's eye right now, over the top of the map.
import type { ComponentChildren, JSX } from 'preact';
import { WALK, type PocketTool, type Session } from '../session.ts';
import { noticeText, substanceName, timeUntil, yards } from '../words.ts';
import type { TableProps } from './parts.tsx';

function Banner({
  tone = 'plain',
  text,
  children,
}: {
  tone?: string;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`banner ${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <span class="grow">{text}</span>
      {children}
    </div>
  );
}

async function dropPocket(session: Session, tool: PocketTool): Promise<void> {
  const { substance, radius, seconds, over, place } = tool;
  if (!place) return;
  session.tool.value = { ...tool, place: null };
  await session.send({
    do: 'pocket',
    substance,
    radius,
    seconds,
    at: place.at,
    over,
    ...(place.frame && { on: place.frame }),
  });
}

function ToolBanner({ session }: { session: Session }): JSX.Element | null {
  const tool = session.tool.value;
  if (tool.kind === 'walk') return null;
  const text =
    tool.kind === 'feature'
      ? `Tap your ground to place: ${tool.feature}.`
      : tool.kind === 'spawn'
        ? `Tap the map to place ${tool.order.sheet.name}.`
        : tool.place
          ? `${yards(tool.radius)} of ${substanceName(tool.substance)}. Only you see this preview.`
          : `Tap the map to preview ${substanceName(tool.substance)}.`;
  return (
    <Banner text={text}>
      {tool.kind === 'pocket' && tool.place && (
        <button type="button" class="primary" onClick={() => void dropPocket(session, tool)}>
          Drop it
        </button>
      )}
      <button type="button" onClick={() => (session.tool.value = WALK)}>
        {tool.kind === 'spawn' ? 'Cancel' : 'Done'}
      </button>
    </Banner>
  );
}

function Warning({ session }: { session: Session }): JSX.Element | null {
  const warning = session.warning.value;
  if (!warning) return null;
  function answer(yes: boolean): void {
    session.warning.value = null;
    if (yes && warning) void session.send(warning.order);
  }
  return (
    <Banner tone="warning" text={warning.text}>
      <button type="button" onClick={() => answer(true)}>
        {warning.yes}
      </button>
      <button type="button" class="primary" onClick={() => answer(false)}>
        Cancel
      </button>
    </Banner>
  );
}

export function Banners({ session, screen }: TableProps): JSX.Element {
  const { table, self, prompts } = screen;
  const tick = session.connection.tick.value;
  if (!session.connection.online.value) {
    return (
      <div class="banners offline">
        <Banner tone="danger" text="Connection lost. Trying again… Your seat is kept." />
      </div>
    );
  }
  const dangers = self
    ? [...self.effects, ...self.next].filter(({ tone }) => tone === 'danger' || tone === 'warning')
    : [];
  const rescue = self?.next.find(({ tone }) => tone === 'good');
  const alarm = [...dangers.slice(0, 2), ...(dangers.length > 0 && rescue ? [rescue] : [])];
  const waiting = table.gmPresent
    ? 'Paused until the GM runs the clock.'
    : 'Paused until the GM comes back and runs the clock.';
  return (
    <div class="banners">
      {table.fault && (
        <Banner tone="danger" text={`The table hit a fault and paused at its last save. ${table.fault}`} />
      )}
      {table.paused && table.role === 'player' && <Banner text={waiting} />}
      {alarm.length > 0 && (
        <Banner tone={dangers[0]?.tone} text={alarm.map((notice) => noticeText(notice, tick)).join(' · ')} />
      )}
      {Object.values(prompts).map(({ id, text, options, dueTick, default: fallback }) => (
        <Banner key={id} tone="warning" text={`${text} (${fallback} in ${timeUntil(dueTick, tick)})`}>
          {options.map((option) => (
            <button key={option} type="button" onClick={() => void session.send({ do: 'answer', prompt: id, option })}>
              {option}
            </button>
          ))}
        </Banner>
      ))}
      {session.queued.value && (
        <Banner text="This second is spent. That will be tried in the next.">
          <button type="button" onClick={() => (session.queued.value = null)}>
            Cancel
          </button>
        </Banner>
      )}
      <Warning session={session} />
      <ToolBanner session={session} />
      {session.toast.value && <Banner tone="danger" text={session.toast.value} />}
    </div>
  );
}

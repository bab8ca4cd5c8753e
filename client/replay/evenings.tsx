// A table's evenings, and all that can be made of each: a replay, a file, a video and a recap.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { messageOf } from '../../shared/core/failure.ts';
import type { Evening, Evenings, Reel } from '../../shared/protocol/recording.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { Button } from '../ui/buttons.tsx';
import { download } from '../ui/download.ts';
import { dateOf, loadEvening } from './loading.ts';
import { openReplay, type Showing } from './open.ts';
import { recapDialog } from './recap-dialog.tsx';
import { sharedFile } from './share.ts';
import { replayDialog, videoDialog } from './showing.tsx';

/** A button that works for a while, and may then open another dialog, if its own is still open. */
function Task({
  work,
  children,
  ...rest
}: {
  work: () => Promise<Dialog | void>;
  children: string;
  class?: string;
}): JSX.Element {
  const { dialog, notices } = useSession();
  async function run(): Promise<void> {
    const from = dialog.value;
    const next = await work().catch((error: unknown) => notices.add(messageOf(error)));
    if (next && dialog.value === from) dialog.value = { ...next, from };
  }
  return (
    <Button {...rest} run={run}>
      {children}
    </Button>
  );
}

function Takeaways({ evening, next }: { evening: Evening; next?: Evening }): JSX.Element {
  const session = useSession();
  const { gm, table } = session.view;
  const name = `${table.name} replay`;
  const open = async (reel: Reel): Promise<Showing> => openReplay(await loadEvening(session, evening, reel), reel);
  const save = async (): Promise<void> =>
    download(
      `${name}.html`,
      await sharedFile(await loadEvening(session, evening), await session.backend.replays.page()),
    );
  return (
    <>
      <Task work={async () => replayDialog(`${table.name}, ${dateOf(evening)}`, await open('players'))}>
        Watch the replay
      </Task>
      {gm && (
        <Task work={async () => replayDialog(`With secrets: ${dateOf(evening)}`, await open('gm'))}>
          Watch with secrets
        </Task>
      )}
      <Task work={save}>Save the replay</Task>
      {'VideoEncoder' in window && (
        <Task work={async () => videoDialog(name, await open('players'))}>Make a video</Task>
      )}
      <Task work={() => recapDialog(session, evening, next)}>Write a recap</Task>
    </>
  );
}

/** Null until they have come. */
function useEvenings(): [Evenings | null, refresh: () => Promise<unknown>] {
  const { backend, notices } = useSession();
  const listed = useSignal<Evenings | null>(null);
  const refresh = (): Promise<unknown> =>
    backend.replays.list().then(
      (evenings) => (listed.value = evenings),
      (error: unknown) => notices.add(messageOf(error)),
    );
  useEffect(() => void refresh(), []);
  return [listed.value, refresh];
}

/** For the end of a game. */
export function LastEvening(): JSX.Element | null {
  const evening = useEvenings()[0]?.evenings.at(-1);
  return evening ? <Takeaways evening={evening} /> : null;
}

export function Replays(): JSX.Element {
  const session = useSession();
  const [listed, refresh] = useEvenings();
  if (!listed) return <p class="faint">Loading…</p>;
  const { evenings, isFull } = listed;
  return (
    <>
      {isFull && <p class="caution">This table has no room to record more. Delete an evening, and it goes on.</p>}
      <p class="faint">
        A saved replay is one file that plays in any browser. It, a video and a recap have only what the party saw.
      </p>
      {evenings.toReversed().map((evening) => (
        <section key={evening.evening} class="stack snug" aria-label={dateOf(evening)}>
          <h3>
            {dateOf(evening)} to {new Date(evening.toMs).toLocaleTimeString(undefined, { timeStyle: 'short' })}
          </h3>
          <div class="row wrap buttons">
            <Takeaways evening={evening} next={evenings[evenings.indexOf(evening) + 1]} />
            {session.view.gm && (
              <Button run={() => session.send({ do: 'deleteReplay', evening: evening.evening }).then(refresh)}>
                Delete
              </Button>
            )}
          </div>
        </section>
      ))}
      {(evenings[0]?.fromLogged ?? 1) > 0 && (
        <p class="faint">
          {evenings.length > 0 ? 'Earlier play has' : 'This table has'} no recording. A recap of all of it still works.
        </p>
      )}
      <Task work={() => recapDialog(session)}>Write a recap of all evenings</Task>
    </>
  );
}

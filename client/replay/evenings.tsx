// A table's evenings, and all that can be made of each: a replay, a file, a video and a recap.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { reasonOf } from '../../shared/connection/api.ts';
import { Failure, messageOf } from '../../shared/core/failure.ts';
import { formatDuration } from '../../shared/core/time.ts';
import { Film } from '../../shared/protocol/film.ts';
import type { Evening, Evenings, Recording, Reel, StoryLine } from '../../shared/protocol/recording.ts';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { summaryOf } from '../crossing/card.ts';
import { partyStatus } from '../page/party-status.ts';
import { useSession } from '../session/context.ts';
import type { Dialog, Session } from '../session/session.ts';
import { Button } from '../ui/buttons.tsx';
import { download } from '../ui/download.ts';
import { openReplay, type Showing } from './open.ts';
import { Player } from './player.tsx';
import { recapOf } from './recap.ts';
import { sharedFile } from './share.ts';

const dateOf = ({ fromMs }: Evening): string =>
  new Date(fromMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const readJson = async <T,>(file: Promise<Blob>): Promise<T> => JSON.parse(await (await file).text()) as T;

const load = ({ backend }: Session, { evening }: Evening, reel: Reel = 'players'): Promise<Recording> =>
  readJson(backend.replays.load(evening, reel));

const explain = (error: unknown): string => (error instanceof Failure ? error.message : reasonOf(error));

/** The live map rests while something covers it. */
function useCovering(): void {
  const { map } = useSession();
  useEffect(() => {
    map.isCovered = true;
    return () => void (map.isCovered = false);
  }, []);
}

const watching = (title: string, showing: Showing): Dialog => ({
  title,
  Content() {
    useCovering();
    return <Player {...showing} />;
  },
});

const filming = (name: string, showing: Showing): Dialog => ({
  title: 'Making a video',
  Content() {
    const { notices, closeDialog } = useSession();
    const share = useSignal(0);
    const startMs = useRef(performance.now()).current;
    const leftMs = (performance.now() - startMs) * (1 / share.value - 1);
    useCovering();
    useEffect(() => {
      const closing = new AbortController();
      import('./video.ts')
        .then(({ timeLapse }) =>
          timeLapse(showing, (done) => {
            closing.signal.throwIfAborted();
            share.value = done;
          }),
        )
        .then((video) => download(`${name}.mp4`, video))
        .catch((error: unknown) => closing.signal.aborted || notices.add(messageOf(error)))
        .finally(() => closing.signal.aborted || closeDialog());
      return () => closing.abort();
    }, []);
    return (
      <>
        <progress aria-label="Video" value={share.value} />
        <p class="faint">
          {share.value > 0.05 && `About ${formatDuration(Math.ceil(leftMs / 10_000) * 10)} to go. `}It is saved when it
          is done. Close this to give up.
        </p>
      </>
    );
  },
});

const editing = (name: string, recap: string): Dialog => ({
  title: 'Recap',
  Content() {
    const box = useRef<HTMLTextAreaElement>(null);
    const isCopied = useSignal(false);
    function copy(): void {
      box.current?.select();
      // oxlint-disable-next-line typescript/no-deprecated -- the Clipboard API is missing on a plain-HTTP LAN address
      isCopied.value = document.execCommand('copy');
    }
    return (
      <>
        <textarea
          ref={box}
          aria-label="Recap"
          rows={16}
          defaultValue={recap}
          onInput={() => (isCopied.value = false)}
        />
        <div class="row buttons">
          <Button class="primary" run={copy}>
            {isCopied.value ? 'Copied' : 'Copy'}
          </Button>
          <Button run={() => download(`${name} recap.md`, new Blob([box.current?.value ?? '']))}>Save</Button>
        </div>
      </>
    );
  },
});

/** Of one evening, which lasts until the `next` begins, or else of all. */
async function recap(session: Session, evening?: Evening, next?: Evening): Promise<Dialog> {
  const { name } = session.view.table;
  const { premise, race } = session.view.story;
  const story = await readJson<StoryLine[]>(session.backend.replays.story());
  let { viewAt } = session;
  let [first, last] = [0, Infinity];
  if (evening) {
    const film = await Film.of(await load(session, evening), 'players');
    const end = film.frames.at(-1);
    if (!end) throw new Failure('All of that evening has been undone.');
    [first, last] = [evening.fromLogged, Math.min(end.stamp[0], next?.fromLogged ?? Infinity)];
    viewAt = viewAtTick({ ...session.view, ...film.viewAt(film.frames.length - 1) }, end.tick);
  }
  const { roster, bench, creatures } = viewAt.view;
  const shown = [
    ...Object.entries(roster).filter(([id]) => !creatures[id]?.secrets?.hidden),
    ...Object.entries(bench).filter(([, { shared }]) => shared),
  ];
  return editing(
    name,
    recapOf({
      title: evening ? `${name}, ${dateOf(evening)}` : name,
      lines: story.filter(({ count }) => count > first && count <= last),
      party: Object.fromEntries(shown.map(([id, each]) => [id, each.name])),
      standing: partyStatus(viewAt),
      tick: viewAt.tick,
      opening: [premise, !next && race?.score && `${summaryOf(session.view).outcome}.`].flatMap((each) => each || []),
    }),
  );
}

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
    const next = await work().catch((error: unknown) => notices.add(explain(error)));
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
  const open = async (reel: Reel): Promise<Showing> => openReplay(await load(session, evening, reel), reel);
  const save = async (): Promise<void> =>
    download(`${name}.html`, await sharedFile(await load(session, evening), await session.backend.replays.page()));
  return (
    <>
      <Task work={async () => watching(dateOf(evening), await open('players'))}>Watch the replay</Task>
      {gm && (
        <Task work={async () => watching(`With secrets: ${dateOf(evening)}`, await open('gm'))}>
          Watch with secrets
        </Task>
      )}
      <Task work={save}>Save the replay</Task>
      {'VideoEncoder' in window && <Task work={async () => filming(name, await open('players'))}>Make a video</Task>}
      <Task work={() => recap(session, evening, next)}>Write a recap</Task>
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
      (error: unknown) => notices.add(explain(error)),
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
      <Task work={() => recap(session)}>Write a recap of all evenings</Task>
    </>
  );
}

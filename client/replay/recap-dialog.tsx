// Gathering what a recap is made from, and showing it to be edited.
import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { Failure } from '../../shared/core/failure.ts';
import { Film } from '../../shared/protocol/film.ts';
import type { Evening, StoryLine } from '../../shared/protocol/recording.ts';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { summaryOf } from '../crossing/card.ts';
import { partyStatus } from '../page/party-status.ts';
import type { Dialog, Session } from '../session/session.ts';
import { Button } from '../ui/buttons.tsx';
import { copyFrom } from '../ui/copy.ts';
import { download } from '../ui/download.ts';
import { dateOf, loadEvening, readJson } from './loading.ts';
import { recapOf } from './recap.ts';

const textDialog = (name: string, recap: string): Dialog => ({
  title: 'Recap',
  Content() {
    const box = useRef<HTMLTextAreaElement>(null);
    const isCopied = useSignal(false);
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
          <Button class="primary" run={() => (isCopied.value = copyFrom(box.current))}>
            {isCopied.value ? 'Copied' : 'Copy'}
          </Button>
          <Button run={() => download(`${name} recap.md`, new Blob([box.current?.value ?? '']))}>Save</Button>
        </div>
      </>
    );
  },
});

/** Of one evening, which lasts until the `next` begins, or else of all. */
export async function recapDialog(session: Session, evening?: Evening, next?: Evening): Promise<Dialog> {
  const { name } = session.view.table;
  const { premise, race, ending } = session.view.story;
  const story = await readJson<StoryLine[]>(session.backend.replays.story());
  let { viewAt } = session;
  let [first, last] = [0, Infinity];
  if (evening) {
    const film = await Film.of(await loadEvening(session, evening), 'players');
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
  return textDialog(
    name,
    recapOf({
      title: evening ? `${name}, ${dateOf(evening)}` : name,
      lines: story.filter(({ count }) => count > first && count <= last),
      party: Object.fromEntries(shown.map(([id, each]) => [id, each.name])),
      standing: partyStatus(viewAt),
      tick: viewAt.tick,
      // A game's premise is its instructions.
      opening: race?.code ? (race.score ? `${summaryOf(session.view).outcome}.` : '') : premise,
      closing: next ? '' : ending?.text,
    }),
  );
}

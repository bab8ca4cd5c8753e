// The dialogs that play an evening: to watch, and into a video.
import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { messageOf } from '../../shared/core/failure.ts';
import { formatDuration } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { download } from '../ui/download.ts';
import type { Showing } from './open.ts';
import { Player } from './player.tsx';

/** The live map rests while something covers it. */
function useCovering(): void {
  const { map } = useSession();
  useEffect(() => {
    map.isCovered = true;
    return () => void (map.isCovered = false);
  }, []);
}

export const replayDialog = (title: string, showing: Showing): Dialog => ({
  title,
  Content() {
    useCovering();
    return <Player {...showing} />;
  },
});

export const videoDialog = (name: string, showing: Showing): Dialog => ({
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

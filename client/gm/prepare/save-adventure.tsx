import type { JSX } from 'preact';
import { formatClock } from '../../../shared/core/time.ts';
import type { CheckpointInfo } from '../../../shared/protocol/messages.ts';
import { useSession } from '../../session/context.ts';
import type { Session } from '../../session/session.ts';
import { Button, DialogButton } from '../../ui/buttons.tsx';
import { saveAdventure } from './adventure-files.ts';

const LABEL = 'Save as an adventure';

/** The named checkpoints that play has gone on from, newest first. */
const earlierTimes = ({ view, tick }: Session): CheckpointInfo[] =>
  Object.values(view.checkpoints)
    .filter((each) => each.kind === 'named' && each.tick !== tick)
    .toSorted((a, b) => b.id - a.id);

function Times(): JSX.Element {
  const session = useSession();
  const save = (checkpoint?: number): Promise<void> => saveAdventure(session, checkpoint).then(session.closeDialog);
  return (
    <>
      <p>Play uses an adventure up: the dead, what the party has taken and the plans that have come. Which one?</p>
      <div class="list">
        {earlierTimes(session).map(({ id, label, tick }) => (
          <Button key={id} class="listed" run={() => save(id)}>
            <strong class="grow">{label}</strong>
            <span class="faint">{formatClock(tick)}</span>
          </Button>
        ))}
        <Button class="listed" run={save}>
          <strong class="grow">As it is now</strong>
          <span class="faint">{formatClock(session.tick)}</span>
        </Button>
      </div>
    </>
  );
}

export function SaveAdventure(): JSX.Element {
  const session = useSession();
  return earlierTimes(session).length > 0 ? (
    <DialogButton dialog={{ title: LABEL, Content: Times }}>{LABEL}</DialogButton>
  ) : (
    <Button run={() => saveAdventure(session)}>{LABEL}</Button>
  );
}

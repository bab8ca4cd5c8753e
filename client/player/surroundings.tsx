// What lies around the played creature: the haven, landmarks, and other holds within reach.
import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import { covers } from '../../shared/space/disc.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { distance } from '../../shared/space/vector.ts';
import { isRacing } from '../crossing/lazy.ts';
import { useSession } from '../session/context.ts';
import { Button, ListRow, Send } from '../ui/controls.ts';
import { bearing, holderName, yards } from '../ui/words.ts';
import { claim, holdsInReach } from './claiming.ts';

const MOST_LISTED = 4;

export function Surroundings(): JSX.Element | null {
  const session = useSession();
  const { viewAt, view, self } = session;
  const at = positionIn(viewAt, self.id);
  if (!at) return null;

  const rivals = holdsInReach(session).filter(({ id }) => id !== self.heldBy);
  const offHaven = !viewAt.land.holds.some(({ hold, disc }) => hold.haven && covers(disc, at));
  const landmarks = Object.entries(view.landmarks)
    .filter(([, { hidden }]) => !hidden)
    .toSorted(([, a], [, b]) => distance(a.disc, at) - distance(b.disc, at));
  // A race has its Course, and a long journey passes many places.
  const isWanted = ([id]: [string, unknown], index: number): boolean =>
    id === self.goal?.landmark || id === self.portal || (index < MOST_LISTED && !isRacing(view));
  const others = landmarks.filter((each, index) => !isWanted(each, index));
  const rowOf = ([landmark, { name, disc }]: (typeof landmarks)[number]): JSX.Element => (
    <ListRow key={landmark} text={name} note={covers(disc, at) ? 'here' : bearing(at, disc)}>
      {self.portal === landmark && (
        <Send command={{ do: 'enter' }} aria-label={`Step through ${name}`}>
          Step through
        </Send>
      )}
      {!covers(disc, at) && (
        <Send
          command={self.goal?.landmark === landmark ? { do: 'stop' } : { do: 'travel', landmark }}
          aria-pressed={self.goal?.landmark === landmark}
          aria-label={`${self.goal?.landmark === landmark ? 'Walking' : 'Walk there'}: ${name}`}
        >
          {self.goal?.landmark === landmark ? 'Walking' : 'Walk there'}
        </Send>
      )}
    </ListRow>
  );
  return (
    <>
      {view.plane.haven && offHaven && (
        <ListRow text="The haven" note={bearing(at, onPlane(view.frames, view.plane.haven, viewAt.tick))}>
          {view.plane.rulings.fallenReturn && <Send command={{ do: 'goHome' }}>Return there</Send>}
        </ListRow>
      )}
      {landmarks.filter(isWanted).map(rowOf)}
      {others.length > 0 && (
        <details>
          <summary>Other places ({others.length})</summary>
          {others.map(rowOf)}
        </details>
      )}
      {Object.entries(view.signs).map(([key, { name, at: to }]) => (
        <ListRow key={key} text={name} note={bearing(at, to)}>
          <Send command={{ do: 'move', to }} aria-label={`Walk toward it: ${name}`}>
            Walk toward it
          </Send>
        </ListRow>
      ))}
      {self.hold && view.plane.rulings.drift && <Send command={{ do: 'tack' }}>Catch a new wind</Send>}
      {self.mooring && (
        <Send command={{ do: 'moor', fast: self.mooring !== 'moored' }}>
          {self.mooring === 'moored' ? 'Cast off' : 'Moor the island'}
        </Send>
      )}
      {rivals.length > 0 && (
        <details open={view.creatures[self.id]?.side === 'foe'}>
          <summary>Other holds within reach ({rivals.length})</summary>
          {rivals.map((hold) => (
            <ListRow key={hold.id} text={`${capital(holderName(view, hold))}, ${yards(hold.radiusYd)}`}>
              <Button run={() => claim(session, hold.id)}>Claim against it</Button>
            </ListRow>
          ))}
        </details>
      )}
    </>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { GmView } from '../../shared/protocol/messages.ts';
import { usePending } from '../ui/pending.ts';
import { linkTo } from './route.ts';
import { CopyLink, Invitation } from './links.tsx';
import { Send, type GmProps, type TableProps } from '../ui/parts.tsx';
import { SeatRequest } from './seat-notices.tsx';

interface SeatProps extends TableProps {
  id: string;
  seat: GmView['seats'][string];
  number: number;
}

function Seat({ session, screen, id, seat: { key, creature, here }, number }: SeatProps): JSX.Element {
  const linkShown = useSignal(false);
  const [pending, start] = usePending();
  return (
    <div class="seat">
      <div class="row">
        <span class={`time ${here ? 'good' : 'faint'}`}>{here ? 'Here' : 'Away'}</span>
        <select
          class="grow"
          aria-label={`Seat ${number}`}
          aria-busy={pending}
          value={creature ?? ''}
          onChange={({ currentTarget }) =>
            start(() => session.send({ do: 'assign', seat: id, creature: currentTarget.value || null }))
          }
        >
          <option value="">No character</option>
          {creature && !screen.roster[creature] && (
            <option value={creature}>{screen.bench[creature]?.name ?? 'A character'} (out of play)</option>
          )}
          {Object.entries(screen.roster).map(([character, { name }]) => (
            <option key={character} value={character}>
              {name}
            </option>
          ))}
        </select>
        <button
          type="button"
          aria-label={`Link to seat ${number}`}
          aria-expanded={linkShown.value}
          onClick={() => (linkShown.value = !linkShown.value)}
        >
          Link
        </button>
        <Send session={session} command={{ do: 'removeSeat', seat: id }} aria-label={`Remove seat ${number}`}>
          Remove
        </Send>
      </div>
      {linkShown.value && (
        <>
          <p class="faint">Send it to this player alone: whoever has it sits in their seat.</p>
          <CopyLink label={`The link of seat ${number}`} link={linkTo(screen.table.address, 'seat', key)} />
        </>
      )}
    </div>
  );
}

export function Seats({ session, screen, gm }: GmProps): JSX.Element {
  const { address } = screen.table;
  const seats = Object.entries(gm.seats);
  return (
    <>
      <SeatRequest session={session} screen={screen} />
      <Invitation address={address} invitation={gm.invitation} />
      <div>
        <h3>For someone who only watches. They see what the party sees.</h3>
        <CopyLink label="Watch-only link" link={linkTo(address, 'watch', gm.watchKey)} />
      </div>
      <div class="row">
        <span class="grow faint">
          Renewing stops both links above, and ends the seats that have no character. The others stay.
        </span>
        <Send session={session} command={{ do: 'renew' }}>
          Renew links
        </Send>
      </div>
      {seats.length > 0 && <h3>Seats</h3>}
      {seats.map(([id, seat], index) => (
        <Seat key={id} session={session} screen={screen} id={id} seat={seat} number={index + 1} />
      ))}
    </>
  );
}

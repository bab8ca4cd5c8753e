import type { JSX } from 'preact';
import { linkTo } from '../route.ts';
import { CopyLink, Invitation } from './links.tsx';
import { Send, type ChairProps } from './parts.tsx';

export function Seats({ session, screen, chair }: ChairProps): JSX.Element {
  const { address } = screen.table;
  const seats = Object.entries(chair.seats);
  return (
    <>
      <Invitation address={address} invitation={chair.invitation} />
      <div>
        <h3>For someone who only watches. They see what the party sees.</h3>
        <CopyLink key={chair.watchKey} label="Watch-only link" link={linkTo(address, 'watch', chair.watchKey)} />
      </div>
      <div class="row">
        <span class="grow faint">Renewing stops both links above. Players keep their seats.</span>
        <Send session={session} order={{ do: 'renew' }}>
          Renew links
        </Send>
      </div>
      {seats.length > 0 && <h3>Seats</h3>}
      {seats.map(([seat, { creature, here }], index) => (
        <div key={seat} class="row">
          <span class={`time ${here ? 'good' : 'faint'}`}>{here ? 'Here' : 'Away'}</span>
          <select
            class="grow"
            aria-label={`Seat ${index + 1}`}
            value={creature ?? ''}
            onChange={({ currentTarget }) =>
              void session.send({ do: 'assign', seat, creature: currentTarget.value || null })
            }
          >
            <option value="">No character</option>
            {creature && !screen.roster[creature] && (
              <option value={creature}>{screen.bench[creature]?.name ?? 'A character'} (out of play)</option>
            )}
            {Object.entries(screen.roster).map(([id, { name }]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <Send session={session} order={{ do: 'removeSeat', seat }} aria-label={`Remove seat ${index + 1}`}>
            Remove
          </Send>
        </div>
      ))}
    </>
  );
}

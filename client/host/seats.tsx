import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import icon from '~icons/lucide/user-plus';
import type { GmView } from '../../shared/protocol/messages.ts';
import { useSession } from '../session/context.ts';
import { isGm, type Dialog } from '../session/session.ts';
import { Banner, Button, byName, ListRow, Select, Send } from '../ui/controls.ts';
import { usePending } from '../ui/pending.ts';
import { CopyLink } from './copy-link.tsx';
import { Invitation } from './links.tsx';
import { linkTo } from './route.ts';

interface SeatProps {
  id: string;
  seat: GmView['seats'][string];
  number: number;
}

function Seat({ id, seat: { key, creature, here }, number }: SeatProps): JSX.Element {
  const { view, send } = useSession();
  const linkShown = useSignal(false);
  const [pending, start] = usePending();
  const characters = byName(view.roster);
  if (creature && !view.roster[creature])
    characters.unshift([creature, `${view.bench[creature]?.name ?? 'A character'} (out of play)`]);
  return (
    <div class="seat">
      <div class="row">
        <span class={`time ${here ? 'good' : 'faint'}`}>{here ? 'Here' : 'Away'}</span>
        <Select
          class="grow"
          label={`Seat ${number}`}
          aria-busy={pending}
          none="No character"
          options={characters}
          value={creature}
          onChange={(character) => start(() => send({ do: 'assign', seat: id, creature: character }))}
        />
        <Button
          aria-label={`Link to seat ${number}`}
          aria-expanded={linkShown.value}
          run={() => (linkShown.value = !linkShown.value)}
        >
          Link
        </Button>
        <Send command={{ do: 'removeSeat', seat: id }} aria-label={`Remove seat ${number}`}>
          Remove
        </Send>
      </div>
      {linkShown.value && (
        <>
          <p class="faint">Send it to this player alone: anyone who has it can use their seat.</p>
          <CopyLink label={`The link of seat ${number}`} link={linkTo(view.table.address, 'seat', key)} />
        </>
      )}
    </div>
  );
}

/** The oldest seat's request for a character that another seat has. */
function SeatRequest(): JSX.Element | null {
  const { gm, roster, table } = useSession().view;
  const asking = Object.entries(gm?.seats ?? {}).flatMap(([seat, { wants }]) =>
    wants && roster[wants] ? [{ seat, creature: wants, name: roster[wants].name }] : [],
  );
  if (!asking[0]) return null;
  const { seat, creature, name } = asking[0];
  const text = [
    `Someone asks to play ${name} from another browser.`,
    table.seated[creature] === 'here' && `${name}’s player is here now, and would lose the character.`,
    asking.length > 1 && `${asking.length - 1} more waiting.`,
  ];
  return (
    <Banner key={seat} tone="warning" text={text.filter(Boolean).join(' ')}>
      <Send command={{ do: 'assign', seat, creature }} class="primary">
        Let in
      </Send>
      <Send command={{ do: 'turnDown', seat }}>Refuse</Send>
    </Banner>
  );
}

function Seats(): JSX.Element | null {
  const { gm, table } = useSession().view;
  if (!gm) return null;
  const seats = Object.entries(gm.seats);
  return (
    <>
      <SeatRequest />
      <Invitation invitation={gm.invitation} />
      <div>
        <h3>For someone who only watches. They see what the party sees.</h3>
        <CopyLink label="Watch-only link" link={linkTo(table.address, 'watch', gm.watchKey)} />
      </div>
      <ListRow note="Renewing stops both links above, and ends the seats that have no character. The others stay.">
        <Send command={{ do: 'renew' }}>Renew links</Send>
      </ListRow>
      {seats.length > 0 && <h3>Seats</h3>}
      {seats.map(([id, seat], index) => (
        <Seat key={id} id={id} seat={seat} number={index + 1} />
      ))}
    </>
  );
}

export const SEATS_DIALOG: Dialog = {
  title: 'Invite players',
  icon,
  label: 'Seats and links',
  isFor: isGm,
  Content: Seats,
};

/** What a seat and the GM have to say to each other. The server keeps it, so it waits for whoever is away. */
export function SeatNotices(): JSX.Element {
  const { view, dialog } = useSession();
  const { notice } = view.table;
  return (
    <section class="seat-notices" aria-label="Seats">
      {notice && (
        <Banner tone="warning" text={notice}>
          <Send command={{ do: 'dismissNotice' }}>OK</Send>
        </Banner>
      )}
      {dialog.value !== SEATS_DIALOG && <SeatRequest />}
    </section>
  );
}

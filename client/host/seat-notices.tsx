// What a seat and the GM have to say to each other. The server keeps it, so it waits for whoever is away.
import type { JSX } from 'preact';
import { Banner, Send, type TableProps } from '../ui/parts.tsx';

/** The oldest seat's request for a character that another seat has. */
export function SeatRequest({ session, screen: { gm, roster, table } }: TableProps): JSX.Element | null {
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
      <Send session={session} command={{ do: 'assign', seat, creature }} class="primary">
        Let in
      </Send>
      <Send session={session} command={{ do: 'turnDown', seat }}>
        Refuse
      </Send>
    </Banner>
  );
}

export function SeatNotices({ session, screen }: TableProps): JSX.Element {
  const { notice } = screen.table;
  return (
    <section class="seat-notices" aria-label="Seats">
      {notice && (
        <Banner tone="warning" text={notice}>
          <Send session={session} command={{ do: 'dismissNotice' }}>
            OK
          </Send>
        </Banner>
      )}
      {session.dialog.value?.kind !== 'seats' && <SeatRequest session={session} screen={screen} />}
    </section>
  );
}

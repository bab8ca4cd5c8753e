import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { HostListing } from '../../shared/protocol/messages.ts';
import { Credits } from '../page/about.tsx';
import { Banner, Button, ListRow, MessagePage } from '../ui/controls.ts';
import type { Hosting } from './hosting.ts';
import { CopyLink } from './links.tsx';
import { NetworkCard } from './network-card.tsx';
import { NewTable } from './new-table.tsx';
import { TableCard } from './table-card.tsx';

interface ListingProps {
  hosting: Hosting;
  listing: HostListing;
}

function DeletedTables({ hosting, listing }: ListingProps): JSX.Element | null {
  const deleted = listing.tables.filter((table) => table.deleted);
  if (deleted.length === 0) return null;
  return (
    <section class="card" aria-label="Deleted tables">
      <h2>Deleted tables</h2>
      {deleted.map(({ id, name }) => (
        <ListRow key={id} text={name}>
          <Button run={() => hosting.change(`tables/${id}`, { deleted: false }, `Restored “${name}”.`)}>Restore</Button>
        </ListRow>
      ))}
    </section>
  );
}

function ServerCard({ hosting, listing: { storage } }: ListingProps): JSX.Element {
  return (
    <section class="card" aria-label="This server">
      <h2>This server</h2>
      {storage && (
        <p>
          Tables are saved in {storage.folder}.{' '}
          {storage.lastBackupMs !== null &&
            `The last backup is from ${new Date(storage.lastBackupMs).toLocaleString()}. To go back to it, stop the server and run “limbo restore”.`}
        </p>
      )}
      <details>
        <summary>The host’s link</summary>
        <p>
          It opens this page, and so every table. If someone else has it, renew it, and then renew each table’s GM link.
        </p>
        <CopyLink label="The host’s link" link={`${location.origin}/#host=${hosting.key}`} />
        <Button
          run={() =>
            hosting.perform(
              () => hosting.renewKey(),
              'The old host’s link no longer works. This browser has the new one.',
            )
          }
        >
          Renew the host’s link
        </Button>
      </details>
    </section>
  );
}

export function HostPage({ hosting }: { hosting: Hosting }): JSX.Element {
  useEffect(() => {
    // A GM may have renewed an invitation in another tab.
    const refresh = (): void => void (document.hidden || hosting.refresh());
    void hosting.refresh();
    document.addEventListener('visibilitychange', refresh);
    return () => document.removeEventListener('visibilitychange', refresh);
  }, [hosting]);

  const listing = hosting.listing.value;
  const outcomes = hosting.outcomes.value;
  if (!listing) return <MessagePage>{outcomes[0]?.text ?? 'Listing the tables…'}</MessagePage>;
  return (
    <main class="sheet-page host-page">
      <h1>Limbo</h1>
      <p>Open a table as its GM, and send its invitation to your players.</p>
      {listing.storage?.trouble && <Banner tone="danger" text={listing.storage.trouble} />}
      <NetworkCard hosting={hosting} listing={listing} />
      {listing.tables.map(
        (table) =>
          !table.deleted && <TableCard key={table.id} hosting={hosting} table={table} address={listing.address} />,
      )}
      <NewTable hosting={hosting} />
      <DeletedTables hosting={hosting} listing={listing} />
      <ServerCard hosting={hosting} listing={listing} />
      <Credits />
      <div class="outcomes">
        {outcomes.map((outcome) => (
          <Banner key={outcome.text} tone={outcome.failed ? 'danger' : 'good'} text={outcome.text}>
            <Button run={() => hosting.dismiss(outcome)}>OK</Button>
          </Banner>
        ))}
      </div>
    </main>
  );
}

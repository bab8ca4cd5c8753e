import type { JSX } from 'preact';
import type { HostListing } from '../../shared/protocol/messages.ts';
import { Banner, Button } from '../ui/controls.ts';
import type { Hosting } from './hosting.ts';
import { CopyLink } from './links.tsx';
import { NetworkCard } from './network-card.tsx';
import { NewTable } from './new-table.tsx';
import { linkTo } from './route.ts';
import { DeletedTables, TableCard, TablesPage } from './tables-page.tsx';

function ServerCard({ hosting, listing: { storage } }: { hosting: Hosting; listing: HostListing }): JSX.Element {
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
            hosting.perform(hosting.renewKey(), 'The old host’s link no longer works. This browser has the new one.')
          }
        >
          Renew the host’s link
        </Button>
      </details>
    </section>
  );
}

export function HostPage({ hosting }: { hosting: Hosting }): JSX.Element {
  const listing = hosting.listing.value;
  if (!listing) return <TablesPage list={hosting} />;
  return (
    <TablesPage list={hosting}>
      <p>Open a table as its GM, and send its invitation to your players.</p>
      {listing.storage?.trouble && <Banner tone="danger" text={listing.storage.trouble} />}
      <NetworkCard hosting={hosting} listing={listing} />
      {listing.tables.map(
        (table) =>
          !table.deleted && (
            <TableCard
              key={table.id}
              list={hosting}
              table={table}
              links={
                <a class="button primary" href={`#gm=${table.gmKey}`}>
                  Open as GM
                </a>
              }
              actions={
                <Button
                  title="The table’s old GM link stops working at once"
                  run={() =>
                    hosting.change(
                      `tables/${table.id}`,
                      { renewGmKey: true },
                      `The old GM link of “${table.name}” no longer works.`,
                    )
                  }
                >
                  Renew the GM link
                </Button>
              }
            >
              <h3>Players’ invitation</h3>
              <CopyLink label="Invitation" link={linkTo(listing.address, 'join', table.invitation)} />
            </TableCard>
          ),
      )}
      <NewTable list={hosting} />
      <DeletedTables list={hosting} />
      <ServerCard hosting={hosting} listing={listing} />
    </TablesPage>
  );
}

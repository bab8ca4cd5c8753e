import wifi from '~icons/lucide/wifi';
import type { JSX } from 'preact';
import type { Address, HostListing, TableListing } from '../../shared/protocol/messages.ts';
import { Button } from '../ui/buttons.tsx';
import { CopyLink } from './copy-link.tsx';
import { gmAddress, Hosting } from './hosting.ts';
import { NetworkCard } from './network-card.tsx';
import { Painter } from './painter/painter.ts';
// oxlint-disable-next-line import/default -- Vite makes this export
import PainterWorker from './painter/worker.ts?worker';
import { latestOf, recentSlots } from './recent.ts';
import { linkTo, wantsHosting } from './route.ts';
import { DeletedTables, TableCard } from './table-cards.tsx';
import { TablesPage } from './tables-page.tsx';

const HOSTING = 'Hosting';

function ServerCard({ hosting, listing: { storage } }: { hosting: Hosting; listing: HostListing }): JSX.Element {
  return (
    <section class="card" aria-label="This server">
      <h3>This server</h3>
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

function GamesCard({ hosting, listing }: { hosting: Hosting; listing: HostListing }): JSX.Element {
  const { starterKey, address } = listing;
  const done = starterKey ? 'The link for starting games no longer works.' : 'The link is ready.';
  return (
    <section class="card" aria-label="Who can start games">
      <h3>Who can start games</h3>
      <p>{starterKey ? 'You, and anyone with this link. It opens none of your tables.' : 'Only you.'}</p>
      {starterKey && <CopyLink label="The link for starting games" link={linkTo(address, 'start', starterKey)} />}
      <Button run={() => hosting.set('starter-key', { on: !starterKey }, done)}>
        {starterKey ? 'End this link' : 'Make a link for others'}
      </Button>
    </section>
  );
}

function Card({ hosting, table, address }: { hosting: Hosting; table: TableListing; address: Address }): JSX.Element {
  const renew = (): Promise<boolean> =>
    hosting.perform(
      hosting.change(table.id, { renewGmKey: true }),
      `The old GM link of “${table.name}” no longer works.`,
    );
  return (
    <TableCard
      list={hosting}
      table={table}
      links={
        <a class="button primary" href={gmAddress(table)}>
          Open as GM
        </a>
      }
      actions={
        <Button title="The table’s old GM link stops working at once" run={renew}>
          Renew the GM link
        </Button>
      }
    >
      <span class="faint">Players’ invitation</span>
      <CopyLink label="Invitation" link={linkTo(address, 'join', table.invitation)} />
    </TableCard>
  );
}

function HostPage({ hosting, painter }: { hosting: Hosting; painter: Painter }): JSX.Element {
  const listing = hosting.listing.value;
  const tables = listing?.tables.filter(({ deleted }) => !deleted) ?? [];
  const recent = recentSlots();
  const latest = latestOf(
    tables.filter(({ id, game }) => !game || game === 'kept' || (game === 'on' && recent.includes(`play/${id}`))),
    recent,
  );
  const wayBack = (table: TableListing) =>
    table.game === 'on'
      ? { address: `#play/${table.id}`, action: 'Play on' }
      : { address: gmAddress(table), action: 'Open as GM' };
  const settings = listing && (
    <>
      <NetworkCard hosting={hosting} listing={listing} />
      <GamesCard hosting={hosting} listing={listing} />
      <ServerCard hosting={hosting} listing={listing} />
    </>
  );
  return (
    <TablesPage
      list={hosting}
      painter={painter}
      latest={latest && { table: latest, ...wayBack(latest) }}
      cards={
        listing &&
        tables.map((table) => <Card key={table.id} hosting={hosting} table={table} address={listing.address} />)
      }
      footer={<DeletedTables list={hosting} />}
      trouble={listing?.storage?.trouble}
      morePanels={[{ title: HOSTING, icon: wifi, content: settings }]}
      firstPanel={wantsHosting ? HOSTING : undefined}
    />
  );
}

export const hostPage = (key: string): JSX.Element => (
  <HostPage hosting={new Hosting(key)} painter={new Painter(new PainterWorker())} />
);

import type { JSX } from 'preact';
import type { PresetName } from '../../shared/protocol/messages.ts';
import { Painter } from '../host/painter/painter.ts';
// oxlint-disable-next-line import/default -- Vite makes this export
import PainterWorker from '../host/painter/worker.ts?worker&inline';
import { latestOf, recentSlots } from '../host/recent.ts';
import { DeletedTables, TableCard } from '../host/table-cards.tsx';
import { TableList, type ListedTable } from '../host/table-list.ts';
import { TablesPage } from '../host/tables-page.tsx';
import { Button } from '../ui/controls.ts';
import { callWorker } from './backend.ts';
import { isLasting, NOT_LASTING } from './lasting.ts';
import { tableAddress } from './route.ts';

/** The tables that this browser keeps. */
export class BrowserTables extends TableList {
  list = () => callWorker((api) => api.list());
  export = ({ id }: ListedTable) => callWorker((api) => api.export(id));
  postcard = ({ id }: ListedTable) => callWorker((api) => api.postcard(id));
  create = async (name: string, scene: PresetName) =>
    tableAddress('gm', await callWorker((api) => api.create(name, scene)));
  change: TableList['change'] = (id, change) => callWorker((api) => api.change(id, change));
  copy = (id: string) => callWorker((api) => api.copy(id));
  import = (file: File) => callWorker((api) => api.import(file));
  start = (file: File) => callWorker((api) => api.start(file));
}

function EraseButton({ list, table: { id, name } }: { list: TableList; table: ListedTable }): JSX.Element {
  const erase = (): Promise<void> => callWorker((api) => api.erase(id));
  return (
    <Button
      run={() => confirm(`Erase “${name}”? It cannot be restored.`) && list.perform(erase(), `Erased “${name}”.`)}
    >
      Erase for good
    </Button>
  );
}

function Card({ list, table }: { list: TableList; table: ListedTable }): JSX.Element {
  const links = (
    <>
      <a class="button primary" href={tableAddress('player', table.id)}>
        Play
      </a>
      <a class="button" href={tableAddress('gm', table.id)}>
        Open as GM
      </a>
    </>
  );
  return <TableCard list={list} table={table} links={links} actions={<EraseButton list={list} table={table} />} />;
}

/** A table is continued in the role that it was last opened in. */
function wayBackTo(table: ListedTable, recent: string[]) {
  const played = recent.find((slot) => slot.endsWith(`/${table.id}`)) === `player/${table.id}`;
  return {
    table,
    address: tableAddress(played ? 'player' : 'gm', table.id),
    action: played ? 'Play on' : 'Open as GM',
  };
}

function ListPage({ list, recent, painter }: { list: BrowserTables; recent: string[]; painter: Painter }): JSX.Element {
  const tables = list.listing.value?.tables.filter(({ deleted }) => !deleted) ?? [];
  const latest = latestOf(
    tables.filter(({ game }) => game !== 'over'),
    recent,
  );
  return (
    <TablesPage
      list={list}
      painter={painter}
      latest={latest && wayBackTo(latest, recent)}
      cards={tables.map((table) => (
        <Card key={table.id} list={list} table={table} />
      ))}
      footer={
        <>
          <p class={isLasting.value === false ? 'caution' : 'faint'}>
            {isLasting.value === false ? NOT_LASTING : 'Tables are saved in this browser as you play.'}
          </p>
          <DeletedTables list={list} actions={(table) => <EraseButton list={list} table={table} />} />
        </>
      }
    />
  );
}

/** Throws in a browser that blocks storage, before anything is shown. */
export const listPage = (list: BrowserTables): JSX.Element => (
  <ListPage list={list} recent={recentSlots()} painter={new Painter(new PainterWorker())} />
);

import type { JSX } from 'preact';
import type { PresetName } from '../../shared/protocol/messages.ts';
import { Button } from '../ui/controls.ts';
import { callWorker } from './backend.ts';
import { isLasting, NOT_LASTING } from './lasting.ts';
import { NewTable } from '../host/new-table.tsx';
import { tableAddress } from './route.ts';
import { TableList, type ListedTable } from '../host/table-list.ts';
import { DeletedTables, TableCard, TablesPage } from '../host/tables-page.tsx';

/** The tables that this browser keeps. */
export class BrowserTables extends TableList {
  list = async () => ({ tables: await callWorker((api) => api.list()) });
  export = ({ id }: ListedTable) => callWorker((api) => api.export(id));

  post(path: string, body: object): Promise<unknown> {
    const [, id, action] = path.split('/');
    if (body instanceof File) return callWorker((api) => api.import(body));
    if (id) return callWorker<unknown>((api) => (action === 'copy' ? api.copy(id) : api.change(id, body)));
    const { name, scene } = body as { name: string; scene: PresetName };
    return callWorker((api) => api.create(name, scene));
  }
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

export function ListPage({ list }: { list: BrowserTables }): JSX.Element {
  const tables = list.listing.value?.tables;
  return (
    <TablesPage list={list}>
      {tables && (
        <>
          <p>Play alone among bots, or be the GM on this screen. Tables are saved in this browser as you play.</p>
          {isLasting.value === false && <p class="caution">{NOT_LASTING}</p>}
          {tables.map((table) => !table.deleted && <Card key={table.id} list={list} table={table} />)}
          <NewTable list={list} />
          <DeletedTables list={list} actions={(table) => <EraseButton list={list} table={table} />} />
        </>
      )}
    </TablesPage>
  );
}

// The parts of a page that lists tables.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { LIMITS } from '../../shared/core/limits.ts';
import { formatClock } from '../../shared/core/time.ts';
import { Credits } from '../page/about.tsx';
import { Banner, Button, Form, ListRow, MessagePage } from '../ui/controls.ts';
import { download } from '../ui/download.ts';
import { SavedField } from './saved-field.tsx';
import type { ListedTable, TableList } from './table-list.ts';

interface CardProps {
  list: TableList;
  table: ListedTable;
  /** The ways to open it. */
  links: ComponentChildren;
  /** More that can be done to it. */
  actions: ComponentChildren;
  children?: ComponentChildren;
}

export function TableCard({ list, table, links, actions, children }: CardProps): JSX.Element {
  const { id, name, tick } = table;
  const change = (body: object, done: string): Promise<boolean> => list.change(`tables/${id}`, body, done);
  const save = async (): Promise<void> => download(`${name}.limbo.json`, await list.export(table));
  return (
    <section class="card" aria-label={name}>
      <div class="row">
        <div class="grow">
          <h2>{name}</h2>
          <span class="faint">Game time {formatClock(tick)}</span>
        </div>
        {links}
      </div>
      {children}
      <details>
        <summary>Rename, copy, export or delete</summary>
        <Form
          class="row"
          onSubmit={(fields) => change({ name: fields.text('name') }, `Renamed to “${fields.text('name')}”.`)}
        >
          <SavedField name="name" aria-label="New name" required maxLength={LIMITS.nameLength} saved={name} />
          <button type="submit">Rename</button>
        </Form>
        <div class="row wrap">
          <Button run={() => list.change(`tables/${id}/copy`, {}, `Copied “${name}”.`)}>Make a copy</Button>
          <Button run={() => list.perform(save(), `Exported “${name}”.`)}>Export</Button>
          <Button run={() => change({ deleted: true }, `Deleted “${name}”. It can be restored under Deleted tables.`)}>
            Delete
          </Button>
          {actions}
        </div>
      </details>
    </section>
  );
}

interface DeletedProps {
  list: TableList;
  /** More that can be done to one. */
  actions?: (table: ListedTable) => ComponentChildren;
}

export function DeletedTables({ list, actions }: DeletedProps): JSX.Element | null {
  const deleted = list.listing.value?.tables.filter((table) => table.deleted);
  if (!deleted?.length) return null;
  return (
    <section class="card" aria-label="Deleted tables">
      <h2>Deleted tables</h2>
      {deleted.map((table) => (
        <ListRow key={table.id} text={table.name}>
          <Button run={() => list.change(`tables/${table.id}`, { deleted: false }, `Restored “${table.name}”.`)}>
            Restore
          </Button>
          {actions?.(table)}
        </ListRow>
      ))}
    </section>
  );
}

/** Keeps a list fresh, and tells how each change to it ended. It has no children until the tables are listed. */
export function TablesPage({ list, children }: { list: TableList; children?: ComponentChildren }): JSX.Element {
  useEffect(() => {
    // Another tab may have changed a table.
    const refresh = (): void => void (document.hidden || list.refresh());
    void list.refresh();
    document.addEventListener('visibilitychange', refresh);
    return () => document.removeEventListener('visibilitychange', refresh);
  }, [list]);

  const outcomes = list.outcomes.value;
  if (!children) return <MessagePage>{outcomes[0]?.text ?? 'Listing the tables…'}</MessagePage>;
  return (
    <main class="sheet-page host-page">
      <h1>Limbo</h1>
      {children}
      <Credits />
      <div class="outcomes">
        {outcomes.map((outcome) => (
          <Banner key={outcome.text} tone={outcome.failed ? 'danger' : 'good'} text={outcome.text}>
            <Button run={() => list.dismiss(outcome)}>OK</Button>
          </Banner>
        ))}
      </div>
    </main>
  );
}

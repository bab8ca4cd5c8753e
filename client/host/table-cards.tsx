// Every table as a picture, with its chores.
import type { ComponentChildren, JSX } from 'preact';
import { isAdventure, isBattleMap } from '../../shared/adventure/kinds.ts';
import { LIMITS, tooLarge } from '../../shared/core/limits.ts';
import { formatClock } from '../../shared/core/time.ts';
import { Button, FileButton } from '../ui/buttons.tsx';
import { download } from '../ui/download.ts';
import { Form } from '../ui/form.tsx';
import { ListRow } from '../ui/lists.tsx';
import { startOf } from '../ui/read-file.ts';
import { Picture } from './painter/picture.tsx';
import { SavedField } from './saved-field.tsx';
import type { ListedTable, TableChange, TableList } from './table-list.ts';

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
  const change = (body: TableChange, done: string): Promise<boolean> => list.perform(list.change(id, body), done);
  const save = async (): Promise<void> => download(`${name}.limbo.json`, await list.export(table));
  return (
    <section class="card table-card" aria-label={name}>
      <Picture of={list.pictureOf(table)} />
      <div>
        <h3>{name}</h3>
        <span class="faint">Game time {formatClock(tick)}</span>
      </div>
      {table.game && table.game !== 'kept' && (
        <p class="faint">Old games are erased to make room for new ones. Rename this one to keep it.</p>
      )}
      <div class="row buttons">{links}</div>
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
        <div class="row wrap buttons">
          <Button run={() => list.perform(list.copy(id), `Copied “${name}”.`)}>Make a copy</Button>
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

export function ImportButton({ list }: { list: TableList }): JSX.Element {
  async function importFile(file: File): Promise<unknown> {
    const start = await startOf(file);
    const isStart = isAdventure(start) || isBattleMap(start);
    const limitBytes = isStart ? LIMITS.adventureBytes : LIMITS.exportBytes;
    if (file.size > limitBytes) return list.tell(tooLarge(limitBytes), true);
    return list.perform(isStart ? list.start(file) : list.import(file), `Imported ${file.name}.`);
  }
  return <FileButton onFile={importFile}>Import a table or an adventure</FileButton>;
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
      <h3>Deleted tables</h3>
      {deleted.map((table) => (
        <ListRow key={table.id} text={table.name}>
          <Button run={() => list.perform(list.change(table.id, { deleted: false }), `Restored “${table.name}”.`)}>
            Restore
          </Button>
          {actions?.(table)}
        </ListRow>
      ))}
    </section>
  );
}

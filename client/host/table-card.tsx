import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { formatClock } from '../../shared/core/time.ts';
import type { Address, TableListing } from '../../shared/protocol/messages.ts';
import { Button, Form } from '../ui/controls.ts';
import { download } from '../ui/download.ts';
import { fetchFile } from './api.ts';
import type { Hosting } from './hosting.ts';
import { CopyLink } from './links.tsx';
import { linkTo } from './route.ts';
import { SavedField } from './saved-field.tsx';

interface CardProps {
  hosting: Hosting;
  table: TableListing;
  address: Address;
}

export function TableCard({ hosting, table, address }: CardProps): JSX.Element {
  const { id, name, tick, gmKey, invitation } = table;
  const change = (body: object, done: string): Promise<boolean> => hosting.change(`tables/${id}`, body, done);
  const save = async (): Promise<void> => download(`${name}.limbo.json`, await fetchFile('export', gmKey));
  return (
    <section class="card" aria-label={name}>
      <div class="row">
        <div class="grow">
          <h2>{name}</h2>
          <span class="faint">Game time {formatClock(tick)}</span>
        </div>
        <a class="button primary" href={`#gm=${gmKey}`}>
          Open as GM
        </a>
      </div>
      <h3>Players’ invitation</h3>
      <CopyLink label="Invitation" link={linkTo(address, 'join', invitation)} />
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
          <Button run={() => hosting.change(`tables/${id}/copy`, {}, `Copied “${name}”.`)}>Make a copy</Button>
          <Button run={() => hosting.perform(save, `Exported “${name}”.`)}>Export</Button>
          <Button
            title="The table’s old GM link stops working at once"
            run={() => change({ renewGmKey: true }, `The old GM link of “${name}” no longer works.`)}
          >
            Renew the GM link
          </Button>
          <Button run={() => change({ deleted: true }, `Deleted “${name}”. It can be restored under Deleted tables.`)}>
            Delete
          </Button>
        </div>
      </details>
    </section>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { reasonOf } from '../../link/api.ts';
import { formatClock } from '../../shared/core/time.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import {
  SCENE_NAMES,
  type Address,
  type HostListing,
  type SceneName,
  type TableListing,
} from '../../shared/protocol/messages.ts';
import { call, fetchFile } from '../api.ts';
import { download } from '../download.ts';
import { linkTo } from '../route.ts';
import { Credits } from './about.tsx';
import { CopyLink, LocalOnlyWarning } from './links.tsx';
import { FileButton, Form, Notice } from './parts.tsx';

const SCENES: Record<SceneName, string> = {
  raw: 'Empty raw Limbo',
  haven: 'A haven, with four characters and a slaad',
  journey: 'A journey: from the soup to a monastery',
  fight: 'A fight: slaadi, a wight and four zombies, all hidden',
  ambush: 'An ambush: hidden slaadi on the party’s island',
};

interface CardProps {
  table: TableListing;
  address: Address;
  /** Posts to the host's API, and lists the tables again. */
  post: (path: string, body: object) => void;
  fail: (error: unknown) => void;
}

function TableCard({ table, address, post, fail }: CardProps): JSX.Element {
  const { id, name, tick, gmKey, invitation } = table;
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
        <Form class="row wrap" onSubmit={(fields) => post(`tables/${id}`, { name: fields.text('name') })}>
          <input
            name="name"
            class="grow"
            aria-label="New name"
            required
            maxLength={LIMITS.nameLength}
            defaultValue={name}
          />
          <button type="submit">Rename</button>
          <button type="button" onClick={() => post(`tables/${id}/copy`, {})}>
            Make a copy
          </button>
          <button
            type="button"
            onClick={() => void fetchFile('export', gmKey).then((file) => download(`${name}.limbo.json`, file), fail)}
          >
            Export
          </button>
          <button
            type="button"
            title="The table’s old GM link stops working at once"
            onClick={() => post(`tables/${id}`, { renewGmKey: true })}
          >
            Renew the GM link
          </button>
          <button type="button" onClick={() => post(`tables/${id}`, { deleted: true })}>
            Delete
          </button>
        </Form>
      </details>
    </section>
  );
}

export function HostPage({ hostKey }: { hostKey: string }): JSX.Element | null {
  const listing = useSignal<HostListing | null>(null);
  const trouble = useSignal<string | null>(null);
  const fail = (error: unknown): void => void (trouble.value = reasonOf(error));
  const refresh = async (): Promise<void> => void (listing.value = await call<HostListing>('tables', hostKey));
  useEffect(() => void refresh().catch(fail), []);

  function post(path: string, body: Blob | object): void {
    trouble.value = null;
    call(path, hostKey, body).then(refresh).catch(fail);
  }

  function importTable(file: File): void {
    if (file.size > LIMITS.exportBytes)
      trouble.value = `The file is over the limit of ${LIMITS.exportBytes / 1024 / 1024} MB.`;
    else post('import', file);
  }

  if (!listing.value) return trouble.value === null ? null : <Notice>{trouble.value}</Notice>;
  const { address, tables } = listing.value;
  const deleted = tables.filter((table) => table.deleted);
  return (
    <main class="sheet-page">
      <h1>Limbo</h1>
      <p>Open a table as its GM, and send its invitation to your players.</p>
      <LocalOnlyWarning address={address} />
      {tables.map(
        (table) =>
          !table.deleted && <TableCard key={table.id} table={table} address={address} post={post} fail={fail} />,
      )}
      <Form
        key={tables.length}
        class="card"
        onSubmit={(fields) => post('tables', { name: fields.text('name'), scene: fields.text('scene') })}
      >
        <h2>A new table</h2>
        <select name="scene" aria-label="Scene">
          {SCENE_NAMES.map((scene) => (
            <option key={scene} value={scene}>
              {SCENES[scene]}
            </option>
          ))}
        </select>
        <div class="row wrap">
          <input
            name="name"
            class="grow"
            aria-label="Table name"
            placeholder="Name"
            required
            maxLength={LIMITS.nameLength}
          />
          <button type="submit">Make table</button>
          <FileButton onFile={importTable}>Import a table</FileButton>
        </div>
      </Form>
      {trouble.value && (
        <p role="alert" class="banner danger refusal">
          {trouble.value}
        </p>
      )}
      {deleted.length > 0 && (
        <section class="card" aria-label="Deleted tables">
          <h2>Deleted tables</h2>
          {deleted.map(({ id, name }) => (
            <div key={id} class="row">
              <span class="grow">{name}</span>
              <button type="button" onClick={() => post(`tables/${id}`, { deleted: false })}>
                Restore
              </button>
            </div>
          ))}
        </section>
      )}
      <Credits />
    </main>
  );
}

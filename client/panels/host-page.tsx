import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatClock } from '../../shared/core/time.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import type { HostListing, TableListing } from '../../shared/protocol/messages.ts';
import { call, reasonOf } from '../api.ts';
import { linkTo } from '../route.ts';
import { Credits } from './about.tsx';
import { LocalOnlyWarning } from './links.tsx';
import { Check, CopyLink, Notice } from './parts.tsx';

export function HostPage({ hostKey }: { hostKey: string }): JSX.Element | null {
  const listing = useSignal<HostListing | null>(null);
  const trouble = useSignal<string | null>(null);
  const name = useSignal('');
  const sample = useSignal(false);
  const fail = (error: unknown): void => void (trouble.value = reasonOf(error));
  const refresh = async (): Promise<void> => void (listing.value = await call<HostListing>('tables', hostKey));
  useEffect(() => void refresh().catch(fail), []);

  async function make(): Promise<void> {
    await call<TableListing>('tables', hostKey, { name: name.value, sample: sample.value });
    name.value = '';
    trouble.value = null;
    await refresh();
  }

  if (!listing.value) return trouble.value === null ? null : <Notice>{trouble.value}</Notice>;
  const { address, tables } = listing.value;
  return (
    <main class="sheet-page">
      <h1>Limbo</h1>
      <p>Open a table as its GM, and send its invitation to your players.</p>
      <LocalOnlyWarning address={address} />
      {tables.map((table) => (
        <section key={table.id} class="card" aria-label={table.name}>
          <div class="row">
            <div class="grow">
              <h2>{table.name}</h2>
              <span class="faint">Game time {formatClock(table.tick)}</span>
            </div>
            <a class="button primary" href={`#gm=${table.gmKey}`}>
              Open as GM
            </a>
          </div>
          <h3>Players’ invitation</h3>
          <CopyLink label="Invitation" link={linkTo(address, 'join', table.invitation)} />
        </section>
      ))}
      <form
        class="card"
        onSubmit={(event) => {
          event.preventDefault();
          make().catch(fail);
        }}
      >
        <h2>A new table</h2>
        <div class="row">
          <input
            class="grow"
            aria-label="Table name"
            placeholder="Name"
            required
            maxLength={LIMITS.nameLength}
            value={name.value}
            onInput={({ currentTarget }) => (name.value = currentTarget.value)}
          />
          <button type="submit">Make table</button>
        </div>
        <Check checked={sample.value} onChange={(checked) => (sample.value = checked)}>
          Start with a haven and ready characters, rather than raw Limbo
        </Check>
        {trouble.value && (
          <p role="alert" class="danger">
            {trouble.value}
          </p>
        )}
      </form>
      <Credits />
    </main>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { HostListing, NetworkSettings } from '../../shared/protocol/messages.ts';
import { Form } from '../ui/form.tsx';
import { Check, Select } from '../ui/inputs.tsx';
import type { Hosting } from './hosting.ts';
import { reachable } from './route.ts';
import { SavedField } from './saved-field.tsx';

export function NetworkCard({ hosting, listing }: { hosting: Hosting; listing: HostListing }): JSX.Element {
  /** Shown in place of what the server has, until it answers. */
  const pending = useSignal<Partial<NetworkSettings> | null>(null);
  const { localNetwork, localAddress, publicUrl, adapters, fixed } = { ...listing.network, ...pending.value };
  const { origin, localOnly } = reachable(listing.address);

  async function choose(changes: Partial<NetworkSettings>, done: string): Promise<void> {
    pending.value = changes;
    await hosting.set('network', changes, done);
    pending.value = null;
  }

  const addresses = Object.fromEntries(adapters.map(({ name, address }) => [address, `${address} (${name})`]));
  return (
    <section class="card" aria-label="Who can join">
      <h3>Who can join</h3>
      {localOnly ? (
        <p class="caution">
          <strong>Links work on this computer only.</strong>{' '}
          {listing.network.localNetwork && 'It does not seem to be on any network.'}
        </p>
      ) : (
        <p>
          Links start with <strong>{origin}</strong>
        </p>
      )}
      <fieldset class="list" aria-busy={pending.value !== null} disabled={pending.value !== null}>
        <Check
          value={localNetwork}
          disabled={Boolean(fixed.localNetwork)}
          onChange={(on) =>
            choose({ localNetwork: on }, on ? 'The local network can join.' : 'The local network can no longer join.')
          }
        >
          Let in phones and computers on the local network
        </Check>
        {!publicUrl && !fixed.localAddress && adapters.length > 1 && (
          <label>
            If they cannot open the links, try another of this computer’s addresses
            <Select
              label="This computer’s address"
              none={`Automatic: ${Object.values(addresses)[0]}`}
              options={addresses}
              value={localAddress && localAddress in addresses ? localAddress : null}
              onChange={(address) => choose({ localAddress: address }, 'The links have changed.')}
            />
          </label>
        )}
      </fieldset>
      {(fixed.localNetwork ?? localNetwork) && (
        <p class="faint">{fixed.localNetwork ?? 'If your firewall asks, allow Node.js on private networks.'}</p>
      )}
      <Form
        class="list"
        onSubmit={(fields) =>
          hosting.set(
            'network',
            { publicUrl: fields.text('url') || null },
            fields.text('url') ? 'Links now start with the public address.' : 'Links no longer use a public address.',
          )
        }
      >
        <p class="faint">For friends elsewhere: the public address of your tunnel or proxy</p>
        <div class="row">
          <SavedField
            name="url"
            aria-label="Public address"
            inputMode="url"
            placeholder="https://…"
            disabled={Boolean(fixed.publicUrl)}
            saved={publicUrl ?? ''}
          />
          <button type="submit" disabled={Boolean(fixed.publicUrl)}>
            Save
          </button>
        </div>
        {fixed.publicUrl && fixed.publicUrl !== fixed.localNetwork && <p class="faint">{fixed.publicUrl}</p>}
      </Form>
    </section>
  );
}

import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { lazy } from '../ui/lazy.tsx';
import { CopyLink } from './copy-link.tsx';
import { hasHostKey, HOSTING_PAGE, linkTo, reachable } from './route.ts';

const QrCode = lazy(async () => (await import('./qr.tsx')).QrCode);

function LocalOnlyWarning(): JSX.Element | null {
  const { address } = useSession().view.table;
  if (!reachable(address).localOnly) return null;
  return (
    <p class="caution">
      <strong>Links work on this computer only.</strong>{' '}
      {hasHostKey() ? (
        <a class="button" href={HOSTING_PAGE} target="_blank">
          Let other devices in
        </a>
      ) : (
        'The host can let other devices in, under “Hosting” on the host’s page.'
      )}
    </p>
  );
}

export function Invitation({ invitation }: { invitation: string }): JSX.Element {
  const { address, game } = useSession().view.table;
  const link = linkTo(address, 'join', invitation);
  const { localOnly } = reachable(address);
  return (
    <>
      <p>
        {game
          ? 'Send this link to up to three friends. Each takes a bot’s place, even halfway.'
          : 'Send this link to your players. Each picks a character or makes one; nobody needs an account.'}
      </p>
      <CopyLink label="Invitation" link={link} />
      {!localOnly && <QrCode link={link} />}
      <LocalOnlyWarning />
      {!localOnly && hasHostKey() && (
        <a class="button" href={HOSTING_PAGE} target="_blank">
          Change who can join, or the address in the link
        </a>
      )}
    </>
  );
}

export function OwnLink({ ownKey }: { ownKey: string }): JSX.Element {
  const { gm, table } = useSession().view;
  return (
    <>
      <p>
        Open this link on your other device. Keep it to yourself: whoever has it{' '}
        {gm ? 'is this table’s GM' : 'can use your seat'}.
      </p>
      <CopyLink label="Your own link" link={linkTo(table.address, gm ? 'gm' : 'seat', ownKey)} />
      <LocalOnlyWarning />
    </>
  );
}

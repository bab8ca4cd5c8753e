// A table that a server runs: how its page reaches it, and what only such a page has.
import { TableClient } from '../../shared/connection/table-client.ts';
import type { Backend } from '../session/backend.ts';
import { useSession } from '../session/context.ts';
import type { PageAdditions } from '../session/session.ts';
import { DialogButton } from '../ui/controls.ts';
import { call, fetchFile, fetchPicture } from './api.ts';
import { OwnLink } from './links.tsx';
import { hasHostKey, HOST_PAGE } from './route.ts';
import { SeatNotices, SEATS_DIALOG } from './seats.tsx';

export const serverBackend = (key: string, slot: string): Backend => ({
  slot,
  connect: (listener) => new TableClient({ origin: location.origin, key }, listener),
  readSheet: (file) => call('sheets', key, file),
  uploadPicture: async (picture) => (await call<{ hash: string }>('pictures', key, picture)).hash,
  fetchPicture: (hash) => fetchPicture(hash, key),
  exportTable: () => fetchFile('export', key),
  exportLog: () => fetchFile('log', key),
});

export const serverAdditions = (key: string): PageAdditions => ({
  dialogs: [
    SEATS_DIALOG,
    {
      title: 'Use another device',
      isFor: ({ table }) => table.role !== 'watcher' && !table.pretending,
      Content: () => <OwnLink ownKey={key} />,
    },
  ],
  MenuLinks: () =>
    hasHostKey() && (
      <a class="button" href={HOST_PAGE}>
        All tables
      </a>
    ),
  HeaderButtons: () =>
    useSession().view.gm && (
      <DialogButton class="primary" dialog={SEATS_DIALOG}>
        Invite
      </DialogButton>
    ),
  Banners: SeatNotices,
  gmHint: 'Invite your players, then press Run to start the clock.',
});

// A table that a server runs: how its page reaches it, and what only such a page has.
import tablesIcon from '~icons/lucide/layout-grid';
import deviceIcon from '~icons/lucide/smartphone';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { TableClient } from '../../shared/connection/table-client.ts';
import type { CrossingTerms } from '../../shared/protocol/crossing.ts';
import { openTable } from '../page/open-table.tsx';
import type { Backend } from '../session/backend.ts';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { Session, type Dialog, type PageAdditions } from '../session/session.ts';
import { DialogButton } from '../ui/controls.ts';
import { Icon } from '../ui/icon.tsx';
import { call, fetchFile, fetchPicture } from './api.ts';
import { Invitation, OwnLink } from './links.tsx';
import { hasHostKey, HOST_PAGE, mayStartGames, startGame } from './route.ts';
import { SeatNotices, SEATS_DIALOG } from './seats.tsx';

const serverBackend = (key: string, slot: string): Backend => ({
  slot,
  connect: (listener) => new TableClient({ origin: location.origin, key }, listener),
  uploadPicture: async (picture) => (await call<{ hash: string }>('pictures', key, picture)).hash,
  fetchPicture: (hash) => fetchPicture(hash, key),
  uploadAdventure: (file) => call('adventure', key, file),
  bestiary: {
    list: () => call('bestiary', key),
    add: (file) => call('bestiary', key, file),
    fetch: (id) => fetchFile(`bestiary/${id}`, key),
    remove: (id) => call(`bestiary/${id}`, key, { deleted: true }),
  },
  exportTable: () => fetchFile('export', key),
  replays: {
    list: () => call('evenings', key),
    load: (evening, reel) => fetchFile(`evenings/${evening}?reel=${reel}`, key),
    story: () => fetchFile('story', key),
    page: async () => (await fetch('/replay.html')).blob(),
  },
  exportLog: () => fetchFile('log', key),
});

const FRIENDS_DIALOG: Dialog = {
  title: 'Invite friends',
  icon: SEATS_DIALOG.icon,
  isFor: ({ table }) => table.game !== null,
  Content() {
    const { view, send } = useSession();
    const { game, paused } = view.table;
    // The portal does not close while a friend looks for their phone.
    useEffect(() => void (game?.mayPause && !paused && send({ do: 'pause' })), []);
    return <Invitation invitation={game?.invitation ?? ''} />;
  },
};

async function playAgain(terms: CrossingTerms, { send, view }: Session): Promise<void> {
  const { invitation, slot } = await startGame(terms);
  if (view.story.ending) await send({ do: 'moveOn', invitation });
  location.hash = slot;
}

function InviteButton(): JSX.Element | null {
  const { view } = useSession();
  const dialog = [SEATS_DIALOG, FRIENDS_DIALOG].find((each) => each.isFor?.(view));
  return dialog && !isCompact.value ? (
    <DialogButton class={view.gm ? 'primary' : undefined} icon={dialog.icon} dialog={dialog}>
      Invite
    </DialogButton>
  ) : null;
}

const serverAdditions = (key: string): PageAdditions => ({
  dialogs: [
    SEATS_DIALOG,
    FRIENDS_DIALOG,
    {
      title: 'Use another device',
      icon: deviceIcon,
      isFor: ({ table }) => table.role !== 'watcher' && !table.pretending,
      Content: () => <OwnLink ownKey={key} />,
    },
  ],
  MenuLinks: () =>
    mayStartGames() && (
      <a class="button" href={HOST_PAGE}>
        <Icon of={tablesIcon} />
        {hasHostKey() ? 'All tables' : 'The first screen'}
      </a>
    ),
  HeaderButtons: InviteButton,
  playAgain: mayStartGames() ? playAgain : undefined,
  Banners: SeatNotices,
  gmHint: 'Invite your players, then press Run to start the clock.',
});

export const servedTablePage = (key: string, slot: string): Promise<JSX.Element> =>
  openTable(serverBackend(key, slot), serverAdditions(key));

// What a table's page has when it runs in the browser alone.
import type { JSX } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import { gameAddress } from '../crossing/terms.ts';
import { useSession } from '../session/context.ts';
import type { PageAdditions } from '../session/session.ts';
import { Banner, Button } from '../ui/controls.ts';
import { download } from '../ui/download.ts';
import { Icon } from '../ui/icon.tsx';
import { useStored } from '../ui/stored.ts';
import { isLasting, NOT_LASTING } from './lasting.ts';
import { LIST_ADDRESS, tableAddress } from './route.ts';
import { BOTS_DIALOG, SoloClock } from './solo.tsx';
import type { Role } from './worker/local-table.ts';
import tablesIcon from '~icons/lucide/layout-grid';
import swapIcon from '~icons/lucide/repeat';

const WARNED = 'limbo/warned-of-storage';

/** Offers the export after a fault, and until the user has read that storage may not last. */
function StorageBanner(): JSX.Element | null {
  const { view, backend, notices } = useSession();
  const { table, self, gm } = view;
  const [warned, setWarned] = useStored(WARNED);
  const warns = isLasting.value === false && !warned && (self !== null || gm !== null);
  if (!table.fault && !warns) return null;
  const save = (): Promise<void> =>
    backend.exportTable().then(
      (file) => download(`${table.name}.limbo.json`, file),
      (error: unknown) => notices.add(messageOf(error)),
    );
  return (
    <section class="storage-notice" aria-label="Storage">
      <Banner tone="warning" text={table.fault ? 'The table can still be exported, with nothing lost.' : NOT_LASTING}>
        <Button run={save}>Export it</Button>
        {!table.fault && <Button run={() => setWarned('yes')}>OK</Button>}
      </Banner>
    </section>
  );
}

export const offlineAdditions = (role: Role, id: string): PageAdditions => ({
  dialogs: role === 'player' ? [BOTS_DIALOG] : [],
  MenuLinks: () => (
    <>
      <a class="button" href={tableAddress(role === 'gm' ? 'player' : 'gm', id)}>
        <Icon of={swapIcon} />
        {role === 'gm' ? 'Be a player' : 'Be the GM'}
      </a>
      <a class="button" href={LIST_ADDRESS}>
        <Icon of={tablesIcon} />
        All tables
      </a>
    </>
  ),
  HeaderButtons: role === 'player' ? SoloClock : undefined,
  Banners: StorageBanner,
  playAgain: async (terms) => (location.hash = gameAddress(terms)),
  gmHint: 'Press Run to start the clock, or +1 s to step it.',
});

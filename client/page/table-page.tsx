import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { Modal } from '../ui/controls.ts';
import { Announcer } from './announcer.tsx';
import { MapPane } from './map-pane.tsx';
import { CostDialog, NoticeBanner } from './replies.tsx';
import { Sidebar } from './sidebar.tsx';
import { TopBar } from './top-bar.tsx';

function OpenDialog(): JSX.Element | null {
  const session = useSession();
  const dialog = session.dialog.value;
  if (!dialog) return null;
  const { title, Content } = dialog;
  return (
    <Modal key={dialog} title={typeof title === 'string' ? title : title(session.view)} onClose={session.closeDialog}>
      <Content />
      <NoticeBanner class="refusal" />
    </Modal>
  );
}

export function TablePage(): JSX.Element {
  const { view } = useSession();
  const { gm, self, table } = view;
  const who = gm ? 'GM' : (self?.sheet.name ?? (table.role === 'watcher' ? 'Watching' : 'Player'));
  const title = `${who} · ${table.name}`;
  useEffect(() => void (document.title = title), [title]);

  return (
    <div class="table-page" data-compact={isCompact.value || undefined}>
      <TopBar />
      <MapPane />
      <Sidebar />
      <OpenDialog />
      <CostDialog />
      <Announcer />
    </div>
  );
}

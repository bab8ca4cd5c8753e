import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { FightPanel } from '../fight/fight-panel.tsx';
import { Creatures } from '../gm/creatures.tsx';
import { Inject } from '../gm/inject.tsx';
import { hasMagic, MagicPanel } from '../magic/magic-panel.tsx';
import { ActionBar } from '../player/action-bar.tsx';
import { Picker } from '../player/picker.tsx';
import { ShapePanel } from '../player/shape-panel.tsx';
import { StatusCard } from '../player/status.tsx';
import type { Tab, TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { MessagePage, Modal } from '../ui/messages.tsx';
import type { PageProps } from './additions.ts';
import { Announcer } from './announcer.tsx';
import { Log } from './log.tsx';
import { MapPane } from './map-pane.tsx';
import { partyStatus } from './party-status.ts';
import { CostDialog, NoticeBanner } from './replies.tsx';
import { TopBar } from './top-bar.tsx';

const TAB_NAMES: Record<Tab, string> = {
  creatures: 'Creatures',
  inject: 'Inject',
  status: 'Status',
  shape: 'Shape',
  fight: 'Fight',
  magic: 'Magic',
  log: 'Log',
};

/** For a watcher, and for a player whose character is out of play. */
function Onlooker({ session, screen }: TableProps): JSX.Element {
  return (
    <div class="panel" tabIndex={0}>
      {partyStatus(screen, session.tick).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {screen.table.benched && (
        <Send command={{ do: 'sit', creature: null }}>Your character is out of play. Pick another</Send>
      )}
    </div>
  );
}

function Sidebar(props: TableProps): JSX.Element {
  const { session, screen } = props;
  const { self } = screen;
  const gm = screen.table.role === 'gm';
  if (screen.table.role === 'player' && !self && !screen.table.benched) {
    return (
      <aside class="choosing">
        <Picker {...props} />
      </aside>
    );
  }
  const tabs: Tab[] = [
    ...(gm ? (['creatures', 'inject'] as const) : []),
    ...(self ? (['status', 'shape', 'fight'] as const) : []),
    ...(hasMagic(screen) ? (['magic'] as const) : []),
    'log',
  ];
  const open = tabs.find((tab) => tab === session.tab.value) ?? tabs[0];
  return (
    <aside data-tab={open}>
      {self && <ActionBar {...props} self={self} />}
      {!self && !gm && <Onlooker {...props} />}
      <div class="tabs" role="tablist">
        {tabs.map((tab) => (
          <button key={tab} type="button" role="tab" aria-selected={tab === open} onClick={() => session.openTab(tab)}>
            {TAB_NAMES[tab]}
          </button>
        ))}
      </div>
      {open !== 'log' && (
        <div key={open} class="panel" role="tabpanel" tabIndex={0} aria-label={open && TAB_NAMES[open]}>
          {open === 'creatures' && <Creatures {...props} />}
          {open === 'inject' && <Inject {...props} />}
          {open === 'status' && self && <StatusCard {...props} self={self} />}
          {open === 'fight' && self && <FightPanel {...props} self={self} />}
          {open === 'magic' && self && screen.magic && <MagicPanel {...props} self={self} magic={screen.magic} />}
          {open === 'shape' && self && <ShapePanel {...props} self={self} />}
        </div>
      )}
      <Log {...props} />
    </aside>
  );
}

function OpenDialog(props: TableProps): JSX.Element | null {
  const { session, screen } = props;
  const dialog = session.dialog.value;
  if (!dialog) return null;
  const { title, Content } = dialog;
  return (
    <Modal key={dialog} title={typeof title === 'string' ? title : title(screen)} onClose={session.closeDialog}>
      <Content {...props} />
      <NoticeBanner session={session} class="refusal" />
    </Modal>
  );
}

export function TablePage({ session, additions }: Omit<PageProps, 'screen'>): JSX.Element {
  const { screen: shown, refusal } = session.connection;
  const screen = shown.value;
  const title = screen
    ? `${screen.table.role === 'gm' ? 'GM' : (screen.self?.sheet.name ?? (screen.table.role === 'watcher' ? 'Watching' : 'Player'))} · ${screen.table.name}`
    : 'Limbo';
  useEffect(() => void (document.title = title), [title]);
  if (refusal.value) return <MessagePage>{refusal.value}</MessagePage>;
  if (!screen) return <MessagePage>Joining the table…</MessagePage>;
  const props = { session, screen, additions };
  return (
    <div class="table-page">
      <div class="top">
        <TopBar {...props} />
        {additions.Banners && <additions.Banners {...props} />}
      </div>
      <MapPane {...props} />
      <Sidebar {...props} />
      <OpenDialog {...props} />
      <CostDialog session={session} />
      <Announcer {...props} />
    </div>
  );
}

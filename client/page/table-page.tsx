import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { capital } from '../../shared/core/words.ts';
import { FightPanel } from '../fight/fight-panel.tsx';
import { Creatures } from '../gm/creatures.tsx';
import { Inject } from '../gm/inject.tsx';
import { hasMagic, MagicPanel } from '../magic/magic-panel.tsx';
import { ActionBar } from '../player/action-bar.tsx';
import { Picker } from '../player/picker.tsx';
import { ShapePanel } from '../player/shape-panel.tsx';
import { StatusCard } from '../player/status.tsx';
import type { Tab, TableProps } from '../session/session.ts';
import { Button, MessagePage, Modal, Send } from '../ui/controls.ts';
import type { PageProps } from './additions.ts';
import { Announcer } from './announcer.tsx';
import { Log } from './log.tsx';
import { MapPane } from './map-pane.tsx';
import { partyStatus } from './party-status.ts';
import { CostDialog, NoticeBanner } from './replies.tsx';
import { TopBar } from './top-bar.tsx';

/** For a watcher, and for a player whose character is out of play. */
function Onlooker({ session, view }: TableProps): JSX.Element {
  return (
    <div class="panel" tabIndex={0}>
      {partyStatus(view, session.tick).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {view.table.benched && (
        <Send command={{ do: 'sit', creature: null }}>Your character is out of play. Pick another</Send>
      )}
    </div>
  );
}

function Sidebar(props: TableProps): JSX.Element {
  const { session, view } = props;
  const { self, gm, magic } = view;
  if (view.table.role === 'player' && !self && !view.table.benched) {
    return (
      <aside class="choosing">
        <Picker {...props} />
      </aside>
    );
  }
  const played = self && { ...props, self };
  const panels: Record<Tab, JSX.Element | boolean | null> = {
    creatures: gm && <Creatures {...props} />,
    inject: gm && <Inject {...props} />,
    status: played && <StatusCard {...played} />,
    shape: played && <ShapePanel {...played} />,
    fight: played && <FightPanel {...played} />,
    magic: played && magic && hasMagic(view) && <MagicPanel {...played} magic={magic} />,
    // It is always in the page, and a phone shows it only under its tab.
    log: true,
  };
  const tabs = (Object.keys(panels) as Tab[]).filter((tab) => panels[tab]);
  const open = tabs.find((tab) => tab === session.tab.value) ?? tabs[0] ?? 'log';
  return (
    <aside data-tab={open}>
      {played && <ActionBar {...played} />}
      {!self && !gm && <Onlooker {...props} />}
      <div class="tabs" role="tablist">
        {tabs.map((tab) => (
          <Button key={tab} role="tab" aria-selected={tab === open} run={() => session.openTab(tab)}>
            {capital(tab)}
          </Button>
        ))}
      </div>
      {open !== 'log' && (
        <div key={open} class="panel" role="tabpanel" tabIndex={0} aria-label={capital(open)}>
          {panels[open]}
        </div>
      )}
      <Log {...props} />
    </aside>
  );
}

function OpenDialog(props: TableProps): JSX.Element | null {
  const { session, view } = props;
  const dialog = session.dialog.value;
  if (!dialog) return null;
  const { title, Content } = dialog;
  return (
    <Modal key={dialog} title={typeof title === 'string' ? title : title(view)} onClose={session.closeDialog}>
      <Content {...props} />
      <NoticeBanner class="refusal" />
    </Modal>
  );
}

export function TablePage({ session, additions }: Omit<PageProps, 'view'>): JSX.Element {
  const { view: shown, refusal } = session.connection;
  const view = shown.value;
  const title = view
    ? `${view.gm ? 'GM' : (view.self?.sheet.name ?? (view.table.role === 'watcher' ? 'Watching' : 'Player'))} · ${view.table.name}`
    : 'Limbo';
  useEffect(() => void (document.title = title), [title]);
  if (refusal.value) return <MessagePage>{refusal.value}</MessagePage>;
  if (!view) return <MessagePage>Joining the table…</MessagePage>;
  const props = { session, view, additions };
  return (
    <div class="table-page">
      <div class="top">
        <TopBar {...props} />
        {additions.Banners && <additions.Banners {...props} />}
      </div>
      <MapPane {...props} />
      <Sidebar {...props} />
      <OpenDialog {...props} />
      <CostDialog />
      <Announcer {...props} />
    </div>
  );
}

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
import { useSession } from '../session/context.ts';
import type { Tab } from '../session/session.ts';
import { Button, Modal, Send } from '../ui/controls.ts';
import { Announcer } from './announcer.tsx';
import { Log } from './log.tsx';
import { MapPane } from './map-pane.tsx';
import { partyStatus } from './party-status.ts';
import { CostDialog, NoticeBanner } from './replies.tsx';
import { TopBar } from './top-bar.tsx';

/** For a watcher, and for a player whose character is out of play. */
function Onlooker(): JSX.Element {
  const { view, viewAt } = useSession();
  return (
    <div class="panel" tabIndex={0}>
      {partyStatus(viewAt).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {view.table.benched && (
        <Send command={{ do: 'sit', creature: null }}>Your character is out of play. Pick another</Send>
      )}
    </div>
  );
}

function Sidebar(): JSX.Element {
  const { view, tab: chosen, openTab } = useSession();
  const { self, gm } = view;
  if (view.table.role === 'player' && !self && !view.table.benched) {
    return (
      <aside class="choosing">
        <Picker />
      </aside>
    );
  }

  const panels: Record<Tab, JSX.Element | boolean | null> = {
    creatures: gm && <Creatures />,
    inject: gm && <Inject />,
    status: self && <StatusCard />,
    shape: self && <ShapePanel />,
    fight: self && <FightPanel />,
    magic: hasMagic(view) && <MagicPanel />,
    // It is always in the page, and a phone shows it only under its tab.
    log: true,
  };
  const tabs = (Object.keys(panels) as Tab[]).filter((tab) => panels[tab]);
  const open = tabs.find((tab) => tab === chosen.value) ?? tabs[0] ?? 'log';
  return (
    <aside data-tab={open}>
      {self && <ActionBar />}
      {!self && !gm && <Onlooker />}
      <div class="tabs" role="tablist">
        {tabs.map((tab) => (
          <Button key={tab} role="tab" aria-selected={tab === open} run={() => openTab(tab)}>
            {capital(tab)}
          </Button>
        ))}
      </div>
      {open !== 'log' && (
        <div key={open} class="panel" role="tabpanel" tabIndex={0} aria-label={capital(open)}>
          {panels[open]}
        </div>
      )}
      <Log />
    </aside>
  );
}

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
  const { view, additions } = useSession();
  const { gm, self, table } = view;
  const who = gm ? 'GM' : (self?.sheet.name ?? (table.role === 'watcher' ? 'Watching' : 'Player'));
  const title = `${who} · ${table.name}`;
  useEffect(() => void (document.title = title), [title]);

  return (
    <div class="table-page">
      <div class="top">
        <TopBar />
        <additions.Banners />
      </div>
      <MapPane />
      <Sidebar />
      <OpenDialog />
      <CostDialog />
      <Announcer />
    </div>
  );
}

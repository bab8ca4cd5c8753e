// The panels: a sidebar on a laptop, and on a phone a sheet over a bar of tabs.
import { Creatures, Inject, Inspector, Prepare } from '../gm/lazy.ts';
import lowerIcon from '~icons/lucide/chevron-down';
import sheetIcon from '~icons/lucide/clipboard-list';
import type { ComponentType, JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { Log } from '../log/log.tsx';
import { ActionBar } from '../player/action-bar.tsx';
import { Picker } from '../player/picker.tsx';
import { ShapePanel } from '../player/shape-panel.tsx';
import { StatusCard } from '../player/status.tsx';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import type { Tab } from '../session/session.ts';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { Button, DialogButton, Send } from '../ui/controls.ts';
import { lazy } from '../ui/lazy.tsx';
import { partyStatus } from './party-status.ts';
import { Prompts } from './prompts.tsx';
import { shownTabs, TAB_ICONS } from './tabs.ts';

/** For a watcher, and for a player whose character is out of play. */
function Onlooker(): JSX.Element {
  const { view, viewAt } = useSession();
  return (
    <section class="actions onlooker" aria-label="The party" tabIndex={0}>
      {view.table.benched && (
        <Send command={{ do: 'sit', creature: null }}>Your character is out of play. Pick another</Send>
      )}
      {partyStatus(viewAt).map((line) => (
        <p key={line}>{line}</p>
      ))}
    </section>
  );
}

const StatusPanel = (): JSX.Element => (
  <>
    {useSession().view.gm && <Inspector />}
    <StatusCard />
  </>
);

const PANELS: Record<Exclude<Tab, 'log'>, ComponentType> = {
  creatures: Creatures,
  inject: Inject,
  prepare: Prepare,
  status: StatusPanel,
  shape: ShapePanel,
  fight: lazy(async () => (await import('../fight/fight-panel.tsx')).FightPanel),
  magic: lazy(async () => (await import('../magic/magic-panel.tsx')).MagicPanel),
};

function Tabs({ tabs, open }: { tabs: Tab[]; open: Tab | null }): JSX.Element {
  const { view, openTab, lowerPanel } = useSession();
  return (
    <div class="tabs">
      <div role="tablist">
        {tabs.map((tab) => {
          const lowers = tab === open && isCompact.value;
          return (
            <Button
              key={tab}
              class="tile"
              role="tab"
              aria-selected={tab === open}
              icon={lowers ? lowerIcon : TAB_ICONS[tab]}
              run={() => (lowers ? lowerPanel() : openTab(tab))}
            >
              {capital(tab)}
            </Button>
          );
        })}
      </div>
      {view.self && !view.gm && (
        <DialogButton class="tile" icon={sheetIcon} dialog={SHEET_DIALOG}>
          Sheet
        </DialogButton>
      )}
    </div>
  );
}

export function Sidebar(): JSX.Element {
  const session = useSession();
  const { self, gm, table } = session.view;
  if (table.role === 'player' && !self && !table.benched) {
    return (
      <aside class="choosing">
        <Picker />
      </aside>
    );
  }
  const tabs = shownTabs(session);
  const open = tabs.find((tab) => tab === session.tab.value) ?? tabs[0] ?? 'log';
  const isUp = session.panelUp.value || !isCompact.value;
  const Panel = open === 'log' ? null : PANELS[open];
  return (
    <aside data-tab={open} data-up={isUp}>
      {isCompact.value && <Prompts />}
      {self ? <ActionBar /> : !gm && <Onlooker />}
      <Tabs tabs={tabs} open={isUp ? open : null} />
      {Panel && (
        <div key={open} class="panel" role="tabpanel" tabIndex={0} aria-label={capital(open)}>
          <Panel />
        </div>
      )}
      <Log />
    </aside>
  );
}

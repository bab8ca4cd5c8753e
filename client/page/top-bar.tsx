import type { JSX } from 'preact';
import { formatClock } from '../../shared/core/time.ts';
import { isRacing, RaceBar } from '../crossing/lazy.ts';
import { ClockControls } from '../gm/lazy.ts';
import { SEARCH_DIALOG } from '../search/search-box.tsx';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { SoundSwitch } from '../sound/switch.tsx';
import { Button, DialogButton, Icon } from '../ui/controls.ts';
import { menuDialogs } from './menu-dialogs.ts';
import leaveIcon from '~icons/lucide/log-out';
import menuIcon from '~icons/lucide/menu';

function Menu(): JSX.Element {
  const session = useSession();
  const { view, additions, play } = session;
  const { table, self } = view;
  return (
    <nav id="menu" popover="auto" onClick={({ currentTarget }) => currentTarget.hidePopover()}>
      {[...(isCompact.value ? [SEARCH_DIALOG] : []), ...menuDialogs(session)].map((dialog, index) => (
        <DialogButton key={index} icon={dialog.icon} dialog={dialog}>
          {dialog.label ?? dialog.title}
        </DialogButton>
      ))}
      {table.role === 'player' && self && !table.pretending && (
        <Button icon={leaveIcon} run={() => play(null)}>
          Leave this character
        </Button>
      )}
      <SoundSwitch />
      <additions.MenuLinks />
    </nav>
  );
}

export function TopBar(): JSX.Element {
  const { view, additions, tick } = useSession();
  const { table, gm } = view;
  const pace = view.turns
    ? 'In turns'
    : table.skipping
      ? 'Skipping'
      : table.paused
        ? 'Paused'
        : table.speed > 1 && `×${table.speed}`;
  return (
    <header data-gm={gm !== null || undefined}>
      <h1>{table.name}</h1>
      {isRacing(view) && (view.self || table.role !== 'player') && !(gm && isCompact.value) && <RaceBar />}
      {(gm || !isRacing(view) || view.turns) && (
        <div class="clock">
          <span role="timer" aria-label="Game time">
            {formatClock(tick)}
          </span>
          {!gm && pace && <span class="badge">{pace}</span>}
        </div>
      )}
      {gm && <ClockControls />}
      {!isCompact.value && (
        <DialogButton class="tile" icon={SEARCH_DIALOG.icon} dialog={SEARCH_DIALOG} aria-keyshortcuts="Control+K">
          Search
        </DialogButton>
      )}
      {additions.HeaderButtons && <additions.HeaderButtons />}
      <button type="button" class="tile" popovertarget="menu">
        <Icon of={menuIcon} />
        Menu
      </button>
      <Menu />
    </header>
  );
}

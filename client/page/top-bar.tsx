import type { JSX } from 'preact';
import { formatClock } from '../../shared/core/time.ts';
import { CAMP_DIALOG, ClockControls, TIMELINE_DIALOG } from '../gm/lazy.ts';
import { TOKEN_DIALOG } from '../player/token-dialog.tsx';
import { useSession } from '../session/context.ts';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { Button, DialogButton, Icon } from '../ui/controls.ts';
import { ABOUT_DIALOG } from './about.tsx';
import { EXPORT_DIALOG } from './export.tsx';
import { RULINGS_DIALOG } from './rulings.tsx';
import { KEYS_DIALOG } from './shortcuts.tsx';
import leaveIcon from '~icons/lucide/log-out';
import menuIcon from '~icons/lucide/menu';

function Menu(): JSX.Element {
  const { view, additions, play } = useSession();
  const { table, self } = view;
  const dialogs = [
    SHEET_DIALOG,
    TOKEN_DIALOG,
    TIMELINE_DIALOG,
    CAMP_DIALOG,
    RULINGS_DIALOG,
    EXPORT_DIALOG,
    ...additions.dialogs,
    KEYS_DIALOG,
    ABOUT_DIALOG,
  ];
  return (
    <nav id="menu" popover="auto" onClick={({ currentTarget }) => currentTarget.hidePopover()}>
      {dialogs.map(
        (dialog, index) =>
          (dialog.isFor?.(view) ?? true) && (
            <DialogButton key={index} icon={dialog.icon} dialog={dialog}>
              {dialog.label ?? dialog.title}
            </DialogButton>
          ),
      )}
      {table.role === 'player' && self && !table.pretending && (
        <Button icon={leaveIcon} run={() => play(null)}>
          Leave this character
        </Button>
      )}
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
      <div class="clock">
        <span role="timer" aria-label="Game time">
          {formatClock(tick)}
        </span>
        {!gm && pace && <span class="badge">{pace}</span>}
      </div>
      {gm && <ClockControls />}
      {additions.HeaderButtons && <additions.HeaderButtons />}
      <button type="button" class="tile" popovertarget="menu">
        <Icon of={menuIcon} />
        Menu
      </button>
      <Menu />
    </header>
  );
}

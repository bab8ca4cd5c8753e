import type { JSX } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import { formatClock } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { DialogButton } from '../ui/buttons.tsx';
import { Button } from '../ui/controls.ts';
import { download } from '../ui/download.ts';
import { lazy } from '../ui/lazy.tsx';
import { partyStatus } from './party-status.ts';
import icon from '~icons/lucide/download';

const BATTLE_MAP_DIALOG: Dialog = {
  title: 'Battle map',
  Content: lazy(async () => (await import('../battle-map/form.tsx')).BattleMapForm),
};

function Export(): JSX.Element {
  const { view, viewAt, notices, backend, map } = useSession();
  const { name, role } = view.table;

  const lines = [`${name}, ${formatClock(viewAt.tick)}`, ...partyStatus(viewAt)];
  const status = lines.join('\n');
  const save = (file: string, content: Promise<Blob | null> | undefined): unknown =>
    content?.then((blob) => blob && download(file, blob)).catch((error: unknown) => notices.add(messageOf(error)));
  return (
    <>
      <label>
        The party’s status, to copy
        <textarea
          readOnly
          rows={Math.min(10, lines.length + 1)}
          value={status}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </label>
      <Button run={() => download(`${name} status.txt`, new Blob([status]))}>Save the status as text</Button>
      <Button run={() => save(`${name} log.txt`, backend.exportLog())}>Save the players’ log</Button>
      <Button run={() => save(`${name} map.png`, map.photograph?.())}>Save a picture of the map</Button>
      <DialogButton dialog={BATTLE_MAP_DIALOG}>Make a battle map…</DialogButton>
      {role === 'gm' && (
        <>
          <Button run={() => save(`${name}.limbo.json`, backend.exportTable())}>Save the whole table</Button>
          <p class="faint">
            The status and the log are safe to hand to players. The picture shows what you see, so view as a player
            first if it is for them. The whole table includes every secret. You can import it in any list of tables.
          </p>
        </>
      )}
    </>
  );
}

export const EXPORT_DIALOG: Dialog = { title: 'Export', icon, Content: Export };

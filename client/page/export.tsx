import type { JSX } from 'preact';
import { reasonOf } from '../../shared/connection/api.ts';
import { formatClock } from '../../shared/core/time.ts';
import type { Dialog, TableProps } from '../session/session.ts';
import { Button } from '../ui/controls.ts';
import { download } from '../ui/download.ts';
import { partyStatus } from './party-status.ts';

function Export({ session, view }: TableProps): JSX.Element {
  const { name, role } = view.table;
  const tick = session.tick;
  const lines = [`${name}, ${formatClock(tick)}`, ...partyStatus(view, tick)];
  const status = lines.join('\n');
  const save = (file: string, content: Promise<Blob | null> | undefined): unknown =>
    content
      ?.then((blob) => blob && download(file, blob))
      .catch((error: unknown) => session.notices.add(reasonOf(error)));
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
      <Button run={() => save(`${name} status.txt`, Promise.resolve(new Blob([status])))}>
        Save the status as text
      </Button>
      <Button run={() => save(`${name} log.txt`, session.backend.exportLog())}>Save the players’ log</Button>
      <Button run={() => save(`${name} map.png`, session.map.photograph?.())}>Save a picture of the map</Button>
      {role === 'gm' && (
        <>
          <Button run={() => save(`${name}.limbo.json`, session.backend.exportTable())}>Save the whole table</Button>
          <p class="faint">
            The status and the log are safe to hand to players. The picture shows what you see, so view as a player
            first if it is for them. The whole table includes every secret. You can import it in any list of tables.
          </p>
        </>
      )}
    </>
  );
}

export const EXPORT_DIALOG: Dialog = { title: 'Export', Content: Export };

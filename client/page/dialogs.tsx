import type { JSX } from 'preact';
import type { Dialog } from '../session/session.ts';
import { About } from './about.tsx';
import { Camp } from '../gm/camp.tsx';
import { CharacterForm } from '../sheet/character-form.tsx';
import { Export } from './export.tsx';
import { Keys } from './keys.tsx';
import { OwnLink } from '../host/links.tsx';
import { Override } from './log.tsx';
import { Modal, type TableProps } from '../ui/parts.tsx';
import { NoticeBanner } from './replies.tsx';
import { Rulings } from './rulings.tsx';
import { Seats } from '../host/seats.tsx';
import { SheetCard } from '../sheet/sheet-card.tsx';
import { Timeline } from '../gm/timeline.tsx';

function contentOf(dialog: Dialog, props: TableProps): [title: string, JSX.Element | null] {
  const {
    session,
    screen: { gm, self, table },
  } = props;
  switch (dialog.kind) {
    case 'about':
      return ['About Limbo', <About />];
    case 'keys':
      return ['Keyboard shortcuts', <Keys />];
    case 'device':
      return [
        'Use another device',
        <OwnLink address={table.address} gm={gm !== null} ownKey={session.connection.key} />,
      ];
    case 'character':
      return [
        gm ? 'Add a creature' : 'Your character',
        <CharacterForm key={dialog.imported} {...props} imported={dialog.imported} />,
      ];
    case 'rulings':
      return ['Rules and rulings', <Rulings {...props} />];
    case 'export':
      return ['Export', <Export {...props} />];
    case 'override':
      return ['Override a roll', <Override session={session} roll={dialog.roll} />];
    case 'edit':
      return ['Change the sheet', self && <CharacterForm {...props} editing={self} />];
    case 'sheet':
      return [self?.sheet.name ?? 'Sheet', self && <SheetCard {...props} self={self} />];
    case 'seats':
      return ['Invite players', gm && <Seats {...props} gm={gm} />];
    case 'timeline':
      return ['Timeline', gm && <Timeline {...props} gm={gm} />];
    case 'camp':
      return ['Make camp', gm && <Camp {...props} gm={gm} />];
  }
}

export function Dialogs(props: TableProps): JSX.Element | null {
  const { session } = props;
  const dialog = session.dialog.value;
  if (!dialog) return null;
  const [title, content] = contentOf(dialog, props);
  return (
    <Modal key={dialog.kind} title={title} onClose={() => (session.dialog.value = null)}>
      {content}
      <NoticeBanner session={session} class="refusal" />
    </Modal>
  );
}

import { reasonOf } from '../../shared/connection/api.ts';
import { LIMITS, tooLarge } from '../../shared/core/limits.ts';
import type { Session } from '../session/session.ts';
import { characterDialog } from './character-form.tsx';
import { withPicture } from './portrait.tsx';

/** Reads a character file, and opens its preview. */
export async function openSheet(session: Session, file: File): Promise<void> {
  const refuse = (reason: string): void => session.notices.addRefusal(`${file.name}: ${reason}`, 'open a sheet');
  if (file.size > LIMITS.sheetBytes) return refuse(tooLarge(LIMITS.sheetBytes));
  try {
    session.dialog.value = characterDialog(await withPicture(await session.backend.readSheet(file)));
    session.notices.settle('open a sheet');
  } catch (error) {
    refuse(reasonOf(error));
  }
}

export function listenForDrops(session: Session): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const [file, another] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (another) session.notices.add('Drop one character file at a time.');
    else void openSheet(session, file);
  });
}

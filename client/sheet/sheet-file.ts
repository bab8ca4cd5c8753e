import { reasonOf } from '../../shared/connection/api.ts';
import { LIMITS, tooLarge } from '../../shared/core/limits.ts';
import type { Session } from '../session/session.ts';
import { characterDialog } from './character-form.tsx';

/** Reads a character file, and opens its preview. */
export async function openSheet(session: Session, file: File | undefined): Promise<void> {
  if (!file) return;
  const refuse = (reason: string): void => session.notices.addRefusal(`${file.name}: ${reason}`, 'open a sheet');
  if (file.size > LIMITS.sheetBytes) return refuse(tooLarge(LIMITS.sheetBytes));
  try {
    session.dialog.value = characterDialog(await session.backend.readSheet(file));
    session.notices.settle('open a sheet');
  } catch (error) {
    refuse(reasonOf(error));
  }
}

export function listenForDrops(session: Session): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    if (files.length > 1) session.notices.add('Drop one character file at a time.');
    else void openSheet(session, files[0]);
  });
}

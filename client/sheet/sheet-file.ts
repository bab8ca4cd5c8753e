import { isAdventure, isBattleMap } from '../../shared/adventure/kinds.ts';
import { messageOf } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { openAsGm } from '../gm/lazy.ts';
import type { Session } from '../session/session.ts';
import { readText, startOf } from '../ui/read-file.ts';
import { characterDialog, filesDialog } from './character-form.tsx';
import { withPicture } from './portrait.tsx';
import type { OpenedFile } from './several-files.tsx';

export async function readSheet(file: File): Promise<OpenedFile['read']> {
  try {
    const text = await readText(file, LIMITS.sheetBytes);
    const { importCharacter } = await import('../../shared/files/gcs/character.ts');
    return await withPicture(importCharacter(text, file.name));
  } catch (error) {
    return messageOf(error);
  }
}

/** Reads character files, and opens their preview. */
export async function openSheets(session: Session, files: File[]): Promise<void> {
  const refuse = (reason: string): void => session.notices.addRefusal(reason, 'open a sheet');
  if (files.length > LIMITS.sheetsAtOnce) return refuse(`Open at most ${LIMITS.sheetsAtOnce} files at once.`);
  const opened: OpenedFile[] = [];
  for (const file of files) opened.push({ name: file.name, read: await readSheet(file) });
  const [first, second] = opened;
  if (!first) return;
  if (second) session.dialog.value = filesDialog(opened);
  else if (typeof first.read === 'string') return refuse(`${first.name}: ${first.read}`);
  else session.dialog.value = characterDialog(first.read);
  session.notices.settle('open a sheet');
}

/** The GM may drop a map, a picture of one or an adventure too. */
async function openFiles(session: Session, files: File[]): Promise<void> {
  const [file, other] = files;
  const start = file && !other && session.view.gm ? await startOf(file) : '';
  const isForMap = start && (file?.type.startsWith('image/') || isBattleMap(start) || isAdventure(start));
  return file && isForMap ? openAsGm(session, file) : openSheets(session, files);
}

export function listenForDrops(session: Session): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    void openFiles(session, files);
  });
}

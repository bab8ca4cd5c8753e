// Writing adventures' files in the page: of a whole table, of some creatures, or of a map.
import { z } from 'zod';
import { adventureFile } from '../../../shared/adventure/file.ts';
import { must } from '../../../shared/core/collections.ts';
import { Failure, messageOf } from '../../../shared/core/failure.ts';
import { hashOf } from '../../../shared/core/hash.ts';
import { LIMITS, tooLarge } from '../../../shared/core/limits.ts';
import { Session } from '../../session/session.ts';
import { download } from '../../ui/download.ts';

export async function fileOf(script: Parameters<typeof adventureFile>[0], pictures: Map<string, Blob>): Promise<Blob> {
  const encoded = [...pictures].map(
    async ([hash, picture]) => [hash, z.util.uint8ArrayToBase64(new Uint8Array(await picture.arrayBuffer()))] as const,
  );
  return new Blob([JSON.stringify(adventureFile(script, Object.fromEntries(await Promise.all(encoded))))], {
    type: 'application/json',
  });
}

/** What a step names a picture by, and the pictures of a file that has only that one. */
export async function onlyPicture(
  picture: Blob | null | undefined,
): Promise<[hash: string | undefined, Map<string, Blob>]> {
  if (!picture) return [undefined, new Map()];
  const hash = hashOf(new Uint8Array(await picture.arrayBuffer()));
  return [hash, new Map([[hash, picture]])];
}

/** Runs some work, and tells the GM if it fails. */
export async function reportingFailure<T>(
  { notices }: Session,
  work: () => Promise<T>,
  preface = '',
): Promise<T | undefined> {
  try {
    const result = await work();
    notices.settle('a file');
    return result;
  } catch (error) {
    notices.addRefusal(preface + messageOf(error), 'a file');
    return undefined;
  }
}

/** With `members`, it has only those creatures. */
async function describedFile(
  { sender, backend }: Session,
  title: string,
  which: { members?: string[]; checkpoint?: number },
): Promise<{ file: Blob; leftOut: string[] }> {
  const reply = await sender.send({ do: 'describe', title, ...which });
  if (!reply.ok) throw new Failure(reply.reason);
  const { script, pictures: hashes, leftOut } = must(reply.described, 'the steps');
  const pictures = new Map<string, Blob>();
  for (const hash of hashes) pictures.set(hash, await backend.fetchPicture(hash));
  return { file: await fileOf(script, pictures), leftOut };
}

export const saveAdventure = (session: Session, checkpoint?: number): Promise<void> =>
  reportingFailure(session, async () => {
    const { name } = session.view.table;
    const { file, leftOut } = await describedFile(session, name, { checkpoint });
    if (file.size > LIMITS.adventureBytes)
      throw new Failure(`${tooLarge(LIMITS.adventureBytes)} Remove some pictures, or export the whole table.`);
    download(`${name}.adventure.json`, file);
    if (leftOut.length > 0) session.notices.add(`The file leaves some things out. ${leftOut.slice(0, 3).join(' ')}`);
  });

/** Resolves with whether they were saved. */
export const saveBeast = async (session: Session, title: string, members: string[]): Promise<boolean> =>
  (await reportingFailure(session, async () =>
    session.backend.bestiary.add((await describedFile(session, title, { members })).file),
  )) !== undefined;

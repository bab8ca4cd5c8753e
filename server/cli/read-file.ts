import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Failure } from '../../shared/core/failure.ts';
import { tooLarge } from '../../shared/core/limits.ts';
import type { TableContents } from '../../shared/files/pieces.ts';
import { contentsFrom } from '../../shared/files/table-file.ts';
import { TableReader, type Entry } from '../../shared/files/table-reader.ts';
import { decodeText, refuseBinary } from '../../shared/files/text-file.ts';
import { causeOf } from '../system-errors.ts';

const cannotRead = (error: unknown): Failure => new Failure(`Cannot read it: ${causeOf(error)}.`);

/** An exported table can be longer than any string. */
export async function readExport(path: string): Promise<TableContents> {
  const reader = new TableReader();
  const entries: Entry[] = [];
  try {
    for await (const bytes of createReadStream(path)) entries.push(...reader.read(bytes as Uint8Array));
  } catch (error) {
    throw error instanceof Failure ? error : cannotRead(error);
  }
  return contentsFrom([...entries, ...reader.end()]);
}

export async function readTextFile(path: string, limitBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: limitBytes })).catch((error: unknown) => {
    throw cannotRead(error);
  });
  if (bytes.length <= limitBytes) return decodeText(bytes);
  refuseBinary(bytes);
  throw new Failure(tooLarge(limitBytes));
}

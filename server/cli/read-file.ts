import { createReadStream } from 'node:fs';
import { Failure } from '../../shared/core/failure.ts';
import { tooLarge } from '../../shared/core/limits.ts';
import type { TableContents } from '../../shared/files/pieces.ts';
import { contentsFrom } from '../../shared/files/table-file.ts';
import { TableReader, type Entry } from '../../shared/files/table-reader.ts';
import { decodeText, refuseBinary } from '../../shared/core/text-file.ts';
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

/** The limit may depend on how the file starts. */
export async function readTextFile(path: string, limit: number | ((start: string) => number)): Promise<string> {
  const chunks: Buffer[] = [];
  let limitBytes: number | undefined;
  let length = 0;
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      limitBytes ??= typeof limit === 'number' ? limit : limit(chunk.toString());
      chunks.push(chunk);
      if ((length += chunk.length) <= limitBytes) continue;
      refuseBinary(chunks[0] ?? chunk);
      throw new Failure(tooLarge(limitBytes));
    }
  } catch (error) {
    throw error instanceof Failure ? error : cannotRead(error);
  }
  return decodeText(Buffer.concat(chunks));
}

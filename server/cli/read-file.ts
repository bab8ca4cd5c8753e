import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Failure } from '../../shared/core/failure.ts';
import { tooLarge } from '../../shared/core/limits.ts';
import { decodeText, refuseBinary } from '../../shared/files/text-file.ts';
import { causeOf } from '../system-errors.ts';

export async function readTextFile(path: string, limitBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: limitBytes })).catch((error: unknown) => {
    throw new Failure(`Cannot read it: ${causeOf(error)}.`);
  });
  if (bytes.length <= limitBytes) return decodeText(bytes);
  refuseBinary(bytes);
  throw new Failure(tooLarge(limitBytes));
}

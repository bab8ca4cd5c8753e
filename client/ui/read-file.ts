import { Failure } from '../../shared/core/failure.ts';
import { tooLarge } from '../../shared/core/limits.ts';
import { decodeText } from '../../shared/core/text-file.ts';

export async function readBytes(file: Blob, limitBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > limitBytes) throw new Failure(tooLarge(limitBytes));
  return new Uint8Array(await file.arrayBuffer());
}

export const readText = async (file: Blob, limitBytes: number): Promise<string> =>
  decodeText(await readBytes(file, limitBytes));

/** As much of a file as tells what kind it is. */
export const startOf = (file: Blob): Promise<string> => file.slice(0, 64 * 1024).text();

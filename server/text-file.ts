import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { causeOf, Failure } from './failure.ts';

export const tooLarge = (limitBytes: number): Failure =>
  new Failure(`The file is over the limit of ${limitBytes / 1024 / 1024} MB.`);

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Failure('The file is not UTF-8 text. If you edited it, save it as UTF-8.');
  }
}

export async function readTextFile(path: string, limitBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: limitBytes })).catch((error: unknown) => {
    throw new Failure(`Cannot read it: ${causeOf(error)}.`);
  });
  if (bytes.length > limitBytes) throw tooLarge(limitBytes);
  return decodeText(bytes);
}

import { Failure } from './failure.ts';

/** What people take for the right file, by its first bytes read as Latin-1. */
const SIGNATURES: [start: RegExp, kind: string][] = [
  [/^\x89PNG/, 'a PNG picture'],
  [/^\xff\xd8\xff/, 'a JPEG picture'],
  [/^GIF8[79]a/, 'a GIF picture'],
  [/^RIFF.{4}WEBP/s, 'a WebP picture'],
  [/^.{4}ftyp(hei[cx]|mif1|avif)/s, 'a HEIC or AVIF picture'],
  [/^%PDF-/, 'a PDF document'],
  [/^PK\p{Cc}{2}/u, 'a zip archive (or an office document, which is one)'],
  [/^\p{Cc}\x8b/u, 'a gzip archive'],
  [/^(7z\xbc\xaf|Rar!\p{Cc})/u, 'a 7z or RAR archive'],
  [/^SQLite format 3/, 'an SQLite database'],
];

export function refuseBinary(bytes: Uint8Array): void {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  const [, kind] = SIGNATURES.find(([start]) => start.test(head)) ?? [];
  if (kind) throw new Failure(`The file is ${kind}, not UTF-8 text that Limbo can read.`);
}

/** Decodes a file that comes in chunks. */
export function textDecoder(): (bytes: Uint8Array, isLast?: boolean) => string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let isFirst = true;
  return (bytes, isLast = false) => {
    if (isFirst) refuseBinary(bytes);
    isFirst = false;
    try {
      return decoder.decode(bytes, { stream: !isLast });
    } catch {
      throw new Failure('The file is not UTF-8 text. If you edited it, save it as UTF-8.');
    }
  };
}

export const decodeText = (bytes: Uint8Array): string => textDecoder()(bytes, true);

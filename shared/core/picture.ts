// What a picture's file says of itself. It is read as a browser's decoder reads it, so that none can seem smaller here.
import { Failure } from './failure.ts';
import { tooLarge } from './limits.ts';

interface Size {
  width: number;
  height: number;
}

/** These return nothing, or read past the end and throw, if the file is not whole. */
type Measure = (file: DataView) => Size | undefined;

const wordAt = (file: DataView, at: number): string =>
  String.fromCharCode(...[0, 1, 2, 3].map((index) => file.getUint8(at + index)));

const measurePng: Measure = (file) => {
  let hasPixels = false;
  // A chunk is its length, its name, that many bytes, and a checksum.
  let at = 8;
  for (; wordAt(file, at + 4) !== 'IEND'; at += 12 + file.getUint32(at)) hasPixels ||= wordAt(file, at + 4) === 'IDAT';
  if (!hasPixels || at + 12 > file.byteLength || wordAt(file, 12) !== 'IHDR') return undefined;
  return { width: file.getUint32(16), height: file.getUint32(20) };
};

const JPEG = { mark: 0xff, frames: [0xc0, 0xc1, 0xc2], scan: 0xda, end: 0xd9 };

/** Padding, an escaped 0xff and the marks between rows of pixels have no segment after them. */
const hasSegment = (kind: number): boolean => kind > 0x01 && kind !== JPEG.mark && (kind < 0xd0 || kind > 0xd7);

const measureJpeg: Measure = (file) => {
  let size: Size | undefined;
  let hasPixels = false;
  for (let at = 2; ; at++) {
    if (file.getUint8(at) !== JPEG.mark) continue;
    const kind = file.getUint8(at + 1);
    if (kind === JPEG.end) return hasPixels ? size : undefined;
    if (!hasSegment(kind)) continue;
    if (JPEG.frames.includes(kind)) size ??= { width: file.getUint16(at + 7), height: file.getUint16(at + 5) };
    if (kind === JPEG.scan && !size) return undefined;
    hasPixels ||= kind === JPEG.scan;
    at += 1 + file.getUint16(at + 2);
  }
};

const measureWebp: Measure = (file) => {
  if (8 + file.getUint32(4, true) > file.byteLength) return undefined;
  const bits = (at: number, skipped: number, count: number): number =>
    (file.getUint32(at, true) >>> skipped) % 2 ** count;
  const kind = wordAt(file, 12);
  if (kind === 'VP8 ') return { width: bits(26, 0, 14), height: bits(26, 16, 14) };
  if (kind === 'VP8L') return { width: 1 + bits(21, 0, 14), height: 1 + bits(21, 14, 14) };
  return kind === 'VP8X' ? { width: 1 + bits(24, 0, 24), height: 1 + bits(27, 0, 24) } : undefined;
};

/** Each is known by its first bytes, read as Latin-1. */
const FORMATS = [
  { type: 'image/png', start: /^\x89PNG\r\n\p{Cc}\n/u, measure: measurePng },
  { type: 'image/jpeg', start: /^\xff\xd8\xff/, measure: measureJpeg },
  { type: 'image/webp', start: /^RIFF.{4}WEBP/s, measure: measureWebp },
];

export const PICTURE_TYPES = FORMATS.map(({ type }) => type);

function formatOf(bytes: Uint8Array): (typeof FORMATS)[number] {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  const format = FORMATS.find(({ start }) => start.test(head));
  if (!format) throw new Failure('The file is not a PNG, JPEG or WebP picture.');
  return format;
}

/** Its media type, by its content. */
export const pictureType = (bytes: Uint8Array): string => formatOf(bytes).type;

export const DAMAGED_PICTURE = 'The picture is damaged or cut short.';

export interface PictureLimits {
  bytes: number;
  sidePx: number;
}

function sizeOf(bytes: Uint8Array): Size | undefined {
  try {
    return formatOf(bytes).measure(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Fails with the cause, unless the file is a whole picture within the limits. No pixel is decoded. */
export function checkPicture(bytes: Uint8Array, limits: PictureLimits): void {
  if (bytes.length > limits.bytes) throw new Failure(tooLarge(limits.bytes));
  const { width = 0, height = 0 } = sizeOf(bytes) ?? {};
  if (width * height === 0) throw new Failure(DAMAGED_PICTURE);
  if (Math.max(width, height) > limits.sidePx)
    throw new Failure(`The picture is ${width} by ${height} pixels, and the limit is ${limits.sidePx} a side.`);
}

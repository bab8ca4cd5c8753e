// Small pictures, and a seat's way to send and fetch them.
import { createHash, randomBytes } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

const whole = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer).swap32();

function chunk(name, data) {
  const named = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([whole(data.length), named, whole(crc32(named))]);
}

/** Of one colour. `padding` is so many bytes of noise that a decoder passes over, and `pixels` stands in for the real ones. */
export function png({ colour = [0, 200, 0], width = 8, height = width, padding = 0, pixels } = {}) {
  const rows = () => Buffer.alloc(height * (1 + 3 * width), Buffer.from([0, ...Array(width).fill(colour).flat()]));
  return new Uint8Array(
    Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      chunk('IHDR', Buffer.concat([whole(width, height), Buffer.from([8, 2, 0, 0, 0])])),
      chunk('prIv', randomBytes(padding)),
      chunk('IDAT', pixels ?? deflateSync(rows())),
      chunk('IEND', Buffer.alloc(0)),
    ]),
  );
}

/** A new one each time, of just so many bytes. */
export const pngOf = (bytes) => png({ padding: bytes - png().length });

export const assetOf = (bytes) => ({ hash: sha256(bytes), bytes });

const decoded = (...base64) => new Uint8Array(Buffer.from(base64.join(''), 'base64'));

/** Each is 32 by 16 pixels: a red square, and a blue one to its right. */
export const SAMPLES = {
  jpeg: decoded(
    '/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAA0JCgsKCA0LCgsODg0PEyAVExISEyccHhcgLikxMC4pLSwzOko+MzZGNywtQFdBRkxOUlNSMj5a',
    'YVpQYEpRUk//2wBDAQ4ODhMREyYVFSZPNS01T09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT0//wAAR',
    'CAAQACADASIAAhEBAxEB/8QAFgABAQEAAAAAAAAAAAAAAAAAAAUG/8QAFBABAAAAAAAAAAAAAAAAAAAAAP/EABUBAQEAAAAAAAAAAAAAAAAA',
    'AAcF/8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAwDAQACEQMRAD8Az4CMSUIAxCp//9k=',
  ),
  'jpeg, progressive': decoded(
    '/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAA0JCgsKCA0LCgsODg0PEyAVExISEyccHhcgLikxMC4pLSwzOko+MzZGNywtQFdBRkxOUlNSMj5a',
    'YVpQYEpRUk//2wBDAQ4ODhMREyYVFSZPNS01T09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT09PT0//wgAR',
    'CAAQACADASIAAhEBAxEB/8QAFgABAQEAAAAAAAAAAAAAAAAAAAQF/8QAFQEBAQAAAAAAAAAAAAAAAAAABgT/2gAMAwEAAhADEAAAAc8RJIAx',
    'K//EABQQAQAAAAAAAAAAAAAAAAAAADD/2gAIAQEAAQUCD//EABQRAQAAAAAAAAAAAAAAAAAAABD/2gAIAQMBAT8BP//EABQRAQAAAAAAAAAA',
    'AAAAAAAAABD/2gAIAQIBAT8BP//EABQQAQAAAAAAAAAAAAAAAAAAADD/2gAIAQEABj8CD//EABQQAQAAAAAAAAAAAAAAAAAAADD/2gAIAQEA',
    'AT8hD//aAAwDAQACAAMAAAAQD+//xAAUEQEAAAAAAAAAAAAAAAAAAAAQ/9oACAEDAQE/ED//xAAUEQEAAAAAAAAAAAAAAAAAAAAQ/9oACAEC',
    'AQE/ED//xAAUEAEAAAAAAAAAAAAAAAAAAAAw/9oACAEBAAE/EA//2Q==',
  ),
  webp: decoded(
    'UklGRkoAAABXRUJQVlA4ID4AAACQAgCdASogABAAAsBMJaACdMoRwN6B+Kv4AARGMAD+7kMf7CE1TZ3/7Z05o/1tv81XFHf963+HplnfwwAA',
    'AA==',
  ),
  'webp, lossless': decoded('UklGRiYAAABXRUJQVlA4TBkAAAAvH8ADAA8Q87//8x8OBAJJ/tIDLBDR/yheAA=='),
  'webp, translucent': decoded(
    'UklGRm4AAABXRUJQVlA4WAoAAAAQAAAAHwAADwAAQUxQSAoAAAABB1DAiAhERP8DVlA4ID4AAACQAgCdASogABAAAsBMJaACdMoRwN6B+Kv4',
    'AARGMAD+7kMf7CE1TZ3/7Z05o/1tv81XFHf963+HplnfwwAAAA==',
  ),
};

/** The JPEG, with EXIF that says to turn it a quarter clockwise, which puts its red square on top. */
export const TURNED_JPEG = Buffer.concat([
  SAMPLES.jpeg.subarray(0, 2),
  Buffer.from(
    'ffe10022457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000'.replaceAll(' ', ''),
    'hex',
  ),
  SAMPLES.jpeg.subarray(2),
]);

/** The whole answer, so that two can be compared. */
async function ask(server, key, path, body) {
  const response = await fetch(`${server.origin}/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'image/png' },
    body,
  });
  const { date: _date, ...headers } = Object.fromEntries(response.headers);
  const content = headers['content-type'].includes('json')
    ? await response.json()
    : { bytes: new Uint8Array(await response.arrayBuffer()) };
  return { status: response.status, headers, ...content };
}

export const upload = (server, key, bytes) => ask(server, key, 'pictures', bytes);
export const fetched = (server, key, hash) => ask(server, key, `pictures/${hash}`);

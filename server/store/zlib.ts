import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Compressor } from '../../shared/table/snapshot.ts';

export const zlib: Compressor = {
  compress: (text) => deflateRawSync(text, { level: 1 }).toString('base64'),
  decompress: (packed) => inflateRawSync(Buffer.from(packed, 'base64')).toString(),
};

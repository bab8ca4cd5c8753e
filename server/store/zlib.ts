// A checkpoint's world is JSON, or that as raw deflate in base64.
import { promisify } from 'node:util';
import { deflateRaw, inflateRawSync } from 'node:zlib';
import { readSaved } from '../../shared/core/failure.ts';

const LEAST_BYTES = 4096;

export const deflated = async (json: string): Promise<string> =>
  json.length < LEAST_BYTES ? json : (await promisify(deflateRaw)(json, { level: 1 })).toString('base64');

export const inflated = (text: string): string =>
  /^[[{]/.test(text) ? text : readSaved('a world', () => inflateRawSync(Buffer.from(text, 'base64')).toString());

// The server that this page came from.
import { requestFile, requestJson } from '../../shared/connection/api.ts';
import type { Postcard } from '../../shared/protocol/postcard.ts';

/** So that a dead line ends in a notice. A file gets longer, as it may be large. */
const TIMEOUT_MS = { call: 30_000, file: 600_000 };

export function call<T>(path: string, key: string, body?: Blob | object): Promise<T> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS[body instanceof Blob ? 'file' : 'call']);
  return requestJson({ origin: location.origin, key }, path, body, timeout);
}

export const fetchFile = (path: string, key: string): Promise<Blob> =>
  requestFile({ origin: location.origin, key }, path, undefined, AbortSignal.timeout(TIMEOUT_MS.file));

export const fetchPicture = (hash: string, key: string): Promise<Blob> => fetchFile(`pictures/${hash}`, key);

export const fetchPostcard = (key: string): Promise<Postcard> => call('postcard', key);

// The server that this page came from.
import { request, requestJson } from '../link/api.ts';

export const call = <T>(path: string, key: string, body?: Blob | object): Promise<T> =>
  requestJson({ origin: location.origin, key }, path, body);

export const fetchFile = async (path: string, key: string): Promise<Blob> =>
  (await request({ origin: location.origin, key }, path)).blob();

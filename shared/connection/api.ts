import type { EndedKey } from '../protocol/messages.ts';

/** The server understood the request and said no. Any other error means that it could not be reached. */
export class Refused extends Error {
  constructor(
    reason: string,
    readonly status: number,
    /** Set if the key used to work. */
    readonly ended?: EndedKey,
  ) {
    super(reason);
  }
}

/** A server, and the key to ask it with. */
export interface Access {
  origin: string;
  key: string;
}

/** Calls the server's HTTP API. A request with a body is a POST. */
export async function request(
  { origin, key }: Access,
  path: string,
  body?: Blob | object,
  signal?: AbortSignal,
): Promise<Response> {
  const response = await fetch(`${origin}/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      Authorization: `Bearer ${key}`,
      'Content-Type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const { reason, ended } = (await response.json()) as { reason: string; ended?: EndedKey };
  throw new Refused(reason, response.status, ended);
}

export const requestJson = async <T>(...call: Parameters<typeof request>): Promise<T> =>
  (await (await request(...call)).json()) as T;

export function reasonOf(error: unknown): string {
  if (error instanceof Refused) return error.message;
  // Before version 124, Chrome calls a timeout an abort.
  return error instanceof Error && ['TimeoutError', 'AbortError'].includes(error.name)
    ? 'The server did not answer in time, so that may not have happened.'
    : 'The server cannot be reached. Is it still running?';
}

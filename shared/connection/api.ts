import { Failure } from '../core/failure.ts';
import type { EndedKey } from '../protocol/messages.ts';

/** The server understood the request and said no. */
export class Refused extends Failure {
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

/** Nothing came back that Limbo would have sent. */
export class Unreachable extends Failure {}

type Call = [access: Access, path: string, body?: Blob | object, signal?: AbortSignal];

/** Calls the server's HTTP API. A request with a body is a POST. */
async function request<T>(read: (response: Response) => Promise<T>, ...call: Call): Promise<T> {
  const [{ origin, key }, path, body, signal] = call;
  let response: Response | undefined;
  let refusal: { reason: string; ended?: EndedKey };
  try {
    response = await fetch(`${origin}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        Authorization: `Bearer ${key}`,
        'Content-Type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal,
    });
    if (response.ok) return await read(response);
    refusal = (await response.json()) as typeof refusal;
  } catch {
    if (signal?.aborted) throw new Unreachable('The server did not answer in time, so that may not have happened.');
    if (response?.status === 413) throw new Refused('That is too large for the proxy in front of the server.', 413);
    throw new Unreachable('The server cannot be reached. Is it still running?');
  }
  throw new Refused(refusal.reason, response.status, refusal.ended);
}

export const requestJson = <T>(...call: Call): Promise<T> =>
  request((response) => response.json() as Promise<T>, ...call);

export const requestFile = (...call: Call): Promise<Blob> => request((response) => response.blob(), ...call);

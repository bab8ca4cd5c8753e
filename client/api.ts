/** The server understood the request and said no. Any other error means that it could not be reached. */
export class Refused extends Error {
  constructor(
    reason: string,
    readonly status: number,
  ) {
    super(reason);
  }
}

/** Calls the server's HTTP API with a key. A request with a body is a POST. */
export async function call<T>(path: string, key: string, body?: Blob | object): Promise<T> {
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      Authorization: `Bearer ${key}`,
      'Content-Type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  const answer = (await response.json()) as T & { reason: string };
  if (!response.ok) throw new Refused(answer.reason, response.status);
  return answer;
}

export const reasonOf = (error: unknown): string =>
  error instanceof Refused ? error.message : 'The server cannot be reached. Is it still running?';

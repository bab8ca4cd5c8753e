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
async function request(path: string, key: string, body?: Blob | object): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      Authorization: `Bearer ${key}`,
      'Content-Type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Refused(((await response.json()) as { reason: string }).reason, response.status);
  return response;
}

export const call = async <T>(path: string, key: string, body?: Blob | object): Promise<T> =>
  (await (await request(path, key, body)).json()) as T;

export const fetchFile = async (path: string, key: string): Promise<Blob> => (await request(path, key)).blob();

export const reasonOf = (error: unknown): string =>
  error instanceof Refused ? error.message : 'The server cannot be reached. Is it still running?';

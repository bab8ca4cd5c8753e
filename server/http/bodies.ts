// Reading what a request carries, up to a limit, and sending what is too long to hold.
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { z } from 'zod';
import { Failure } from '../../shared/core/failure.ts';
import { parseOrFail } from '../../shared/core/fields.ts';
import { LIMITS, megabytes, tooLarge } from '../../shared/core/limits.ts';
import { logger } from '../log.ts';
import { codeOf } from '../system-errors.ts';
import express, { type Request, type Response } from 'express';

type BodyParser = ReturnType<typeof express.json>;

/** Reads a body. Called after the key is checked, so that a stranger cannot make the server read anything. */
const readBody = (parser: BodyParser, request: Request, response: Response): Promise<unknown> =>
  new Promise((resolve, reject) => {
    parser(request, response, (error?: Error) => (error ? reject(error) : resolve(request.body)));
  });

export async function readJson<T>(shape: z.ZodType<T>, request: Request, response: Response): Promise<T> {
  return parseOrFail(shape, await readBody(express.json({ limit: '4kb' }), request, response));
}

export async function readUpload(limitBytes: number, request: Request, response: Response): Promise<Uint8Array> {
  if (Number(request.get('Content-Length')) > limitBytes) throw new Failure(tooLarge(limitBytes));
  const body = await readBody(express.raw({ type: () => true, limit: limitBytes }), request, response);
  return body instanceof Buffer ? body : new Uint8Array();
}

/** A body as it arrives. Whoever reads it must count its bytes too, since it need not say how long it is. */
export async function* uploadOf(limitBytes: number, request: Request): AsyncGenerator<Uint8Array> {
  if (Number(request.get('Content-Length')) > limitBytes) throw new Failure(tooLarge(limitBytes));
  try {
    yield* request.iterator({ destroyOnReturn: false }) as AsyncIterable<Uint8Array>;
  } catch {
    throw new Failure('The upload was cut off.');
  } finally {
    // A browser reads no answer until all that it sends has been taken.
    request.resume();
  }
}

/** The text is made twice. The first time finds what would stop it, while the cause can still be sent in its place. */
export async function sendCheckedText(
  response: Response,
  type: string,
  make: () => AsyncIterable<string>,
): Promise<void> {
  let bytes = 0;
  for await (const text of make()) {
    if (response.destroyed) return;
    if ((bytes += Buffer.byteLength(text)) > LIMITS.exportBytes) {
      throw new Failure(
        `The table is over the ${megabytes(LIMITS.exportBytes)} that an import takes. Delete some checkpoints, or copy the data folder.`,
      );
    }
  }
  await sendText(response, type, make());
}

/** A failure can only cut the line, which the other end can tell from a whole file. */
export async function sendText(response: Response, type: string, text: AsyncIterable<string>): Promise<void> {
  await pipeline(Readable.from(text, { highWaterMark: 1 }), response.type(type)).catch((err: unknown) => {
    if (codeOf(err) !== 'ERR_STREAM_PREMATURE_CLOSE') logger.error({ err }, 'A download failed');
  });
}

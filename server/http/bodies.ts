// Reading what a request carries, up to a limit.
import express, { type Request, type Response } from 'express';
import type { z } from 'zod';
import { Failure } from '../../shared/core/failure.ts';
import { parseOrFail } from '../../shared/core/fields.ts';
import { tooLarge } from '../../shared/core/limits.ts';
import { decodeText } from '../../shared/files/text-file.ts';

type BodyParser = ReturnType<typeof express.json>;

/** Reads a body. Called after the key is checked, so that a stranger cannot make the server read anything. */
const readBody = (parser: BodyParser, request: Request, response: Response): Promise<unknown> =>
  new Promise((resolve, reject) => {
    parser(request, response, (error?: Error) => (error ? reject(error) : resolve(request.body)));
  });

export async function readJson<T>(shape: z.ZodType<T>, request: Request, response: Response): Promise<T> {
  return parseOrFail(shape, await readBody(express.json({ limit: '4kb' }), request, response));
}

export async function readUpload(limitBytes: number, request: Request, response: Response): Promise<string> {
  if (Number(request.get('Content-Length')) > limitBytes) throw new Failure(tooLarge(limitBytes));
  const body = await readBody(express.raw({ type: () => true, limit: limitBytes }), request, response);
  return body instanceof Buffer ? decodeText(body) : '';
}

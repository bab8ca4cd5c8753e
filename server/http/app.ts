// What every request goes through: headers, the page's files, and errors put into words.
import { join } from 'node:path';
import { z } from 'zod';
import { Failure } from '../../shared/core/failure.ts';
import { logger } from '../log.ts';
import { Unavailable } from '../rooms/rooms.ts';
import { troubleOf } from '../store/trouble.ts';
import { Forbidden } from './access.ts';
import { api } from './api.ts';
import type { Services } from './services.ts';
import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import precompressed from 'express-static-gzip';

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data: blob:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

const clientError = z.object({ status: z.int().min(400).max(499) });

function explainError(error: unknown, _request: Request, response: Response, _next: NextFunction): void {
  const answer = (status: number, reason: string): void => void response.status(status).json({ reason });
  if (error instanceof Forbidden) return void response.status(403).json({ reason: error.message, ended: error.ended });
  if (error instanceof Unavailable) return answer(503, 'The table is busy or moving. Try again in a moment.');
  if (error instanceof Failure) return answer(400, error.message);
  const { data } = clientError.safeParse(error);
  if (data) return answer(data.status, data.status === 413 ? 'The request is too large.' : 'The request is malformed.');
  logger.error({ err: error }, 'A request failed');
  const trouble = troubleOf(error);
  // A page tries again after any status from 500 up, which is no use against damage.
  if (trouble) return answer(trouble.kind === 'damaged' ? 409 : 507, trouble.text);
  answer(500, 'The server could not do that.');
}

/** A chat program that escapes a link's # turns its key into part of the path. */
const withoutKeys = (path: string): string => path.replaceAll(/[\w-]{24,}/g, '…');

export const createApp = (parts: Services, pageFolder: string): Express =>
  express()
    .disable('x-powered-by')
    .use(({ method, path }, response, next) => {
      response.set(HEADERS);
      if (logger.isLevelEnabled('debug'))
        response.on('finish', () =>
          logger.debug({ method, path: withoutKeys(path), status: response.statusCode }, 'A request'),
        );
      next();
    })
    .get('/healthz', (_request, response) => void response.type('text').send('ok'))
    .use('/api', api(parts))
    // The build has compressed these, and named each by its content.
    .use('/assets', precompressed(join(pageFolder, 'assets'), { serveStatic: { immutable: true, maxAge: '1y' } }))
    .use(express.static(pageFolder))
    .use(explainError);

import { destination, pino } from 'pino';
import { messageOf } from '../shared/core/failure.ts';
import { codeOf } from './system-errors.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** An error's other fields stay out: PostgreSQL's hold rows with their keys, and Redis's hold its password. */
const err = (error: unknown): object => ({
  message: messageOf(error),
  code: codeOf(error),
  stack: error instanceof Error ? error.stack : undefined,
});

/** JSON lines on standard error. Keys travel only in headers and replies, and neither is ever logged. */
export const logger = pino({ level: 'warn', serializers: { err } }, destination({ dest: 2, sync: true }));

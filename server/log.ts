import { destination, pino } from 'pino';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** JSON lines on standard error. Keys travel only in headers and replies, and neither is ever logged. */
export const logger = pino({ level: 'warn' }, destination({ dest: 2, sync: true }));

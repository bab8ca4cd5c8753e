import { setImmediate } from 'node:timers/promises';
import type { TableHost } from '../shared/table/host.ts';

export const clock: TableHost['clock'] = { nowMs: () => performance.now(), giveWay: setImmediate };

import { setImmediate } from 'node:timers/promises';
import type { Clock } from '../shared/table/slices.ts';

export const clock: Clock = { nowMs: () => performance.now(), giveWay: setImmediate };

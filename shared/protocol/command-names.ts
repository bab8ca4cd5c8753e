import { capital, verbWords } from '../core/words.ts';
import type { AnyOrder } from './messages.ts';

const NAMES: Record<string, string> = {
  say: 'Chat',
  pass: 'Let time pass',
  sit: 'Pick a character',
  doubleDefense: 'Defend',
  increasedDefense: 'Defend',
};

/** What a notice calls an order, in quotation marks. */
export function orderName(order: AnyOrder): string {
  const contest = order.do === 'claim' && order.meant?.kind === 'contest';
  return `“${contest ? 'Contest' : (NAMES[order.do] ?? capital(verbWords(order.do)))}”`;
}

import { capital, verbWords } from '../core/words.ts';
import type { AnyCommand } from './messages.ts';

const NAMES: Record<string, string> = {
  say: 'Chat',
  pass: 'Let time pass',
  sit: 'Pick a character',
  doubleDefense: 'Defend',
  increasedDefense: 'Defend',
};

/** What a notice calls a command, in quotation marks. */
export function commandName(command: AnyCommand): string {
  const contest = command.do === 'claim' && command.meant?.kind === 'contest';
  return `“${contest ? 'Contest' : (NAMES[command.do] ?? capital(verbWords(command.do)))}”`;
}

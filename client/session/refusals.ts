import { capital, verbWords } from '../../shared/core/words.ts';
import type { Refusal } from '../../shared/gurps/refusal.ts';

/** What the page calls a key of a command, where no form has a label for it. A skill's name is its own key. */
export function keyWords(key: string): string {
  if (key === 'seconds') return 'Duration';
  return /^[a-z][A-Za-z]*$/.test(key) ? capital(verbWords(key)) : key;
}

/** The table names a field by its key, which is for programs. */
export function inPageWords<R extends Refusal>(refusal: R): R {
  const { path = '', problem } = refusal.field ?? {};
  const key = path.slice(path.lastIndexOf('.') + 1);
  return problem
    ? { ...refusal, reason: `${keyWords(key)} ${problem}${key === 'seconds' ? ' seconds' : ''}.` }
    : refusal;
}

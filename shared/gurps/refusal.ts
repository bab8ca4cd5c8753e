// What a command says for itself before it is run: why not, at what cost, and with what odds.
import type { z } from 'zod';
import { explainFirst } from '../core/fields.ts';

/** Something that a command would destroy or put at risk. Its id stays the same for as long as the thing does. */
export interface Cost {
  id: string;
  text: string;
}

export interface Refusal {
  reason: string;
  /** The command may well be accepted in the next game second, or on the creature's turn. */
  tooSoon?: true;
  /** It would be accepted with `anyway: true`. */
  onlyAWarning?: true;
  /** What the sender would have to agree to. */
  costs?: Cost[];
  /**
   * The field at fault, as keys joined by dots. A page has its own name for it, so the `problem` is what follows that in
   * a sentence, unless the reason will do as it is.
   */
  field?: { path: string; problem?: string };
}

export const refuse = (reason: string): Refusal => ({ reason });

/** For fields that their schema does not take. */
export function refuseInput(error: z.ZodError): Refusal {
  const reason = explainFirst(error);
  const { path: keys = [], message = '', code } = error.issues[0] ?? {};
  const path = keys.slice(0, keys.findLastIndex((key) => typeof key === 'string') + 1).join('.');
  if (!path || code === 'unrecognized_keys') return { reason };
  if (reason === message) return { reason, field: { path } };
  // zod's own messages, which start with a capital, are for programmers.
  const problem = /^[a-z]/.test(message) ? message : code === 'too_big' ? 'is too long' : 'will not do';
  return { reason, field: { path, problem } };
}

/** Several costs can share one sentence. */
export const sentencesOf = (costs: Cost[]): string[] => [...new Set(costs.map(({ text }) => text))];

export const describeCosts = (costs: Cost[]): string => sentencesOf(costs).join(' ');

/** For a command that even a bot or a scenario gives only `anyway`. */
export const warn = (costs: Cost[]): Refusal | undefined =>
  costs.length > 0 ? { reason: describeCosts(costs), onlyAWarning: true, costs } : undefined;

/** For a plan that a command's `check` and `run` both work out. */
export const refusalIn = <Plan extends object>(plan: Plan | Refusal): Refusal | undefined =>
  'reason' in plan ? plan : undefined;

export function accepted<Plan extends object>(plan: Plan | Refusal): Plan {
  if ('reason' in plan) throw new Error(`A command was run that its check would refuse: ${plan.reason}`);
  return plan;
}

/** What a command would come to, worded for whoever is about to give it. */
export interface Forecast {
  /** The number to roll against, and the chance of making it, where they are no secret. */
  target?: number;
  odds?: number;
  notes: string[];
  /** A heading row, and the rows under it. */
  table?: string[][];
}

export interface Preview {
  refusal: Refusal | null;
  forecast: Forecast | null;
}

/** One cost for each thing, all in one sentence. */
export const sharing = (kind: string, ids: string[], text: string): Cost[] =>
  ids.map((id) => ({ id: `${kind}/${id}`, text }));

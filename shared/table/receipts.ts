// Which commands have been carried out, so that one that is sent again after a lost answer acts once.
import { LIMITS } from '../core/limits.ts';
import type { Reply, Ticket } from '../protocol/messages.ts';
import type { Credential } from './host.ts';

const MOST_PAGES = 2 * LIMITS.seats;

/** By page, the one that was heard from last at the end: the first command that it may still send, and what each has made. */
export type Receipts = Record<string, { since: number; done: [count: number, made: string | null][] }>;

/** A page names itself, so the name counts only within its own seat. */
const senderOf = (credential: Credential, { page }: Ticket): string =>
  `${credential.kind === 'player' ? credential.seat : credential.kind}/${page}`;

export function earlierReply(receipts: Receipts, credential: Credential, ticket: Ticket): Reply | undefined {
  const { since = 0, done = [] } = receipts[senderOf(credential, ticket)] ?? {};
  // A copy that was held up on a socket which the page has since given up.
  if (ticket.count < since) return { ok: false, reason: 'That command came too late.' };
  const receipt = done.find(([count]) => count === ticket.count);
  return receipt && { ok: true, made: receipt[1] };
}

export function keepReceipt(receipts: Receipts, credential: Credential, ticket: Ticket, made: string | null): void {
  const page = senderOf(credential, ticket);
  const since = Math.max(ticket.since, receipts[page]?.since ?? 0);
  const open = receipts[page]?.done.filter(([count]) => count >= since).slice(-LIMITS.unanswered);
  if (!open) for (const stale of Object.keys(receipts).slice(0, 1 - MOST_PAGES)) delete receipts[stale];
  delete receipts[page];
  receipts[page] = { since, done: [...(open ?? []), [ticket.count, made]] };
}

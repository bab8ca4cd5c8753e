import type { Role } from './worker/local-table.ts';

export const LIST_ADDRESS = '#tables';

export const tableAddress = (role: Role, id: string): string => `#${role}/${id}`;

const LAST = 'limbo/last-table';

/** The table that an address names, or with no address the one that was open last. */
export function tableOf(hash: string): { role: Role; id: string } | null {
  const [, role, id] = /^#(player|gm)\/(\w+)$/.exec(hash || (localStorage.getItem(LAST) ?? '')) ?? [];
  return id ? { role: role === 'gm' ? 'gm' : 'player', id } : null;
}

export function rememberTable(role: Role, id: string): void {
  localStorage.setItem(LAST, tableAddress(role, id));
  history.replaceState(null, '', tableAddress(role, id));
}

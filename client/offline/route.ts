import { noteOpened } from '../host/recent.ts';
import type { Role } from './worker/local-table.ts';

export const LIST_ADDRESS = '#tables';

export const tableAddress = (role: Role, id: string): string => `#${role}/${id}`;

/** The table that an address names. */
export function tableOf(hash: string): { role: Role; id: string } | null {
  const [, role, id] = /^#(player|gm)\/(\w+)$/.exec(hash) ?? [];
  return id ? { role: role === 'gm' ? 'gm' : 'player', id } : null;
}

export function rememberTable(role: Role, id: string): void {
  noteOpened(`${role}/${id}`);
  history.replaceState(null, '', tableAddress(role, id));
}

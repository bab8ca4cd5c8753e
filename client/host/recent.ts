// Where "Continue" leads, on a server and offline alike.

/** Each table that is opened is noted by its slot: a role, a slash and its id. */
const RECENT = 'limbo-recent';
const MOST_RECENT = 20;

/** The latest first. */
export const recentSlots = (): string[] => localStorage.getItem(RECENT)?.split(' ') ?? [];

export function noteOpened(slot: string): void {
  localStorage.setItem(RECENT, [...new Set([slot, ...recentSlots()])].slice(0, MOST_RECENT).join(' '));
}

/** Of some tables, oldest first, the one that was opened last, or failing that the newest. */
export function latestOf<Table extends { id: string }>(tables: Table[], recent: string[]): Table | undefined {
  const opened = recent.flatMap((slot) => tables.find(({ id }) => slot.endsWith(`/${id}`)) ?? []);
  return opened[0] ?? tables.at(-1);
}

// Whether another tab has a table open. This is a courtesy, and the fence in worker/store.ts is what protects the
// table. It does without Web Locks, which plain http lacks.

/** A tab that takes longer than this to answer has crashed or is frozen. */
const PATIENCE_MS = 2000;

const markOf = (table: string): string => `limbo/open/${table}`;

/** Only a table that some tab has marked is asked after, so that opening one seldom waits. */
export async function isOpenElsewhere(table: string): Promise<boolean> {
  if (localStorage.getItem(markOf(table)) === null) return false;
  const channel = new BroadcastChannel(markOf(table));
  channel.postMessage('Is it open?');
  const isOpen = await new Promise<boolean>((resolve) => {
    channel.onmessage = ({ data }) => data === 'Yes' && resolve(true);
    setTimeout(resolve, PATIENCE_MS, false);
  });
  channel.close();
  return isOpen;
}

/** Marks a table as open for as long as this page lives. */
export function markOpen(table: string): void {
  const tab = String(Math.random());
  const isOurs = (): boolean => localStorage.getItem(markOf(table)) === tab;
  const channel = new BroadcastChannel(markOf(table));
  channel.onmessage = ({ data }) => data === 'Is it open?' && channel.postMessage('Yes');
  localStorage.setItem(markOf(table), tab);
  addEventListener('pagehide', () => {
    channel.close();
    if (isOurs()) localStorage.removeItem(markOf(table));
  });
}

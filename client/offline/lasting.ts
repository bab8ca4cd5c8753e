import { signal } from '@preact/signals';

/** Whether the browser has promised not to clear this page's storage by itself. It is null until it has answered. */
export const isLasting = signal<boolean | null>(null);

export const NOT_LASTING = 'This browser may clear its storage without asking. To keep a table, export it.';

export async function askForLastingStorage(): Promise<void> {
  // Plain http has no way to ask.
  isLasting.value = isSecureContext && (await navigator.storage.persist().catch(() => false));
}

import { useSignal } from '@preact/signals';

/** A text that this device remembers, which is empty at first; and a way to change it. */
export function useStored(slot: string): [string, (text: string) => void] {
  const stored = useSignal(localStorage.getItem(slot) ?? '');
  return [stored.value, (text) => localStorage.setItem(slot, (stored.value = text))];
}

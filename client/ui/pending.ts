import { useSignal } from '@preact/signals';

/** Whether a control's work is under way, and the way to start it, which does nothing until the last has ended. */
export function usePending(): [pending: boolean, start: (work: () => unknown) => void] {
  const pending = useSignal(false);
  function start(work: () => unknown): void {
    if (pending.peek()) return;
    const result = work();
    if (!(result instanceof Promise)) return;
    pending.value = true;
    void result.finally(() => (pending.value = false));
  }
  return [pending.value, start];
}

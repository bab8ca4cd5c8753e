import { signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => JSX.Element {
  const loaded = signal<ComponentType<Props> | null>(null);
  let loading: Promise<unknown> | undefined;
  return function Lazy(props) {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = NotLoaded),
    );
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : <span class="faint loading">Loading…</span>;
  };
}

/** A browser does not ask twice for a script that failed, and a newer server may no longer have it. */
export const NotLoaded = (): JSX.Element => (
  <button type="button" class="warning" onClick={() => location.reload()}>
    This did not load. Reload the page
  </button>
);

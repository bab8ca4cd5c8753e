import type { JSX } from 'preact';

/** `of` is what `~icons/lucide/NAME` exports. It only decorates: words beside it, or a label, say what it means. */
export function Icon({ of }: { of: string }): JSX.Element {
  return <span class="icon" aria-hidden="true" dangerouslySetInnerHTML={{ __html: of }} />;
}

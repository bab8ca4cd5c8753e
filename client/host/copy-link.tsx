import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from '../ui/buttons.tsx';

export function CopyLink({ label, link }: { label: string; link: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const copied = useSignal<string | null>(null);
  function copy(): void {
    input.current?.select();
    // oxlint-disable-next-line typescript/no-deprecated -- the Clipboard API is missing on a plain-HTTP LAN address
    copied.value = document.execCommand('copy') ? link : null;
  }
  return (
    <div class="row">
      <input ref={input} class="grow" readOnly aria-label={label} value={link} />
      <Button run={copy}>{copied.value === link ? 'Copied' : 'Copy'}</Button>
    </div>
  );
}

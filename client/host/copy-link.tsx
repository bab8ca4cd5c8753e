import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from '../ui/buttons.tsx';
import { copyFrom } from '../ui/copy.ts';

export function CopyLink({ label, link }: { label: string; link: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const copied = useSignal<string | null>(null);
  return (
    <div class="row">
      <input ref={input} class="grow" readOnly aria-label={label} value={link} />
      <Button run={() => (copied.value = copyFrom(input.current) ? link : null)}>
        {copied.value === link ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}

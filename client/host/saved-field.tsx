import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { TextInput, type Attributes } from '../ui/inputs.tsx';

/** Shows what the server has until something is typed, which no later reply replaces. */
export function SavedField({ saved, ...rest }: Attributes<'input'> & { saved: string }): JSX.Element {
  const typed = useSignal<string | null>(null);
  return <TextInput {...rest} class="grow" value={typed.value ?? saved} onChange={(text) => (typed.value = text)} />;
}

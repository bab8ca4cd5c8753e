import type { ComponentProps, JSX } from 'preact';

/** An input that keeps its form from being sent while there is a `mistake`. */
export function CheckedInput({ mistake, ...rest }: ComponentProps<'input'> & { mistake: string }): JSX.Element {
  return <input {...rest} ref={(input) => input?.setCustomValidity(mistake)} />;
}

import type { View } from './view.ts';

/** The sections of a view in which there are tokens. */
export const TOKEN_SECTIONS = ['creatures', 'roster', 'bench'] as const;

export type Tokens = Pick<View, (typeof TOKEN_SECTIONS)[number]>;

export const showsPicture = (view: Tokens, hash: string): boolean =>
  TOKEN_SECTIONS.some((name) =>
    Object.values<Tokens[typeof name][string]>(view[name]).some(({ token }) => token.picture === hash),
  );

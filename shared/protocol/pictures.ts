import type { View } from './view.ts';

/** The sections of a view in which there are pictures. */
export const PICTURE_SECTIONS = ['creatures', 'roster', 'bench', 'interiors', 'journal', 'notes'] as const;

export type Pictured = Pick<View, (typeof PICTURE_SECTIONS)[number]>;

export const showsPicture = (view: Pictured, hash: string): boolean =>
  PICTURE_SECTIONS.some((name) =>
    Object.values<Pictured[typeof name][string]>(view[name]).some(
      (each) => ('token' in each ? each.token : each).picture === hash,
    ),
  );

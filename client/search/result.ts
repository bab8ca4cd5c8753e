import type { JSX } from 'preact';
import type { Searchable } from './ranking.ts';

/** Something that the search box can find. */
export interface Result extends Searchable {
  /** What sort of thing it is, in a word. That finds it too. */
  kind: string;
  /** An icon, or a picture of its own. */
  picture: string | JSX.Element;
  detail?: string;
  /** The key that does the same. */
  key?: string;
  /** Why it cannot be chosen. */
  refusal?: string;
  run(): unknown;
}

/** What fits some typed text, the best first. */
export type Finder = (text: string) => Result[];

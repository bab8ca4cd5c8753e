export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const LIST = new Intl.ListFormat('en-GB');

/** `A, B and C`. */
export const listOf = (items: string[]): string => LIST.format(items);

/** The same, cut short with a count of the rest. */
export const someOf = (items: string[], most = 8): string =>
  listOf(items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items);

/** `end turn` for `endTurn`. */
export const verbWords = (verb: string): string => verb.replaceAll(/[A-Z]/g, ' $&').toLowerCase();

/** A name such as `The priory`, as it is written in the middle of a sentence. */
export const inSentence = (name: string): string => name.replace(/^(?:The|An?) /, (article) => article.toLowerCase());

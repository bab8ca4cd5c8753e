const UNUSABLE = 'This browser has cleared its storage, or cannot use it. Export any open table before you leave it.';

/** The ways in which a browser refuses to store, by the name of the error. */
const STORAGE_ERRORS = new Map(
  Object.entries({
    QuotaExceededError: 'This browser’s storage is full. Free some disk space, or erase a table, and try again.',
    SecurityError: 'This browser does not let the page save anything. Allow it to store site data, and reload.',
    NotFoundError: 'This browser has cleared the table from its storage. Export it before you leave this page.',
    AbortError: UNUSABLE,
    InvalidStateError: UNUSABLE,
    UnknownError: UNUSABLE,
    VersionError: 'A newer limbo.html has saved tables in this browser. Open that one.',
  }),
);

/** Plain words for an error, if it is one of the browser's storage. */
export const storageTrouble = (error: unknown): string | undefined =>
  error instanceof Error ? STORAGE_ERRORS.get(error.name) : undefined;

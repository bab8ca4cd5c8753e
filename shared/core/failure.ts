/** A fault in what the user gave us. It is reported as one line, with no stack. */
export class Failure extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Something that was saved does not read back. The message completes "the saved data is damaged:". */
export class Damaged extends Error {}

/** Runs the reading of a saved value, where any error means damage. */
export function readSaved<T>(what: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw new Damaged(`${what} cannot be read`);
  }
}

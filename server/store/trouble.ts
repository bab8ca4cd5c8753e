// What can go wrong with saved data, in words that name nothing in a world and so may be shown to anyone.
import { Damaged } from '../../shared/core/failure.ts';
import { codeOf } from '../system-errors.ts';

const TROUBLES = {
  damaged: 'The saved data is damaged. The host can stop the server, and go back to a backup with: limbo restore',
  full: 'The server’s disk is full, so nothing can be saved. Play can go on once the host frees some space.',
  failing: 'The server cannot write to its disk, which may be full, read-only or failing.',
};

/** The numbered codes are PostgreSQL's. */
const CODES: [RegExp, keyof typeof TROUBLES][] = [
  [/^(SQLITE_CORRUPT|SQLITE_NOTADB|XX00[12])/, 'damaged'],
  [/^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT|53100)$/, 'full'],
  [/^(SQLITE_IOERR|SQLITE_READONLY|58030)/, 'failing'],
];

export function troubleOf(error: unknown): { kind: keyof typeof TROUBLES; text: string } | undefined {
  const kind = error instanceof Damaged ? 'damaged' : CODES.find(([code]) => code.test(String(codeOf(error))))?.[1];
  return kind && { kind, text: TROUBLES[kind] };
}

export const isDamage = (error: unknown): boolean => troubleOf(error)?.kind === 'damaged';

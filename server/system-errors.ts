import { messageOf } from '../shared/core/failure.ts';

export const codeOf = (error: unknown): unknown => (error instanceof Error && 'code' in error ? error.code : undefined);

const SYSTEM_ERRORS = new Map<unknown, string>([
  ['ENOENT', 'there is no such file or folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EISDIR', 'it is a folder'],
  ['EEXIST', 'it is a file, not a folder'],
  ['ENOTDIR', 'part of the path is a file, not a folder'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EADDRINUSE', 'the port is in use. Stop the other program, or choose another port with --port'],
  ['EADDRNOTAVAIL', 'this computer has no such address'],
  ['ECONNREFUSED', 'nothing answers at that address'],
  ['ENOTFOUND', 'this computer has no such address'],
]);

/** An error from the operating system, in plain words. */
export const causeOf = (error: unknown): string => SYSTEM_ERRORS.get(codeOf(error)) ?? messageOf(error);

// These are not checked by the command line's parser, whose complaint would repeat the password.
import { Failure } from '../../shared/core/failure.ts';

function isUrl(text: string, protocol: RegExp): boolean {
  try {
    // The clients throw on a stray % in a password.
    decodeURIComponent(text);
    return protocol.test(new URL(text).protocol);
  } catch {
    return false;
  }
}

export function checkRedisUrl(url: string): void {
  if (!isUrl(url, /^rediss?:$/)) throw new Failure('Give --redis as redis://:password@host:port.');
}

export function checkDatabaseUrl(url: string): void {
  if (!isUrl(url, /^postgres(ql)?:$/)) throw new Failure('Give --database as postgres://user:password@host:port/name.');
}

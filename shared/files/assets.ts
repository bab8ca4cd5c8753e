// Files that lie outside a world, which knows each by its hash. So far they are all tokens' pictures.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { LIMITS } from '../core/limits.ts';
import { checkPicture } from '../core/picture.ts';

export interface Asset {
  hash: string;
  bytes: Uint8Array;
}

export const hashOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));

/** Every file that comes from outside goes through this. What is wrong with it is thrown as a `Failure`. */
export function readAsset(bytes: Uint8Array): Asset {
  checkPicture(bytes, LIMITS.picture);
  return { hash: hashOf(bytes), bytes };
}

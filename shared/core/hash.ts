import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** What a picture or a file is known by. */
export const hashOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));

// Files that lie outside a world, which knows each by its hash.
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { hashOf } from '../core/hash.ts';
import { LIMITS } from '../core/limits.ts';
import { checkPicture, type PictureLimits } from '../core/picture.ts';

export interface Asset {
  hash: string;
  bytes: Uint8Array;
}

/** Every file that comes from outside goes through this. What is wrong with it is thrown as a `Failure`. */
export function readAsset(bytes: Uint8Array, limits: PictureLimits): Asset {
  checkPicture(bytes, limits);
  return { hash: hashOf(bytes), bytes };
}

/** One that a file has under its hash. */
export function assetFrom(hash: string, base64: string): Asset {
  try {
    const asset = readAsset(z.util.base64ToUint8Array(base64), LIMITS.largePicture);
    if (asset.hash !== hash) throw new Failure('It does not match its hash.');
    return asset;
  } catch (error) {
    const cause = error instanceof Failure ? error.message : 'It is not base64.';
    throw new Failure(`The picture ${hash.slice(0, 8)} cannot be used. ${cause}`);
  }
}

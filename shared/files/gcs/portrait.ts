import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { checkPicture, DAMAGED_PICTURE } from '../../core/picture.ts';
import type { ImportedCharacter } from '../../protocol/messages.ts';

/** A sheet's portrait in base64, as GCS saves it; or why it cannot be used; or neither, if there is none. */
export function readPortrait(saved: unknown): Pick<ImportedCharacter, 'portrait' | 'portraitTrouble'> {
  if (!saved) return {};
  try {
    const portrait = z.string().parse(saved);
    checkPicture(z.util.base64ToUint8Array(portrait), LIMITS.pictureFile);
    return { portrait };
  } catch (error) {
    return { portraitTrouble: error instanceof Failure ? error.message : DAMAGED_PICTURE };
  }
}

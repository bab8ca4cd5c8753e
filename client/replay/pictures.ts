import { z } from 'zod';
import type { Recording } from '../../shared/protocol/recording.ts';
import type { Pictures } from '../session/pictures.ts';

/** One that cannot be read is left out, and its token keeps its emblem. */
export async function picturesOf({ pictures }: Recording): Promise<Pick<Pictures, 'get'>> {
  const images = new Map<string, ImageBitmap>();
  await Promise.allSettled(
    Object.entries(pictures).map(async ([hash, base64]) =>
      images.set(hash, await createImageBitmap(new Blob([z.util.base64ToUint8Array(base64)]))),
    ),
  );
  return {
    get(hash) {
      const image = images.get(hash);
      return image && { image, url: '' };
    },
  };
}

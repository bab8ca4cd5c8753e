// Making a picture from whatever a user has. None of the file's other data, such as where it was taken, is kept.
import { must } from '../../shared/core/collections.ts';
import { Failure } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { checkPicture, DAMAGED_PICTURE } from '../../shared/core/picture.ts';
import { readBytes } from './read-file.ts';

const QUALITY = 0.88;

const encoded = async (canvas: HTMLCanvasElement, type: string): Promise<Blob> =>
  must(await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, QUALITY)), 'the picture');

/** It is turned the right way up. What is wrong with the file is thrown as a `Failure`. */
export async function redrawn(file: Blob, draw: (image: ImageBitmap) => HTMLCanvasElement): Promise<Blob> {
  try {
    checkPicture(await readBytes(file, LIMITS.pictureFile.bytes), LIMITS.pictureFile);
    const image = await createImageBitmap(file);
    const canvas = draw(image);
    image.close();
    // Safari, which cannot write WebP, writes a PNG, and that of a map may be too large.
    const picture = await encoded(canvas, 'image/webp');
    return picture.size > LIMITS.largePicture.bytes ? await encoded(canvas, 'image/jpeg') : picture;
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(DAMAGED_PICTURE);
  }
}

type Cutting = [x: number, y: number, width: number, height: number];

/** A part of a picture, at a new size. */
export function drawn(from: CanvasImageSource, part: Cutting, width: number, height = width): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = must(canvas.getContext('2d'), 'a canvas');
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(from, ...part, 0, 0, width, height);
  return canvas;
}

/** For `redrawn`: the whole of it, with no side longer than that. */
export const fittedTo =
  (sidePx: number) =>
  (image: ImageBitmap): HTMLCanvasElement => {
    const share = Math.min(1, sidePx / Math.max(image.width, image.height));
    const [width = 1, height = 1] = [image.width, image.height].map((px) => Math.max(1, Math.round(px * share)));
    return drawn(image, [0, 0, image.width, image.height], width, height);
  };

// Making a token's picture from whatever a user has. None of the file's other data, such as where it was taken, is kept.
import { must } from '../../shared/core/collections.ts';
import { Failure } from '../../shared/core/failure.ts';
import { LIMITS, tooLarge } from '../../shared/core/limits.ts';
import { checkPicture, DAMAGED_PICTURE } from '../../shared/core/picture.ts';

const SIDE_PX = 256;
const QUALITY = 0.88;
/** How much of what is cut from a tall picture comes off its top, which is where the face is. */
const CUT_FROM_TOP = 0.15;

/** Some browsers shrink by skipping pixels, which is smooth only down to a half. So it goes by halves. */
const FIRST_SIDE_PX = 8 * SIDE_PX;

function drawn(from: CanvasImageSource, [x, y, side]: [number, number, number], sidePx: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: sidePx, height: sidePx });
  const pen = must(canvas.getContext('2d'), 'a canvas');
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(from, x, y, side, side, 0, 0, sidePx, sidePx);
  return canvas;
}

function squared(image: ImageBitmap): HTMLCanvasElement {
  const { width, height } = image;
  const side = Math.min(width, height);
  let canvas = drawn(image, [(width - side) / 2, (height - side) * CUT_FROM_TOP, side], Math.min(side, FIRST_SIDE_PX));
  while (canvas.width > SIDE_PX)
    canvas = drawn(canvas, [0, 0, canvas.width], Math.max(SIDE_PX, Math.ceil(canvas.width / 2)));
  return canvas;
}

/** A small square, the right way up. What is wrong with the file is thrown as a `Failure`. */
export async function tokenPicture(file: Blob): Promise<Blob> {
  if (file.size > LIMITS.pictureFile.bytes) throw new Failure(tooLarge(LIMITS.pictureFile.bytes));
  try {
    checkPicture(new Uint8Array(await file.arrayBuffer()), LIMITS.pictureFile);
    // It turns a photograph as its EXIF says.
    const image = await createImageBitmap(file);
    const canvas = squared(image);
    image.close();
    // Safari, which cannot write WebP, writes a PNG.
    const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/webp', QUALITY));
    return must(picture, 'the picture');
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(DAMAGED_PICTURE);
  }
}

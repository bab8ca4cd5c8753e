// Making a token's picture from whatever a user has.
import { drawn, redrawn } from '../ui/redrawn.ts';

const SIDE_PX = 256;
/** How much of what is cut from a tall picture comes off its top, which is where the face is. */
const CUT_FROM_TOP = 0.15;

/** Some browsers shrink by skipping pixels, which is smooth only down to a half. So it goes by halves. */
const FIRST_SIDE_PX = 8 * SIDE_PX;

function squared(image: ImageBitmap): HTMLCanvasElement {
  const { width, height } = image;
  const side = Math.min(width, height);
  let canvas = drawn(
    image,
    [(width - side) / 2, (height - side) * CUT_FROM_TOP, side, side],
    Math.min(side, FIRST_SIDE_PX),
  );
  while (canvas.width > SIDE_PX)
    canvas = drawn(canvas, [0, 0, canvas.width, canvas.height], Math.max(SIDE_PX, Math.ceil(canvas.width / 2)));
  return canvas;
}

/** A small square. */
export const tokenPicture = (file: Blob): Promise<Blob> => redrawn(file, squared);

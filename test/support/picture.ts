// Reading the map as it is really drawn, by the yard.
import { button, nextFrame } from './browser.ts';

/** Fits the map to the played creature's hold, which lies round the origin. Returns where a point of the plane is on the page. */
export async function fitMap(page, radiusYd) {
  await button(page, 'Fit the hold').click();
  await nextFrame(page);
  const { x, y, width, height } = await page.locator('.map').boundingBox();
  const pxPerYd = Math.min(width, height) / (2.3 * radiusYd);
  return (point) => ({ x: x + width / 2 + point.x * pxPerYd, y: y + height / 2 - point.y * pxPerYd });
}

/** The mean colour of the 5 by 5 pixels round each spot of the page, or null where something lies over the map. */
export async function coloursAt(page, spots) {
  const png = (await page.screenshot()).toString('base64');
  return page.evaluate(
    async ([text, wanted]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      return wanted.map(({ x, y }) => {
        if (document.elementFromPoint(x, y)?.tagName !== 'CANVAS') return null;
        const { data } = context.getImageData(Math.floor(x) - 2, Math.floor(y) - 2, 5, 5);
        return [0, 1, 2].map(
          (channel) => data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / 25,
        );
      });
    },
    [png, spots],
  );
}

/** The spots of a square grid round the origin. */
export function gridOf(halfYd, stepYd) {
  const steps = Array.from({ length: Math.floor((2 * halfYd) / stepYd) + 1 }, (_, step) => step * stepYd - halfYd);
  return steps.flatMap((x) => steps.map((y) => ({ x, y })));
}

/** A spot, and eight round it. */
export const around = ({ x, y }, yards) =>
  [0, -yards, yards].flatMap((dx) => [0, -yards, yards].map((dy) => ({ x: x + dx, y: y + dy })));

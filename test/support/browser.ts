import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The LIMBO_CHROMIUM setting, or else the first Chromium on PATH. */
export const chromiumPath =
  process.env.LIMBO_CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export const launch = () =>
  chromium.launch({
    executablePath: chromiumPath,
    args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
  });

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const SMALL_LAPTOP = { viewport: { width: 1000, height: 640 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** Opens a link as a new person on a device of their own. Uncaught errors and policy violations go into `faults`. */
export async function visit(browser, link, device, faults) {
  const page = await (await browser.newContext({ reducedMotion: 'reduce', ...device })).newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    // A server that is down on purpose makes the browser complain about its connections.
    if (message.type() === 'error' && !/net::ERR_|WebSocket connection|status of 40\d/.test(message.text()))
      faults.push(message.text());
  });
  if (!device.firstVisit)
    await page.addInitScript(() =>
      ['gm', 'player'].forEach((role) => localStorage.setItem(`limbo/hints/${role}`, '3')),
    );
  await page.goto(link);
  return page;
}

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

/** Waits until the page has drawn what it was last told. */
export const nextFrame = (page) =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

/** Runs in a page. How many pixels of a PNG, given in base64, lie within 30 a channel of a colour. */
export async function countNear([text, wanted]) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    if (wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 30)) count++;
  return count;
}

/** That count for the map, as it is really drawn. */
export const pixelsNear = async (page, colour, selector = '.map') =>
  page.evaluate(countNear, [(await page.locator(selector).screenshot()).toString('base64'), colour]);

/** Earth underfoot, which is grass. */
export const SOIL = [124, 154, 80];

/** Saves a picture of the page in the folder that LIMBO_SHOTS names, if it is set. */
export async function shot(page, name) {
  if (process.env.LIMBO_SHOTS) await page.screenshot({ path: join(process.env.LIMBO_SHOTS, `${name}.png`) });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { newContents } from '../../shared/files/table-file.ts';
import { button, launch, SMALL_LAPTOP } from './browser.ts';
import { ROOT } from './server.ts';
import { writeTableFile } from './at-once.ts';

export const FILE = join(ROOT, 'limbo.html');
export const FILE_URL = pathToFileURL(FILE).href;
/** Not a secure context, as a host on a LAN is not. The browser is handed the file, so nothing is looked up. */
export const PLAIN_HTTP = 'http://limbo.test/';

/** Gives a suite a browser, and returns a function that opens limbo.html on a new device whose network is off. */
export function offlineChromium() {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  return async ({ url = FILE_URL, hash = '', device = SMALL_LAPTOP, prepare } = {}) => {
    const context = await browser.newContext({ reducedMotion: 'reduce', offline: true, ...device });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on('weberror', (error) => faults.push(error.error().stack));
    // The page's policy would stop a request before it is made, and say so here.
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('request', (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await context.route(PLAIN_HTTP, (route) => route.fulfill({ path: FILE }));
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    await page.goto(url + hash);
    return page;
  };
}

export async function secondTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

export const card = (page, name) => page.getByRole('region', { name, exact: true });

export const chooseFile = (page, label, name, content) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

/** From the first screen, lists every table. */
export const listTables = (page) => button(page, 'Tables').click();

/** From the first screen, imports a world as "Evening" and opens it. */
export async function openWorld(page, world, link) {
  await listTables(page);
  await chooseFile(page, 'Import a table', 'evening.json', writeTableFile(newContents('Evening', world)));
  await card(page, 'Evening').getByRole('link', { name: link }).click();
  await page.locator('.table-page').waitFor();
}

export async function follow(page, link) {
  await button(page, 'Menu').click();
  await Promise.all([page.waitForEvent('load'), page.getByRole('link', { name: link }).click()]);
}

/** The bytes of the file that a button saves. */
export async function saved(page, locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), locator.click()]);
  return readFileSync(await download.path());
}

export async function say(page, text) {
  await page.locator('.chat input').fill(text);
  await page.locator('.chat input').press('Enter');
}

import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { button, chromiumPath, launch, SMALL_LAPTOP, visit } from './browser.ts';
import { api, connect } from './seat.ts';
import { serveWorld } from './server.ts';

if (!chromiumPath) {
  const advice = 'No Chromium was found. Put one on PATH, or name it in LIMBO_CHROMIUM.';
  if (process.env.CI) throw new Error(advice);
  process.stderr.write(`${advice} The browser tests are skipped.\n`);
}

export const textOf = (page, selector) => () => page.locator(selector).textContent();
export const logOf = (page) => textOf(page, '.log');
export const clockOf = (page) => textOf(page, '[role=timer]');
export const statusOf = (page) => textOf(page, '.status');

/** Gives a suite a browser, and returns a function that serves a world and opens it as its GM. */
export function inChromium() {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  return async (world) => {
    const table = { server: await serveWorld(world), faults: [] };
    onTestFinished(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      await table.server.discard();
    });
    const gm = await visit(browser, table.server.hostLink, SMALL_LAPTOP, table.faults);
    await gm.getByRole('link', { name: 'Open as GM' }).click();
    await button(gm, 'Invite').click();
    const invitation = await gm.getByLabel('Invitation').inputValue();
    const invitationText = await gm.getByRole('dialog').textContent();
    await button(gm, 'Close').click();
    async function invite(device) {
      const page = await visit(browser, invitation, device, table.faults);
      await page.locator('canvas').waitFor();
      return page;
    }
    await gm.locator('canvas').waitFor();
    return Object.assign(table, { gm, invitation, invitationText, invite });
  };
}

inChromium.available = Boolean(chromiumPath);

/** A GM with no page, at a server's first table. */
export const gmLine = async (server) => connect(server, (await api(server, 'tables', server.hostKey)).tables[0].gmKey);

export async function menu(page, item) {
  await button(page, 'Menu').click();
  await button(page, item).click();
}

/** On a phone, a tap on the open tab would lower its sheet. */
export async function tab(page, name) {
  const wanted = page.getByRole('tab', { name });
  if ((await wanted.getAttribute('aria-selected')) !== 'true') await wanted.click();
}

export const mainButton = (page) => page.locator('.actions .two-line');
export const tapMap = (page, x, y) => page.locator('.map').click({ position: { x, y } });
export const offer = (page, name) => page.getByRole('menuitem', { name });

/** Puts a template in the GM's hand. */
export async function takeTemplate(gm, label) {
  await tab(gm, 'Creatures');
  await gm.getByText('Add creatures').waitFor();
  const choice = button(gm, `Place ${label}`);
  if (!(await choice.isVisible())) await gm.getByText('Add creatures').click();
  await choice.click();
}

export const listed = (gm, name) => gm.locator('.listed', { has: gm.getByText(name, { exact: true }) });
export const bannersOf = (page) => textOf(page, '.banners');

export async function pick(gm, name) {
  await tab(gm, 'Creatures');
  await listed(gm, name).click();
  await gm.locator('.actions h2', { hasText: name }).waitFor();
  await gm.locator('.inspector').waitFor();
}

export async function typeDice(page, total) {
  // Each question has a field of its own, and the next may have the same words.
  const field = await page.getByLabel('Dice total').elementHandle();
  await field.fill(total);
  await field.press('Enter');
  await field.waitForElementState('hidden');
}

/** Says yes to the question about a cost. */
export async function agreeTo(page, cost) {
  await page.locator('.costs').getByText(cost).waitFor();
  await button(page, 'Do it anyway').press('Enter');
  await page.locator('.costs').waitFor({ state: 'detached' });
}

export async function skipMenu(gm, item) {
  await button(gm, 'Skip…').click();
  await button(gm, item).click();
}

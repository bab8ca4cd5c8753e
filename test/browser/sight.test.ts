import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { button, chromiumPath, launch, shot, SMALL_LAPTOP, visit } from '../support/browser.ts';
import { linked } from '../support/links.ts';
import { coloursAt, fitMap } from '../support/picture.ts';
import { proxyTo } from '../support/proxy.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api } from '../support/seat.ts';
import { serveWorld } from '../support/server.ts';

const SMALL_PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

describe.skipIf(!chromiumPath)('raw Limbo beyond the shore', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  /** A's seat at a table, behind a proxy, once A's hold of that radius has filled. */
  async function seatOnHold(radius, prepare) {
    const table = scene({ A: ANARCH, B: { ...ANARCH, at: [radius - 5, 0] } }, { raw: null });
    table.do('gm', { do: 'grant', who: 'A', radius });
    prepare?.(table);
    table.wait(radius);
    const server = await serveWorld(table.world);
    const [[{ invitation }], proxy] = [(await api(server, 'tables', server.hostKey)).tables, await proxyTo(server)];
    const { key } = await api(server, 'seats', invitation, {});
    const [seat, faults] = [await linked(server.origin, key), []];
    await seat.send({ do: 'sit', creature: table.named('A').id });
    seat.close();
    onTestFinished(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      proxy.close();
      await server.discard();
      expect(faults).toEqual([]);
    });
    async function open(device) {
      const page = await visit(browser, `${proxy.origin}/#seat=${key}`, device, faults);
      await page.locator('canvas').waitFor();
      return page;
    }
    return { open, proxy };
  }

  /** What the page names under the mouse, at that many times the fitted hold's radius to the west of the map's middle. */
  async function namedAt(page, radii) {
    const { x, y, width, height } = await page.locator('.map').boundingBox();
    await page.mouse.move(x + width / 2 - (radii * Math.min(width, height)) / 2.3, y + height / 2);
    return page.locator('.hover').textContent();
  }

  test('shows around an island of several holds, for 60 yd', async () => {
    const { open } = await seatOnHold(70, (table) => table.do('gm', { do: 'grant', who: 'B', radius: 40 }));
    const page = await open(SMALL_LAPTOP);
    await button(page, 'Fit the hold').click();
    for (let count = 0; count < 2; count++) await button(page, 'Zoom out').click();
    await expect.poll(() => namedAt(page, 135 / 70 / 2.25), { timeout: 20_000 }).toBe('Out of sight');
    await expect.poll(() => namedAt(page, 125 / 70 / 2.25), { timeout: 20_000 }).toMatch(/^Raw /);
    await shot(page, 'sight-island');
  });

  test('comes to the map as it is zoomed out to the shore of a wide hold', async () => {
    const page = await (await seatOnHold(300)).open(SMALL_LAPTOP);
    await button(page, 'Fit the hold').click();
    await expect.poll(() => namedAt(page, 1.1), { timeout: 20_000 }).toMatch(/^Raw (?!Limbo)/);
    await shot(page, 'sight-wide');
  });

  test('glitters where a shore has too many areas to send', async () => {
    const page = await (await seatOnHold(800)).open(SMALL_LAPTOP);
    const onPage = await fitMap(page, 800);
    const brightness = async () =>
      (
        await coloursAt(
          page,
          [-840, -900].map((x) => onPage({ x, y: 0 })),
        )
      ).map((colour) => colour[0] + colour[2] > 130);
    await expect.poll(brightness, { timeout: 20_000 }).toEqual([true, false]);
    await shot(page, 'sight-glitter');
  });

  test('is drawn on a slow line while the rest is still arriving', async () => {
    const { open, proxy } = await seatOnHold(140);
    const page = await open(SMALL_PHONE);
    // The page's own files are in the browser's cache by now.
    proxy.bytesPerSecond = 12_000;
    await page.reload();
    const loading = page.getByText('Loading the map');
    await loading.waitFor();
    await page.locator('canvas').waitFor();
    await shot(page, 'sight-loading');
    await loading.waitFor({ state: 'hidden' });
    expect(await page.locator('.banners.offline').count()).toBe(0);
    await button(page, 'Fit the hold').click();
    await shot(page, 'sight-phone');
  });
});

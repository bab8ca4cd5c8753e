import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { button, chromiumPath, launch, shot, SOIL, visit } from '../support/browser.ts';
import { clockOf } from '../support/evening.ts';
import { misplacedControls, SIZES } from '../support/layout.ts';
import { api } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

const PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

const link = (page, name) => page.getByRole('link', { name });
const motionOf = (page) => page.locator('.backdrop[data-motion]').getAttribute('data-motion');

/** What is wrong with the screen at each size: axe's serious faults, and controls that a thumb would miss. */
async function faultsOf(page, name) {
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () =>
    (await window.axe.run({ resultTypes: ['violations'] })).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 90)}`)),
  );
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await shot(page, `first-${name}-${size.width}`);
    const small = await page.evaluate(() =>
      [...document.querySelectorAll('button, input, summary, a')]
        .filter((each) => each.checkVisibility())
        .map((each) => each.closest('label') ?? each)
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => `${each.outerHTML.slice(0, 60)} is small`),
    );
    faults.push(...[...small, ...(await misplacedControls(page))].map((fault) => `${size.width}: ${fault}`));
  }
  return faults.map((fault) => `${name}, ${fault}`);
}

/** The share of a picture that is grass. */
const grassIn = (image) =>
  image.evaluate(async (element, soil) => {
    await element.decode();
    const context = new OffscreenCanvas(50, 40).getContext('2d');
    context.drawImage(element, 0, 0, 50, 40);
    const { data } = context.getImageData(0, 0, 50, 40);
    const isGrass = (pixel) => soil.every((value, channel) => Math.abs(data[4 * pixel + channel] - value) < 30);
    return Array.from({ length: 2000 }, (_, pixel) => pixel).filter(isGrass).length / 2000;
  }, SOIL);

describe.skipIf(!chromiumPath)('the first screen in Chromium', () => {
  let browser, server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launch(), startServer()]);
  });
  afterAll(() => Promise.all([browser.close(), server.discard()]));

  /** `inPainter` is a script that is run in the painter's worker before its own. */
  async function open(address, { device = { ...PHONE, isMobile: false }, inPainter } = {}) {
    const faults = [];
    const page = await visit(browser, `${server.origin}/healthz`, device, faults);
    onTestFinished(async () => {
      await page.context().close();
      expect(faults).toEqual([]);
    });
    if (inPainter) {
      await page.context().route('**/assets/worker-*', async (route) => {
        const script = await (await route.fetch()).text();
        await route.fulfill({ contentType: 'text/javascript', body: `${inPainter};${script}` });
      });
    }
    await page.goto(address);
    return page;
  }
  const NO_WEBGL = 'OffscreenCanvas.prototype.getContext = () => null';

  test('scenes and tables are painted from their worlds, over a backdrop that honours reduced motion', async () => {
    const page = await open(server.hostLink);
    expect(await motionOf(page)).toBe('still');
    expect(await grassIn(link(page, 'Continue').locator('img'))).toBeGreaterThan(0.1);
    await shot(page, 'first-painted');
    await button(page, /^Run a table/).click();
    const pictureOf = (scene) => page.locator('.scene', { hasText: scene }).locator('img');
    expect(await grassIn(pictureOf('A haven'))).toBeGreaterThan(0.1);
    expect(await grassIn(pictureOf('A journey'))).toBeLessThan(0.01);
  });

  test('the backdrop moves while its frames are cheap, and stops once they are dear', async () => {
    const page = await open(server.origin, {
      device: { viewport: { width: 320, height: 480 }, reducedMotion: 'no-preference' },
      inPainter: '{ let now = 0; self.stepMs = 0; performance.now = () => (now += self.stepMs); }',
    });
    expect(await motionOf(page)).toBe('moving');
    const frame = () => page.locator('.backdrop').evaluate((canvas) => canvas.toDataURL());
    const first = await frame();
    await expect.poll(async () => (await frame()) === first).toBe(false);
    await page.workers()[0].evaluate(() => (self.stepMs = 100));
    await page.locator('[data-motion=still]').waitFor();
  });

  test('with no WebGL, and trouble to tell of, every panel fits every size and passes axe', async () => {
    const page = await open(server.hostLink, { inPainter: NO_WEBGL });
    expect(await motionOf(page)).toBe('none');
    expect(await page.locator('body').innerText()).not.toMatch(/licence|Steve Jackson|limbo restore|http:/);
    const faults = await faultsOf(page, 'home');
    for (const panel of ['Run a table', 'Tables', 'Hosting', 'About']) {
      await button(page, new RegExp(`^${panel}`)).click();
      for (const summary of await page.locator('summary').all()) await summary.click();
      faults.push(...(await faultsOf(page, panel)));
      await page.keyboard.press('Escape');
    }
    const listing = await api(server, 'tables', server.hostKey);
    const storage = {
      ...listing.storage,
      trouble: 'No backup was made, because the disk is nearly full. Free some space.',
    };
    await page.route('**/api/tables', (route) => route.fulfill({ json: { ...listing, storage } }));
    await page.reload();
    await page.getByText(storage.trouble).waitFor();
    expect([...faults, ...(await faultsOf(page, 'trouble'))]).toEqual([]);
  });

  test('the keyboard alone makes a table from a scene, and Continue then leads to it', async () => {
    const page = await open(server.hostLink, { inPainter: NO_WEBGL });
    await link(page, 'Play now').waitFor();
    const focusAfter = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return () => page.evaluate(() => (document.activeElement.closest('label') ?? document.activeElement).textContent);
    };
    await expect.poll(await focusAfter('Tab')).toMatch(/^Play now/);
    await expect.poll(await focusAfter('Tab', 'Enter')).toMatch(/^A haven/);
    await expect.poll(await focusAfter('Escape')).toMatch(/^Run a table/);
    await expect.poll(await focusAfter('Enter')).toMatch(/^A haven/);
    await focusAfter('ArrowDown', 'Tab', 'Enter');
    await expect.poll(() => page.title()).toBe('GM · The Silent Bell');
    await api(server, 'tables', server.hostKey, { name: 'Newer' });
    await page.goto(server.origin);
    await link(page, 'Continue The Silent Bell').waitFor();
  });

  test('one tap on Play now is a character on a running clock, and leaves nothing of the first screen', async () => {
    const page = await open(server.hostLink, { device: PHONE });
    await link(page, 'Play now').tap();
    await page.locator('.map canvas').waitFor();
    expect([await page.title(), await page.locator('canvas').count()]).toEqual([
      expect.stringMatching(/^Wren · Crossing \w{5}$/),
      1,
    ]);
    const before = await clockOf(page)();
    await expect.poll(clockOf(page)).not.toBe(before);
    await shot(page, 'first-playing');
    await page.goBack();
    await link(page, /^Continue Crossing.*Play on/).waitFor();
  });

  test('a visitor is welcomed, fetches nothing of the host’s page, and can continue at a seat', async () => {
    const page = await open(server.origin, { inPainter: NO_WEBGL });
    await page.getByText('open the invitation that your GM sent you').waitFor();
    expect(await page.locator('a, button').allTextContents()).toEqual(['About']);
    const faults = await faultsOf(page, 'visitor');
    await page.goto(`${server.origin}/healthz`);
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    await page.goto(server.invitation);
    await button(page, /^Mira/).click();
    await expect.poll(() => page.title()).toContain('Mira');
    expect(fetched.filter((url) => /host-page|first-screen|worker-/.test(url))).toEqual([]);
    await page.goto(server.origin);
    await link(page, 'Continue The Keeper’s haven Play Mira').waitFor();
    expect([...faults, ...(await faultsOf(page, 'returning'))]).toEqual([]);
    expect(fetched.filter((url) => url.includes('host-page'))).toEqual([]);
  });
});

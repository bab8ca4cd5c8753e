import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { BROWSERS } from '../../client/vite.config.ts';
import { button, chromiumPath, launch, shot, SMALL_LAPTOP, visit } from '../support/browser.ts';
import { api } from '../support/seat.ts';
import { ROOT, startServer } from '../support/server.ts';

describe.skipIf(!chromiumPath)('the host’s page in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  async function hosting(options) {
    const [server, faults] = [await startServer(options), []];
    const page = await visit(browser, server.hostLink, SMALL_LAPTOP, faults);
    onTestFinished(() => Promise.all([page.context().close(), server.discard()]));
    await button(page, 'Hosting').waitFor();
    const names = async () => (await api(server, 'tables', server.hostKey)).tables.slice(1).map(({ name }) => name);
    return { server, page, faults, names };
  }

  /** Holds back the page's posts, as a slow line does, until the function that it returns is called. */
  async function holdPosts(page) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/api/**', async (route) => {
      if (route.request().method() === 'POST') await released;
      await route.continue();
    });
    return release;
  }

  const outcomesOf = (page) => () => page.locator('.outcomes').textContent();

  test('on a slow line each action is busy and acts once, and its reply spares what is being typed', async () => {
    const { page, faults, names } = await hosting();
    const release = await holdPosts(page);
    const newName = page.getByLabel('New name').first();
    await button(page, 'Tables').click();
    await page.getByText('Rename, copy, export or delete').click();
    for (let press = 0; press < 2; press++) await button(page, 'Make a copy').press('Enter');
    await newName.fill('Haven');
    await newName.press('Enter');
    await newName.fill('Haven of ');
    expect(await page.locator('[aria-busy=true]').count()).toBe(2);
    release();
    await expect.poll(() => page.locator('[aria-busy=true]').count()).toBe(0);
    expect([await names(), await newName.inputValue()]).toEqual([[expect.stringContaining('(copy)')], 'Haven of ']);

    await button(page, 'Close').click();
    await button(page, /^Run a table/).click();
    const releaseAgain = await holdPosts(page);
    await page.getByLabel('Table name').fill('First');
    for (let press = 0; press < 2; press++) await page.getByLabel('Table name').press('Enter');
    releaseAgain();
    await expect.poll(() => page.title()).toBe('GM · First');
    expect([(await names()).slice(1), faults]).toEqual([['First'], []]);
  });

  test('a failure keeps what was typed, and stays through later successes until it is dismissed', async () => {
    const { page, names } = await hosting();
    await page.route('**/api/tables', (route) => route.abort(), { times: 1 });
    await button(page, /^Run a table/).click();
    await page.getByLabel('Table name').fill('Kept');
    await button(page, 'Make table').click();
    await expect.poll(outcomesOf(page)).toContain('cannot be reached');
    expect(await page.getByLabel('Table name').inputValue()).toBe('Kept');
    await button(page, 'Close').click();
    await button(page, 'Tables').click();
    await page.getByText('Rename, copy, export or delete').click();
    await button(page, 'Make a copy').click();
    await expect.poll(outcomesOf(page)).toMatch(/cannot be reached.*Copied/);
    await page.setViewportSize({ width: 360, height: 560 });
    await shot(page, 'host-outcomes');
    await button(page, 'OK').first().click();
    expect([await outcomesOf(page)(), await names()]).toEqual([
      'Copied “The Keeper’s haven”.OK',
      ['The Keeper’s haven (copy)'],
    ]);
  });

  test('Invite leads the host to the switches, and the open table’s link follows them', async () => {
    const { server, page: gm, faults } = await hosting();
    await shot(gm, 'host-page');
    await gm.getByRole('link', { name: 'Open as GM' }).click();
    await button(gm, 'Invite').click();
    await shot(gm, 'invite-local');
    const opening = gm.context().waitForEvent('page');
    await gm.getByRole('link', { name: 'Let other devices in' }).click();
    const host = await opening;
    await host.getByLabel('Let in phones').check();
    await expect.poll(outcomesOf(host)).toContain('The local network can join.');
    expect((await api(server, 'tables', server.hostKey)).network.localNetwork).toBe(true);
    await host.setViewportSize({ width: 360, height: 560 });
    await shot(host, 'host-network');
    await host.getByLabel('Let in phones').uncheck();
    await expect.poll(outcomesOf(host)).toContain('The local network can no longer join.');
    await host.getByLabel('Public address').fill('https://limbo.example');
    await button(host, 'Save').click();
    await expect.poll(() => gm.getByLabel('Invitation').inputValue()).toMatch(/^https:\/\/limbo\.example\/#join=/);
    expect(faults).toEqual([]);
  });

  test('a computer with several addresses offers them, and damage is shown at the top', async () => {
    const { server, page } = await hosting();
    const listing = await api(server, 'tables', server.hostKey);
    const adapters = [
      { name: 'Wi-Fi', address: '10.0.0.12' },
      { name: 'VirtualBox', address: '192.168.56.1' },
    ];
    const json = {
      ...listing,
      address: { origin: 'http://10.0.0.12:2567', localOnly: false },
      network: { ...listing.network, localNetwork: true, adapters },
      storage: { ...listing.storage, trouble: 'The database is damaged.' },
    };
    await page.route('**/api/tables', (route) => route.fulfill({ json }));
    await page.setViewportSize({ width: 360, height: 560 });
    await page.reload();
    await expect.poll(() => page.getByRole('alert').textContent()).toBe('The database is damaged.');
    await shot(page, 'host-adapters');
    await button(page, 'Hosting').click();
    const sent = page.waitForRequest('**/api/network');
    await page
      .getByRole('combobox', { name: 'This computer’s address' })
      .selectOption({ label: '192.168.56.1 (VirtualBox)' });
    expect((await sent).postDataJSON()).toEqual({ localAddress: '192.168.56.1' });
  });

  test('the host’s link is renewed twice in a browser that stays in, and the old one says what to do', async () => {
    const { server, page, faults } = await hosting({ flags: ['--host', '127.0.0.1'] });
    await button(page, 'Hosting').click();
    expect(await page.getByLabel('Let in phones').isDisabled()).toBe(true);
    const other = await visit(browser, server.hostLink, SMALL_LAPTOP, faults);
    await button(other, 'Hosting').waitFor();
    await page.getByText('The host’s link', { exact: true }).click();
    const link = () => page.getByLabel('The host’s link').inputValue();
    for (let round = 0; round < 2; round++) {
      const before = await link();
      await button(page, 'Renew the host’s link').press('Enter');
      await expect.poll(link).not.toBe(before);
      await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    }
    await shot(page, 'host-link');
    await Promise.all([page.reload(), other.reload()]);
    await button(page, 'Hosting').waitFor();
    await other.getByText(/no longer opens the host’s page.*limbo renew-host/).waitFor();
    expect(faults).toEqual([]);
  });

  test('a browser without popovers is told which ones work, as the README and the build have it', async () => {
    const { server, page, faults } = await hosting();
    await page.addInitScript(() => delete HTMLElement.prototype.popover);
    await page.goto(`${server.origin}/icon.svg`);
    await page.goto(server.invitation);
    const notice = await page.locator('body').innerText();
    await shot(page, 'too-old');
    expect([notice, page.url(), faults]).toEqual([
      expect.stringMatching(/too old for Limbo[^]*iOS 17\.$/),
      server.invitation,
      [],
    ]);
    for (const text of [notice, readFileSync(join(ROOT, 'README.md'), 'utf8')])
      expect(BROWSERS.filter((each) => !text.toLowerCase().replaceAll(' ', '').includes(each))).toEqual([]);
  });
});

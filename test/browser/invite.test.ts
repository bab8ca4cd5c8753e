import { encode } from 'uqr';
import { expect, onTestFinished, test } from 'vitest';
import { button, chromiumPath, launch, SMALL_LAPTOP, shot, visit } from '../support/browser.ts';
import { freePort } from '../support/daemons.ts';
import { makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

test.skipIf(!chromiumPath)('an invitation that other devices can open is shown as a QR code', async () => {
  const [port, browser] = [await freePort(), await launch()];
  const server = await startServer({ port, flags: ['--public-url', 'https://limbo.example.org'] });
  onTestFinished(() => Promise.all([browser.close(), server.discard()]));
  const origin = `http://127.0.0.1:${port}`;
  const { gmKey, invitation } = await makeTable({ origin, hostKey: server.hostKey });
  const page = await visit(browser, `${origin}/#gm=${gmKey}`, SMALL_LAPTOP, []);
  await button(page, 'Invite').click();
  const path = await page.getByRole('img', { name: 'The link as a QR code' }).locator('path').getAttribute('d');
  const { data } = encode(`https://limbo.example.org/#join=${invitation}`, { border: 4 });
  const drawn = new Set(path.match(/\d+ \d+/g));
  expect(data.map((row, y) => row.map((_, x) => drawn.has(`${x} ${y}`)))).toEqual(data);
  await shot(page, 'invite');
});

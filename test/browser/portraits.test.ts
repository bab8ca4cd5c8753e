import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readTableFile } from '../../shared/files/table-file.ts';
import { newWorld } from '../../shared/game/world.ts';
import { button, PHONE, shot } from '../support/browser.ts';
import { inChromium, textOf } from '../support/evening.ts';
import { png, TURNED_JPEG } from '../support/images.ts';
import { card, follow, listTables, offlineChromium, PLAIN_HTTP, saved } from '../support/offline.ts';
import { api, download } from '../support/seat.ts';
import { ROOT } from '../support/server.ts';
import { gcsSheet } from '../support/sheets.ts';

const GREEN = png({ width: 1500, height: 900 });

async function dropSheet(page, portrait) {
  const text = JSON.stringify(
    gcsSheet({ profile: { name: 'Odile', portrait: Buffer.from(portrait).toString('base64') } }),
  );
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], 'odile.gcs'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, text);
}

async function submit(page, label) {
  await page.getByRole('dialog').getByRole('button', { name: label, exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

/** The size of the picture on Odile's token in an exported table, and the strongest colour of its top right corner. */
function tokenIn(page, file) {
  const { world, assets } = readTableFile(String(file));
  const { token } = Object.values(world.creatures).find(({ sheet }) => sheet.name === 'Odile');
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const colour = pen.getImageData(image.width - 2, 1, 1, 1).data.slice(0, 3);
      return `${image.width}x${image.height} ${['red', 'green', 'blue'][colour.indexOf(Math.max(...colour))]}`;
    },
    [...assets.find(({ hash }) => hash === token.picture).bytes],
  );
}

describe.skipIf(!inChromium.available)('on a server', () => {
  const evening = inChromium();

  test('a file’s portrait becomes a small square token, the right way up, and a damaged one loses nothing', async () => {
    const { server, gm, invite, faults } = await evening(newWorld('portraits', { raw: 'air' }));
    const [{ gmKey }] = (await api(server, 'tables', server.hostKey)).tables;
    const token = async () => tokenIn(gm, await download(server, 'export', gmKey));
    const phone = await invite({ ...PHONE, viewport: { width: 360, height: 560 } });
    await dropSheet(phone, GREEN);
    await expect.poll(() => phone.getByAltText('portrait').evaluate(({ naturalWidth }) => naturalWidth)).toBe(256);
    await shot(phone, 'portrait');
    await submit(phone, 'Enter Limbo');
    expect(await token()).toBe('256x256 green');

    await dropSheet(phone, TURNED_JPEG);
    await submit(phone, 'Update');
    expect(await token()).toBe('16x16 red');

    await dropSheet(phone, png({ pixels: Buffer.from('These are no pixels') }));
    await expect.poll(textOf(phone, 'dialog')).toContain('The portrait is left out. The picture is damaged');
    await submit(phone, 'Update');
    expect([await token(), faults]).toEqual(['16x16 red', []]);
  });
});

describe.skipIf(!inChromium.available)('in limbo.html', () => {
  const open = offlineChromium();

  test('6. Version 2 of the database takes a portrait, which outlasts a reload and is in a copy', async () => {
    const { world, log, ...file } = JSON.parse(readFileSync(join(ROOT, 'test/saves/format-5.limbo.json'), 'utf8'));
    const parts = Object.entries(Object.assign({}, ...[...file.checkpoints, file].map((each) => each.parts)));
    const page = await open({ url: 'about:blank' });
    await page.route(`${PLAIN_HTTP}empty`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(`${PLAIN_HTTP}empty`);
    // The layout as it was released, written without the page's help.
    await page.evaluate(
      (old) =>
        new Promise((done) => {
          const request = indexedDB.open('limbo', 2);
          request.onupgradeneeded = () => {
            const make = (...settings) => request.result.createObjectStore(...settings);
            const timeline = { nextId: 0, undo: [], redo: [], checkpoints: [] };
            const save = { paused: true, speed: 1, seats: new Map(), invitation: 'a', watchKey: 'b', receipts: '{}' };
            const row = { id: 'old', name: 'Old', tick: old.tick, deleted: false, createdMs: 0, fence: 3 };
            const uses = old.parts.map(([key]) => key);
            make('tables', { keyPath: 'id' }).put(row);
            make('unfinished', { keyPath: 'id' });
            make('saves').put({ ...save, timeline, tick: old.tick, world: old.world, uses }, ['old']);
            make('log').put(old.log, ['old', 0]);
            make('checkpoints');
            const partStore = make('parts');
            for (const [key, value] of old.parts)
              partStore.put({ key, text: JSON.stringify(value), uses: typeof value[0] === 'string' ? value : [] }, [
                'old',
                key,
              ]);
          };
          request.onsuccess = () => done(request.result.close());
        }),
      { tick: world.tick, world: JSON.stringify(world), log, parts },
    );
    await page.goto(`${PLAIN_HTTP}#gm/old`);
    await page.getByRole('timer').waitFor();
    await dropSheet(page, GREEN);
    await page.getByLabel('A character for a player').check();
    await submit(page, 'Add');
    await page.reload();
    await follow(page, 'All tables');
    await listTables(page);
    await card(page, 'Old').getByText('Rename, copy').click();
    await button(card(page, 'Old'), 'Make a copy').click();
    const copy = card(page, 'Old (copy)');
    await copy.getByText('Rename, copy').click();
    const exported = await saved(page, button(copy, 'Export'));
    expect(await tokenIn(page, exported)).toBe('256x256 green');
    expect(readTableFile(String(exported)).world.creatures).toMatchObject(
      Object.fromEntries(Object.entries(world.creatures).map(([id, { hp }]) => [id, { hp }])),
    );
  });
});

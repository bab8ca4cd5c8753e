import { readdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readTableFile } from '../../shared/files/table-file.ts';
import { sampleWorld } from '../../shared/game/presets.ts';
import { button } from '../support/browser.ts';
import { clockOf, inChromium, logOf, menu, statusOf, tab, takeTemplate } from '../support/evening.ts';
import {
  card,
  chooseFile,
  FILE,
  follow,
  listTables,
  offlineChromium,
  openWorld,
  say,
  saved,
} from '../support/offline.ts';
import { scene } from '../support/scene.ts';
import { api, connect, download } from '../support/seat.ts';
import { ROOT, serveWorld } from '../support/server.ts';
import { gcsSheet } from '../support/sheets.ts';

const SERVERS_WORDS = /invit|\blinks?\b|\bseats?\b|server|\bhost’s|GM (comes back and )?runs/i;
const SMALL_PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

const withLurker = () => scene({ Mira: {}, Lurker: { hidden: true, at: [3, 0] } }).world;

test('limbo.html is at most 4 MB', () => {
  expect(statSync(FILE).size).toBeLessThanOrEqual(4_000_000);
});

test('the served page has neither the table nor the offline page’s code', () => {
  const assets = join(ROOT, 'dist/assets');
  const served = readdirSync(assets).map((name) => readFileSync(join(assets, name), 'utf8'));
  const [packed] = /H4sI[\w+/=]+/.exec(readFileSync(FILE, 'utf8'));
  const offline = String(gunzipSync(Buffer.from(packed, 'base64')));
  for (const mark of [
    'limbo/rows',
    'limbo/open/',
    'solo-clock',
    'There is no such checkpoint',
    'is not an exported Limbo table',
  ]) {
    expect(offline.includes(mark), mark).toBe(true);
    expect(
      served.some((text) => text.includes(mark)),
      mark,
    ).toBe(false);
  }
});

describe.skipIf(!inChromium.available)('limbo.html, with the network off', () => {
  const open = offlineChromium();

  test('a first visit claims and builds among bots, reloads, and finds it all there', async () => {
    const page = await open();
    await button(page, /^Run a table/).click();
    await button(page, 'Make table').click();
    await follow(page, 'Be a player');
    await button(page, /^Zeth/).click();
    await menu(page, 'Add a bot');
    await button(page, 'Add a builder').click();
    await page.getByLabel('Radius').selectOption({ index: 1 });
    // A first visit has dice of its own, so a claim can fail.
    const tries = async () => (await logOf(page)()).match(/Zeth (claims|fails)/g) ?? [];
    for (let count = 1; !(await tries()).includes('Zeth claims'); count++) {
      await button(page, /^Claim/).press('Enter');
      await expect.poll(tries).toHaveLength(count);
    }
    await tab(page, 'Shape');
    await button(page, /^Hut/).click();
    await page.locator('.map').click();
    await expect.poll(logOf(page)).toContain('Zeth shapes a hut');
    expect(await logOf(page)()).toContain('Builder bot 1 arrives');
    await button(page, 'Pause').click();
    await button(page, 'Run').waitFor();

    const state = async () => {
      await tab(page, 'Status');
      const { world } = readTableFile(String(await saved(page, button(page, 'Export it'))));
      const shown = [await page.title(), await clockOf(page)(), await logOf(page)(), await statusOf(page)()];
      return { shown, world: { ...world, playedSeconds: 0 } };
    };
    const before = await state();
    const zeth = Object.values(before.world.creatures).find(({ sheet }) => sheet.name === 'Zeth');
    const edits = Object.values(before.world.limbo.islands).flatMap((island) => island.edits);
    expect(edits).toContainEqual(expect.objectContaining({ shaper: zeth.id, feature: 'hut' }));
    for (const _ of ['once', 'twice']) {
      await page.reload();
      await button(page, 'Release').waitFor();
      expect(await state()).toEqual(before);
    }
    await page.goto(page.url().split('#')[0]);
    await page.getByRole('link', { name: 'Continue A haven' }).click();
    await expect.poll(logOf(page)).toContain('Zeth shapes a hut');
  });

  test('one tap starts a Crossing, which can be paused, left and played on', async () => {
    const page = await open();
    await page.getByRole('link', { name: 'Play now' }).click();
    await expect.poll(clockOf(page)).toMatch(/^14:/);
    await button(page, 'Pause').click();
    await page.getByText('Paused.').waitFor();
    const before = [await page.title(), await clockOf(page)()];
    await follow(page, 'All tables');
    await page.getByRole('link', { name: /^Continue Crossing/ }).click();
    await page.getByText('Paused.').waitFor();
    expect([await page.title(), await clockOf(page)()]).toEqual(before);
    await button(page, 'Go on').first().click();
    await expect.poll(clockOf(page)).not.toBe(before[1]);
    await menu(page, 'Replays and recaps');
    const replay = String(await saved(page, button(page, 'Save the replay')));
    expect(replay).toMatch(/"reel":"players".*H4sI/s);
  });

  test('a player has the clock but no secrets, and can be the GM, undo after a reload, and come back', async () => {
    const page = await open({ hash: '#tables' });
    const expectPlainWords = async () => expect(await page.locator('body').innerText()).not.toMatch(SERVERS_WORDS);
    await openWorld(page, withLurker(), 'Play');
    await expectPlainWords();
    await button(page, /^Mira/).click();
    await expect.poll(clockOf(page)).not.toBe('0:00:00');
    await page.keyboard.press('p');
    await button(page, 'Run').waitFor();
    for (const _ of ['once', 'twice']) {
      await menu(page, 'Add a bot');
      await button(page, 'Add a builder').click();
    }
    await expect.poll(logOf(page)).toMatch(/Builder bot 2 arrives.*Builder bot 1 arrives/);
    await page.getByLabel('Speed').selectOption('×10');
    await expect.poll(logOf(page)).toMatch(/Builder bot 1 (claims|fails)/);
    await button(page, 'Pause').click();
    await button(page, 'Run').waitFor();
    expect(await page.content().then((html) => html.includes('Lurker'))).toBe(false);
    await expectPlainWords();

    await follow(page, 'Be the GM');
    await button(page, /^Lurker/).waitFor();
    for (const _ of ['the clock', 'a bot']) await page.keyboard.press('Control+z');
    await button(page, /^Builder bot 2/).waitFor({ state: 'detached' });
    await page.reload();
    await button(page, 'Redo').click();
    await button(page, /^Builder bot 2/).waitFor();
    for (const dialog of ['Export', 'Rules and rulings', 'Keyboard shortcuts', 'Help and about']) {
      await menu(page, dialog);
      await expectPlainWords();
      await button(page, 'Close').click();
    }

    await button(page, /^Mira/).click();
    await button(page, 'View as player').click();
    await button(page, 'Back to GM').waitFor();
    await page.reload();
    await button(page, 'Back to GM').click();
    await button(page, 'Turns').click();
    await button(page, 'Next round').waitFor();

    await follow(page, 'Be a player');
    await button(page, 'End turns').click();
    await button(page, 'Run').waitFor();
    expect(await page.title()).toBe('Mira · Evening');
    await follow(page, 'All tables');
    await page.getByRole('link', { name: 'Continue Evening' }).waitFor();
    await expectPlainWords();
    await listTables(page);
    await card(page, 'Evening').locator('img').waitFor();
    await expectPlainWords();
  });

  test('what the GM was about to place is not named in a player’s view', async () => {
    const page = await open({ hash: '#tables' });
    await openWorld(page, withLurker(), 'Open as GM');
    await button(page, /^Mira/).click();
    await button(page, 'View as player').waitFor();
    await takeTemplate(page, 'Scholar');
    await page.getByText('Tap the map to place Scholar.').waitFor();
    await tab(page, 'Status');
    await button(page, 'View as player').click();
    await button(page, 'Back to GM').waitFor();
    expect(await page.locator('body').innerText()).not.toContain('Scholar');
  });

  test('a bot that the player picks stops playing itself', async () => {
    const page = await open({ hash: '#tables', device: SMALL_PHONE });
    const table = scene({ Ann: {}, Bo: { at: [3, 0] } });
    for (const who of ['Ann', 'Bo']) table.do('gm', { do: 'autopilot', who, policy: 'builder' });
    await openWorld(page, table.world, 'Play');
    await button(page, /^Ann/).tap();
    await button(page, 'Pause').tap();
    const { creatures } = readTableFile(String(await saved(page, button(page, 'Export it')))).world;
    expect(Object.values(creatures).map(({ policy }) => policy)).toEqual([null, 'builder']);
    // The top bar stays one row on a small phone, even with the word Paused in it.
    await button(page, 'Run').waitFor();
    expect((await page.locator('header').boundingBox()).height).toBeLessThan(60);
  });

  test('it reads a GCS file, and saves the players’ log and a picture', async () => {
    const page = await open({ hash: '#tables' });
    await openWorld(page, withLurker(), 'Play');
    await chooseFile(page, 'Open a GCS file', 'cut.gcs', '{"version": 5');
    await page.getByText('cut.gcs: The file is cut short').waitFor();
    await chooseFile(page, 'Open a GCS file', 'odile.gcs', `\uFEFF${JSON.stringify(gcsSheet())}`);
    await page.getByText('IQ 16: holds 150 yd').waitFor();
    await button(page, 'Enter Limbo').click();
    await button(page, 'Pause').waitFor();
    await menu(page, 'Export');
    const log = String(await saved(page, button(page, 'Save the players’ log')));
    expect(log).toMatch(/^Evening\n.*Odile Marsh arrives/s);
    expect(log).not.toContain('Lurker');
    expect(String(await saved(page, button(page, 'Save a picture of the map'))).slice(1, 4)).toBe('PNG');
  });

  test('tables are made, renamed, copied, deleted, restored and erased', async () => {
    const page = await open({ hash: '#tables' });
    const names = () => page.locator('.table-card h3').allTextContents();
    await button(page, /^Run a table/).click();
    await page.getByRole('radio', { name: 'A journey' }).check();
    await page.getByLabel('Table name').fill('Road');
    await button(page, 'Make table').click();
    await expect.poll(() => page.title()).toBe('GM · Road');
    await follow(page, 'All tables');
    await listTables(page);
    await page.getByText('Rename, copy').click();
    await page.getByLabel('New name').fill('  ');
    await button(page, 'Rename').click();
    await page.getByText('The name must not be empty.').waitFor();
    await page.getByLabel('New name').fill('Way');
    await button(page, 'Rename').click();
    await button(card(page, 'Way'), 'Make a copy').click();
    await expect.poll(names).toEqual(['Way', 'Way (copy)']);
    await button(card(page, 'Way'), 'Delete').click();
    await button(page, 'Restore').click();
    await card(page, 'Way').getByText('Rename, copy').click();
    await button(card(page, 'Way'), 'Delete').click();
    page.once('dialog', (dialog) => dialog.accept());
    await button(card(page, 'Deleted tables'), 'Erase for good').click();
    await page.getByText('Erased “Way”.').waitFor();
    await chooseFile(page, 'Import a table', 'sheet.gcs', JSON.stringify(gcsSheet()));
    await page.getByText('The file is not an exported Limbo table.').waitFor();
    await page.reload();
    await listTables(page);
    await expect.poll(names).toEqual(['Way (copy)']);
    await page.getByRole('link', { name: 'Open as GM' }).click();
    await button(page, /^Galen/).waitFor();
  });

  test('a server’s export opens here, and this one’s opens on a server', async () => {
    const server = await serveWorld(sampleWorld('both ways'));
    onTestFinished(() => server.discard());
    const [{ gmKey }] = (await api(server, 'tables', server.hostKey)).tables;
    const gm = await connect(server, gmKey);
    await gm.send({ do: 'say', text: 'From the server' });
    await gm.send({ do: 'checkpoint', name: 'Early' });
    const there = await download(server, 'export', gmKey);

    const page = await open({ hash: '#tables' });
    await listTables(page);
    await chooseFile(page, 'Import a table', 'there.json', there);
    await page.getByText('Rename, copy').click();
    expect(readTableFile(String(await saved(page, button(page, 'Export'))))).toEqual(readTableFile(there));
    await page.getByRole('link', { name: 'Open as GM' }).click();
    await say(page, 'From the browser');
    await expect.poll(logOf(page)).toMatch(/From the browser.*From the server/);
    await menu(page, 'Export');
    const here = String(await saved(page, button(page, 'Save the whole table')));

    const imported = await api(server, 'import', server.hostKey, here);
    const back = readTableFile(await download(server, 'export', imported.gmKey));
    expect(back).toEqual({ ...readTableFile(here), name: 'Evening (imported)' });
    expect([back.log.length, back.checkpoints[0].label]).toEqual([2, 'Early']);
  });

  test('6. The frozen export of every format opens, and runs', async () => {
    const folder = join(ROOT, 'test/saves');
    const files = readdirSync(folder).filter((name) => name.endsWith('.limbo.json'));
    expect(files.length).toBeGreaterThan(3);
    const page = await open({ hash: '#tables' });
    for (const file of files) {
      await listTables(page);
      await chooseFile(page, 'Import a table', file, readFileSync(join(folder, file)));
      await page.getByText(`Imported ${file}.`).waitFor();
      await page.getByRole('link', { name: 'Open as GM' }).last().click();
      const before = await clockOf(page)();
      await button(page, /^(\+1 s|Back to the clock)$/).click();
      await button(page, '+1 s').click();
      await expect.poll(clockOf(page)).not.toBe(before);
      await follow(page, 'All tables');
    }
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readTableFile } from '../../shared/files/table-file.ts';
import { shot, button } from '../support/browser.ts';
import { clockOf, inChromium, logOf } from '../support/evening.ts';
import { misplacedControls } from '../support/layout.ts';
import {
  card,
  FILE_URL,
  listTables,
  offlineChromium,
  openWorld,
  PLAIN_HTTP,
  saved,
  say,
  secondTab,
} from '../support/offline.ts';
import { scene } from '../support/scene.ts';
import { ROOT } from '../support/server.ts';

const ELSEWHERE = 'This table is open in another tab.';
const { origin } = new URL(PLAIN_HTTP);

const exported = async (page) => readTableFile(String(await saved(page, button(page, 'Export it'))));
const inWorker = (page, work) => page.workers().at(-1).evaluate(work);
const secondsOf = (page) => async () =>
  (await clockOf(page)()).split(':').reduce((total, part) => 60 * total + Number(part), 0);

async function sayAndSee(page, text) {
  await say(page, text);
  await expect.poll(logOf(page)).toContain(text);
}

describe.skipIf(!inChromium.available)('the storage of limbo.html', () => {
  const open = offlineChromium();

  /** At the page's origin, with none of its code. */
  async function emptyPage() {
    const page = await open({ url: 'about:blank' });
    await page.route(`${PLAIN_HTTP}empty`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(`${PLAIN_HTTP}empty`);
    return page;
  }

  async function asGm(options) {
    const page = await open({ hash: '#tables', ...options });
    await openWorld(page, scene({ Mira: {} }).world, 'Open as GM');
    await sayAndSee(page, 'First words');
    return page;
  }

  test.each([FILE_URL, PLAIN_HTTP])('a second tab is told, and can take the table over, at %s', async (url) => {
    const first = await asGm({ url });
    expect(await first.evaluate(() => 'locks' in navigator)).toBe(url === FILE_URL);
    const second = await secondTab(first);
    await second.getByText(ELSEWHERE).waitFor();
    await sayAndSee(first, 'Still here');
    await button(second, 'Play here instead').click();
    await first.getByText(ELSEWHERE).waitFor();
    await sayAndSee(second, 'Taken');
    await button(first, 'Play here instead').click();
    await second.getByText(ELSEWHERE).waitFor();
    await expect.poll(logOf(first)).toMatch(/Taken.*Still here.*First words/);
  });

  test('a tab that never hears of being taken over has its save refused', async () => {
    const stale = await asGm();
    const second = await secondTab(stale);
    await second.getByText(ELSEWHERE).waitFor();
    await inWorker(second, () => void (BroadcastChannel.prototype.postMessage = () => {}));
    await button(second, 'Play here instead').click();
    await sayAndSee(second, 'Fresh');
    await say(stale, 'Stale');
    await stale.getByText(ELSEWHERE).waitFor();
    await second.reload();
    await expect.poll(logOf(second)).toMatch(/Fresh.*First words/);
    expect(await logOf(second)()).not.toContain('Stale');
  });

  test('a tab that crashed does not keep its table', async () => {
    const page = await asGm();
    const mark = await page.evaluate(() => Object.keys(localStorage).find((key) => key.startsWith('limbo/open/')));
    const list = await secondTab(page, `${FILE_URL}#tables`);
    await page.close();
    await list.evaluate((key) => localStorage.setItem(key, 'crashed'), mark);
    await list.getByRole('link', { name: 'Open as GM' }).click();
    await expect.poll(logOf(list)).toContain('First words');
  });

  test('a table that is renamed or deleted in another tab says so', async () => {
    const page = await asGm();
    const list = await secondTab(page, `${FILE_URL}#tables`);
    await listTables(list);
    await list.getByText('Rename, copy').click();
    await list.getByLabel('New name').fill('Night');
    await button(list, 'Rename').click();
    await expect.poll(() => page.title()).toBe('GM · Night');
    await sayAndSee(page, 'Renamed');
    await button(card(list, 'Night'), 'Delete').click();
    await page.getByText('“Night” has been deleted.').waitFor();
  });

  test('a save is strict, and one that runs out of room is told of and takes nothing with it', async () => {
    const page = await asGm();
    await inWorker(page, () => {
      const add = Reflect.get(IDBObjectStore.prototype, 'add');
      // As a browser does, it takes every request and then gives up on the whole transaction.
      IDBObjectStore.prototype.add = function (...values) {
        const { transaction } = this;
        const request = add.apply(this, values);
        self.durability = transaction.durability;
        request.addEventListener('success', () => {
          if (!self.full) return;
          Object.defineProperty(transaction, 'error', { value: new DOMException('', 'QuotaExceededError') });
          transaction.abort();
        });
        return request;
      };
      self.full = true;
    });
    await say(page, 'Too much');
    await page.getByText(/paused at its last save. This browser’s storage is full/).waitFor();
    expect(await inWorker(page, () => self.durability)).toBe('strict');
    expect(await logOf(page)()).not.toContain('Too much');
    expect((await exported(page)).log).toHaveLength(1);

    await inWorker(page, () => (self.full = false));
    await sayAndSee(page, 'Room again');
    await page.getByText(/paused at its last save/).waitFor({ state: 'detached' });
    await page.reload();
    await expect.poll(logOf(page)).toMatch(/Room again[^#]*#\d+[^#]*First words#2/);
  });

  test('a browser whose quota is used up refuses a new table, and says why', async () => {
    const page = await open({ url: PLAIN_HTTP, hash: '#tables' });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await page.reload();
    await button(page, /^Run a table/).click();
    await button(page, 'Make table').click();
    await page.getByText('This browser’s storage is full.').waitFor();
    await button(page, 'Close').click();
    await listTables(page);
    expect(await page.locator('.table-card').count()).toBe(0);
  });

  test('a table whose storage is wiped says so at once, and can still be exported whole', async () => {
    const page = await asGm({ url: PLAIN_HTTP });
    const before = await exported(page);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    await page.getByText(/This browser has cleared/).waitFor();
    expect(await exported(page)).toEqual(before);
  });

  test('a browser that blocks storage, or that a newer page has saved in, says so', async () => {
    const blocked = await open({
      prepare: () =>
        Object.defineProperty(window, 'localStorage', {
          get() {
            throw new DOMException('Access is denied for this document.', 'SecurityError');
          },
        }),
    });
    await blocked.getByText('This browser does not let the page save anything.').waitFor();

    const page = await asGm();
    await page.evaluate(() => new Promise((done) => (indexedDB.open('limbo', 1000).onsuccess = () => done())));
    await page.getByText(/paused at its last save. A newer/).waitFor();
    await page.reload();
    await page.getByText('A newer limbo.html has saved tables in this browser.').waitFor();
    expect(await page.getByRole('timer').count()).toBe(0);
  });

  test('an older page that does not give way is named, and the newer one opens once it has gone', async () => {
    const older = await emptyPage();
    await older.evaluate(
      () =>
        new Promise((done) => {
          const request = (window.request = indexedDB.open('limbo', 1));
          request.onupgradeneeded = () => {
            request.result.createObjectStore('tables', { keyPath: 'id' });
            for (const name of ['saves', 'edits', 'log', 'checkpoints']) request.result.createObjectStore(name);
          };
          request.onsuccess = () => done();
        }),
    );
    const page = await secondTab(older, `${PLAIN_HTTP}#tables`);
    await page.getByText('An older limbo.html is open in another tab.').waitFor();
    await older.close();
    await page.reload();
    await button(page, 'Tables').waitFor();
    expect(await page.getByText('An older limbo.html').count()).toBe(0);
  });

  test('it asks for lasting storage, and offers the export if that is refused', async () => {
    const granted = await asGm({
      prepare: () => isSecureContext && (navigator.storage.persist = async () => (window.asked = true)),
    });
    expect([await granted.evaluate(() => window.asked), await card(granted, 'Storage').count()]).toEqual([true, 0]);

    const refused = await asGm({ prepare: () => isSecureContext && (navigator.storage.persist = async () => false) });
    await refused.getByText('This browser may clear its storage').waitFor();
    expect((await exported(refused)).name).toBe('Evening');
    await button(card(refused, 'Storage'), 'OK').click();
    await refused.reload();
    await sayAndSee(refused, 'Again');
    expect(await card(refused, 'Storage').count()).toBe(0);
  });

  test('on a phone, the word about storage covers no prompt', async () => {
    const table = scene({ Ada: { dx: 14 }, Bo: { at: [1, 0], orders: { asksDefence: true } } });
    table.do('Ada', { do: 'attack', target: 'Bo' }, 10);
    const page = await open({
      hash: '#tables',
      prepare: () => isSecureContext && (navigator.storage.persist = async () => false),
    });
    await openWorld(page, table.world, 'Open as GM');
    await page.setViewportSize({ width: 360, height: 560 });
    await button(page, 'No defence').waitFor();
    await shot(page, 'offline-phone-prompt');
    await page.getByText('This browser may clear its storage').waitFor();
    expect(await misplacedControls(page)).toEqual([]);
  });

  test('6. Version 1 of the database opens, and a world of format 1 in it is upgraded', async () => {
    const text = readFileSync(join(ROOT, 'test/saves/format-1.limbo.json'), 'utf8');
    const { world, log } = JSON.parse(text);
    const edits = Object.values(world.limbo.islands).flatMap((island) =>
      island.edits.map((edit) => [edit.id, JSON.stringify(edit)]),
    );
    const bare = JSON.stringify(world, (key, value) => (key === 'edits' ? value.map(({ id }) => id) : value));
    const snapshot = { tick: world.tick, world: bare };
    const packed = deflateRawSync(JSON.stringify(world)).toString('base64');
    const page = await emptyPage();
    // The layout as it was first released, written without the page's help.
    await page.evaluate(
      (old) =>
        new Promise((done) => {
          const request = indexedDB.open('limbo', 1);
          request.onupgradeneeded = () => {
            const make = (...settings) => request.result.createObjectStore(...settings);
            const checkpoints = [{ id: 0, tick: old.snapshot.tick, label: 'Long ago', kind: 'named' }];
            const timeline = { nextId: 1, undo: [], redo: [], checkpoints };
            const save = { paused: true, speed: 1, seats: new Map(), invitation: 'a', watchKey: 'b', receipts: '{}' };
            const row = { id: 'old', name: 'Old', tick: old.snapshot.tick, deleted: false, createdMs: 0, fence: 3 };
            make('tables', { keyPath: 'id' }).put(row);
            make('saves').put({ ...old.snapshot, ...save, timeline }, ['old']);
            make('log').put(old.log, ['old', 0]);
            make('checkpoints').put([0, old.packed], ['old', 0]);
            const editStore = make('edits');
            for (const edit of old.edits) editStore.put(edit, ['old', edit[0]]);
          };
          request.onsuccess = () => done(request.result.close());
        }),
      { snapshot, log, edits, packed },
    );
    await page.goto(`${PLAIN_HTTP}#gm/old`);
    await sayAndSee(page, 'Years later');
    await page.reload();
    const table = await exported(page);
    expect(Object.keys(table.world.creatures)).toEqual(Object.keys(world.creatures));
    expect(table.log).toHaveLength(log.length + 1);
    const whole = readTableFile(text).world.limbo.islands;
    expect([table.world, table.checkpoints[0].world].map(({ limbo }) => limbo.islands)).toEqual([whole, whole]);
  });

  test('no time passes in a hidden tab, or in a closed laptop', async () => {
    const page = await asGm();
    const other = await secondTab(page, `${FILE_URL}#tables`);
    await button(other, /^Run a table/).click();
    await button(other, 'Make table').click();
    await other.getByRole('timer').waitFor();
    const setHidden = (value) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);

    await button(page, 'Run').click();
    await expect.poll(secondsOf(page)).toBeGreaterThan(0);
    await setHidden(true);
    await sayAndSee(page, 'Hidden');
    const hiddenAt = await secondsOf(page)();
    const otherAt = await secondsOf(other)();
    await button(other, 'Run').click();
    await expect.poll(secondsOf(other)).toBeGreaterThan(otherAt + 2);
    expect(await secondsOf(page)()).toBe(hiddenAt);

    await inWorker(page, () => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 8 * 3600 * 1000;
    });
    await setHidden(false);
    await expect.poll(secondsOf(page)).toBeGreaterThan(hiddenAt);
    const { world } = await exported(page);
    // Luck comes back with time played.
    expect(Math.max(world.playedSeconds, world.tick / 10)).toBeLessThan(3600);
  });
});

// A thumb, a keyboard, a screen reader, and a browser whose graphics fail.
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { apply, step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { newWorld } from '../../shared/game/world.ts';
import { button, PHONE, pixelsNear, SMALL_LAPTOP, SOIL } from '../support/browser.ts';
import { clockOf, inChromium, logOf, offer, statusOf, tab, textOf } from '../support/evening.ts';
import { touchesOn } from '../support/touch.ts';

/** Ilse, an Anarch, stands on 30 finished yards of her own. */
function garden() {
  const world = newWorld('garden', { raw: 'air', drift: false });
  const give = (command) => apply(world, { role: 'gm' }, command);
  const who = give({ do: 'spawn', sheet: { name: 'Ilse', iq: 18, traits: { Anarch: 1 } }, player: true }).made;
  give({ do: 'grant', who, radius: 30 });
  step(world, 400);
  return world;
}

const scaleOf = (page) => () => page.locator('.scale').evaluate((bar) => `${bar.textContent} ${bar.style.width}`);
const linesOf = async (page) => (await logOf(page)()).match(/Ilse (shapes|erases)[^.]*/g) ?? [];

async function seated(evening, device) {
  const table = await evening(garden());
  const page = await table.invite(device);
  await button(page, /^Ilse/).click();
  await expect.poll(() => pixelsNear(page, SOIL)).toBeGreaterThan(5000);
  return { ...table, page };
}

/** What is wrong with the screen that is showing: axe's serious faults, and on a phone its fit to a thumb. */
async function faultsOf(page, name) {
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 90)}`));
    if (innerWidth > 500) return serious;
    const small = [...document.querySelectorAll('button, select, input, summary, a.button')]
      .filter((each) => each.checkVisibility())
      .map((each) => each.closest('label') ?? each)
      .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
    const wide = [...document.querySelectorAll('html, .panel, dialog[open], aside, header')].filter(
      (each) => each.scrollWidth > each.clientWidth + 1,
    );
    return [
      ...serious,
      ...small.map((each) => `${each.offsetWidth}x${each.offsetHeight}: ${each.outerHTML.slice(0, 90)}`),
      ...wide.map((each) => `scrolls sideways: ${each.outerHTML.slice(0, 60)}`),
    ];
  });
  return faults.map((fault) => `${name}, ${fault}`);
}

/** Opens every tab, and every dialog of the menu. */
async function tour(page) {
  const faults = [];
  for (const name of await page.getByRole('tab').allTextContents()) {
    await tab(page, name);
    await page.locator('.loading').first().waitFor({ state: 'detached' });
    faults.push(...(await faultsOf(page, name)));
  }
  await button(page, 'Menu').click();
  faults.push(...(await faultsOf(page, 'Menu')));
  const items = await page.locator('#menu [aria-haspopup=dialog]').allTextContents();
  expect(items.length).toBeGreaterThan(3);
  await page.keyboard.press('Escape');
  for (const item of items) {
    await button(page, 'Menu').click();
    await page.locator('#menu').getByRole('button', { name: item, exact: true }).click();
    await page.getByRole('dialog').waitFor();
    await page.locator('.loading').first().waitFor({ state: 'detached' });
    faults.push(...(await faultsOf(page, item)));
    await button(page, 'Close').click();
  }
  return faults;
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a thumb: hints, a pinch on a token, a double tap, a brush and a drag', async () => {
    const { page, gm, faults } = await seated(evening, { ...PHONE, firstVisit: true });
    // Ilse holds ground, so she is not told to claim.
    for (const label of ['Next', 'Got it']) await button(page, label).click();
    expect(await page.locator('.hint').count()).toBe(0);
    const touch = await touchesOn(page);

    await touch([[60, 0]]);
    await offer(page, /^Walk here/).tap();
    await page.getByText('On the move').waitFor();
    const scale = await scaleOf(page)();
    // A drag of the token would send it elsewhere.
    await touch(
      [[0, 0]],
      [
        [0, 0],
        [30, 0],
      ],
      [
        [0, 0],
        [45, 0],
      ],
      [
        [-5, 0],
        [50, 0],
      ],
    );
    await expect.poll(scaleOf(page)).not.toBe(scale);
    await page.getByRole('tab', { name: 'Shape' }).tap();
    await button(page, 'Wall').click();
    await touch([[30, 30]], [], [[32, 31]]);
    await touch([[-40, 30]]);
    await expect.poll(textOf(page, '.banners')).toContain('or end here');
    const [map, yes] = [await page.locator('.map').boundingBox(), await button(page, 'Shape it').boundingBox()];
    const onYes = [yes.x + yes.width / 2 - map.x - map.width / 2, yes.y + yes.height / 2 - map.y - map.height / 2];
    await touch([onYes], [], [onYes]);
    await expect.poll(() => linesOf(gm)).toEqual(['Ilse shapes a wall']);
    expect(await textOf(page, '.banners')()).toContain('Tap where the line starts');

    await tab(page, 'Shape');
    await button(page, 'Brush').click();
    await page.getByRole('tab', { name: 'Shape' }).press('Enter');
    await touch([[-40, 50]], [[-10, 60]], [[30, 50]]);
    await button(page, 'Shape it').click();
    await expect.poll(() => linesOf(gm)).toEqual(['Ilse shapes a patch with water underfoot', 'Ilse shapes a wall']);
    await button(page, 'Done').click();
    expect([await page.getByText('On the move').count(), await button(page, 'Back to the token').count()]).toEqual([
      1, 0,
    ]);
    await touch([[-40, 50]], [[-10, 60]], [[30, 50]]);
    await button(page, 'Back to the token').waitFor();
    expect(faults).toEqual([]);
  });

  test('a keyboard: the shortcuts sheet, building, walking, chat and letting go, all announced', async () => {
    const { page, gm, faults } = await seated(evening, SMALL_LAPTOP);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    await press('?');
    await expect.poll(textOf(page, 'dialog[open]')).toContain('Claim or contest');
    await press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await press('b');
    await expect.poll(focused).toBe('Build');
    while ((await focused()) !== 'Pond') await press('Tab');
    await press('Enter', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter', 'Escape');
    await expect.poll(textOf(page, '[data-spoken]')).toContain('Ilse shapes a pond.');

    await page.getByRole('tab', { name: 'Status' }).press('Enter');
    await press('Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Enter');
    await offer(page, /^Walk here/).press('Enter');
    await page.getByText('On the move').waitFor();
    for (let second = 0; second < 15; second++) await gm.keyboard.press('.');
    await expect.poll(statusOf(page)).toMatch(/Water/);
    expect(await page.getByRole('status', { name: 'Your situation' }).textContent()).toContain(
      'In water. Held by Ilse',
    );

    await press('/');
    await page.locator('.chat input:focus').waitFor();
    await page.keyboard.type('cr?');
    await press('Enter');
    await expect.poll(logOf(gm)).toContain('cr?');
    await press('Shift+Tab', 'r');
    await expect.poll(focused).toBe('Cancel');
    await press('Shift+Tab', 'Enter');
    await expect.poll(logOf(gm)).toContain('Ilse lets go.');
    await gm.keyboard.press('.');
    await expect.poll(clockOf(page)).toBe('0:00:56');
    await press('c');
    await expect.poll(logOf(gm)).toMatch(/Ilse (claims|fails)/);
    expect(faults).toEqual([]);
  });

  test('the map comes back after its WebGL context is lost', async () => {
    const { page, faults } = await seated(evening, SMALL_LAPTOP);
    const before = await pixelsNear(page, SOIL);
    const context = await page
      .locator('canvas')
      .evaluateHandle((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));
    await context.evaluate((each) => each.loseContext());
    await page.getByText('The browser has paused the map').waitFor();
    expect(await pixelsNear(page, SOIL)).toBeLessThan(before / 10);
    await context.evaluate((each) => each.restoreContext());
    await page.getByText('The browser has paused the map').waitFor({ state: 'hidden' });
    await expect.poll(async () => Math.abs((await pixelsNear(page, SOIL)) / before - 1)).toBeLessThan(0.01);
    expect(faults).toEqual([]);
  });

  test('with no WebGL the page says so, and the panels still work', async () => {
    const { gm } = await evening(garden());
    await gm.addInitScript(() => {
      const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.includes('webgl') ? null : getContext.call(this, kind, ...rest);
      };
    });
    await gm.reload();
    await gm.getByText('The map needs WebGL 2').waitFor();
    await button(gm, /^Ilse/).click();
    await button(gm, 'Release').click();
    await button(gm, 'Do it anyway').click();
    await expect.poll(logOf(gm)).toContain('Ilse lets go.');
  });

  test('no screen has a serious fault by axe, and a player’s all fit a thumb', async () => {
    const { gm, invite } = await evening(PRESETS.haven('axe'));
    const phone = await invite({ ...PHONE, firstVisit: true });
    const faults = await faultsOf(phone, 'Picker');
    await button(phone, 'Make a character').click();
    await phone.getByText('The full sheet').click();
    await phone.getByLabel('Add an advantage').selectOption('Luck');
    await button(phone, 'Add an attack').click();
    faults.push(...(await faultsOf(phone, 'Making')));
    await button(phone, 'Close').click();
    await button(phone, /^Mira/).click();
    await button(phone, /^(Claim|Contest)/).click();
    await button(phone, 'Release').waitFor();
    faults.push(...(await tour(phone)));
    await tab(phone, 'Shape');
    for (const mode of ['Fill', 'Brush']) {
      await button(phone, mode).click();
      faults.push(...(await faultsOf(phone, mode)));
    }
    await button(gm, /^The Keeper/).click();
    await gm.locator('.actions').waitFor();
    faults.push(...(await tour(gm)));
    await button(gm, 'Turns').click();
    await phone.locator('.tracker').waitFor();
    faults.push(...(await faultsOf(phone, 'Turns')), ...(await faultsOf(gm, 'Turns')));
    await button(gm, 'Invite').click();
    faults.push(...(await faultsOf(gm, 'Invite')));
    await button(gm, 'Close').click();
    await button(gm, 'Menu').click();
    await gm.locator('a[href="#tables"]').click();
    await gm.getByRole('link', { name: 'Open as GM' }).waitFor();
    expect([...faults, ...(await faultsOf(gm, 'Tables'))]).toEqual([]);
  });
});

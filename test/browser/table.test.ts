import { describe, expect, test } from 'vitest';
import { sampleWorld } from '../../shared/game/presets.ts';
import { newWorld } from '../../shared/game/world.ts';
import { button, DESKTOP, PHONE, pixelsNear, SMALL_LAPTOP, SOIL } from '../support/browser.ts';
import { agreeTo, clockOf, inChromium, logOf, offer, pick, statusOf, tab, takeTemplate } from '../support/evening.ts';
import { scene } from '../support/scene.ts';
import { gcsSheet } from '../support/sheets.ts';

async function makeCharacter(page, name, iq) {
  await button(page, 'Make a character').click();
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('IQ').fill(String(iq));
  await button(page, 'Enter Limbo').click();
  await page.locator('.actions').waitFor();
}

const FLAME = [245, 130, 30];

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a GM and two players claim, contest, meet fire, and come back from a crash', async () => {
    const table = await evening(newWorld('duel', { raw: 'air' }));
    const { gm, invitation, invitationText, invite } = table;
    expect(invitationText).toMatch(/this computer only.*Let other devices in/s);
    const mira = await invite(SMALL_LAPTOP);
    await makeCharacter(mira, 'Mira', 14);
    const vex = await invite(PHONE);
    await makeCharacter(vex, 'Vex <b>', 18);
    const pages = [gm, mira, vex];
    let second = 0;
    async function stepTo(wanted) {
      for (; second < wanted; second++) await gm.keyboard.press('.');
      for (const page of pages) await expect.poll(clockOf(page)).toBe(`0:00:${String(second).padStart(2, '0')}`);
    }

    await button(mira, /^Claim/).click();
    await expect
      .poll(logOf(vex))
      .toMatch(/Mira claims 70 yd of Limbo\. \d+ vs 14 ✓ .*\d\+\d\+\d = \d+ against IQ 14, margin \+\d/);
    await expect.poll(statusOf(vex)).toMatch(/Mira, 70 yd.*not yet shaped.*In shaped air in 4 s/);
    await stepTo(10);
    await expect.poll(() => pixelsNear(vex, SOIL)).toBeGreaterThan(1500);
    const early = await pixelsNear(vex, SOIL);
    await stepTo(25);
    await expect.poll(() => pixelsNear(vex, SOIL)).toBeGreaterThan(4 * early);

    await tab(vex, 'Status');
    await button(vex, /^Contest/).tap();
    await agreeTo(vex, 'The hold of Mira would end.');
    await expect.poll(logOf(mira)).toContain('Vex <b> wins the contest, and wrests 300 yd from Mira.');
    await expect.poll(statusOf(mira)).toContain('Vex <b>, 300 yd');

    const before = await pixelsNear(mira, FLAME);
    await gm.getByRole('tab', { name: 'Inject' }).click();
    await button(gm, 'Fire').click();
    await gm.locator('.map').click();
    await button(gm, 'Put it here').click();
    await expect.poll(statusOf(mira)).toMatch(/fire.*1d-1 burning every second/i);
    await expect.poll(() => pixelsNear(mira, FLAME)).toBeGreaterThan(before + 500);
    await stepTo(26);

    const seen = async () =>
      Promise.all(pages.map(async (page) => [await page.title(), await clockOf(page)(), await logOf(page)()]));
    const beforeCrash = await seen();
    await table.server.kill();
    for (const page of pages) await page.getByText('Connection lost').waitFor();
    table.server = await table.server.restart();
    for (const page of pages) await page.getByText('Connection lost').waitFor({ state: 'hidden' });
    expect(await seen()).toEqual(beforeCrash);
    await stepTo(27);

    await vex.reload();
    await mira.goto(invitation);
    await expect
      .poll(() => Promise.all(pages.map((page) => page.title())))
      .toEqual(['GM · Evening', 'Mira · Evening', 'Vex <b> · Evening']);
    for (const page of pages) await expect.poll(() => page.url()).toMatch(/#(gm|play)\/\w{12}$/);
    expect(table.faults).toEqual([]);
  });

  test('a player drops a sheet, walks, builds, consents and releases, and the GM adds and plays a creature', async () => {
    const table = await evening(sampleWorld('evening'));
    const { gm, invite } = table;
    const player = await invite(DESKTOP);
    await player.getByText('Who are you?').waitFor();
    async function drop(text) {
      const dataTransfer = await player.evaluateHandle((content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], 'sheet.gcs'));
        return transfer;
      }, text);
      await player.dispatchEvent('body', 'drop', { dataTransfer });
    }
    await drop('{"version": 5');
    await player.getByText('sheet.gcs: The file is cut short').waitFor();
    await drop(JSON.stringify(gcsSheet()));
    await player.getByText('IQ 16: holds 150 yd').waitFor();
    await button(player, 'Enter Limbo').click();

    const map = player.locator('.map');
    await player.locator('canvas').waitFor();
    await expect.poll(() => pixelsNear(player, SOIL)).toBeGreaterThan(50_000);
    await map.click({ position: { x: 20, y: 360 } });
    await offer(player, /^Walk here/).click();
    await player.getByText(/That way leads/).waitFor();
    await button(player, 'Cancel').click();

    await button(player, /^Claim/).click();
    await button(player, /^Build.*yours/).click();
    expect(await button(player, /^Palace/).isDisabled()).toBe(true);
    await button(player, 'Hut').click();
    await map.click({ position: { x: 520, y: 420 } });
    await player.getByRole('checkbox', { name: 'Galen' }).click();
    await button(player, 'Release').click();
    await button(player, 'Do it anyway').click();
    await expect
      .poll(logOf(gm))
      .toMatch(/Odile Marsh lets go.*consents to a claim by Galen.*shapes a hut.*claims 150 yd/);

    await takeTemplate(gm, 'Anarch');
    await gm.locator('.map').click({ position: { x: 250, y: 330 } });
    await button(gm, /^Anarch yours/).click();
    await button(gm, /^Contest/).click();
    await agreeTo(gm, 'The hold of The Keeper would end.');
    await expect.poll(logOf(player)).toMatch(/Anarch (wins|ties|loses) the contest/);
    expect(await logOf(player)()).not.toContain('Will 13');

    await player.getByRole('tab', { name: 'Status' }).click();
    await player.getByLabel('Claim by myself').click();
    await button(gm, 'Run').click();
    // South, since the village stands in the way to the north.
    await player.keyboard.down('KeyS');
    await agreeTo(player, 'That way leads off the island');
    await expect.poll(statusOf(player)).toMatch(/Nobody|Slaad/);
    await player.keyboard.up('KeyS');
    expect(table.faults).toEqual([]);
  });

  test('a GM who is showing a player’s view is never shown the secrets by a reconnect', async () => {
    const table = await evening(scene({ Mira: {}, Lurker: { hidden: true, at: [3, 0] } }).world);
    const { gm } = table;
    await pick(gm, 'Mira');
    await button(gm, 'View as player').click();
    await button(gm, 'Back to GM').waitFor();
    await gm.evaluate(() =>
      new MutationObserver(() => (window.leaked ||= document.body.textContent.includes('Lurker'))).observe(
        document.body,
        {
          subtree: true,
          childList: true,
          characterData: true,
        },
      ),
    );
    await table.server.kill();
    await gm.getByText('Connection lost').waitFor();
    table.server = await table.server.restart();
    await button(gm, 'Back to GM').waitFor();
    expect(await gm.evaluate(() => window.leaked)).toBe(false);
    await button(gm, 'Back to GM').click();
    await expect.poll(() => gm.evaluate(() => document.querySelector('.clock-controls') !== null)).toBe(true);
  });
});

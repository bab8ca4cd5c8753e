import { describe, expect, test } from 'vitest';
import { newWorld } from '../../shared/game/world.ts';
import { button, PHONE, shot } from '../support/browser.ts';
import { agreeTo, inChromium, listed, logOf, menu, pick, tab, textOf } from '../support/evening.ts';
import { gcsSheet } from '../support/sheets.ts';

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
const RAPIER = {
  description: 'Rapier',
  equipped: true,
  weapons: [{ reach: '1,2', calc: { level: 14, damage: '1d imp', parry: '12F' } }],
  calc: { extended_weight: '20 lb' },
};
const ODILE = JSON.stringify(
  gcsSheet({
    total_points: 150,
    equipment: [RAPIER],
    traits: [],
    calc: { basic_lift: '16 lb', dodge: [8, 7, 6, 5, 4] },
  }),
);

const upload = (page, name, bytes) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes, 'latin1') });
const field = (page, label) => page.getByRole('dialog').getByLabel(label, { exact: true });
const closed = (page) => page.getByRole('dialog').waitFor({ state: 'hidden' });

async function retype(page, label, text) {
  await field(page, label).clear();
  await field(page, label).pressSequentially(text);
}

async function editSheet(page) {
  await menu(page, 'Character sheet');
  await button(page, 'Change the sheet').click();
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a player and the GM edit an imported sheet, and nothing that either typed is lost', async () => {
    const { gm, invite, faults } = await evening(newWorld('sheets', { raw: 'air', lorn: true, pointBudget: 200 }));
    const phone = await invite(SMALL_PHONE);
    const dialog = textOf(phone, 'dialog');
    const alert = textOf(phone, 'dialog [role=alert]');
    await upload(phone, 'odile.png', '\x89PNG\r\n');
    await phone.getByText('odile.png: The file is a PNG picture').first().waitFor();
    await upload(phone, 'odile.gcs', ODILE);
    await expect.poll(dialog).toMatch(/Move4Dodge7Parry12Blocknone.*light encumbrance.*150 of 200 points/);
    await shot(phone, 'sheet-import');
    await button(phone, 'Enter Limbo').tap();
    await closed(phone);

    await editSheet(phone);
    await retype(phone, 'DX', '11');
    await retype(phone, 'ST', '12.5');
    expect(await field(phone, 'ST').inputValue()).toBe('12.5');
    await phone.getByText('The full sheet').tap();
    await button(phone, 'Save').tap();
    await expect.poll(alert).toMatch(/^ST must be a whole number.*not “12.5”/);
    expect(await field(phone, 'ST').isVisible()).toBe(true);
    await shot(phone, 'sheet-mistake');
    await retype(phone, 'ST', '10');
    await retype(phone, 'Damage', '2d+1');
    await button(phone, 'Save').tap();
    await expect.poll(alert).toContain('Damage: Write damage as dice and a type');
    const [damage, foot] = await Promise.all(
      [field(phone, 'Damage'), phone.locator('.foot')].map((each) => each.boundingBox()),
    );
    expect(damage.y + damage.height).toBeLessThan(foot.y);
    await shot(phone, 'sheet-attack');
    await retype(phone, 'Damage', '1d+1 imp');
    await phone.getByLabel('Add a language').selectOption('Brannic');
    await phone.keyboard.press('Escape');
    await closed(phone);

    await pick(gm, 'Odile Marsh');
    await editSheet(gm);
    await gm.getByLabel('Add an advantage').selectOption('Luck');
    await gm.getByLabel('HP now').scrollIntoViewIfNeeded();
    await shot(gm, 'sheet-gm');
    await button(gm, 'Save').click();
    await expect.poll(logOf(phone)).toContain('The GM edits Odile Marsh');

    await phone.reload();
    await editSheet(phone);
    await expect.poll(dialog).toMatch(/not saved yet.*Luck.*Brannic.*Parry 12/);
    await shot(phone, 'sheet-draft');
    await button(phone, 'Save').tap();
    await closed(phone);
    await expect.poll(logOf(gm)).toContain('changes the sheet from 165 to 173 points');

    await editSheet(phone);
    await retype(phone, 'IQ', '9');
    await button(phone, 'Close').tap();
    await editSheet(phone);
    await button(phone, 'Discard them').tap();
    await expect.poll(() => field(phone, 'IQ').inputValue()).toBe('16');
    await button(phone, 'Close').tap();

    await menu(phone, 'Character sheet');
    await upload(phone, 'odile.gcs', ODILE);
    await field(phone, 'Luck').uncheck();
    await shot(phone, 'sheet-again');
    await button(phone, 'Update').tap();
    await agreeTo(phone, 'would lose Luck.');
    await closed(phone);
    await menu(phone, 'Character sheet');
    await expect.poll(dialog).toMatch(/ST 10.*Speak Brannic.*Points158.*1d\+1 impaling, reach 2, Parry 12 \(fencing\)/);
    expect(faults).toEqual([]);
  });

  test('a creature that is typed in with Hidden ticked is not announced, and outlasts a cancelled placing', async () => {
    const { gm, invite, faults } = await evening(newWorld('ambush', { raw: 'air' }));
    const phone = await invite(SMALL_PHONE);
    await tab(gm, 'Creatures');
    await gm.getByLabel('Hidden').check();
    await button(gm, 'Type one in').click();
    await field(gm, 'Name').fill('Lurker');
    await shot(gm, 'sheet-hidden');
    await button(gm, 'Add').click();
    await closed(gm);
    await gm.keyboard.press('Escape');
    await button(gm, 'Type one in').click();
    await button(gm, 'Add').click();
    await gm.locator('.map').click();
    await expect.poll(() => listed(gm, 'Lurker').textContent()).toContain('hidden');

    await button(gm, 'Type one in').click();
    expect(await field(gm, 'Name').inputValue()).toBe('');
    await field(gm, 'Name').fill('Mira');
    await gm.getByLabel('A character for a player').check();
    await button(gm, 'Add').click();
    await button(phone, /Mira/).waitFor();
    expect(await phone.locator('body').textContent()).not.toContain('Lurker');
    expect(faults).toEqual([]);
  });
});

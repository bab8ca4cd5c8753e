import { describe, expect, test } from 'vitest';
import { newWorld } from '../../shared/game/world.ts';
import { button, PHONE, shot } from '../support/browser.ts';
import { agreeTo, clockOf, inChromium, logOf, menu, tab, textOf, typeDice } from '../support/evening.ts';
import { gcsSheet } from '../support/sheets.ts';

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a player on a phone builds a mage within a budget, casts past the threshold and sleeps it off', async () => {
    const { gm, invite, faults } = await evening(
      newWorld('a mage', { raw: 'air', lorn: true, pointBudget: 100, realDice: true }),
    );
    const phone = await invite(PHONE);
    const summary = textOf(phone, '.summary');
    const add = (what, name) => phone.getByLabel(`Add ${what}`).selectOption(name);
    await button(phone, 'Make a character').tap();
    await phone.getByLabel('Name').fill('Ilse');
    await phone.getByLabel('IQ').fill('13');
    await expect.poll(summary).toMatch(/^30 of 100 points.*holds 50 yd/);
    await phone.getByText('The full sheet').tap();
    await add('a spell', 'Ward');
    await expect.poll(summary).toContain('Spells need Magery. Spells need Acarian Runes at 12.');
    await add('an advantage', 'Magery');
    await button(phone, 'Raise Magery').tap();
    await add('an advantage', 'Literacy');
    await add('a skill', 'Acarian Runes');
    await add('a language', 'Southland');
    await phone.getByLabel('IQ').fill('16');
    await phone.keyboard.press('Enter');
    await phone.getByRole('alert').getByText('That is 117 points').waitFor();
    await phone.getByLabel('IQ').fill('14');
    await expect.poll(summary).toMatch(/^82 of 100 points.*holds 70 yd.*hut/);
    await shot(phone, 'builder');
    await button(phone, 'Enter Limbo').tap();
    await tab(phone, 'Status');
    await phone.getByLabel('I roll real dice').check();

    // The GM makes Ward dear, and paints a ley line.
    await menu(gm, 'Rules and rulings');
    await gm.getByText('The spells and rituals').click();
    const ward = gm.locator('details details', { has: gm.getByText('Ward', { exact: true }) });
    await ward.locator('summary').click();
    await ward.getByLabel('Cost').fill('16');
    await ward.getByLabel('To maintain').fill('');
    await shot(gm, 'spells');
    await ward.getByRole('button', { name: 'Save the spell' }).click();
    await button(gm, 'Close').click();
    await tab(gm, 'Inject');
    await button(gm, 'Lorn').click();
    await button(gm, 'Paint it').click();
    await gm.locator('.map').click();

    await tab(phone, 'Magic');
    await phone.getByText('The middle lands, a ley line').waitFor();
    await phone.getByText('Hindrances: none').tap();
    await phone.getByLabel('Voice').selectOption('soft voice');
    await expect.poll(textOf(phone, '.panel')).toContain('Ward 14 -2 soft voice = 12 · costs 17');
    await phone.getByLabel('Time', { exact: true }).selectOption('2');
    await expect.poll(textOf(phone, '.act.primary')).toBe('Cast13 · 84%');
    await button(phone, /^Cast/).tap();
    await phone.getByText('the roll comes in 2 s').waitFor();
    for (const time of ['0:00:01', '0:00:02']) {
      await button(gm, '+1 s').click();
      await expect.poll(clockOf(phone)).toBe(time);
    }
    await typeDice(phone, '10');
    await tab(phone, 'Magic');
    await phone.getByLabel('Time', { exact: true }).selectOption('1');
    await expect.poll(textOf(phone, '.panel')).toMatch(/Tally 16\/30.*tally 33: a Calamity roll at \+0.*DR \+2/);
    await button(phone, /^Cast/).press('Enter');
    await typeDice(phone, '10');
    await typeDice(phone, '11');
    await expect.poll(logOf(phone)).toMatch(/loses 2 FP.*Calamity for Ilse at 11/s);
    await expect.poll(textOf(phone, '.gauge')).toContain('Tally 33/30');
    await tab(phone, 'Magic');
    await phone.locator('.gauge').scrollIntoViewIfNeeded();
    await shot(phone, 'magic');

    await menu(phone, 'Character sheet');
    await shot(phone, 'sheet');
    await button(phone, 'Acarian Runes 12').tap();
    await typeDice(phone, '12');
    await expect.poll(logOf(gm)).toContain('Ilse makes a roll against Acarian Runes');
    await button(phone, 'Close').tap();

    await menu(gm, 'Make camp');
    await button(gm, 'Camp, and skip the night').click();
    await agreeTo(gm, 'would sleep in raw Limbo');
    await expect.poll(textOf(phone, '.gauge')).toContain('Tally 28/30');

    const file = {
      name: 'ilse.gcs',
      mimeType: 'text/plain',
      buffer: Buffer.from(JSON.stringify(gcsSheet({ name: 'Ilse' }))),
    };
    await tab(gm, 'Creatures');
    await gm.locator('input[type=file]').setInputFiles(file);
    await gm.getByText('This replaces the sheet of Ilse').waitFor();
    await shot(gm, 'import');
    await button(gm, 'Update').click();
    await expect.poll(textOf(phone, '.actions')).toContain('Roll IQ 16');
    expect(faults).toEqual([]);
  });
});

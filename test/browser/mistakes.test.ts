// What the page says of something that was typed wrongly, and where.
import { describe, expect, test } from 'vitest';
import { button, shot } from '../support/browser.ts';
import { inChromium, logOf, menu, pick, tab } from '../support/evening.ts';
import { scene } from '../support/scene.ts';

/** The message is announced, lies just under the field, and leaves what was typed. */
async function expectMistake(field, typed, message) {
  const alert = field.page().getByRole('alert').filter({ hasText: message });
  await alert.waitFor();
  const [input, said] = await Promise.all([field.boundingBox(), alert.boundingBox()]);
  expect(said.y - input.y - input.height).toBeGreaterThanOrEqual(0);
  expect(said.y - input.y - input.height).toBeLessThan(50);
  expect([
    await field.inputValue(),
    await field.getAttribute('aria-invalid'),
    await field.getAttribute('aria-describedby'),
  ]).toEqual([typed, 'true', await alert.getAttribute('id')]);
}

async function enter(field, typed, message) {
  await field.fill(typed);
  await field.press('Enter');
  await expectMistake(field, typed, message);
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a mistake is explained beside its field, whether the browser, the page or the table finds it', async () => {
    const table = scene({ Ilse: { orders: { typesDice: true } } }, { realDice: true, lorn: true });
    table.do('Ilse', { do: 'roll', against: 'IQ' });
    const { gm, faults } = await evening(table.world);
    const field = (label) => gm.getByLabel(label, { exact: true });

    await enter(field('Dice total'), '25', 'Dice total must be a whole number from 3 to 18, not “25”.');
    await shot(gm, 'mistake-dice');
    await field('Dice total').fill('9');
    expect([await gm.getByRole('alert').count(), await field('Dice total').getAttribute('aria-invalid')]).toEqual([
      0,
      null,
    ]);
    await field('Dice total').press('Enter');
    await expect.poll(logOf(gm)).toContain('Ilse makes a roll against IQ');

    await button(gm, 'Skip…').click();
    await enter(
      field('At most'),
      '2000h',
      'At most must be a time such as 10m or 1h30m, from 1s to 1000h, not “2000h”.',
    );
    await shot(gm, 'mistake-skip');
    await gm.keyboard.press('Escape');

    await pick(gm, 'Ilse');
    await enter(field('Hit points'), '1.5', 'Hit points must be a whole number from 1 to 10000, not “1.5”.');
    await shot(gm, 'mistake-row');

    await tab(gm, 'Inject');
    await enter(field('When'), 'at 0:00:00', 'When must be later than 0:00:00, not “at 0:00:00”.');
    await button(gm, 'All').click();
    await field('Effect').selectOption('give');
    await gm.getByLabel('Kind').selectOption('talisman');
    await field('Helps').fill('Fire');
    await enter(field('Name'), '  ', 'Name must be filled in.');
    await field('Name').fill('Ember');
    await enter(field('Helps'), 'Cheese', 'Helps: "Cheese" is neither a spell nor a college');
    await shot(gm, 'mistake-grid');

    await menu(gm, 'Rules and rulings');
    const breath = gm.getByLabel('Seconds of breath for each point of HT', { exact: true });
    await enter(breath, '99', 'Seconds of breath for each point of HT must be a whole number from 0 to 20, not “99”.');
    await shot(gm, 'mistake-ruling');
    await breath.clear();
    await breath.pressSequentially('12');
    await breath.press('Enter');
    await expect.poll(logOf(gm)).toContain('point of HT: 12.');
    expect(await logOf(gm)()).not.toContain('point of HT: 1.');
    expect(faults).toEqual([]);
  });
});

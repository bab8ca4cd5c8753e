// Rolling from a long sheet, and marking HP and FP on it.
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { button, DESKTOP, PHONE, shot } from '../support/browser.ts';
import { agreeTo, inChromium, logOf, typeDice } from '../support/evening.ts';
import { scene } from '../support/scene.ts';

const SKILLS = `Stealth; Tracking; Acrobatics; Acting; Animal Handling (Equines); Area Knowledge (The Outlands); Armoury
(Missile Weapons); Bow; Brawling; Broadsword; Camouflage; Carousing; Cartography; Climbing; Connoisseur (Weapons);
Cooking; Current Affairs (Regional); Detect Lies; Diplomacy; Disguise; Escape; Fast-Draw (Arrow); Fast-Draw (Knife);
Fast-Talk; Filch; First Aid; Fishing; Forced Entry; Gambling; Gesture; Hidden Lore (Elementals); Hiking; Holdout;
Intimidation; Jumping; Knife; Knot-Tying; Leadership; Lockpicking; Merchant; Mimicry (Bird Calls); Naturalist; Navigation
(Land); Observation; Pickpocket; Poisons; Riding (Equines); Running; Savoir-Faire (High Society); Scrounging; Search;
Shadowing; Streetwise; Survival (Woodlands); Swimming; Tactics; Throwing; Traps; Weather Sense; Wrestling`
  .replaceAll('\n', ' ')
  .split('; ');

const scout = (orders) => ({
  hp: 12,
  skills: Object.fromEntries(SKILLS.map((name, index) => [name, 14 - (index % 5)])),
  traits: { 'Combat Reflexes': 1, 'Acute Vision': 2, 'Absolute Direction': 1, Outdoorsman: 2 },
  attacks: [{ name: 'Broadsword', level: 14, damage: '1d+2 cutting' }],
  orders,
});

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
const resultOf = (page) => () => page.getByRole('status', { name: 'Result' }).textContent();

/** Whether all of a control can be seen, with nothing over its middle. */
const isInSight = (control) =>
  control.evaluate((element) => {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const isThere = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
    return isThere(top + 2) && isThere(bottom - 2);
  });

/** Playwright would scroll to it by itself. */
async function tapInSight(control) {
  expect(await isInSight(control)).toBe(true);
  await control.tap();
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('on a small phone, one of 60 skills is rolled with a modifier in three taps, and HP and FP are marked', async () => {
    const { gm, invite, faults } = await evening(scene({ Wren: scout() }).world);
    const page = await invite(phone(360, 560));
    await button(page, /^Wren/).tap();

    await button(page, 'Sheet').tap();
    await shot(page, 'card-phone');
    await tapInSight(button(page, '−2'));
    await page.keyboard.type('st');
    await shot(page, 'card-found');
    await tapInSight(button(page, 'Stealth 12'));
    await expect.poll(resultOf(page)).toMatch(/(uccess|ailure).*Stealth 14 -2 modifier = 12/);
    expect(await isInSight(page.getByRole('status', { name: 'Result' }))).toBe(true);
    await button(page, 'Stealth 14').waitFor();
    await shot(page, 'card-rolled');

    await button(page, 'Close').tap();
    await button(page, 'Sheet').tap();
    await tapInSight(button(page, '+3'));
    await tapInSight(button(page, 'Stealth 17').first());
    await expect.poll(resultOf(page)).toContain('Stealth 14 +3 modifier = 17');

    await button(page, /^HP/).tap();
    await button(page, 'One more').tap();
    await button(page, 'One more').tap();
    await button(page, 'Lose HP').tap();
    await expect.poll(resultOf(page)).toBe('Wren loses 3 HP to a wound marked by hand.');
    await expect.poll(logOf(gm)).toContain('loses 3 HP to a wound marked by hand');
    await shot(page, 'card-hp');
    await button(page, 'Regain HP').tap();
    await button(page, /^HP.*12\/12/).waitFor();
    await button(page, /^FP/).tap();
    await button(page, 'Regain FP').tap();
    await page.getByRole('alert').getByText('Wren has full FP.').waitFor();
    await page.getByLabel('Amount of FP').fill('10');
    await button(page, 'Lose FP').tap();
    await agreeTo(page, 'would have no FP left');
    await button(page, /^FP.* 0\/10/).waitFor();

    const sizes = await page
      .locator('dialog :is(button, input:not([type=file]))')
      .evaluateAll((all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight)));
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(44);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run('dialog', { resultTypes: ['violations'] }));
    expect(violations.map(({ id }) => id)).toEqual([]);
    await page.setViewportSize({ width: 667, height: 340 });
    await shot(page, 'card-landscape');
    expect(faults).toEqual([]);
  });

  test('on a laptop all 60 are in sight and in order, and real dice are typed in the sheet', async () => {
    const { invite, faults } = await evening(scene({ Wren: scout({ typesDice: true }) }, { realDice: true }).world);
    const page = await invite(DESKTOP);
    await button(page, /^Wren/).click();
    await button(page, 'Sheet').click();
    const skills = page.getByRole('group', { name: 'Skills' }).getByRole('button');
    expect(await skills.locator('span').allTextContents()).toEqual(SKILLS.toSorted((a, b) => a.localeCompare(b)));
    expect(await isInSight(skills.last())).toBe(true);

    await page.getByLabel('Other modifier').fill('-40');
    await button(page, /^Wrestling/).click();
    await page.getByText('Other modifier must be a whole number from -30 to 30, not “-40”.').waitFor();
    await page.getByLabel('Other modifier').fill('-7');
    await page.getByLabel('Search the sheet').fill('track');
    await page.keyboard.press('Enter');
    await page.getByLabel('Dice total').waitFor();
    await shot(page, 'card-dice');
    await typeDice(page, '9');
    await expect.poll(resultOf(page)).toBe('9 Failure by 3 Tracking 13 -7 modifier = 6');
    await button(page, 'Clear the search').click();
    await shot(page, 'card-laptop');
    expect(faults).toEqual([]);
  });
});

// A second evening: an ambush in turns, with a GM, a priest on a phone and a mage on a laptop.
import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../shared/game/presets.ts';
import { button, PHONE, shot, SMALL_LAPTOP } from '../support/browser.ts';
import { clockOf, inChromium, logOf, pick, tab, textOf, typeDice } from '../support/evening.ts';

const trackerOf = (page) => textOf(page, '.tracker p');

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('evening 2: an ambush, a contest, Luck, a turning, a defence and a restart', async () => {
    const table = await evening(PRESETS.fight('evening two'));
    const { gm, invite, faults } = table;
    const [galen, mira] = [await invite(PHONE), await invite(SMALL_LAPTOP)];
    for (const [page, name] of [
      [galen, /^Galen/],
      [mira, /^Mira/],
    ]) {
      await button(page, name).click();
      await tab(page, 'Status');
      await page.getByLabel('I roll real dice').check();
    }
    const playUntil = async (name) => {
      for (let now = await trackerOf(gm)(); !now.startsWith(name); now = await trackerOf(gm)()) {
        await gm.keyboard.press('e');
        await expect.poll(trackerOf(gm)).not.toBe(now);
        await expect
          .poll(async () => (await trackerOf(gm)()).startsWith(await gm.locator('.actions h2').textContent()))
          .toBe(true);
      }
    };

    await pick(gm, 'Zeth');
    await gm.getByText('Copies, later').click();
    await button(gm, 'Bench').click();
    expect(await galen.content()).not.toContain('Zombie');
    await tab(gm, 'Creatures');
    for (const group of ['The slaadi', 'The undead']) await button(gm, `Reveal ${group}`).click();
    await expect.poll(logOf(galen)).toContain('Zombie 4 appears');
    const time = await clockOf(gm)();
    await button(gm, 'Turns').click();
    await expect.poll(() => galen.locator('.tracker li').count()).toBe(11);
    expect(await clockOf(galen)()).toBe(time);
    await shot(gm, 'turns');

    // The shaper contests Mira, who rolls badly and is saved by Luck. Its score stays dark.
    await playUntil('Slaad shaper');
    await tab(gm, 'Status');
    await gm.getByLabel('I roll real dice').check();
    await button(gm, /^Contest/).click();
    await typeDice(gm, '11');
    await typeDice(mira, '15');
    await shot(mira, 'luck');
    await button(mira, 'Use Luck').click();
    await typeDice(mira, '16');
    await typeDice(mira, '6');
    await expect.poll(logOf(mira)).toMatch(/Mira keeps the ground.*uses Luck.*is losing the contest/s);
    expect(await logOf(mira)()).not.toContain('Chaos Shaping');

    // Out of turn, Galen is told why. In his turn he sees the odds, and picks his victims.
    await tab(galen, 'Fight');
    await expect.poll(textOf(galen, '[aria-label=Turning]')).toContain('It is not Galen’s turn');
    await playUntil('Galen');
    await expect.poll(trackerOf(galen)).toContain('Your turn');
    await galen.getByText('The odds of each row').tap();
    await expect.poll(textOf(galen, 'table')).toMatch(/zombie ×4.*9-10: flee/);
    await shot(galen, 'odds');

    await button(galen, /^Turn undead/).tap();
    await galen.getByLabel('Dice total').waitFor();
    await typeDice(gm, '8, 12, 10, 2');
    await galen.getByText('Galen: choose 2.').waitFor();
    await shot(galen, 'victims');
    await galen.locator('.question input:checked').first().uncheck();
    await galen.locator('.question input').last().check();
    await button(galen, 'Destroy these').tap();
    await expect.poll(logOf(mira)).toMatch(/Galen disintegrates Zombie.*row 9-10, flee/s);
    await expect.poll(() => galen.locator('.tracker li').count()).toBe(9);
    expect(await trackerOf(galen)()).toContain('Your turn');
    await shot(galen, 'turned');
    await button(galen, /^End turn/).tap();

    // Mira is warned that an attack would cost her the hold.
    await expect.poll(trackerOf(gm)).not.toContain('Galen');
    await playUntil('Mira');
    await button(mira, /^Defend.*twice/).click();
    await mira.getByText('the hold would end').waitFor();
    await button(mira, 'Cancel').click();
    await button(mira, 'Concentrate').click();
    await button(mira, /^End turn/).click();

    // The shaper is put beside her and attacks. They stop halfway through her defence.
    await expect.poll(trackerOf(gm)).not.toContain('Mira');
    await playUntil('Slaad shaper');
    await tab(gm, 'Fight');
    const target = gm.getByLabel('Target', { exact: true });
    await target.selectOption(await target.locator('option', { hasText: 'Mira' }).getAttribute('value'));
    await expect.poll(textOf(gm, '.notes')).toContain('out of reach');
    for (let round = 0; round < 2; round++) {
      await button(gm, 'Close in').click();
      await expect.poll(trackerOf(gm)).not.toContain('6 yd to move');
      await button(gm, 'Next round').click();
      await expect.poll(trackerOf(gm)).toMatch(new RegExp(`6 yd to move Round ${round + 4}`));
      await playUntil('Slaad shaper');
      await target.selectOption(await target.locator('option', { hasText: 'Mira' }).getAttribute('value'));
    }
    await button(gm, /^Attack Mira/).click();
    await typeDice(gm, '10');
    await mira.getByText('Slaad shaper attacks Mira with Claws.').first().waitFor();
    await shot(mira, 'defence');
    await shot(gm, 'gm-defence');
    await table.server.kill();
    await mira.getByText('Connection lost').waitFor();
    table.server = await table.server.restart();
    await expect.poll(trackerOf(galen)).toContain('Waiting for Mira');
    await button(mira, /^Parry \+ retreat 13/).click();
    await typeDice(mira, '12');
    await mira.getByText('against Will 9, for concentration').waitFor();
    await typeDice(mira, '14');
    await expect.poll(logOf(galen)).toMatch(/Mira loses concentration.*Mira gives ground, and parries/s);

    await button(gm, 'Undo').click();
    await mira.getByText('against Will 9, for concentration').waitFor();
    await typeDice(mira, '9');
    await button(gm, 'Back to the clock').click();
    await galen.locator('.tracker').waitFor({ state: 'detached' });
    expect(faults).toEqual([]);
  });
});

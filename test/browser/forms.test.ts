// The GM's forms that are made from the commands.
import { describe, expect, test } from 'vitest';
import { GAME_COMMANDS } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { button, shot } from '../support/browser.ts';
import { bannersOf, inChromium, listed, logOf, menu, pick, tab, tapMap, textOf } from '../support/evening.ts';

/** They take a sheet or another command, and have editors of their own. */
const WITHOUT_FORM = ['spawn', 'edit', 'schedule'];

async function chooseEffect(gm, verb) {
  await tab(gm, 'Inject');
  await button(gm, 'All').click();
  await gm.getByLabel('Effect', { exact: true }).first().selectOption(verb);
}

const field = (gm, label) => gm.locator('.panel .command.fields').getByLabel(label);

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a preview ends when its form changes, and what cannot be planned is not done in place of a plan', async () => {
    const { gm, faults } = await evening(PRESETS.haven('forms'));
    await chooseEffect(gm, 'storm');
    const picker = gm.getByLabel('Effect', { exact: true }).first();
    // Two taps on one spot would be a double tap.
    for (const [x, change] of [
      [400, () => field(gm, 'Radius').fill('50')],
      [300, () => picker.selectOption('medium')],
    ]) {
      await field(gm, 'Radius').fill('20');
      await field(gm, 'Duration').fill('2m');
      await button(gm, 'Apply').click();
      await tapMap(gm, x, 380);
      await button(gm, 'Put it here').waitFor();
      await change();
      await button(gm, 'Put it here').waitFor({ state: 'detached' });
    }
    await gm.getByLabel('When').fill('10m');
    await button(gm, 'Do it later').click();
    await button(gm, 'Apply').waitFor({ state: 'detached' });
    expect(faults).toEqual([]);
  });

  test('every effect has a form, which takes names, ranges, durations, a spot on an island and a later time', async () => {
    const { gm, faults } = await evening(PRESETS.haven('forms'));
    const panel = textOf(gm, '.panel');
    const verbs = [...GAME_COMMANDS].flatMap(([verb, { by }]) =>
      by === 'gm' && !WITHOUT_FORM.includes(verb) ? verb : [],
    );
    await chooseEffect(gm, 'injure');
    const picker = gm.getByLabel('Effect', { exact: true }).first();
    const offered = await picker.locator('option').evaluateAll((options) => options.map(({ value }) => value));
    expect(offered.filter(Boolean).toSorted()).toEqual(verbs.toSorted());
    for (const verb of verbs) {
      await picker.selectOption(verb);
      expect(await panel()).toContain(GAME_COMMANDS.get(verb).about);
    }

    await picker.selectOption('injure');
    await field(gm, 'Who').selectOption({ label: 'Galen' });
    await field(gm, 'Amount').fill('0');
    await button(gm, 'Apply').click();
    await gm.getByText('Amount must be a whole number from 1 to 10000, not “0”.').waitFor();
    await field(gm, 'Amount').fill('2');
    await button(gm, 'Apply').click();
    await expect.poll(logOf(gm)).toMatch(/Galen.* 2 /);

    await picker.selectOption('pocket');
    await field(gm, 'Substance').selectOption('water');
    await field(gm, 'Radius').fill('1.5');
    await field(gm, 'Duration').fill('soon');
    await button(gm, 'Apply').click();
    await gm.getByText('Duration must be a time such as 10m or 1h30m, from 1s to 1000h, not “soon”.').waitFor();
    await field(gm, 'Duration').fill('1h30m');
    await field(gm, 'Over').check();
    await button(gm, 'Apply').click();
    await tapMap(gm, 400, 380);
    await shot(gm, 'form-laptop');
    await button(gm, 'Put it here').click();
    await expect.poll(panel).toContain('Water, 1.5 yd, on an island, 1h30m left');

    await picker.selectOption('clearPocket');
    await gm.getByLabel('When').fill('10m');
    await button(gm, 'Do it later').click();
    await field(gm, 'Pocket').selectOption({ label: 'Water, 1.5 yd' });
    await button(gm, 'Apply').click();
    await expect.poll(panel).toContain('At 0:11:00: clear a pocket');

    await picker.selectOption('hideGroup');
    await field(gm, 'Mira').check();
    await field(gm, 'Brann').check();
    await field(gm, 'Hidden').selectOption({ label: 'Yes' });
    await gm.setViewportSize({ width: 360, height: 560 });
    await gm.locator('[data-compact]').waitFor();
    await tab(gm, 'Inject');
    await shot(gm, 'form-phone-group');
    await button(gm, 'Apply').click();
    await tab(gm, 'Creatures');
    for (const name of ['Mira', 'Brann'])
      await listed(gm, name)
        .getByText(/hidden/)
        .waitFor();
    expect(await listed(gm, 'Galen').textContent()).not.toContain('hidden');

    await chooseEffect(gm, 'storm');
    await field(gm, 'Radius').fill('20');
    await field(gm, 'Duration').fill('90');
    await shot(gm, 'form-phone');
    await button(gm, 'Apply').click();
    await expect.poll(bannersOf(gm)).toContain('Tap the map to place “Storm”.');
    expect(faults).toEqual([]);
  });

  test('a form changes only what is filled in, and shows the fields of the kind that is chosen', async () => {
    const { gm, faults } = await evening(PRESETS.haven('kinds'));
    await chooseEffect(gm, 'rulings');
    await field(gm, /^Lorn/).selectOption({ label: 'No' });
    await button(gm, 'Apply').click();
    await button(gm, 'Lorn').waitFor({ state: 'detached' });
    await field(gm, /^Lorn/).selectOption({ label: 'Yes' });
    await button(gm, 'Apply').click();
    await button(gm, 'Lorn').waitFor();

    await pick(gm, 'Mira');
    await chooseEffect(gm, 'give');
    await field(gm, 'Kind').selectOption('talisman');
    await field(gm, 'Name').fill('Ember');
    await field(gm, 'Helps').fill('Fire, Ward');
    await field(gm, 'Skill').fill('2');
    await shot(gm, 'form-kinds');
    await button(gm, 'Apply').click();
    await tab(gm, 'Magic');
    await expect.poll(textOf(gm, '.panel')).toContain('Ember +2 skill and 0 less cost for Fire, Ward');

    await gm.getByText('Give an item').click();
    await button(gm, 'Give it').click();
    await expect.poll(textOf(gm, '.panel')).toContain('Emmilstone holds 5 of 5 energy');
    await gm.getByLabel('Kind of item').selectOption('robe');
    await gm.getByLabel('Silk').check();
    await button(gm, 'Give it').click();
    await expect.poll(textOf(gm, '.panel')).toContain('Robe PD 1, DR 1, silk');
    await gm.getByLabel('New tally').fill('7');
    await shot(gm, 'form-item');
    await button(gm, 'Set the tally').click();
    await expect.poll(textOf(gm, '.gauge')).toContain('Tally 7/');

    // Limbo's rules are still on, though the form of the rulings has a switch for them.
    await menu(gm, 'Rules and rulings');
    const mud = gm.locator('details', { has: gm.getByText('Mud', { exact: true }) });
    await mud.locator('summary').click();
    await mud.getByLabel('Harm').fill('2 burning');
    await mud.getByLabel('Every').fill('7');
    await mud.getByLabel('Yards a second').fill('Swim');
    await shot(gm, 'form-medium');
    await mud.getByRole('button', { name: 'Save' }).click();
    await expect.poll(() => mud.locator('summary').textContent()).toContain('2 burning /7 s, no air, no sight, swim');
    expect(faults).toEqual([]);
  });
});

// A GM's preparation, a first evening of arrival and travel, and the night of a third.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { apply, step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { newWorld } from '../../shared/game/world.ts';
import { button, PHONE, SMALL_LAPTOP } from '../support/browser.ts';
import {
  agreeTo,
  bannersOf,
  clockOf,
  inChromium,
  listed,
  logOf,
  menu,
  offer,
  pick,
  skipMenu,
  statusOf,
  tab,
  takeTemplate,
  tapMap,
} from '../support/evening.ts';
import { gcsSheet } from '../support/sheets.ts';

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  return readFileSync(await download.path());
}

/** With no sites, each of which would stop a skip. */
const emptied = (world) => ({ ...world, rulings: { ...world.rulings, wilds: 0 } });

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('preparation: rulings, characters, an ambush, places, a rehearsal and a reset', async () => {
    const { gm, faults } = await evening(newWorld('preparation'));
    await menu(gm, 'Rules and rulings');
    const rawTable = gm.getByRole('region', { name: 'The raw table' });
    expect(await rawTable.textContent()).toMatch(/Source.*Ruling/);
    await rawTable
      .getByRole('textbox')
      .fill((await rawTable.getByRole('textbox').inputValue()).replaceAll(/^4-6/gm, '2-6'));
    await button(gm, 'Use this table from now on').click();
    await gm.getByText('12 of the 36 throws have overlapping results').waitFor();
    await gm.getByLabel('Seconds of breath').fill('10');
    await gm.keyboard.press('Tab');
    await button(gm, /^Reset: Seconds of breath/).click();
    await button(gm, 'Close').click();

    async function typeIn(name, iq, forPlayers = true) {
      await button(gm, 'Type one in').click();
      await gm.getByLabel('Name').fill(name);
      await gm.getByLabel('IQ').fill(String(iq));
      await gm.getByLabel('A character for a player').setChecked(forPlayers);
      await button(gm, 'Add').click();
    }
    for (const [name, iq] of [
      ['Mira', 14],
      ['Galen', 10],
      ['Brann', 9],
    ])
      await typeIn(name, iq);
    await gm
      .locator('input[type=file]')
      .setInputFiles({ name: 'odile.gcs', mimeType: 'text/plain', buffer: Buffer.from(JSON.stringify(gcsSheet())) });
    await gm.getByText('IQ 16: holds 150 yd').waitFor();
    await gm.getByLabel('A character for a player').check();
    await button(gm, 'Add').click();

    async function duplicate(name, copies) {
      await pick(gm, name);
      await gm.getByText('Copies, later').click();
      await gm.getByLabel('Copies').fill(String(copies));
      await button(gm, 'Duplicate').click();
      await tab(gm, 'Creatures');
      await listed(gm, `${name} ${copies + 1}`).waitFor();
      await button(gm, 'Pick nobody').click();
    }
    await takeTemplate(gm, 'Slaad (sample)');
    await gm.getByLabel('Hidden').check();
    await tapMap(gm, 380, 300);
    await duplicate('Slaad', 2);
    for (const [name, x] of [
      ['Wight', 200],
      ['Zombie', 260],
    ]) {
      await typeIn(name, 8, false);
      await tapMap(gm, x, 400);
      if (name === 'Wight') await agreeTo(gm, 'Wight would lie in raw Limbo');
      await listed(gm, name).waitFor();
    }
    await duplicate('Zombie', 3);

    await tab(gm, 'Inject');
    await button(gm, 'Place').click();
    for (const [name, kind, away] of [
      ['Monastery', 'ground', '7000'],
      ['Exit', 'portal', '9000'],
    ]) {
      await gm.getByLabel('Name').fill(name);
      await gm.getByLabel('Kind').selectOption(kind);
      await gm.getByLabel('Yards away').fill(away);
      await button(gm, 'Place it').click();
      await gm.locator('.panel summary', { hasText: name }).waitFor();
    }

    await pick(gm, 'Mira');
    await button(gm, 'View as player').click();
    await gm.getByText('You see only what the player of Mira sees').waitFor();
    expect(await gm.locator('body').textContent()).toMatch(/Monastery 7,000 yd north.*Exit 9,000 yd north/);
    expect(await gm.locator('body').textContent()).not.toMatch(/Slaad|Wight|Zombie/);
    await button(gm, 'Back to GM').click();

    await menu(gm, 'Timeline and checkpoints');
    await gm.getByLabel('Checkpoint name').fill('Ready');
    await button(gm, 'Save checkpoint').click();
    await button(gm, 'Close').click();
    await skipMenu(gm, '+1 min');
    await expect.poll(bannersOf(gm)).toContain('1m passed.');
    await menu(gm, 'Timeline and checkpoints');
    await button(gm, 'Rewind to Ready').click();
    await expect.poll(clockOf(gm)).toBe('0:00:00');
    await tab(gm, 'Creatures');
    expect(await gm.locator('.listed').count()).toBe(12);
    expect(faults).toEqual([]);
  });

  test('evening 1: arrival in the soup, a rescue, two hours of travel, and magma ahead', async () => {
    const { gm, faults, invite } = await evening(emptied(PRESETS.journey('first evening')));
    const [mira, brann] = [await invite(SMALL_LAPTOP), await invite(PHONE)];
    await button(mira, /^Mira/).click();
    await button(brann, /^Galen/).tap();
    await button(gm, 'Invite').click();
    await gm.getByLabel('Seat 2', { exact: true }).selectOption({ label: 'Brann' });
    await button(gm, 'Close').click();
    await expect.poll(() => brann.title()).toMatch(/^Brann/);
    await expect.poll(statusOf(brann)).toMatch(/Primal soup.*1 corrosion in 10 s.*Cannot breathe.*Vision -1 per 2 yd/);

    await pick(gm, 'Galen');
    await button(gm, /^Claim 50\.0%/).click();
    await gm.locator('.log summary', { hasText: /Galen (claims|fails)/ }).click();
    await button(gm, /^Override Galen/).click();
    await gm.getByLabel('New total').fill('12');
    await button(gm, 'Override').click();
    await expect
      .poll(logOf(mira))
      .toMatch(/Galen fails to take hold of Limbo\.overridden 12 vs 10 ✗ failure.*against IQ 10, margin -2/);
    await button(mira, /^Claim 90\.7%/).click();
    await expect.poll(statusOf(brann)).toMatch(/Mira, 70 yd.*not yet shaped.*Safe in 4 s/);
    await skipMenu(gm, '+10 s');
    await expect.poll(statusOf(brann)).toMatch(/Air, on earth/);
    await tab(brann, 'Status');
    await brann.getByText('If Mira drops the hold, Mira, Galen, and you are exposed.').waitFor();
    await gm.keyboard.press('b');
    expect(await button(gm, /^Hut/).textContent()).toContain('needs 14');
    await tab(mira, 'Shape');
    await button(mira, 'Hut').click();
    await tapMap(mira, 350, 330);
    await mira.getByRole('checkbox', { name: 'Zeth' }).click();
    await pick(gm, 'Zeth');
    await gm.getByLabel('Radius').selectOption('3');
    await button(gm, /with consent/).click();
    await expect.poll(logOf(brann)).toContain('Zeth claims 3 yd, and Mira gives way.');
    await button(gm, 'Release').click();

    await skipMenu(gm, '+1 min');
    await expect.poll(clockOf(brann)).toBe('0:01:10');
    for (const name of ['Galen', 'Zeth']) {
      await pick(gm, name);
      await tab(gm, 'Status');
      await gm.getByLabel('Follow').selectOption({ label: 'Follow Mira' });
    }
    await brann.getByLabel('Follow').selectOption({ label: 'Follow Mira' });
    await tab(mira, 'Status');
    await button(mira, 'Walk there: The monastery').click();
    await agreeTo(mira, 'A hut would be lost.');
    await mira.getByText('Walking').waitFor();
    await skipMenu(gm, 'Skip until something matters');
    await expect.poll(bannersOf(gm)).toMatch(/h.* passed\. Stopped: \w+ reaches the monastery/);
    await button(mira, 'Moor the island').click();
    await Promise.all([brann.reload(), gm.reload()]);
    await gm.locator('.actions').waitFor();
    await expect.poll(statusOf(brann)).toMatch(/Mira, 70 yd, not drifting/);

    await tab(gm, 'Inject');
    await button(gm, 'Magma').click();
    await gm.getByLabel('Lasts').selectOption('60');
    await gm.getByLabel('Radius, yd').fill('12');
    const map = await gm.locator('.map').boundingBox();
    await tapMap(gm, map.width / 2 + 130, map.height / 2);
    await gm.getByText('Only you see this preview').waitFor();
    await button(gm, 'Put it here').click();
    await gm.getByText('Magma, 12 yd, on an island, 60 s left').waitFor();
    await button(mira, 'Why?').click();
    await tapMap(mira, map.width / 2 + 130, map.height / 2);
    await expect.poll(bannersOf(mira)).toContain('Magma. The GM, or a spell, put a pocket of it here.');
    const phoneMap = await brann.locator('.map').boundingBox();
    await brann.locator('.map').tap({ position: { x: phoneMap.width / 2 + 95, y: phoneMap.height / 2 } });
    await offer(brann, /^Walk here.*through magma/).tap();
    await brann.getByText('That way leads into magma.').waitFor();
    expect(faults).toEqual([]);
  });

  test('evening 3: a warning, watches through the night, and what they take away', async () => {
    const world = emptied(PRESETS.ambush('evening three'));
    const galen = Object.values(world.creatures).find(({ sheet }) => sheet.name === 'Galen').id;
    apply(world, { role: 'gm' }, { do: 'injure', who: galen, amount: 3 });
    step(world, 20);
    const { gm, faults, invite } = await evening(world);
    const player = await invite(SMALL_LAPTOP);
    await button(player, /^Galen/).click();

    await tab(gm, 'Inject');
    await gm.getByLabel('When').fill('6h');
    await button(gm, 'Do it later').click();
    await button(gm, 'Storm').click();
    await button(gm, 'Place the storm').click();
    await tapMap(gm, 60, 400);
    await button(gm, 'Put it here').click();
    await gm.getByText('At 6:00:42: raise a chaos storm of 30 yd').waitFor();

    await menu(gm, 'Make camp');
    await button(gm, 'Camp, and skip the night').click();
    await gm.getByText(/Mira cannot hold asleep/).waitFor();
    await button(gm, 'Cancel').press('Enter');
    for (const name of ['Mira', 'Galen', 'Brann']) await gm.getByRole('dialog').getByLabel(name).click();
    await button(gm, 'Camp, and skip the night').press('Enter');
    await agreeTo(gm, /Slaad.* would be in raw Limbo/);
    await expect.poll(bannersOf(gm)).toMatch(/6h passed\. Stopped: A planned event comes: raise a chaos storm/);
    expect(await logOf(player)()).toMatch(/Brann takes the watch.*Galen takes the watch.*Mira takes the watch/);
    await button(gm, 'Skip to the end of camp').click();
    await expect.poll(bannersOf(gm)).toContain('The rest is over');
    await expect.poll(clockOf(player)).toBe('8:00:42');
    await button(gm, 'Undo').click();
    await expect.poll(clockOf(player)).toBe('6:00:42');
    await button(gm, 'Redo').click();

    await player.getByLabel('Chat').fill('/roll 2d−1');
    await player.keyboard.press('Enter');
    await expect.poll(logOf(gm)).toMatch(/Galen rolls 2d−1: \d+/);
    await menu(gm, 'Export');
    const [log, status] = [
      String(await saved(gm, 'Save the players’ log')),
      String(await saved(gm, 'Save the status as text')),
    ];
    expect(log).toContain('The rest is over');
    expect(status).toMatch(/8:00:42\nMira: HP 9\/9, FP 10\/10, in air\nGalen: HP [89]\/11/);
    expect(log + status).not.toMatch(/Slaad|storm/);
    const png = await saved(gm, 'Save a picture of the map');
    expect([png.subarray(1, 4).toString(), png.length > 100_000]).toEqual(['PNG', true]);
    expect(faults).toEqual([]);
  });
});

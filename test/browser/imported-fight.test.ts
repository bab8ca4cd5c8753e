// A fight between imported sheets, with a player on a small phone.
import { describe, expect, test } from 'vitest';
import { button, PHONE, shot } from '../support/browser.ts';
import { gmLine, inChromium, logOf, mainButton, pick, tab, tapMap, textOf, typeDice } from '../support/evening.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { gcsBody, gcsSheet, humanParts } from '../support/sheets.ts';

const weapon = (description, figures, calc) => ({ description, equipped: true, weapons: [{ ...figures, calc }] });
const fileOf = (sheet) => ({
  name: `${sheet.profile.name}.gcs`,
  mimeType: 'text/plain',
  buffer: Buffer.from(JSON.stringify(sheet)),
});

const BRANN = gcsSheet({
  name: 'Brann',
  equipment: [
    weapon('Sword', { reach: '1' }, { level: 19, damage: '2d cut', parry: '12' }),
    weapon('Maul', { reach: '1,2' }, { level: 14, damage: '4d cr', parry: '10U' }),
    weapon('Bow', { range: '100/150', accuracy: '2', shots: '1(2)' }, { level: 13, damage: '1d imp' }),
  ],
  spells: [{ name: 'Scorch', casting_cost: '1-3', casting_time: '1 sec', duration: 'Instant', calc: { level: 15 } }],
});

const HIDE = Object.fromEntries(humanParts().map(([, name]) => [name, { all: 1 }]));
const SLAAD = gcsSheet({ name: 'Slaad', ...gcsBody(humanParts(HIDE)) });
Object.assign(SLAAD.attributes.find(({ attr_id }) => attr_id === 'hp').calc, { value: 80, current: 80 });
const WIGHT = gcsSheet({ name: 'Old Wight' });

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('an aimed shot, a feint, a deceptive cut, a crippled leg, a spell, and a slaad knocked into magma', async () => {
    const isle = scene({ Keeper: { ...ANARCH, player: false } }, { raw: 'magma', realDice: true });
    isle.do('gm', { do: 'grant', who: 'Keeper', radius: 7 });
    isle.do('gm', { do: 'haven', who: 'Keeper' });
    isle.do('gm', { do: 'arrange', members: [isle.named('Keeper').id], side: 'friend' });
    isle.wait(7);
    const { gm, invite, server, faults } = await evening(isle.world);
    const table = await gmLine(server);
    const idOf = (name) => Object.keys(table.view.creatures).find((id) => table.view.creatures[id].name === name);
    const give = async (command) => expect(await table.send(command)).toMatchObject({ ok: true });
    const nextSecond = () => give({ do: 'pass', seconds: 1 });

    // The GM drops three files, of which one is no sheet, and places the others.
    await tab(gm, 'Creatures');
    await gm
      .locator('input[type=file]')
      .setInputFiles([
        fileOf(SLAAD),
        fileOf(WIGHT),
        { ...fileOf(WIGHT), name: 'notes.txt', buffer: Buffer.from('Hi') },
      ]);
    await gm.getByText('notes.txt: The file is not').waitFor();
    expect(
      await gm
        .getByRole('dialog')
        .getByLabel('Undead')
        .evaluateAll((all) => all.map(({ value }) => value)),
    ).toEqual(['', 'wight']);
    await shot(gm, 'several-files');
    await button(gm, 'Place all 2').click();
    for (const name of ['Slaad', 'Old Wight']) {
      await gm.getByText(`Tap the map to place ${name}`).waitFor();
      await tapMap(gm, 300, 300);
    }
    await expect.poll(() => idOf('Old Wight')).toBeDefined();
    await give({ do: 'bench', who: idOf('Old Wight') });

    const brann = await invite({ ...PHONE, viewport: { width: 360, height: 560 } });
    await brann.locator('input[type=file]').setInputFiles(fileOf(BRANN));
    await button(brann, 'Enter Limbo').tap();
    await expect.poll(() => idOf('Brann')).toBeDefined();
    for (const [name, x] of [
      ['Brann', 4],
      ['Slaad', 5],
    ]) {
      await give({ do: 'group', members: [idOf(name)], teleport: true, at: { x, y: 0 } });
      await give({ do: 'orders', as: idOf(name), typesDice: true, fights: 'never', claimInDanger: false });
    }
    await give({ do: 'orders', as: idOf('Slaad'), defence: 'dodge' });
    const arm = async (name) => {
      await tab(brann, 'Fight');
      await brann.getByLabel('Attack with').selectOption(name);
    };
    /** Each total is typed once the roll that it is for has been asked of that page. */
    async function roll(...throws) {
      for (const [page, asked, total] of throws) {
        await page.locator('.question').getByText(asked).waitFor();
        await typeDice(page, total);
      }
    }

    await arm('Bow');
    await shot(brann, 'fight-tab');
    await button(brann, /^Aim/).tap();
    await nextSecond();
    await expect.poll(() => mainButton(brann).textContent()).toContain('Bow 15');
    await mainButton(brann).tap();
    await roll([brann, 'against Bow 15', '15'], [gm, 'against Dodge 8', '12'], [brann, '1d impaling', '2']);
    await expect.poll(logOf(brann)).toContain('Brann impales Slaad: 2 injury');
    await expect.poll(() => mainButton(brann).textContent()).toContain('Ready');
    await nextSecond();

    await arm('Sword');
    await button(brann, /^Feint/).tap();
    await roll([brann, 'against Sword 19', '16'], [gm, 'for a feint', '16']);
    await expect.poll(logOf(brann)).toContain('Brann feints, and Slaad falls for it.');
    await nextSecond();

    // Five taps, none of which needs a scroll.
    const options = brann.getByRole('dialog');
    const attack = options.getByRole('button', { name: /^Attack \d/ });
    async function tapInSight(control) {
      await control.waitFor();
      const { x, y, width, height } = await control.boundingBox();
      await brann.touchscreen.tap(x + width / 2, y + height / 2);
    }
    await tapInSight(button(brann, 'Options'));
    for (const [name, odds] of [
      [/^Neck/, 'Attack 14'],
      ['Deceptive −1', 'Attack 12'],
      ['−2', 'Attack 10 · 50%'],
    ]) {
      await tapInSight(button(options, name));
      await expect.poll(() => attack.textContent()).toContain(odds);
    }
    await shot(brann, 'attack');
    await tapInSight(attack);
    await roll([brann, 'against Sword 10', '10'], [gm, 'against Dodge 4', '9'], [brann, '2d cutting', '8']);
    await expect.poll(logOf(brann)).toContain('Brann cuts Slaad’s neck: 14 injury');
    expect([await logOf(gm)(), await logOf(brann)()].map((log) => log.includes('8 cutting, less DR 1, ×2'))).toEqual([
      true,
      false,
    ]);
    await nextSecond();

    // The options outlast a reload.
    await brann.reload();
    await button(brann, 'Options').tap();
    await expect.poll(() => attack.textContent()).toContain('Attack 10');
    await button(options, 'Reset').tap();
    await button(options, /^Left leg/).tap();
    await options.getByText('A reason, extra').tap();
    await options.getByLabel('Extra damage').fill('20');
    await expect.poll(textOf(brann, '.verdict')).toContain('2d+20');
    await attack.tap();
    await roll([brann, 'against Sword 17', '4'], [brann, 'cutting', '12'], [gm, 'a major wound', '5']);
    await expect.poll(logOf(brann)).toMatch(/left leg is crippled.*left leg: 41 injury/s);
    await pick(gm, 'Slaad');
    await shot(gm, 'crippled');
    await nextSecond();

    await tab(brann, 'Magic');
    await brann.getByText('Type the cost of Scorch').waitFor();
    await brann.getByLabel('Cost').fill('3');
    await brann.getByLabel('Kind of effect').selectOption({ label: 'Damage, resisted by Will' });
    await expect.poll(textOf(brann, '.panel')).toContain('costs 2 FP');
    await shot(brann, 'sheet-spell');
    await button(brann, /^Cast/).tap();
    await roll([brann, 'against Scorch 15', '9'], [gm, 'resisting magic', '16']);
    await expect.poll(logOf(brann)).toMatch(/Brann loses 2 FP to Scorch.*Brann casts Scorch on Slaad/s);
    await nextSecond();

    await arm('Maul');
    await mainButton(brann).tap();
    await roll([brann, 'against Maul 14', '4'], [brann, '4d crushing', '22']);
    await expect.poll(logOf(brann)).toContain('Slaad is knocked back 3 yd');
    await nextSecond();
    await expect.poll(logOf(gm)).toMatch(/Slaad loses \d+ HP to magma/);

    await gm.getByLabel('Damage to Slaad').fill('3');
    await gm.getByLabel('Type of damage').selectOption('impaling');
    await gm.getByLabel('Location of the damage').selectOption('vitals');
    await button(gm, 'Deal damage').click();
    await expect.poll(logOf(gm)).toContain('A blow strikes Slaad’s vitals: 6 injury');
    await shot(gm, 'magma');
    expect(faults).toEqual([]);
  });
});

// Nothing is destroyed without a question, sent twice, or lost without a word.
import { describe, expect, test } from 'vitest';
import { button, shot, SMALL_LAPTOP } from '../support/browser.ts';
import { bannersOf, inChromium, listed, logOf, offer, pick, tab, tapMap, textOf } from '../support/evening.ts';
import { SWORD } from '../support/fighters.ts';
import { study } from '../support/mages.ts';
import { scene } from '../support/scene.ts';

const SMALL_PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

/** Mira holds 70 yd, with a house and Brann 30 yd out, and something lurks. */
function homestead() {
  const table = scene({ Mira: { iq: 14 }, Brann: { at: [0, 30] }, Lurker: { hidden: true, at: [-5, 0] } });
  table.do('gm', { do: 'grant', who: 'Mira' });
  table.do('Mira', { do: 'shape', feature: 'house', at: { x: 30, y: 0 } });
  table.wait(80);
  table.do('gm', { do: 'rulings', raw: 'soup' });
  return table.world;
}

async function playing(table, name, device = SMALL_LAPTOP) {
  const page = await table.invite(device);
  await button(page, new RegExp(`^${name}`)).click();
  await page.locator('.actions').waitFor();
  return page;
}

/** Holds a page's orders back, but not its heartbeat, until the function that it returns is called. */
async function lag(page) {
  const release = await page.evaluateHandle(() => {
    const send = Reflect.get(WebSocket.prototype, 'send');
    const held = [];
    WebSocket.prototype.send = function (bytes) {
      if (bytes.length > 1) held.push([this, bytes.slice()]);
      else send.call(this, bytes);
    };
    return () => {
      WebSocket.prototype.send = send;
      for (const [socket, bytes] of held) socket.send(bytes);
    };
  });
  return () => release.evaluate((each) => each());
}

describe.runIf(inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a smaller radius asks first, on a small phone, and Cancel changes nothing', async () => {
    const table = await evening(homestead());
    const mira = await playing(table, 'Mira', SMALL_PHONE);
    const radius = mira.getByLabel('Radius');
    for (const answer of ['Cancel', 'Close', 'Do it anyway']) {
      await expect.poll(() => radius.inputValue()).toBe('70');
      await radius.selectOption('10');
      await expect
        .poll(() => mira.locator('.costs li').allTextContents())
        .toEqual(['A house would be lost.', 'Brann would be in raw Limbo.']);
      await shot(mira, 'costs');
      await button(mira, answer).press('Enter');
    }
    await expect
      .poll(logOf(table.gm))
      .toMatch(/Brann is exposed.*Lost, of what Mira built: a house.*Mira now holds 10 yd/);
    expect(table.faults).toEqual([]);
  });

  test('on a slow link nothing is sent twice, a late reply eats no typing and closes no question, and a notice stays', async () => {
    const table = await evening(homestead());
    const mira = await playing(table, 'Mira');
    const chat = mira.getByLabel('Chat');
    const release = await lag(mira);
    await chat.fill('/roll 20d');
    await chat.press('Enter');
    await chat.press('Enter');
    await chat.pressSequentially('half a tho');
    await button(mira, 'Release').press('Enter');
    await button(mira, 'Release').press('Enter');
    await mira.getByText('Sending…').waitFor();
    expect(await button(mira, 'Release').getAttribute('aria-busy')).toBe('true');
    await shot(mira, 'pending');
    await release();
    await button(mira, 'Cancel').click();
    expect([await chat.inputValue(), await mira.locator('.log .die-face').count()]).toEqual(['half a tho', 20]);

    await chat.fill('/dance');
    await chat.press('Enter');
    await mira.getByText('The chat commands are').waitFor();
    expect(await chat.inputValue()).toBe('/dance');
    await mira.getByLabel('Consent to any player’s claim').click();
    await expect.poll(() => mira.getByText('Sending…').count()).toBe(0);
    expect(await mira.locator('.chat').getByRole('alert').count()).toBe(1);
    await chat.clear();
    expect([await mira.getByText('The chat commands are').count(), table.faults]).toEqual([0, []]);
  });

  test('the tap that closes the legend does not walk, and a queued Claim does not become a Contest', async () => {
    const game = scene({ A: {}, B: { at: [2, 0] } });
    game.do('A', { do: 'concentrate' });
    const table = await evening(game.world);
    const page = await playing(table, 'A');
    await button(page, /^Legend/).click();
    await tapMap(page, 15, 300);
    await page.locator('#legend').waitFor({ state: 'hidden' });
    expect(await page.locator('.offers').count()).toBe(0);
    await button(page, /^Claim/).click();
    await page.getByText('“Claim” waits for the next').waitFor();
    expect(await page.getByText('On the move').count()).toBe(0);
    await pick(table.gm, 'B');
    await button(table.gm, /^Grant/).click();
    await button(table.gm, '+1 s').click();
    await page.getByText('A claim here would now be a contest').waitFor();
    expect([await logOf(table.gm)(), table.faults]).toEqual([expect.not.stringContaining('contest'), []]);
  });

  test('the GM plans a removal, undoes on a German keyboard, and reloads while viewing as a player', async () => {
    const { gm, faults } = await evening(homestead());
    await pick(gm, 'Brann');
    await gm.getByText('Copies, later, notes, bench…').click();
    await gm.getByLabel('When', { exact: true }).fill('10 min');
    await button(gm, 'Do it later').click();
    await button(gm, 'Remove').click();
    await expect.poll(logOf(gm)).toContain('Planned for 0:11:20: remove Brann.');
    await button(gm, 'Injure').click();
    await expect.poll(textOf(gm, '.who')).toContain('HP 9/10');
    await gm.locator('.map').dispatchEvent('keydown', { key: 'z', code: 'KeyY', ctrlKey: true });
    await expect.poll(textOf(gm, '.who')).toContain('HP 10/10');

    await button(gm, 'View as player').click();
    await button(gm, 'Back to GM').waitFor();
    await gm.addInitScript(() =>
      new MutationObserver(() => (window.leaked ||= /Lurker|Planned/.test(document.body?.textContent))).observe(
        document,
        { childList: true, subtree: true },
      ),
    );
    await gm.reload();
    await button(gm, 'Back to GM').waitFor();
    expect(await gm.evaluate(() => window.leaked)).toBe(false);
    await button(gm, 'Back to GM').click();
    await listed(gm, 'Lurker').waitFor();
    expect(faults).toEqual([]);
  });

  test('a caster keeps the subject between tabs, and can cast when the stone is taken; a second item is numbered', async () => {
    const table = await evening(study().world);
    const { gm } = table;
    const mira = await playing(table, 'Mira');
    await pick(gm, 'Mira');
    await tab(gm, 'Magic');
    await gm.getByText('Give an item').click();
    for (const name of ['Emmilstone', 'Emmilstone 2']) {
      await button(gm, 'Give it').press('Enter');
      await button(gm, `Take away ${name}`).waitFor();
    }
    await tab(mira, 'Magic');
    await mira.getByLabel('Spell').selectOption('Ward');
    await mira.getByLabel('Subject').selectOption({ label: 'On Bo, 1 yd' });
    await mira.getByLabel('Paid by').selectOption('Emmilstone 2');
    await tab(mira, 'Status');
    await tab(mira, 'Magic');
    await button(gm, 'Take away Emmilstone 2').click();
    await expect.poll(() => mira.getByLabel('Paid by').inputValue()).toBe('');
    await button(mira, /^Cast/).click();
    await expect.poll(logOf(gm)).toMatch(/Ward on Bo|begins Ward/);
    expect([await mira.getByLabel('Subject').locator(':checked').textContent(), table.faults]).toEqual([
      'On Bo, 1 yd',
      [],
    ]);
  });

  test('in turns, slow steps add up, the GM’s open sheet stays with its creature, and “not your turn” goes when it comes', async () => {
    const game = scene({
      Ada: { speed: 7 },
      Orc: { speed: 6, player: false, at: [3, 0] },
      Imp: { player: false, at: [0, 3] },
    });
    game.do('gm', { do: 'startTurns' });
    const table = await evening(game.world);
    const { gm } = table;
    const ada = await playing(table, 'Ada');
    await pick(gm, 'Imp');
    await button(gm, 'Edit').click();
    await gm.getByLabel('ST', { exact: true }).fill('25');
    const release = await lag(ada);
    for (const key of 'aaa') await ada.keyboard.press(key);
    await release();
    await expect.poll(textOf(ada, '.tracker p')).toContain('4 yd to move');
    await button(ada, /^End turn/).click();
    await expect.poll(textOf(gm, '.tracker p')).toContain('Orc’s turn');
    await button(gm, 'Save').click();
    await expect.poll(logOf(gm)).toContain('The GM edits Imp.');
    await gm.locator('.actions h2', { hasText: 'Orc' }).waitFor();

    await tapMap(ada, 15, 300);
    await offer(ada, /^Walk here/).click();
    await ada.locator('.banners').getByText('It is not Ada’s turn').waitFor();
    await button(gm, 'Next round').click();
    await expect.poll(bannersOf(ada)).not.toContain('not Ada’s turn');
    expect(table.faults).toEqual([]);
  });

  test('in turns, Close in keeps the All-Out Attack, and the tracker knows whom it waits for', async () => {
    const fighter = { attacks: [{ ...SWORD, level: 12 }], hp: 50 };
    const game = scene(
      { Ada: { speed: 6, ...fighter }, Orc: { at: [4.4, 0], player: false, ...fighter } },
      { realDice: true },
    );
    game.do('Ada', { do: 'orders', typesDice: true });
    game.do('gm', { do: 'startTurns' });
    const table = await evening(game.world);
    const ada = await playing(table, 'Ada');
    await button(ada, 'Close in').click();
    await expect.poll(textOf(ada, '.tracker p')).toContain('3.1 yd to move');
    await button(ada, 'Options…').click();
    await ada.getByLabel('Maneuver').selectOption('all-out');
    await ada
      .getByRole('dialog')
      .getByRole('button', { name: /^Attack \d/ })
      .click();
    await expect.poll(textOf(ada, '.tracker p')).toContain('Waiting for your answer');
    expect(table.faults).toEqual([]);
  });
});

// Tokens under a mouse and a finger.
import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../shared/game/presets.ts';
import { button, nextFrame, DESKTOP, shot } from '../support/browser.ts';
import {
  bannersOf,
  gmLine,
  inChromium,
  listed,
  logOf,
  mainButton,
  menu,
  offer,
  pick,
  takeTemplate,
  textOf,
} from '../support/evening.ts';
import { point, times } from '../support/fields.ts';
import { SWORD } from '../support/fighters.ts';
import { png, sha256, upload } from '../support/images.ts';
import { coloursAt, fitMap } from '../support/picture.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api } from '../support/seat.ts';
import { touchesOn } from '../support/touch.ts';

const RADIUS_YD = 20;
const SMALL_PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

function yard(others = {}) {
  const table = scene({ Ilse: { iq: 18, ...ANARCH }, ...others });
  table.do('gm', { do: 'grant', who: 'Ilse', radius: RADIUS_YD });
  table.wait(RADIUS_YD);
  return table;
}

async function drag({ mouse }, from, to) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  /** Where the table has a creature, to the yard. */
  async function placesAt({ server }) {
    const line = await gmLine(server);
    return (name) => () => {
      const { to } = Object.values(line.view.creatures).find((each) => each.name === name).leg;
      return [Math.round(to.x) + 0, Math.round(to.y) + 0];
    };
  }

  test('the GM moves a token with one drag, twice, undoes that, and moves a box of them', async () => {
    const table = await evening(yard({ Orc: { player: false, at: [6, 0] }, Imp: { player: false, at: [6, 6] } }).world);
    const { gm, faults } = table;
    const placeOf = await placesAt(table);
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, RADIUS_YD);
    for (const [from, to] of [
      [point(6, 0), point(-8, -4)],
      [point(-8, -4), point(10, -6)],
    ]) {
      await drag(gm, onPage(from), onPage(to));
      await expect.poll(placeOf('Orc')).toEqual([to.x, to.y]);
      await expect.poll(() => gm.getByText('Sending…').count()).toBe(0);
    }
    for (const place of [
      [-8, -4],
      [6, 0],
    ]) {
      await gm.keyboard.press('Control+z');
      await expect.poll(placeOf('Orc')).toEqual(place);
    }
    await expect.poll(bannersOf(gm)).toContain('Undone');

    await gm.keyboard.down('Shift');
    await drag(gm, onPage(point(3, 9)), onPage(point(10, -3)));
    await gm.keyboard.up('Shift');
    await gm.getByText('2 selected.').waitFor();
    await drag(gm, onPage(point(6, 0)), onPage(point(-6, -8)));
    await expect.poll(placeOf('Imp')).toEqual([-6, -2]);
    expect([placeOf('Orc')(), placeOf('Ilse')()]).toEqual([
      [-6, -8],
      [0, 0],
    ]);

    const { x, y } = onPage(point(8, 8));
    await gm.mouse.click(x, y, { button: 'right' });
    await shot(gm, 'hand-gm');
    await offer(gm, 'Put the 2 selected here').click();
    await expect.poll(placeOf('Imp')).toEqual([8, 11]);
    expect(faults).toEqual([]);
  });

  test('four skeletons take six taps; one reveals them, one benches them, and two place them again', async () => {
    const { gm, faults, invite } = await evening(yard().world);
    const player = await invite(SMALL_PHONE);
    await button(player, /^Ilse/).tap();
    const onPage = await fitMap(gm, RADIUS_YD);
    const tapAt = (x, y) => gm.mouse.click(...Object.values(onPage(point(x, y))));
    await takeTemplate(gm, 'Skeleton (sample undead)');
    await gm.getByLabel('Hidden').check();
    for (const x of [-12, -4, 4, 12]) await tapAt(x, -10);
    await listed(gm, 'Skeleton 4').waitFor();
    await shot(gm, 'hand-placing');
    expect(await player.content()).not.toContain('Skeleton');
    await button(gm, 'Reveal Skeleton').click();
    await expect.poll(logOf(player)).toContain('Skeleton 4 appears');
    await button(gm, 'Bench Skeleton').click();
    await gm.getByText('Skeleton 4 is out of play').first().waitFor();
    await button(gm, 'Place Skeleton').click();
    await tapAt(0, 10);
    await listed(gm, 'Skeleton 4').waitFor();
    await takeTemplate(gm, 'Skeleton (sample undead)');
    await tapAt(0, 0);
    await button(gm, 'Reveal Skeleton, group 2').waitFor();
    await gm.locator('.fold', { hasText: 'Skeleton' }).first().click();
    expect([await listed(gm, 'Skeleton 4').count(), faults]).toEqual([0, []]);
  });

  test('the party sets off for a landmark, once the GM has been told that it has no ground', async () => {
    const { gm, faults } = await evening(PRESETS.journey('hand'));
    await button(gm, 'Travel with The party').click();
    await button(gm, /^The monastery/).click();
    await gm.getByText('None of them holds ground').waitFor();
    await button(gm, 'Do it anyway').click();
    await expect.poll(logOf(gm)).toContain('leads the way to the monastery.');
    expect(faults).toEqual([]);
  });

  test('a finger presses on a foe to attack it, drags its own token to walk, and drags the ground to pan', async () => {
    const game = yard({ Bo: { attacks: [SWORD], at: [0, -8] }, Orc: { player: false, hp: 30, at: [1.4, -8] } });
    const table = await evening(game.world);
    const phone = await table.invite(SMALL_PHONE);
    await button(phone, /^Bo/).tap();
    await mainButton(phone).waitFor();
    const touch = await touchesOn(phone);
    await touch([[30, 0]], () => offer(phone, /^Attack.*%/).waitFor());
    await shot(phone, 'hand-offers');
    const { x, y, width, height } = await phone.locator('.offers').boundingBox();
    expect([x >= 0, y >= 0, x + width <= 360, y + height <= 560]).toEqual([true, true, true, true]);
    // The dice are gone again in two seconds.
    await phone.evaluate(() =>
      new MutationObserver(() => (window.dice ||= document.querySelectorAll('.happenings svg').length)).observe(
        document.body,
        { childList: true, subtree: true },
      ),
    );
    await offer(phone, /^Attack:/).tap();
    await expect.poll(() => phone.evaluate(() => window.dice)).toBeGreaterThanOrEqual(3);
    await expect.poll(logOf(table.gm)).toContain('Bo attacks Orc');

    await touch([[-90, 40]], [[-60, 40]], [[-40, 40]]);
    // Chromium takes a tap straight after a swipe as the end of a fling.
    await button(phone, 'Back to the token').press('Enter');
    // The camera is back in the next frame.
    await nextFrame(phone);
    await touch([[0, 0]], [[-20, 0]], [[-50, -10]], [[-3, 0]]);
    expect(await phone.getByText('On the move').count()).toBe(0);
    const held = () => offer(phone, 'Open the sheet').waitFor();
    await touch([[0, 0]], held, [[-20, 0]], [[-50, -10]], () => shot(phone, 'hand-route'));
    await phone.getByText('On the move').waitFor();
    expect([await button(phone, 'Back to the token').count(), table.faults]).toEqual([0, []]);
  });

  test('a neighbour’s dice go below its token where they would cover one’s own', async () => {
    const game = yard({ Bo: { at: [0, -8] }, North: { at: [0, -3] }, South: { at: [0, -13] } });
    const table = await evening(game.world);
    const [phone, gm] = [await table.invite(SMALL_PHONE), await gmLine(table.server)];
    await button(phone, /^Bo/).tap();
    await mainButton(phone).waitFor();
    // The dice are gone again in two seconds.
    await phone.evaluate(() =>
      new MutationObserver(() => {
        const pile = document.querySelector('.happenings > div');
        if (pile) window.wasBelow = 'below' in pile.dataset;
      }).observe(document.querySelector('.happenings'), { childList: true }),
    );
    for (const [name, isBelow] of [
      ['South', true],
      ['North', false],
      ['South', true],
    ]) {
      await phone.locator('.happenings > div').waitFor({ state: 'detached' });
      await gm.send({ do: 'roll', as: game.named(name).id, against: 'IQ' });
      await expect.poll(() => phone.evaluate(() => window.wasBelow)).toBe(isBelow);
      await shot(phone, `hand-dice-${name.toLowerCase()}`);
    }
    expect(table.faults).toEqual([]);
  });

  test('in a race, the main button offers a foe in reach to a sword and not to bare hands', async () => {
    const game = yard({
      Bo: { at: [0, -8] },
      Cy: { attacks: [SWORD], at: [2, -8] },
      Orc: { player: false, at: [1, -8] },
    });
    const table = await evening(game.world);
    const [phone, gm] = [await table.invite(SMALL_PHONE), await gmLine(table.server)];
    await button(phone, /^Bo/).tap();
    await expect.poll(() => mainButton(phone).textContent()).toMatch(/^Attack/);
    await gm.send({ do: 'orders', as: game.named('Bo').id, follow: game.named('Ilse').id });
    const { made: goal } = await gm.send({
      do: 'landmark',
      name: 'Gate',
      kind: 'portal',
      at: point(900, 0),
      radius: 5,
    });
    await gm.send({ do: 'race', goal, seconds: 900 });
    await expect.poll(() => mainButton(phone).textContent()).toMatch(/^Keeping watch/);
    await shot(phone, 'hand-unarmed');
    const armed = await table.invite(SMALL_PHONE);
    await button(armed, /^Cy/).tap();
    await expect.poll(() => mainButton(armed).textContent()).toMatch(/^(Attack|Fight) Orc/);
  });

  test('a keyboard picks an offer, and a player an emblem and a picture', async () => {
    const table = await evening(yard().world);
    const page = await table.invite(DESKTOP);
    await button(page, /^Ilse/).click();
    await page.locator('.actions').waitFor();
    for (let step = 0; step < 5; step++) await page.keyboard.press('Shift+ArrowRight');
    await page.keyboard.press('Enter');
    await offer(page, /^Walk here/).waitFor();
    await page.keyboard.press('ArrowDown');
    await expect.poll(textOf(page, ':focus')).toBe('Build…');
    await page.keyboard.press('Escape');
    await expect.poll(() => page.locator('.map:focus').count()).toBe(1);
    await menu(page, 'Change the token');
    await button(page, 'Bard').click();
    await page.locator('[aria-label=Bard][aria-pressed=true]').waitFor();
    await shot(page, 'hand-emblems');
    const green = png({ colour: [0, 200, 0], width: 900 });
    await page
      .locator('dialog input[type=file]')
      .setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: Buffer.from(green) });
    await listed(table.gm, 'Ilse').locator('img.face').waitFor();
    expect([await page.getByText('On the move').count(), table.faults]).toEqual([0, []]);
  });

  test('500 tokens each keep a picture of their own', async () => {
    const game = yard();
    const spots = times(500, (index) => point(2 * (index % 25) - 24, 2 * Math.floor(index / 25) - 18));
    const ids = spots.map((at, index) => {
      if (at.x === 0 && at.y === 0) return game.named('Ilse').id;
      game.do('gm', { do: 'spawn', sheet: { name: `T${index}` }, at });
      return game.named(`T${index}`).id;
    });
    const colours = times(500, (index) => [0, 3, 6].map((shift) => 16 + 32 * ((index >> shift) % 8)));
    const pictures = colours.map((colour) => png({ colour }));
    for (const [index, id] of ids.entries()) game.world.creatures[id].token.picture = sha256(pictures[index]);
    const { gm, server, faults } = await evening(game.world);
    await gm.setViewportSize(DESKTOP.viewport);
    const [{ gmKey }] = (await api(server, 'tables', server.hostKey)).tables;
    await Promise.all(pictures.map((picture) => upload(server, gmKey, picture)));
    await gm.reload();
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, RADIUS_YD);
    const wrong = async () =>
      (await coloursAt(gm, spots.map(onPage))).filter((seen, index) =>
        colours[index].some((value, channel) => Math.abs(seen[channel] - value) > 10),
      ).length;
    await expect.poll(wrong).toBe(0);
    await shot(gm, 'hand-500');
    expect(faults).toEqual([]);
  });
});

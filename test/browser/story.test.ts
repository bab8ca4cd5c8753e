// The log, the search box and sound, in the page.
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { button, shot } from '../support/browser.ts';
import { bannersOf, inChromium, logOf, menu, tab, textOf } from '../support/evening.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api, connect } from '../support/seat.ts';

const SMALL_PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

function homestead() {
  const table = scene({
    Zoë: { iq: 12, ...ANARCH, skills: { Stealth: 13 } },
    Orc: { player: false, at: [4, 0] },
    Lurker: { hidden: true, at: [0, 6] },
  });
  table.do('gm', { do: 'grant', who: 'Zoë', radius: 20 });
  table.do('gm', { do: 'landmark', name: 'The monastery', at: { x: 900, y: 0 } });
  table.do('gm', { do: 'landmark', name: 'The lair', at: { x: 0, y: 900 }, hidden: true });
  table.wait(20);
  return table;
}

async function seriousFaults(page, selector) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((part) => window.axe.run(part, { resultTypes: ['violations'] }), selector);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 90)}`));
}

const searchBox = (page) => page.getByRole('combobox', { name: 'Search' });

async function search(page, text) {
  await page.keyboard.press('Control+k');
  await searchBox(page).fill(text);
}

async function choose(page, text) {
  await search(page, text);
  await page.keyboard.press('Enter');
  await searchBox(page).waitFor({ state: 'detached' });
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  /** A table with Zoë's player at it, and a line to it as the GM. */
  async function seated(device) {
    const { world, named } = homestead();
    const table = await evening(world);
    const { tables } = await api(table.server, 'tables', table.server.hostKey);
    const line = await connect(table.server, tables[0].gmKey);
    const send = async (command) => expect(await line.send(command)).toMatchObject({ ok: true });
    const player = await table.invite(device);
    await button(player, /^Zoë/).click();
    await player.getByRole('tab', { name: 'Log' }).waitFor();
    return { ...table, player, send, idOf: (name) => named(name).id };
  }

  test('the log folds what is routine, opens to its arithmetic and its rule, and keeps secrets apart', async () => {
    const { gm, player, send, idOf, faults } = await seated(SMALL_PHONE);
    const as = idOf('Zoë');
    for (const x of [-12, -8, -4]) {
      await send({ do: 'shape', as, feature: 'tree', at: { x, y: 5 } });
      await send({ do: 'pass', seconds: 1 });
    }
    await send({ do: 'roll', as, against: 'Stealth', modifier: -2 });
    await send({ do: 'injure', who: idOf('Lurker'), amount: 60 });
    await send({ do: 'injure', who: as, amount: 1 });
    await send({ do: 'undo' });
    await send({ do: 'say', text: 'Look <b>out</b>' });
    await send({ do: 'injure', who: idOf('Orc'), amount: 60 });
    await expect
      .poll(() => player.locator('.latest p:has(.face)').allTextContents())
      .toEqual([expect.stringContaining('Orc loses 60 HP'), 'Orc dies of wounds.']);

    await tab(player, 'Log');
    const textsOf = (page, selector) => page.locator(`.log ${selector} .text`).allTextContents();
    expect(await textsOf(player, '.big:has(.face)')).toEqual(['Orc dies of wounds.']);
    expect(await textsOf(player, '[data-struck]')).toEqual([expect.stringContaining('Zoë loses 1 HP')]);
    expect(await player.locator('.log q').textContent()).toBe('Look <b>out</b>');
    expect(await logOf(player)()).not.toContain('Lurker');
    expect(await textsOf(gm, '.big[data-secret]')).toEqual(['Lurker dies of wounds.']);

    const trees = player.getByText('shapes a tree').filter({ visible: true });
    expect(await trees.count()).toBe(1);
    await button(player, '2 more').tap();
    await expect.poll(() => trees.count()).toBe(3);

    const roll = player.locator('.line', { hasText: 'a roll against Stealth' });
    expect(await roll.innerText()).toMatch(/\d+ vs 11\s+[✓✗] [a-z ]+( by \d+)?$/);
    await roll.locator('summary').tap();
    expect(await roll.innerText()).toMatch(/against Stealth 13 -2 modifier = 11, margin [+-]\d.*#\d+ · 0:00:23/s);
    expect(await button(player, /^Override/).count()).toBe(0);
    await shot(player, 'log-phone');
    expect(await seriousFaults(player, '.log-pane')).toEqual([]);
    await button(player, 'Rule B1').press('Enter');
    await player.getByRole('dialog').getByRole('region', { name: 'Rolls' }).waitFor();

    // The arrows go down the lines, and Enter opens one.
    await gm.getByRole('log').focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await gm.keyboard.press(key);
    expect(await textsOf(gm, '[open]')).toEqual([expect.stringContaining('Orc loses 60 HP')]);
    await shot(gm, 'log-gm');

    // Squeezed to its least, it still has the chat box and the whole of the newest line.
    const fit = await gm.locator('.log-pane').evaluate((pane) => {
      Object.assign(pane.style, { flex: 'none', minHeight: '0', height: '110px' });
      const log = pane.querySelector('.log');
      return [
        pane.scrollHeight <= 110,
        log.scrollWidth <= log.clientWidth,
        log.firstElementChild.offsetHeight <= log.clientHeight,
      ];
    });
    expect(fit).toEqual([true, true, true]);
    expect([await seriousFaults(gm, '.log-pane'), faults]).toEqual([[], []]);
  });

  test('the search box finds what a seat may do and know, and does it', async () => {
    const { gm, player, faults } = await seated({ viewport: { width: 900, height: 600 } });
    const fetched = () =>
      player.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    expect(await fetched()).not.toContain('finder');
    await choose(player, '-3 STEALTH');
    await expect.poll(logOf(gm)).toContain('Stealth 13 -3 modifier = 10');
    expect(await fetched()).toContain('finder');

    await player.keyboard.press('Meta+k');
    await searchBox(player).fill('creature');
    await expect
      .poll(() => player.getByRole('option', { name: /Creature$/ }).allTextContents())
      .toEqual([expect.stringContaining('Zoë'), expect.stringContaining('Orc 4 yd east')]);
    await player.keyboard.press('ArrowDown');
    const second = await player.locator('.search li:nth-child(2)[aria-selected=true]').getAttribute('id');
    expect(await searchBox(player).getAttribute('aria-activedescendant')).toBe(second);
    expect(await seriousFaults(player, 'dialog')).toEqual([]);
    for (const secret of ['lurker', 'the lair', 'place zombie 1', 'pass 1 hour']) {
      await searchBox(player).fill(secret);
      await expect.poll(() => player.locator('.search li').filter({ hasNotText: /Rule$/ }).count()).toBe(0);
    }
    await searchBox(player).fill('dx +99');
    await player.keyboard.press('Enter');
    await player.getByRole('option', { name: /DX A modifier is from -30 to \+30/, disabled: true }).waitFor();
    await player.keyboard.press('Escape');
    await player.locator('dialog').waitFor({ state: 'detached' });

    await choose(player, 'tree');
    await player.getByRole('button', { name: 'Tree', pressed: true }).waitFor();
    await player.locator('.map').hover();
    await expect.poll(textOf(player, '.hover')).toContain('held by Zoë');
    await choose(player, 'monastry');
    await player.locator('.map').hover({ position: { x: 260, y: 270 } });
    await expect.poll(textOf(player, '.hover')).not.toContain('held by Zoë');
    await choose(player, 'l9');
    await player.getByRole('dialog').getByRole('region', { name: 'Contests' }).waitFor();
    // It leaves another dialog alone.
    await player.keyboard.press('Control+k');
    expect(await player.getByRole('dialog').getAttribute('aria-label')).toBe('Rule L9');

    await choose(gm, 'lurker');
    await gm.locator('.actions h2', { hasText: 'Lurker' }).waitFor();
    await choose(gm, '10 seconds');
    await expect.poll(textOf(gm, '[role=timer]')).toBe('0:00:30');
    await choose(gm, 'injure');
    await gm.getByRole('tabpanel', { name: 'Inject' }).getByLabel('Amount').waitFor();
    await choose(gm, 'skeleton place');
    await expect.poll(bannersOf(gm)).toContain('Skeleton');
    expect(faults).toEqual([]);
  });

  test('sound waits for a gesture, plays the news, and has a switch that is remembered', async () => {
    const { player, send, idOf, faults } = await seated({ viewport: { width: 900, height: 600 } });
    await player.addInitScript(() => {
      Object.assign(window, { contexts: [], played: 0 });
      window.AudioContext = class extends AudioContext {
        constructor() {
          super();
          window.contexts.push(this);
        }
      };
      window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
        start(at) {
          window.played++;
          super.start(at);
        }
      };
    });
    const audio = () => player.evaluate(() => [window.contexts.map(({ state }) => state).join(), window.played]);
    async function wound(amount) {
      await send({ do: 'injure', who: idOf('Orc'), amount });
      await expect.poll(logOf(player)).toContain(`Orc loses ${amount} HP`);
    }
    await player.reload();
    await wound(1);
    expect(await audio()).toEqual(['', 0]);
    await tab(player, 'Log');
    await expect.poll(audio).toEqual(['running', 0]);
    await wound(2);
    expect(await audio()).toEqual(['running', 1]);

    await button(player, 'Menu').click();
    await player.getByRole('switch', { name: 'Sound', checked: true }).click();
    await player.reload();
    await menu(player, 'Keyboard shortcuts');
    await wound(3);
    expect([await audio(), faults]).toEqual([['', 0], []]);
  });
});

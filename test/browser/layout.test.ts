// Every mode of the table's page, on a laptop and on small phones both ways up.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { apply } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { button, PHONE, shot } from '../support/browser.ts';
import { gmLine, inChromium, listed, mainButton, tab, takeTemplate } from '../support/evening.ts';
import { SWORD } from '../support/fighters.ts';
import { misplacedControls, SIZES } from '../support/layout.ts';
import { scene } from '../support/scene.ts';

const TOKEN_PX = 15;

/** What is wrong with what lies over the map. The played creature's token is in its middle. */
const overMapFaults = (page) =>
  page.evaluate((tokenPx) => {
    const map = document.querySelector('.map').getBoundingClientRect();
    const [x, y] = [map.x + map.width / 2, map.y + map.height / 2];
    const token = { left: x - tokenPx, right: x + tokenPx, top: y - tokenPx, bottom: y + tokenPx };
    const boxes = [...document.querySelectorAll('.over-map :is(.banner, .latest, .scale, .map-buttons > div)')]
      .filter((each) => each.checkVisibility() && each.offsetHeight > 0)
      .map((each) => ({ name: each.textContent.slice(0, 30), box: each.getBoundingClientRect() }));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isRaised = document.querySelector('[data-compact] > :is([data-up=true], .choosing)') !== null;
    const share = (map.width * map.height) / (innerWidth * innerHeight);
    return [
      ...boxes.flatMap(({ name, box }, index) =>
        [...boxes.slice(0, index), { name: 'the token', box: token }]
          .filter((other) => meet(box, other.box))
          .map((other) => `“${name}” covers ${other.name}`),
      ),
      ...boxes.filter(({ box }) => box.bottom > map.bottom + 1).map(({ name }) => `“${name}” spills out of the map`),
      ...(isRaised || share >= 0.5 ? [] : [`the map has ${Math.round(100 * share)}% of the screen`]),
    ];
  }, TOKEN_PX);

function inspector(page, faults) {
  /** Looks at each size in turn. `open` is done anew at each, for what a change of size closes or moves. */
  return async (mode, open) => {
    for (const size of SIZES) {
      await page.setViewportSize(size);
      await page.locator(size.width > 760 ? '.table-page:not([data-compact])' : '[data-compact]').waitFor();
      await open?.();
      await page.locator('.loading').first().waitFor({ state: 'detached' });
      await shot(page, `layout-${mode}-${size.width}`);
      const found = [...(await misplacedControls(page)), ...(await overMapFaults(page))];
      faults.push(...found.map((fault) => `${mode} at ${size.width}x${size.height}: ${fault}`));
      if (open) await page.keyboard.press('Escape');
    }
  };
}

async function everyTab(page, look) {
  for (const name of await page.getByRole('tab').allTextContents()) {
    await tab(page, name);
    await look(name);
  }
  await page.getByRole('tab', { selected: true }).click();
}

/** A spot a yard from a creature. */
function beside({ creatures }, id) {
  const { to, frame } = creatures[id].leg;
  return { at: { x: to.x + 1, y: to.y }, on: frame };
}

const press = (page, name) => () => button(page, name).press('Enter');

function ambushed() {
  const world = PRESETS.fight('layout');
  apply(world, { role: 'gm' }, { do: 'hideGroup', members: Object.keys(world.creatures), hidden: false });
  const idOf = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name).id;
  return { world, idOf };
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a player: no control is covered or off the screen, nothing hides the token, and the map has half', async () => {
    const { world, idOf } = ambushed();
    const { gm, server, invite, faults } = await evening(world);
    await gm.close();
    const line = await gmLine(server);
    const give = async (command) => expect(await line.send(command)).toMatchObject({ ok: true });
    const page = await invite({ ...PHONE, firstVisit: true });
    const look = inspector(page, faults);
    await look('picker');
    await button(page, /^Mira/).click();
    await page.locator('.hint').waitFor({ state: 'attached' });
    await look('arrival');
    await everyTab(page, look);
    await look('menu', press(page, 'Menu'));
    await look('sheet', press(page, 'Sheet'));
    await look('offers', async () => {
      await page.locator('.map').click({ button: 'right' });
      await page.locator('.offers').waitFor();
    });

    await tab(page, 'Shape');
    await button(page, /^Hut/).press('Enter');
    await give({ do: 'pocket', substance: 'smoke', radius: 20, over: true, at: { x: 0, y: 0 } });
    await look('tool');
    await page.keyboard.press('Escape');
    await page.keyboard.press('e');
    await page.getByRole('alert').waitFor();
    await look('refusal');
    await button(page, 'OK').press('Enter');

    await give({ do: 'startTurns' });
    await give({ do: 'giveTurn', who: idOf('Mira') });
    await button(page, /^End turn/).waitFor();
    await look('turn');
    await give({ do: 'orders', as: idOf('Slaad'), typesDice: true });
    await give({ do: 'nextRound' });
    await give({ do: 'giveTurn', who: idOf('Slaad') });
    await give({ do: 'group', members: [idOf('Slaad')], teleport: true, ...beside(line.view, idOf('Mira')) });
    await give({ do: 'attack', as: idOf('Slaad'), target: idOf('Mira'), style: 'wild' });
    await give({ do: 'answer', prompt: Object.keys(line.view.prompts)[0], option: '5' });
    await page.locator('.question').waitFor();
    await look('question');
    expect(faults).toEqual([]);
  });

  test('a GM: the same', async () => {
    const { gm, faults } = await evening(ambushed().world);
    const look = inspector(gm, faults);
    await look('gm');
    await look('skips', press(gm, /^(Skip|More)…/));
    await takeTemplate(gm, 'Skeleton (sample undead)');
    await look('placing');
    await gm.keyboard.press('Escape');
    await tab(gm, 'Creatures');
    await listed(gm, 'Mira').click();
    await gm.locator('.inspector').waitFor();
    await everyTab(gm, (name) => look(`gm-${name}`));
    await button(gm, 'Tools').press('Enter');
    expect(await misplacedControls(gm)).toEqual([]);
    await gm.keyboard.press('Escape');
    await button(gm, 'More…').press('Enter');
    await button(gm, 'Turns').press('Enter');
    await gm.locator('.tracker').waitFor();
    await look('gm-turns');
    expect(faults).toEqual([]);
  });

  test('the main button is the likely next thing, and never a contest with a friend', async () => {
    const table = scene({ Mira: { iq: 14 }, Bo: { at: [3, 0], attacks: [SWORD] } }, { raw: 'soup' });
    const { gm, server, invite, faults } = await evening(table.world);
    await gm.close();
    const line = await gmLine(server);
    const [mira, bo] = [table.named('Mira').id, table.named('Bo').id];
    const page = await invite(PHONE);
    await button(page, /^Bo/).tap();
    const after = async (command, words) => {
      const reply = await line.send(command);
      await expect.poll(() => mainButton(page).textContent()).toMatch(words);
      return reply.made;
    };
    await after({ do: 'pause' }, /^Claim 50\.0%/);
    await after({ do: 'grant', who: mira, radius: 20 }, /^Ask to buildMira holds/);
    await after({ do: 'consent', as: mira, to: bo, allow: true }, /^Claim.*with consent/);
    await after({ do: 'pass', seconds: 8 }, /^Claim/);
    const orc = await after({ do: 'spawn', sheet: { name: 'Orc' }, at: { x: 4, y: 0 } }, /^Attack Orc.*%/);
    await line.send({ do: 'startTurns' });
    await after({ do: 'giveTurn', who: orc }, /^Waiting/);
    await after({ do: 'giveTurn', who: bo }, /^Attack Orc/);
    await after({ do: 'concentrate', as: bo }, /^End turn/);
    await line.send({ do: 'remove', who: orc });
    await line.send({ do: 'endTurns' });
    await after({ do: 'grant', who: bo, radius: 5 }, /^Build/);
    await mainButton(page).tap();
    await button(page, /^Tree/).waitFor();
    await button(page, 'Release').tap();
    await after({ do: 'condition', who: bo, set: ['unconscious'] }, /^Unconscious/);
    expect(faults).toEqual([]);
  });

  test('a player’s first screen is at most 500 kB gzipped, all from this site, with none of the GM’s tools', async () => {
    const { invite, faults } = await evening(PRESETS.haven('weight'));
    const page = await invite(PHONE);
    await button(page, /^Mira/).tap();
    await mainButton(page).waitFor();
    await page.evaluate(() => document.fonts.ready);
    const urls = await page.evaluate(() => [
      location.origin,
      ...performance.getEntriesByType('resource').map(({ name }) => name),
    ]);
    expect(urls.filter((url) => !url.startsWith(urls[0]))).toEqual([]);
    const files = await Promise.all(
      [...new Set(urls)]
        .filter((url) => !url.includes('/api/') && !url.includes('/matchmake/'))
        .map(async (url) => Buffer.from(await (await fetch(url)).arrayBuffer())),
    );
    expect(urls.filter((url) => url.endsWith('.woff2'))).toHaveLength(2);
    expect(files.some((file) => file.includes('Strip control'))).toBe(false);
    expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(500_000);
    expect(faults).toEqual([]);
  });
});

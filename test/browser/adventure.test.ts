import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { formatClock } from '../../shared/core/time.ts';
import { positionIn, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { newWorld } from '../../shared/game/world.ts';
import { button, DESKTOP, nextFrame, PHONE, pixelsNear, shot, visit } from '../support/browser.ts';
import {
  typeDice,
  agreeTo,
  bannersOf,
  clockOf,
  gmLine,
  inChromium,
  logOf,
  mainButton,
  menu,
  offer,
  pick,
  skipMenu,
  tab,
  takeTemplate,
} from '../support/evening.ts';
import { api, connect } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

/** The keep's carpet. */
const CARPET = [132, 30, 38];

/** Taps the map that many yards east and north of its middle. */
async function tapAt(page, x, y) {
  const { width, height } = await page.locator('.map').boundingBox();
  const pxPerYd = await page
    .locator('.scale')
    .evaluate((bar) => parseFloat(bar.style.width) / parseFloat(bar.textContent));
  await page.locator('.map').click({ position: { x: width / 2 + x * pxPerYd, y: height / 2 - y * pxPerYd } });
}

const section = async (gm, name) => {
  await tab(gm, 'Prepare');
  await button(gm, name).click();
};
const dialog = (page) => page.getByRole('dialog');

async function prepare(gm) {
  await tab(gm, 'Prepare');
  await gm.getByText('Preparing: players').waitFor();

  // A landing to start from, and far from it a fragile keep.
  await gm.getByLabel('Name').fill('Landing');
  await gm.getByLabel('Yards away').fill('400');
  await gm.getByLabel('Toward').selectOption({ label: 'south' });
  await button(gm, 'Place it').click();
  await gm.locator('.panel summary', { hasText: 'Landing' }).click();
  await gm.getByLabel('Players start here').click();
  await gm.locator('.panel input[type=file]').setInputFiles('examples/keep.dd2vtt');
  await dialog(gm).getByText('26 yd by 18 yd. Walls: 27. Doors: 4.').waitFor();
  await dialog(gm).getByLabel('Stability').selectOption('fragile');
  await shot(gm, 'adventure-map-dialog');
  await button(dialog(gm), 'Place it').click();
  await dialog(gm).waitFor({ state: 'detached' });
  await tapAt(gm, 0, 0);
  await button(gm, 'Put it here').click();
  await gm.locator('.panel summary', { hasText: 'Keep' }).waitFor();
  await expect.poll(() => gm.locator('.scale').textContent()).toBe('5 yd');

  await tapAt(gm, 2, -3.5);
  await offer(gm, 'Leave a thing here…').click();
  await gm.getByRole('textbox', { name: 'A thing' }).fill('Silver cup');
  await button(gm, 'Leave it').click();
  await dialog(gm).waitFor({ state: 'detached' });

  await section(gm, 'Notes');
  await button(gm, 'New note').click();
  await gm.getByLabel('Title').fill('The gate');
  await gm
    .getByLabel('For the players')
    .fill('A **shut** door. <img src="http://127.0.0.1:9/x"> ![y](http://127.0.0.1:9/y)');
  await gm.getByLabel('For you alone').fill('The castellan is lying.');
  await dialog(gm).getByLabel('About').selectOption({ label: 'About Keep' });
  await gm.getByLabel('Show on arrival').check();
  await button(gm, 'Save').click();
  await button(gm, 'Show to players').waitFor();
  await shot(gm, 'adventure-note');
  await button(gm, 'Close').click();

  // The castellan comes from a sheet, by way of the bestiary.
  await section(gm, 'Bestiary');
  await gm.locator('.panel input[type=file]').setInputFiles('examples/odile.gcs');
  await button(gm, /^Place Odile/).click();
  await gm.getByText('Tap the map to place Odile').waitFor();
  await tapAt(gm, 0, 4);
  await button(gm, 'Done').click();
  await tab(gm, 'Creatures');
  await gm.locator('.listed', { hasText: 'Odile' }).click();
  await gm.locator('.inspector').waitFor();
  await section(gm, 'Places');
  await gm.locator('.panel summary', { hasText: 'Keep' }).click();
  await button(gm, /^Have Odile.* hold it/).click();
  await expect.poll(() => pixelsNear(gm, CARPET)).toBeGreaterThan(2000);
  await shot(gm, 'adventure-prepared');

  await takeTemplate(gm, 'Traveller');
  await tapAt(gm, -6, -7.5);
  await button(gm, 'Bench Traveller').click();
  await section(gm, 'Encounters');
  await button(gm, 'New encounter table').click();
  await gm.getByLabel('How often').selectOption('60');
  await gm.getByLabel('Chance').selectOption('6');
  await gm.getByLabel('What happens').fill('A pedlar');
  await dialog(gm).getByLabel('Group').selectOption('Traveller');
  await gm.getByLabel('Only once').check();
  await shot(gm, 'adventure-encounters');
  await button(gm, 'Save').click();
  await dialog(gm).waitFor({ state: 'detached' });

  await section(gm, 'Story');
  await gm.getByText('A goal, or a plan').click();
  await gm.getByLabel('When', { exact: true }).selectOption('taken');
  await gm.getByLabel('Which thing').fill('Silver cup');
  await button(gm, 'Plan it').click();
  await gm.locator('.panel').getByText('When the party has Silver cup').waitFor();
  await shot(gm, 'adventure-story');
  const [download] = await Promise.all([gm.waitForEvent('download'), button(gm, 'Save as an adventure').click()]);
  return {
    name: download.suggestedFilename(),
    mimeType: 'application/json',
    buffer: readFileSync(await download.path()),
  };
}

describe.runIf(inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a map goes where its bearing says, twice', async () => {
    const { gm, server, faults } = await evening(newWorld('maps'));
    const line = await gmLine(server);
    await tab(gm, 'Prepare');
    for (const count of [1, 2]) {
      await gm.locator('.panel input[type=file]').setInputFiles('examples/keep.dd2vtt');
      await dialog(gm).getByLabel('Yards away').fill('300');
      await dialog(gm).getByLabel('Toward').selectOption({ label: 'east' });
      await shot(gm, 'adventure-map-bearing');
      await button(dialog(gm), 'Place it').click();
      await expect.poll(() => gm.locator('.panel summary', { hasText: 'Keep' }).count()).toBe(count);
      await dialog(gm).waitFor({ state: 'detached' });
    }
    await expect
      .poll(() => Object.values(line.view.landmarks).map(({ disc }) => Math.round(disc.x / 100)))
      .toEqual([3, 6]);
    expect(faults).toEqual([]);
  });

  test('an adventure is prepared, saved, started on another server and played', { timeout: 400_000 }, async () => {
    const first = await evening(newWorld('prepared', { raw: 'air' }));
    const { faults } = first;
    await first.gm.setViewportSize(DESKTOP.viewport);
    const file = await prepare(first.gm);
    expect(await clockOf(first.gm)()).toBe('0:00:00');
    const bystander = await first.invite(DESKTOP);
    expect(await bystander.locator('body').textContent()).not.toMatch(/arrives|granted|lying/);
    const browser = first.gm.context().browser();
    await Promise.all([first.gm.close(), bystander.close()]);

    const server = await startServer();
    onTestFinished(() => server.discard());
    const gm = await visit(browser, server.hostLink, DESKTOP, faults);
    await button(gm, 'Tables').click();
    await gm.locator('input[type=file]').setInputFiles(file);
    const card = gm.getByRole('region', { name: 'Evening' });
    const invitation = await card.getByLabel('Invitation').inputValue();
    await card.getByRole('link', { name: 'Open as GM' }).click();
    await tab(gm, 'Creatures');
    await button(gm, 'Type one in').click();
    await gm.getByLabel('Name').fill('Wren');
    await gm.getByLabel('IQ').fill('18');
    await button(gm, 'Add').click();
    const wren = await visit(browser, invitation, PHONE, faults);
    const requests = [];
    wren.on('request', (request) => requests.push(request.url()));
    await button(wren, /^Wren/).click();
    await expect.poll(() => mainButton(wren).textContent()).toContain('Claim');

    // On the road.
    await button(gm, 'Travel with The party').click();
    await button(dialog(gm), /^Keep/).click();
    await skipMenu(gm, 'Skip until something matters');
    await expect.poll(bannersOf(gm)).toContain('Encounter: A pedlar (Traveller).');
    await shot(gm, 'adventure-encounter');
    expect(await clockOf(gm)()).toBe('0:01:00');
    expect(await wren.locator('body').textContent()).not.toContain('pedlar');
    await button(gm, 'Accept').click();
    await expect.poll(logOf(wren)).toContain('Traveller');
    await skipMenu(gm, 'Skip until something matters');

    await dialog(wren).locator('strong', { hasText: 'shut' }).waitFor();
    await shot(wren, 'adventure-journal');
    expect(await dialog(wren).textContent()).toContain('<img src=');
    await button(wren, 'Close').click();

    // The gate is shut, and the cup is behind it.
    const line = await connect(server, (await api(server, 'tables', server.hostKey)).tables.at(-1).gmKey);
    const idOf = (name) => Object.keys(line.view.creatures).find((id) => line.view.creatures[id].name.startsWith(name));

    /** To a point of the keep. The map keeps Wren in its middle. */
    async function walkTo(x, y) {
      const viewAt = viewAtTick(line.view, line.tick);
      const [from, keep] = [positionIn(viewAt, idOf('Wren')), viewAt.landmarks.at(-1).disc];
      await tapAt(wren, keep.x + x - from.x, keep.y + y - from.y);
      await offer(wren, 'Walk here').click();
      await wren.getByText('On the move').waitFor({ state: 'attached' });
      await line.send({ do: 'pass', seconds: 10 });
      await wren.getByText('On the move').waitFor({ state: 'detached' });
      await nextFrame(wren);
    }
    await line.send({
      do: 'group',
      members: [idOf('Wren')],
      teleport: true,
      at: { x: -3, y: -8 },
      on: Object.keys(line.view.landmarks).at(-1),
    });
    await line.send({ do: 'pass', seconds: 1 });
    await expect.poll(clockOf(wren)).toBe(formatClock(line.tick));
    await expect.poll(() => pixelsNear(wren, CARPET)).toBeGreaterThan(500);
    await walkTo(1.5, -6.2);
    await button(wren, /^Open the door/).click();
    await expect.poll(logOf(wren)).toContain('Wren opens a door.');
    await shot(wren, 'adventure-door');
    await walkTo(0.5, -2);
    await button(wren, /^Take/).click();
    await button(wren, 'Take all').click();
    await expect.poll(logOf(wren)).toContain('Wren takes Silver cup.');
    await button(gm, '+1 s').click();
    await button(dialog(wren), 'Write a recap').waitFor();
    await shot(wren, 'adventure-won');
    for (const page of [wren, gm]) await button(page, 'Close').click();
    await expect.poll(bannersOf(wren)).toContain('The adventure is won.');
    await menu(wren, 'Things');
    await dialog(wren).getByText('Silver cup').waitFor();
    await button(wren, 'Close').click();
    await button(gm, 'Play on').click();

    // The keep is there only while it is held.
    const whole = await pixelsNear(wren, CARPET);
    await pick(gm, 'Odile Marsh');
    await gm.getByLabel('Stunned').click();
    await agreeTo(gm, /hold/);
    await expect.poll(() => pixelsNear(wren, CARPET)).toBeLessThan(whole / 2);
    await shot(wren, 'adventure-dissolved');
    await line.send({ do: 'rulings', realDice: true });
    await line.send({ do: 'orders', as: idOf('Wren'), typesDice: true });
    await mainButton(wren).filter({ hasText: 'Claim' }).click();
    await typeDice(wren, '9');
    await expect.poll(logOf(wren)).toContain('Wren claims');
    await skipMenu(gm, '+1 min');
    await expect.poll(() => pixelsNear(wren, CARPET)).toBeGreaterThan(whole * 0.8);
    await shot(wren, 'adventure-knit');
    expect(requests.filter((url) => !url.startsWith(server.origin) && !/^(blob|data):/.test(url))).toEqual([]);
    expect(faults).toEqual([]);
  });
});

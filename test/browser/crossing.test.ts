// A Crossing from its link to the next one, on a phone and a laptop.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { button, chromiumPath, launch, shot, SMALL_LAPTOP, visit } from '../support/browser.ts';
import { bannersOf, mainButton, menu, textOf } from '../support/evening.ts';
import { misplacedControls } from '../support/layout.ts';
import { saved } from '../support/offline.ts';
import { api, connect } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

const PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser, server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launch(), startServer()]);
  });
  afterAll(() => Promise.all([browser.close(), server.discard()]));

  test('someone with the host’s link for games sails, brings a friend in, wins, and both play again', async () => {
    const faults = [];
    await api(server, 'starter-key', server.hostKey, { on: true });
    const listing = () => api(server, 'tables', server.hostKey);
    const page = await visit(browser, `${server.origin}/#start=${(await listing()).starterKey}`, PHONE, faults);
    await button(page, 'Crossings').tap();
    await button(page, 'Easy').tap();
    await page.getByLabel('Code').fill(' keel ');
    await button(page, 'Play it').tap();

    await expect.poll(bannersOf(page)).toContain('Claim ground for you all');
    await button(page, 'Pause').tap();
    await page.getByText('Paused.').waitFor();
    const gm = await connect(server, (await listing()).tables.find(({ game }) => game).gmKey);
    const { roster, story, landmarks } = gm.view;
    const [wren] = Object.keys(roster);
    await gm.send({ do: 'grant', who: wren });
    await button(page, /^Set sail/).tap();
    await button(page, /^Set sail/).waitFor({ state: 'detached' });
    await button(page, 'Course').tap();
    await button(page, /^Catch a new wind \d+% of winds are better/).waitFor();
    await shot(page, 'crossing-course');
    await button(page, 'Close').tap();
    expect(await misplacedControls(page)).toEqual([]);

    await menu(page, 'Invite friends');
    const friend = await visit(browser, await page.getByLabel('Invitation').inputValue(), SMALL_LAPTOP, faults);
    await button(page, 'Close').tap();
    await button(friend, /^Brann Fights/).click();
    await mainButton(friend).waitFor();
    await shot(friend, 'crossing-friend');

    // A friend who is out cold is told for how long.
    const brann = Object.keys(roster)[1];
    await gm.send({ do: 'condition', who: brann, set: ['unconscious'] });
    await gm.send({ do: 'pass', seconds: 1 });
    await expect.poll(() => mainButton(friend).textContent()).toMatch(/^Unconscious.*You return whole in 49\ss$/);
    await shot(friend, 'crossing-out-cold');

    const { x, y } = landmarks[story.race.goal].disc;
    await gm.send({ do: 'group', members: Object.keys(roster).slice(0, 3), teleport: true, at: { x, y } });
    await gm.send({ do: 'pass', seconds: 1 });
    await page.getByRole('img', { name: /^Crossing KEEL, easy\. Through in 0:\d\d, for \d+ points/ }).waitFor();
    await page.getByText('Left behind, with all that they carry: Mira').waitFor();
    await shot(page, 'crossing-end');
    expect(String((await saved(page, button(page, 'Save the card'))).subarray(1, 4))).toBe('PNG');
    await button(page, 'Write a recap').tap();
    await expect
      .poll(() => page.getByRole('textbox', { name: 'Recap' }).inputValue())
      .toMatch(/Through in .*portal.*The adventure is won/s);
    await button(page, 'Close').tap();
    expect(String(await saved(page, button(page, 'Save the replay')))).toContain('"reel":"players"');
    await page.reload();
    await expect.poll(() => mainButton(page).textContent()).toMatch(/^The race is over/);
    await expect.poll(textOf(page, '.best-scores ol')).toMatch(/^\d+ KEEL won$/);

    await button(page, 'Try this one again').tap();
    await friend.getByRole('link', { name: 'Join the next one' }).click();
    await expect.poll(() => listing().then(({ tables }) => tables.length)).toBe(3);
    await mainButton(friend).waitFor();
    await expect.poll(() => friend.title()).toBe('Brann · Crossing KEEL');
    await expect.poll(() => page.title()).toBe('Wren · Crossing KEEL');
    expect([(await listing()).tables.map(({ game }) => game), faults]).toEqual([[undefined, 'kept', 'on'], []]);
  });
});

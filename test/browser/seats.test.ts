import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../shared/game/presets.ts';
import { button, PHONE, shot } from '../support/browser.ts';
import { inChromium, menu } from '../support/evening.ts';

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 560 } };

const titleOf = (page) => () => page.title();
const alertOf = (page) => () => page.getByRole('alert').textContent();
const noticeOf = (page) => () => page.locator('.seat-notices').textContent();

const leave = (page) => page.goto(new URL('/icon.svg', page.url()).href);

/** Follows a link as from another program, so the page loads afresh. */
async function open(page, link) {
  await leave(page);
  await page.goto(link);
}

describe.skipIf(!inChromium.available)('seats in Chromium', () => {
  const evening = inChromium();

  async function playing({ invite }, name) {
    const page = await invite(SMALL_PHONE);
    await button(page, new RegExp(`^${name}`)).click();
    await expect.poll(titleOf(page)).toContain(name);
    return page;
  }

  test('a player whose storage was cleared is refused, asks again, and is let in with one tap', async () => {
    const table = await evening(PRESETS.haven('seats'));
    const { gm, invitation, faults } = table;
    const mira = await playing(table, 'Mira');
    await mira.evaluate(() => localStorage.clear());
    await open(mira, invitation);
    await button(mira, /^Mira.*Taken/).click();
    await mira.getByText('Waiting for the GM to let you in as Mira.').waitFor();
    await shot(mira, 'seat-waiting');
    await button(gm, 'Refuse').click();
    await expect.poll(noticeOf(mira)).toContain('The GM did not let you in as Mira.');
    await button(mira, /^Mira.*Taken/).click();
    await expect.poll(noticeOf(gm)).toContain('Someone asks to play Mira');
    await shot(gm, 'seat-request');
    await button(gm, 'Let in').click();
    await expect.poll(titleOf(mira)).toContain('Mira');

    await leave(mira);
    await button(gm, 'Invite').click();
    await gm.getByLabel('Seat 2', { exact: true }).selectOption({ label: 'Zeth' });
    await gm.setViewportSize(SMALL_PHONE.viewport);
    await button(gm, 'Link to seat 2').click();
    await gm.getByLabel('The link of seat 2').focus();
    await shot(gm, 'seat-list');
    await mira.goto(invitation);
    await expect.poll(noticeOf(mira)).toContain('The GM gave you Zeth to play, in place of Mira.');
    await shot(mira, 'seat-notice');
    await button(mira, 'OK').click();
    await expect.poll(noticeOf(mira)).toBe('');
    expect(faults).toEqual([]);
  });

  test('a friend’s seat link never replaces your own seat, but does replace an empty one', async () => {
    const table = await evening(PRESETS.haven('seats'));
    const { server, invitation, faults } = table;
    const [mira, brann] = [await playing(table, 'Mira'), await playing(table, 'Brann')];
    await menu(brann, 'Use another device');
    const link = await brann.getByLabel('Your own link').inputValue();
    await brann.close();
    await open(mira, link);
    await expect.poll(alertOf(mira)).toMatch(/opens the seat of Brann, but in this browser you play Mira/);
    expect(mira.url()).not.toContain('seat=');
    await shot(mira, 'seat-choice');
    await button(mira, 'Stay as Mira').click();
    await expect.poll(titleOf(mira)).toContain('Mira');
    await open(mira, link);
    await button(mira, 'Open the seat of Brann too').click();
    await expect.poll(titleOf(mira)).toContain('Brann');
    await open(mira, server.origin);
    await mira.getByRole('link', { name: 'Continue' }).click();
    await expect.poll(titleOf(mira)).toContain('Mira');
    await open(mira, invitation);
    await expect.poll(titleOf(mira)).toContain('Mira');
    const visitor = await table.invite(SMALL_PHONE);
    await open(visitor, link);
    await expect.poll(titleOf(visitor)).toContain('Brann');
    expect(faults).toEqual([]);
  });

  test('after Renew the old invitation leads only a seated player back, and a removed one is told why', async () => {
    const table = await evening(PRESETS.haven('seats'));
    const { gm, invitation, faults } = table;
    const [mira, visitor] = [await playing(table, 'Mira'), await table.invite(SMALL_PHONE)];
    await button(gm, 'Invite').click();
    await button(gm, 'Copy').first().click();
    await button(gm, 'Copied').waitFor();
    await button(gm, 'Renew links').click();
    await gm.getByText('A seat with no character would end').waitFor();
    await button(gm, 'Do it anyway').click();
    await button(gm, 'Copied').waitFor({ state: 'detached' });
    await expect.poll(alertOf(visitor)).toMatch(/renewed the invitation, which ended your seat/);
    await visitor.evaluate(() => localStorage.clear());
    await open(visitor, invitation);
    await expect.poll(alertOf(visitor)).toMatch(/renewed this invitation/);
    await open(mira, invitation);
    await expect.poll(titleOf(mira)).toContain('Mira');

    await leave(mira);
    await button(gm, 'Remove seat 1').click();
    await button(gm, 'Do it anyway').click();
    await button(gm, 'Remove seat 1').waitFor({ state: 'detached' });
    for (const link of [invitation, await gm.getByLabel('Invitation').inputValue()]) {
      await open(mira, link);
      await expect.poll(alertOf(mira)).toBe('The GM removed your seat at this table.');
    }
    await button(mira, 'Take a new seat').click();
    await button(mira, /^Mira.*Play/).waitFor();
    expect(faults).toEqual([]);
  });
});

// A room in six taps, and taking it back.
import { describe, expect, onTestFinished, test } from 'vitest';
import { button, DESKTOP, nextFrame, PHONE, shot } from '../support/browser.ts';
import { bannersOf, inChromium, logOf, tab } from '../support/evening.ts';
import { point } from '../support/fields.ts';
import { linked } from '../support/links.ts';
import { fitMap } from '../support/picture.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api } from '../support/seat.ts';

const RADIUS_YD = 20;
const CORNERS = [point(-9, 5), point(9, 5), point(9, -10), point(-9, -10)];

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test.each([
    ['finger', { ...PHONE, viewport: { width: 360, height: 560 } }],
    ['mouse', DESKTOP],
  ])('a %s closes a room in six taps, joins a wall to its corner, and takes that back', async (hand, device) => {
    const garden = scene({ Ilse: { iq: 18, ...ANARCH } }, { raw: 'smoke' });
    garden.do('gm', { do: 'grant', who: 'Ilse', radius: RADIUS_YD });
    garden.wait(RADIUS_YD);
    const { gm, server, invite, faults } = await evening(garden.world);
    const [{ gmKey }] = (await api(server, 'tables', server.hostKey)).tables;
    const table = await linked(server.origin, gmKey);
    onTestFinished(() => table.close());
    const walls = () => Object.values(table.view.shapes).map(({ stroke }) => stroke.path);
    const page = await invite(device);
    await button(page, /^Ilse/).click();
    const onPage = await fitMap(page, RADIUS_YD);
    /** No hand is exact. */
    function tap(spot, offPx = 0) {
      const { x, y } = onPage(spot);
      return hand === 'finger' ? page.touchscreen.tap(x + offPx, y - offPx) : page.mouse.click(x + offPx, y - offPx);
    }

    await tap(CORNERS[0]);
    await page.getByText('Start a wall here').click();
    await expect.poll(bannersOf(page)).toContain('Tap the next corner');
    await nextFrame(page);
    for (const corner of CORNERS.slice(1)) await tap(corner);
    await shot(page, `room-${hand}`);
    await tap(CORNERS[0], 6);
    await expect.poll(() => walls().length).toBe(4);
    const room = walls();
    expect(room.map(([, end]) => end)).toEqual([1, 2, 3, 0].map((index) => room[index][0]));

    // A tap lands only on a corner that has reached this page.
    await button(page, 'Take back').waitFor();
    await tap(CORNERS[2], -6);
    await tap(point(0, -16));
    await button(page, 'Back').click();
    await tap(point(15, -2));
    await button(page, 'Shape it').click();
    await expect.poll(() => walls().length).toBe(5);
    expect(walls()[4][0]).toEqual(room[2][0]);
    await shot(page, `joined-${hand}`);

    await page.reload();
    await tab(page, 'Shape');
    await button(page, 'Take back the wall').waitFor();
    await shot(page, `panel-${hand}`);
    await button(page, 'Take back the wall').click();
    await expect.poll(walls).toEqual(room);
    await expect.poll(logOf(gm)).toContain('takes back the wall');
    expect(faults).toEqual([]);
  });
});

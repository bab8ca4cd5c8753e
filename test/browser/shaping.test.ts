// A held key and a dragged brush, against what the table then has.
import { describe, expect, onTestFinished, test } from 'vitest';
import { nearestOn, segmentsOf } from '../../shared/space/stroke.ts';
import { distance, ORIGIN } from '../../shared/space/vector.ts';
import { button, shot } from '../support/browser.ts';
import { clockOf, inChromium, logOf, pick, tab } from '../support/evening.ts';
import { point, times } from '../support/fields.ts';
import { linked } from '../support/links.ts';
import { api } from '../support/seat.ts';
import { coloursAt, fitMap, gridOf } from '../support/picture.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

const RADIUS_YD = 20;

function garden() {
  const table = scene({ Ilse: { iq: 18, ...ANARCH }, Bo: { at: [-5, 0], ...BREATHLESS } }, { raw: 'smoke' });
  table.do('gm', { do: 'grant', who: 'Ilse', radius: RADIUS_YD });
  table.wait(RADIUS_YD);
  return table;
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a key that is held toward a wall walks up to it, and stays there', async () => {
    const table = garden();
    table.do('Ilse', { do: 'shape', feature: 'wall', at: point(3, -3), to: point(3, 3) });
    table.wait(10);
    const { gm, faults } = await evening(table.world);
    await pick(gm, 'Bo');
    await button(gm, 'Run').click();
    const second = async () => Number((await clockOf(gm)()).slice(-2));
    const start = await second();
    await gm.keyboard.down('KeyD');
    await gm.locator('.status').getByText('Cover from the wall').waitFor({ state: 'attached' });
    await gm.getByText('On the move').waitFor({ state: 'detached' });
    await gm.evaluate(() =>
      new MutationObserver(() => (window.moved ||= document.body.textContent.includes('On the move'))).observe(
        document.body,
        { subtree: true, childList: true },
      ),
    );
    const stopped = await second();
    await expect.poll(async () => ((await second()) - stopped + 60) % 60).toBeGreaterThan(3);
    expect([await gm.evaluate(() => window.moved ?? false), stopped === start]).toEqual([false, false]);
    await gm.keyboard.down('KeyW');
    await gm.keyboard.up('KeyD');
    await expect.poll(() => gm.evaluate(() => window.moved)).toBe(true);
    expect(faults).toEqual([]);
  });

  test('a building is turned before it is built', async () => {
    const { gm, server, faults } = await evening(garden().world);
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, RADIUS_YD);
    await tab(gm, 'Shape');
    await button(gm, 'House').click();
    for (const way of ['south-west', 'west']) {
      await button(gm, 'Turn').click();
      await gm.getByText(`It faces ${way}.`).waitFor();
    }
    const { x, y } = onPage(point(8, -4));
    await gm.mouse.move(x, y);
    await shot(gm, 'turned');
    await gm.mouse.click(x, y);
    await expect.poll(logOf(gm)).toContain('shapes a house');
    const [{ gmKey }] = (await api(server, 'tables', server.hostKey)).tables;
    const table = await linked(server.origin, gmKey);
    onTestFinished(() => table.close());
    expect(Object.values(table.view.shapes)).toMatchObject([{ feature: 'house', heading: 270 }]);
    expect(faults).toEqual([]);
  });

  test('a long, winding stroke of 1 yd that leaves the hold is built just where it was previewed', async () => {
    const { gm, faults } = await evening(garden().world);
    await gm.setViewportSize({ width: 1280, height: 900 });
    await pick(gm, 'Ilse');
    const onPage = await fitMap(gm, RADIUS_YD);
    await tab(gm, 'Shape');
    await button(gm, 'Brush').click();
    await button(gm, '1').click();
    const path = times(44, (step) => point(step * 0.72 - 15, (step % 4 < 2 ? 5 : 16) + (step % 2) * 1.5));
    const gapTo = (at) => Math.min(...segmentsOf(path).map(([a, b]) => distance(at, nearestOn(a, b, at))));
    const isHeld = (at) => distance(at, ORIGIN) < RADIUS_YD;
    const isPlain = (at) => Math.abs(distance(at, ORIGIN) - RADIUS_YD) > 1 && at.y > 4 && at.y < 19;
    // The label that says how long it takes lies by the end.
    const spots = gridOf(19, 0.25).filter(
      (at) => isPlain(at) && distance(at, path.at(-1)) > 5 && (gapTo(at) < 0.04 || gapTo(at) > 0.85),
    );
    const stroked = spots.map((at) => gapTo(at) < 0.5 && isHeld(at));
    const colours = () => coloursAt(gm, spots.map(onPage));
    await gm.mouse.move(5, 5);
    let before = [];
    const isSettled = async () => String(before) === String((before = await colours()));
    await expect.poll(isSettled).toBe(true);
    /** The spots that are bluer than they were and should not be, or the other way about. */
    const misses = async () =>
      (await colours()).flatMap((colour, index) =>
        !colour || !before[index] || colour[2] - before[index][2] > 25 === stroked[index] ? [] : spots[index],
      );

    for (const [index, { x, y }] of path.map(onPage).entries()) {
      await gm.mouse.move(x, y);
      if (index === 0) await gm.mouse.down();
    }
    await expect.poll(misses).toEqual([]);
    await shot(gm, 'previewed');
    await gm.mouse.up();
    await gm.mouse.move(5, 5);
    await expect.poll(async () => (await logOf(gm)()).match(/shapes a patch/g)?.length).toBe(1);
    await button(gm, 'Done').click();
    await button(gm, '×60').click();
    await expect.poll(clockOf(gm)).not.toMatch(/^0:0[01]/);
    await button(gm, 'Pause').click();
    await expect.poll(misses).toEqual([]);
    await shot(gm, 'built');
    expect([stroked.filter(Boolean).length > 100, faults]).toEqual([true, []]);
  });
});

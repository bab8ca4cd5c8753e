// A replay, a shared file, a video, a recap and a battle map, from the page.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { describe, expect, test } from 'vitest';
import { readBattleMap } from '../../shared/adventure/battle-map.ts';
import { button, pixelsNear, shot, SOIL } from '../support/browser.ts';
import { agreeTo, clockOf, gmLine, inChromium, menu, textOf } from '../support/evening.ts';
import { point } from '../support/fields.ts';
import { misplacedControls } from '../support/layout.ts';
import { saved } from '../support/offline.ts';
import { ANARCH, scene } from '../support/scene.ts';

const PHONE = { viewport: { width: 360, height: 560 }, isMobile: true, hasTouch: true };

function garden() {
  const table = scene(
    { Ilse: { ...ANARCH, will: 18 }, Brann: { at: [4, 0] }, Lurker: { hidden: true, at: [-4, 3] } },
    { raw: undefined },
  );
  table.make({ do: 'grant', who: 'Ilse', radius: 8 });
  table.wait(8);
  table.do('Ilse', { do: 'shape', feature: 'wall', at: point(-4, -4), to: point(4, -4) });
  table.wait(10);
  return table;
}

describe.skipIf(!inChromium.available)('in Chromium', () => {
  const evening = inChromium();

  test('a player watches the evening and saves it, and the file seeks to a contest with the network off', async () => {
    const { world, named } = garden();
    const { gm, server, invite, faults } = await evening(world);
    const line = await gmLine(server);
    await line.send({ do: 'pass', seconds: 90 });
    await expect.poll(() => line.view.table.skipping).toBeNull();
    await line.send({ do: 'claim', as: named('Brann').id });
    await line.send({ do: 'pass', seconds: 2 });

    const page = await invite(PHONE);
    await menu(page, 'Replays and recaps');
    await button(page, 'Watch the replay').waitFor();
    await shot(page, 'replays');
    expect(await page.getByRole('button', { name: /secrets|Delete/ }).count()).toBe(0);
    const file = await saved(page, button(page, 'Save the replay'));
    await button(page, 'Watch the replay').click();
    await button(page, 'The next mark').click();
    await expect.poll(textOf(page, '.captions')).toContain('contest');
    await shot(page, 'replay-phone');
    expect(await misplacedControls(page)).toEqual([]);
    await button(page, 'Close').click();
    await button(page, 'Watch the replay').waitFor();
    expect(await clockOf(page)()).toBe('0:01:50');
    await page.close();

    await menu(gm, 'Replays and recaps');
    await button(gm, 'Write a recap').click();
    await expect
      .poll(() => gm.getByRole('textbox', { name: 'Recap' }).inputValue())
      .toMatch(/^# Evening.*contest.*Brann: HP/s);
    await button(gm, 'Close').click();
    await button(gm, 'Delete').click();
    await agreeTo(gm, 'gone for good');
    await expect
      .poll(async () => (await line.send({ do: 'deleteReplay', evening: 1 })).reason)
      .toContain('no recording');

    const path = join(server.data, 'replay.html');
    writeFileSync(path, file);
    await gm.context().setOffline(true);
    await gm.goto(pathToFileURL(path).href);
    await gm.getByLabel('Jump to').selectOption({ index: 1 });
    await expect.poll(textOf(gm, '.replay time')).toBe('0:01:48');
    await expect.poll(textOf(gm, '.captions')).toMatch(/Brann (loses|wins) the contest/);
    await expect.poll(() => pixelsNear(gm, SOIL, '.replay canvas')).toBeGreaterThan(5000);
    await shot(gm, 'replay-shared');
    expect([file.length < 1_500_000, String(file).includes(line.view.gm.invitation), faults]).toEqual([
      true,
      false,
      [],
    ]);
  });

  test('the GM saves an island with its walls, and a time-lapse', async () => {
    const { gm, server, faults } = await evening(garden().world);
    await menu(gm, 'Export');
    await button(gm, 'Make a battle map…').click();
    await gm.getByLabel('Scale').selectOption('50 px a yard: 1100 × 1100 px');
    const { widthYd, walls, image } = readBattleMap(String(await saved(gm, button(gm, 'Save with walls and doors'))));
    expect([widthYd, walls]).toEqual([22, [[7, 15, 15, 15]]]);
    if (process.env.LIMBO_SHOTS) writeFileSync(join(process.env.LIMBO_SHOTS, 'battle-map.jpg'), image, 'base64');
    const [width, green] = await gm.evaluate(async (base64) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]));
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      // Where Ilse's token would be.
      pen.drawImage(bitmap, 540, 540, 20, 20, 0, 0, 1, 1);
      return [bitmap.width, [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3)];
    }, image);
    expect([width, green.every((value, channel) => Math.abs(value - SOIL[channel]) < 35)]).toEqual([1100, true]);
    await button(gm, 'Close').click();

    await (await gmLine(server)).send({ do: 'say', text: 'Look!' });
    await menu(gm, 'Replays and recaps');
    const source = new BufferSource(await saved(gm, button(gm, 'Make a video')));
    const track = await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack();
    expect([await track.getDisplayWidth(), (await track.computePacketStats()).packetCount > 1, faults]).toEqual([
      960,
      true,
      [],
    ]);
  });
});

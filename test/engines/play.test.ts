// The heart of the game in the browsers that are not Chromium.
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { countNear, SOIL } from '../support/browser.ts';
import { ENGINES, openIn } from '../support/engines.ts';
import { FILE } from '../support/offline.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api, connect } from '../support/seat.ts';
import { serveWorld } from '../support/server.ts';

const soilIn = (page) => async () => page.run(countNear, [await page.screenshot(), SOIL]);

describe.each(Object.keys(ENGINES))('in %s', (engine) => {
  test('a player joins, claims, builds and attacks, and the map shows the ground', async () => {
    const sword = { name: 'Sword', level: 16, damage: '1d cutting' };
    const { world } = scene(
      { Ilse: { ...ANARCH, iq: 18, attacks: [sword] }, Dummy: { player: false, at: [-1, 0], hp: 50 } },
      { raw: 'air' },
    );
    const server = await serveWorld(world);
    onTestFinished(() => server.discard());
    const gm = await connect(server, (await api(server, 'tables', server.hostKey)).tables[0].gmKey);
    const page = await openIn(engine);
    const log = page.textOf('.log');
    await page.goto(server.invitation);
    await page.click('button', /^Ilse/);
    await page.click('button', /^Claim/);
    await expect.poll(log).toContain('Ilse claims');
    await gm.send({ do: 'pass', seconds: 20 });
    await expect.poll(soilIn(page)).toBeGreaterThan(10_000);

    await page.click('[role=tab]', /Shape/);
    await page.click('button', /^Hut/);
    const { x, y } = await page
      .run(() => document.querySelector('.map').getBoundingClientRect())
      .then((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }));
    await page.clickAt({ x: x + 60, y });
    await expect.poll(log).toContain('Ilse shapes a hut');
    await gm.send({ do: 'pass', seconds: 20 });

    await page.click('[role=tab]', /Fight/);
    await page.click('button', /^Attack Dummy/);
    await expect.poll(log).toMatch(/Ilse (attacks|cuts) Dummy/);
    await page.shot(`engine-${engine}`);
  });

  test('limbo.html starts a Crossing, and has it again after a reload', async () => {
    const page = await openIn(engine);
    await page.goto(pathToFileURL(FILE).href);
    await page.click('a', /^Play now/);
    await expect.poll(page.textOf('[role=timer]')).toMatch(/^14:/);
    const title = () => page.run(() => document.title);
    await expect.poll(title).toMatch(/^Wren · Crossing \w+/);
    const before = await title();
    await page.shot(`engine-${engine}-offline`);
    await page.goto('about:blank');
    await page.goto(pathToFileURL(FILE).href);
    await page.click('a', /^Continue/);
    await expect.poll(page.textOf('[role=timer]')).toMatch(/^1\d:/);
    await expect.poll(title).toBe(before);
  });
});

// Measures the page against its speed goals: npm run bench:page [speed | memory]
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { sampleWorld } from '../../shared/game/presets.ts';
import { allEdits } from '../../shared/rules/limbo/state.ts';
import { button, DESKTOP, launch, visit } from '../support/browser.ts';
import { serveWorld } from '../support/server.ts';
import { busyWorld } from './busy-world.ts';
import { bareShader, instrument } from './in-page.ts';

const MINUTES = 30;
const SAMPLE_MS = 5000;
const say = (text) => process.stdout.write(`${text}\n`);
/** tsx wraps named functions in a helper, which the page lacks. */
const scriptOf = (run) => `{ const __name = (named) => named; (${run})(); }`;

async function sample(page) {
  await page.waitForTimeout(2500);
  const { draws, frames, ms, paintings, seconds } = await page.evaluate(async (waitMs) => {
    const start = performance.now();
    Object.assign(window.tally, { draws: 0, frames: 0, ms: 0, paintings: 0 });
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    return { ...window.tally, seconds: (performance.now() - start) / 1000 };
  }, SAMPLE_MS);
  return { frames, fps: frames / seconds, draws: draws / frames, ms: ms / frames, paintings: paintings / seconds };
}

async function asGm(browser, world, run) {
  const [server, faults] = [await serveWorld(world), []];
  try {
    const page = await visit(browser, server.hostLink, { ...DESKTOP, reducedMotion: 'no-preference' }, faults);
    await page.evaluate(scriptOf(instrument));
    await page.addInitScript(scriptOf(instrument));
    await page.getByRole('link', { name: 'Open as GM' }).click();
    await page.locator('canvas').waitFor();
    await run(page);
    await page.context().close();
  } finally {
    await server.discard();
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

const zoomTo = (page, yards) =>
  page.locator('.map').evaluate((map, wanted) => {
    const bar = document.querySelector('.scale');
    const shown =
      (map.clientWidth / Number.parseFloat(bar.style.width)) * Number(bar.textContent.replaceAll(/[^\d.]/g, ''));
    map.dispatchEvent(new WheelEvent('wheel', { deltaY: Math.log(wanted / shown) / 0.002 }));
  }, yards);

async function speed(browser) {
  const files = readdirSync('dist', { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  say(`The page is ${Math.round(bytes / 1000)} kB gzipped`);

  const bare = await browser.newPage(DESKTOP);
  for (const script of [instrument, bareShader]) await bare.evaluate(scriptOf(script));
  const { fps: bareFps } = await sample(bare);
  await bare.close();
  say(`Bare shader: ${bareFps.toFixed(1)} frames a second`);

  const world = busyWorld();
  say(
    `${Object.keys(world.creatures).length} creatures, ${world.limbo.holds.length} holds, ${allEdits(world).length} edits`,
  );
  await asGm(browser, world, async (page) => {
    await button(page, 'Run').click();
    const rows = [];
    for (const yards of [10, 100, 1000, 10_000]) {
      await zoomTo(page, yards);
      const { fps, draws, ms, paintings } = await sample(page);
      rows.push({ draws, ms });
      say(
        `${yards} yd: ${draws.toFixed(1)} draw calls, ${ms.toFixed(1)} ms of script, ${(fps / bareFps).toFixed(2)} of the bare rate, with the terrain painted ${paintings.toFixed(1)} times a second`,
      );
    }
    const spread = (key) =>
      (Math.max(...rows.map((row) => row[key])) / Math.min(...rows.map((row) => row[key]))).toFixed(2);
    say(`Most over least: draw calls ${spread('draws')}, script time ${spread('ms')}`);
    // Headless Chromium never hides a tab, so the page is told that it is hidden.
    await page.evaluate(() => void Object.defineProperty(document, 'hidden', { value: true }));
    say(`Hidden: ${(await sample(page)).frames} frames`);
  });
}

const memory = (browser) =>
  asGm(browser, sampleWorld('bench'), async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await button(page, '×60').click();

    for (let minute = 1; minute <= MINUTES; minute++) {
      await page.waitForTimeout(60_000);
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
      const clock = await page.getByRole('timer').textContent();
      const { nodes } = await devtools.send('Memory.getDOMCounters');
      const megabytes = ((usedSize + backingStorageSize) / 1e6).toFixed(1);
      say(`Minute ${minute}, game time ${clock}: ${megabytes} MB, ${nodes} nodes`);
    }
  });

const browser = await launch();
try {
  for (const part of [speed, memory]) if ((process.argv[2] ?? part.name) === part.name) await part(browser);
} finally {
  await browser.close();
}

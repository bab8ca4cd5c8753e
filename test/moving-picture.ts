// Remakes the README's moving picture from the real game, a frame for each game second. It needs img2webp.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { SLAAD } from '../shared/game/gm/templates.ts';
import { newWorld } from '../shared/game/world.ts';
import { button, launch, visit } from './support/browser.ts';
import { photograph } from './support/photograph.ts';
import { api, connect } from './support/seat.ts';
import { scratchFolder, serveWorld } from './support/server.ts';

const at = (x, y) => ({ x, y });
const [server, browser, folder] = [
  await serveWorld(newWorld('moving', { drift: false }), 'Limbo'),
  await launch(),
  scratchFolder(),
];
const [faults, frames] = [[], []];
try {
  const gm = await connect(server, (await api(server, 'tables', server.hostKey)).tables[0].gmKey);
  async function give(command) {
    const { reason, made } = await gm.send(command);
    if (reason) throw new Error(reason);
    return made;
  }
  const hardy = { hp: 30, traits: { "Doesn't Breathe": 1 } };
  const as = await give({
    do: 'spawn',
    sheet: { name: 'Mira', iq: 15, hp: 30, traits: { ...hardy.traits, Magery: 1 } },
    at: at(0, 0),
    player: true,
  });
  await give({ do: 'spawn', sheet: { name: 'Brann', ...hardy }, at: at(-3, -2), player: true });
  await give({ do: 'orders', as, claimInDanger: false });
  const page = await visit(browser, server.invitation, { viewport: { width: 1000, height: 560 } }, faults);
  await button(page, /^Mira/).click();
  await page.getByRole('tab', { name: 'Log' }).click();
  for (const key of '++') await page.keyboard.press(key);
  await page.mouse.move(300, 10);
  // The clock is stepped, to be photographed.
  await page.getByText('Paused until the GM').evaluate((words) => (words.closest('.banner').style.display = 'none'));

  async function frame(ms) {
    const path = join(folder, `${frames.length}.png`);
    await photograph(page, path);
    frames.push(['-d', String(ms), path]);
  }
  async function film(seconds, stride = 1) {
    for (let passed = 0; passed < seconds; passed += stride) {
      await give({ do: 'pass', seconds: stride });
      await frame(220);
    }
  }
  await frame(900);
  await give({ do: 'claim', as, radius: 16, ground: 'earth', medium: 'air' });
  await film(16, 2);
  for (const building of [
    { feature: 'house', at: at(-6, 7) },
    { feature: 'pond', at: at(6, -8) },
    { feature: 'wall', at: at(3, 11), to: at(11, 5) },
    { feature: 'tree', at: at(-10, -5) },
    { feature: 'well', at: at(2, 5) },
  ]) {
    await give({ do: 'shape', as, ...building });
    await film(2, 2);
  }
  await film(15, 3);
  const slaad = await give({ do: 'spawn', ...SLAAD, sheet: { ...SLAAD.sheet, iq: 20 }, policy: null, at: at(13, 0) });
  await frame(700);
  await give({ do: 'claim', as: slaad, radius: 10, ground: 'magma', medium: 'fire' });
  await film(10, 2);
  await frame(1800);
  execFileSync('img2webp', ['-min_size', '-lossy', '-q', '55', '-m', '6', ...frames.flat(), '-o', 'docs/limbo.webp']);
} finally {
  await browser.close();
  await server.discard();
  rmSync(folder, { recursive: true });
}
if (faults.length > 0) throw new Error(faults.join('\n'));

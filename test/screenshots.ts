// Remakes the manual's pictures from the real game: npm run screenshots
import { apply, step } from '../shared/game.ts';
import { sampleWorld } from '../shared/scenes.ts';
import { button, DESKTOP, launch, PHONE, visit } from './support/browser.ts';
import { serveWorld } from './support/server.ts';

const world = sampleWorld('picture');
const [on] = Object.keys(world.limbo.islands);
const idOf = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name).id;
const give = (order, dice) => apply(world, { role: 'gm' }, order, dice).log;
give({ do: 'autopilot', who: idOf('Slaad'), policy: null });
give({ do: 'move', as: idOf('Galen'), to: { x: -34, y: -14 }, on });
give({ do: 'move', as: idOf('Mira'), to: { x: 31, y: 20 }, on });
give({ do: 'move', as: idOf('Zeth'), to: { x: 8, y: 8 }, on });
step(world, 150);

const [server, browser, faults] = [await serveWorld(world, 'The Keeper’s haven'), await launch(), []];
try {
  const gm = await visit(browser, server.hostLink, DESKTOP, faults);
  await gm.getByRole('link', { name: 'Open as GM' }).click();
  const phone = await visit(browser, server.invitation, { ...PHONE, deviceScaleFactor: 1.5 }, faults);
  await button(phone, /^Mira/).click();
  await phone.getByLabel('Radius').selectOption('30');
  await button(phone, /^Claim/).click();
  await button(gm, /^Galen/).click();
  await button(gm, /^Claim/).click();
  await button(gm, /^Galen/).click();
  await button(gm, 'Run').click();
  await gm.getByText('0:01:33').waitFor();
  await button(gm, 'Pause').click();
  await gm.mouse.move(1270, 790);
  await gm.screenshot({ path: 'docs/table.png' });
  await phone.screenshot({ path: 'docs/phone.png' });
} finally {
  await browser.close();
  await server.discard();
}
if (faults.length > 0) throw new Error(faults.join('\n'));

// Remakes the manual's pictures from the real game: npm run screenshots
import { readFileSync } from 'node:fs';
import { readBattleMap, stepsOfMap } from '../shared/adventure/battle-map.ts';
import { connect, api } from './support/seat.ts';
import { upload } from './support/images.ts';
import { apply, step } from '../shared/game/game.ts';
import { sampleWorld, PRESETS } from '../shared/game/presets.ts';
import { SLAAD } from '../shared/game/gm/templates.ts';
import { positionOf } from '../shared/gurps/world.ts';
import { button, DESKTOP, launch, PHONE, visit } from './support/browser.ts';
import { photograph } from './support/photograph.ts';
import { serveWorld } from './support/server.ts';

const world = sampleWorld('picture');
const [on] = Object.keys(world.limbo.islands);
const idOf = (name, table = world) => Object.values(table.creatures).find(({ sheet }) => sheet.name === name).id;
function give(command, dice, table = world) {
  const applied = apply(table, { role: 'gm' }, command, dice);
  if (!applied.ok) throw new Error(applied.reason);
}
give({ do: 'autopilot', who: idOf('Slaad'), policy: null });
give({ do: 'move', as: idOf('Galen'), to: { x: -36, y: -12 }, on });
give({ do: 'move', as: idOf('Mira'), to: { x: 37, y: -3 }, on });
give({ do: 'move', as: idOf('Zeth'), to: { x: 8, y: 8 }, on });
step(world, 150);
give({ do: 'claim', as: idOf('Galen'), radius: 10, ground: 'earth', medium: 'air' }, [8]);

const fight = PRESETS.fight('picture');
const [galen, slaad] = ['Galen', 'Slaad'].map((name) => idOf(name, fight));
for (const who of Object.keys(fight.creatures)) give({ do: 'reveal', who }, [], fight);
give({ do: 'setTally', who: idOf('Mira'), tally: 28 });
give({ do: 'cast', as: idOf('Mira'), spell: 'Ward' }, [9, 7]);
step(world, 10);
for (const [command, dice] of [
  [{ do: 'turn', as: galen }, [8, 12, 12, 2]],
  [{ do: 'startTurns' }],
  [{ do: 'giveTurn', who: slaad }],
  [{ do: 'attack', as: slaad, target: idOf('Brann', fight), style: 'wild' }, [6]],
])
  give(command, dice, fight);

const duel = PRESETS.fight('duel');
const sword = { name: 'Broadsword', level: 19, damage: '2d cut' };
give({ do: 'edit', who: idOf('Brann', duel), sheet: { name: 'Brann', attacks: [sword] } }, [], duel);
give({ do: 'spawn', ...SLAAD, policy: null, at: positionOf(duel, duel.creatures[idOf('Brann', duel)]) }, [], duel);

const preparing = await serveWorld(PRESETS.raw('keep'), 'The keep');
const duelling = await serveWorld(duel, 'A duel');
const battle = await serveWorld(fight, 'The ambush');
const [server, browser, faults] = [await serveWorld(world, 'The Keeper’s haven'), await launch(), []];
try {
  const gm = await visit(browser, server.hostLink, DESKTOP, faults);
  await gm.getByRole('link', { name: 'Open as GM' }).click();
  const phone = await visit(browser, server.invitation, { ...PHONE, deviceScaleFactor: 1.5 }, faults);
  await button(phone, /^Mira/).click();
  await phone.getByLabel('Radius').selectOption('20');
  await button(phone, /^Claim/).click();
  await button(phone, 'Release').waitFor();
  for (let second = 0; second < 15; second++) await gm.keyboard.press('.');
  await gm.getByText('0:01:31').waitFor();
  await photograph(gm, 'docs/table.png');
  await photograph(phone, 'docs/phone.png');
  await phone.getByRole('tab', { name: 'Magic' }).click();
  await phone.getByLabel('Spell', { exact: true }).selectOption('Resist Fire');
  await photograph(phone, 'docs/magic.png');

  await button(gm, /^The Keeper/).click();
  await gm.getByRole('tab', { name: 'Shape' }).click();
  await button(gm, 'Wall').click();
  await gm.keyboard.press('+');
  await gm.mouse.click(330, 330);
  await gm.mouse.move(400, 520);
  await photograph(gm, 'docs/shaping.png');

  const brann = await visit(browser, battle.invitation, DESKTOP, faults);
  await button(brann, /^Brann/).click();
  await photograph(brann, 'docs/fight.png');

  const fencer = await visit(
    browser,
    duelling.invitation,
    { ...PHONE, viewport: { width: 360, height: 600 }, deviceScaleFactor: 1.5 },
    faults,
  );
  for (const name of [/^Brann/, 'Options', /^Neck/, 'Deceptive −1', '−2']) await button(fencer, name).click();
  await photograph(fencer, 'docs/attack.png');

  const keeper = await visit(browser, preparing.hostLink, DESKTOP, faults);
  await keeper.getByRole('link', { name: 'Open as GM' }).click();
  await keeper.locator('canvas').waitFor();
  const line = await connect(preparing, (await api(preparing, 'tables', preparing.hostKey)).tables[0].gmKey);
  const { image, ...map } = readBattleMap(readFileSync('examples/keep.dd2vtt', 'utf8'));
  const { hash: picture } = await upload(preparing, line.key, Buffer.from(image, 'base64'));
  const steps = [
    ...stepsOfMap(map, 1, { name: 'The keep', stability: 'fragile', picture }),
    { do: 'spawn', called: 'her', sheet: { name: 'The castellan', iq: 12 }, at: { x: -2, y: 0 } },
    { do: 'grant', who: { the: 'her' }, radius: 7, filled: true },
  ];
  await line.send({ do: 'addAdventure', adventure: { title: 'The keep', steps }, at: { x: 0, y: 0 } });
  await keeper.getByRole('tab', { name: 'Prepare' }).click();
  await button(keeper, 'Finish').click();
  await keeper.locator('.panel summary', { hasText: 'The keep' }).click();
  await button(keeper, 'Show').click();
  await photograph(keeper, 'docs/fragile.png');

  const sailor = await visit(
    browser,
    server.hostLink,
    { ...PHONE, viewport: { width: 360, height: 640 }, deviceScaleFactor: 1.5 },
    faults,
  );
  await button(sailor, 'Crossings').click();
  await sailor.getByLabel('Code').fill('keel');
  await button(sailor, 'Play it').click();
  await button(sailor, /^Claim/).click();
  await button(sailor, /^Set sail/).click();
  await sailor.getByText(/^14:[0-2]/).waitFor();
  await button(sailor, 'Pause').click();
  await photograph(sailor, 'docs/crossing.png');
} finally {
  await preparing.discard();
  await battle.discard();
  await duelling.discard();
  await browser.close();
  await server.discard();
}
if (faults.length > 0) throw new Error(faults.join('\n'));

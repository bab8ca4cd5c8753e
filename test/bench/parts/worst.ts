// The longest stall that each of the worst scenes causes. LIMBO_SCENES names some of them, with commas between.
import { setTimeout as pause } from 'node:timers/promises';
import { newContents } from '../../../shared/files/table-file.ts';
import { openPage, sitDown, startLimbo } from '../load.ts';
import { sendAgreeing } from '../player.ts';
import { aside, atMost, QUICK } from '../report.ts';
import { SCENES } from '../worst/scenes.ts';

const TICK_MS = 100;
/** A burst is sent in waves that stay within a page's limits, though each command may be sent twice. */
const WAVE = 25;
const WAVE_MS = 1000;

async function carryOut(page, { name, commands, seconds = 0, mayBeRefused }) {
  for (let first = 0; first < commands.length; first += WAVE) {
    const paced = commands.length > WAVE && pause(WAVE_MS);
    const replies = await Promise.all(
      commands.slice(first, first + WAVE).map((command) => sendAgreeing(page, command)),
    );
    const refused = replies.find(({ ok }) => !ok);
    if (refused?.lost) atMost(`Commands that took so long that the page gave up (${name})`, 1, 0);
    else if (refused && !mayBeRefused) throw new Error(`"${name}" was refused: ${refused.reason}`);
    await paced;
    if (refused) break;
  }
  await pause(1000 * seconds);
}

const names = process.env.LIMBO_SCENES?.split(',') ?? (QUICK ? ['zigzags', 'walls', 'sheets'] : Object.keys(SCENES));
const scenes = names.map((name) => ({ title: SCENES[name][0], ...SCENES[name][1]() }));
const server = await startLimbo(
  scenes.map(({ world }) => newContents('Worst', world)),
  true,
);

for (const [index, { title, deeds }] of scenes.entries()) {
  const table = server.tables[index];
  await server.probe();
  const pages = { gm: await openPage(server, table.gmKey) };
  for (const { by } of deeds) pages[by] ??= await sitDown(server, table, by);
  const stalls = [['opening it', (await server.probe()).stallMs]];
  for (const each of deeds) {
    await carryOut(pages[each.by], each);
    stalls.push([each.name, (await server.probe()).stallMs]);
  }
  for (const page of Object.values(pages)) page.close();
  aside(`Stalls at ${title}, ms`, stalls);
  const [name, stallMs] = stalls.toSorted((a, b) => b[1] - a[1])[0];
  atMost(`Ticks in the longest stall at ${title} (${name})`, stallMs / TICK_MS, 1);
}
await server.stop();

// A table after fifty evenings, against itself after five. The evenings are played in memory, and the two are then served.
import { setTimeout as pause } from 'node:timers/promises';
import { contentsOf } from '../../../shared/table/copying.ts';
import { until } from '../../support/links.ts';
import { partyWorld } from '../field.ts';
import { playEvenings } from '../in-memory.ts';
import { give, openPage, sitDown, startLimbo } from '../load.ts';
import { MIX } from '../mix.ts';
import { Player, Tally, TURN_MS } from '../player.ts';
import { aside, atMost, median, QUICK } from '../report.ts';

const EVENINGS = QUICK ? [1, 5] : [5, 50];
/** A first view has all arrived once a paused table has sent nothing for this long. */
const QUIET_MS = 200;
const SPEED = 10;

const contents = [];
await playEvenings(EVENINGS.at(-1), async ({ host }, evening) => {
  if (EVENINGS.includes(evening)) contents.push(await contentsOf(host.store));
});

const { ids, islandYd } = partyWorld();
const server = await startLimbo(contents, true);
const tally = new Tally();
const tables = [];
for (const listing of server.tables) {
  const pages = await Promise.all(ids.map((id) => sitDown(server, listing, id)));
  const players = pages.map((page, seed) => new Player(page, { seed, islandYd, tally }));
  tables.push({ gm: await openPage(server, listing.gmKey), players, command: [], save: [], join: [], kB: [] });
}

/** The server's CPU for each of a batch. The wait for an answer would hide it, being mostly that for a shared commit. */
async function cpuEach(count, work) {
  const before = await server.probe();
  for (let index = 0; index < count; index++) await work(index);
  return ((await server.probe()).cpuMs - before.cpuMs) / count;
}

async function timeSaves({ players, save }) {
  save.push(await cpuEach(24, (index) => give(players[index % ids.length].page, { do: 'say', text: 'Hello' })));
}

/** With the game time that passes between commands. */
async function timeCommands({ gm, players, command }) {
  await give(gm, { do: 'run', speed: SPEED });
  const play = (index) => Promise.all([players[index % ids.length].act(), pause(TURN_MS / ids.length / SPEED)]);
  command.push(await cpuEach(48, play));
  await give(gm, { do: 'pause' });
}

async function timeJoin({ players, join, kB }) {
  const before = await server.probe();
  const startMs = performance.now();
  const page = await openPage(server, players[0].page.access.key);
  await until(() => performance.now() - page.updatedMs > QUIET_MS);
  join.push(page.updatedMs - startMs);
  kB.push(((await server.probe()).sentBytes - before.sentBytes) / 1000);
  page.close();
}

// The two take turns throughout, so that whatever else the machine does falls on both.
for (let round = 0; round < 9; round++) for (const table of tables) await timeJoin(table);
for (let round = 0; round < 5; round++) for (const table of tables) await timeSaves(table);
for (let round = 0; round < 5; round++) for (const table of tables) await timeCommands(table);
await server.stop();

const [young, old] = tables.map(({ command, save, join, kB }, index) => ({
  commandMs: median(command),
  saveMs: median(save),
  joinMs: median(join),
  firstViewKb: median(kB),
  worldKb: JSON.stringify(contents[index].world).length / 1000,
}));
const [early, late] = EVENINGS;
aside(`Evenings ${early} and ${late}`, { young, old, tally });
atMost(`Evening ${late}, over evening ${early}: CPU for a command`, old.commandMs / young.commandMs, 1.5);
atMost(`Evening ${late}, over evening ${early}: CPU for a save`, old.saveMs / young.saveMs, 1.5);
atMost(`Evening ${late}, over evening ${early}: time to join`, old.joinMs / young.joinMs, 1.5);
atMost(`Evening ${late}: kB in the first view`, old.firstViewKb, 300);
tally.requireReal(MIX);

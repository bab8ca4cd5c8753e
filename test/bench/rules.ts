// What is measured within one process, at a live table in memory.
import { ScriptedTable } from '../../server/cli/scenario/table.ts';
import { contentsOf } from '../../shared/table/store.ts';
import { newContents, readTableFile, writeTableFile } from '../../shared/files/table-file.ts';
import { note } from '../../shared/game/game.ts';
import { areaAt, forgetRawField } from '../../shared/rules/limbo/raw/field.ts';
import { MEDIA, SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { discAt } from '../../shared/space/disc.ts';
import { newWorld } from '../../shared/game/world.ts';
import { homeOfPlayer, ISLAND_YD } from './field.ts';
import { fieldWorld } from './rooms.ts';

const EIGHT_HOURS = 8 * 3600;

/** The best of a few runs, in ms. `prepare` returns the work. */
async function fastest(runs, prepare) {
  let bestMs = Infinity;
  for (let run = 0; run < runs; run++) {
    const work = await prepare();
    const startMs = performance.now();
    await work();
    bestMs = Math.min(bestMs, performance.now() - startMs);
  }
  return bestMs;
}

/** Gives a command from the GM's page, and returns whatever it made. */
async function give(table, command) {
  const reply = await table.send('gm', { command });
  if (!reply.ok) throw new Error(reply.reason);
  return reply.made;
}

export function measureSkip(creatures, runs) {
  return fastest(runs, async () => {
    const { world } = fieldWorld(creatures, creatures / 20);
    const table = await ScriptedTable.open(newContents('Field', world));
    // By the real time, so that the skip stops to save and to show its progress as often as on a server.
    table.host.clock.nowMs = () => performance.now();
    await give(table, { do: 'pause' });
    return async () => {
      await give(table, { do: 'skip', seconds: EIGHT_HOURS });
      while (!table.log.at(-1)?.gm.text.includes(' passed.')) await table.pulse(1);
      if (table.world.tick !== world.tick + EIGHT_HOURS * 10 || table.world.limbo.holds.length !== 20)
        throw new Error('The skip was cut short.');
    };
  });
}

/** Tests each of 50 creatures against each of 20 holds, each second. */
export function measureBareLoop() {
  const creatures = Array.from({ length: 50 }, (_, index) => homeOfPlayer(index * 1.6));
  const holds = Array.from({ length: 20 }, (_, index) => discAt(homeOfPlayer(4 * index), ISLAND_YD));
  return fastest(3, () => () => {
    let inside = 0;
    for (let second = 0; second < EIGHT_HOURS; second++)
      for (const { x, y } of creatures)
        for (const hold of holds) if (Math.sqrt((x - hold.x) ** 2 + (y - hold.y) ** 2) <= hold.radiusYd) inside++;
    if (inside !== 50 * EIGHT_HOURS) throw new Error('A creature is on no hold.');
  });
}

/** With nothing cached. */
export const measureLookups = (hour) =>
  fastest(5, () => () => {
    forgetRawField();
    for (let index = 0; index < 300; index++)
      areaAt('lookups', { x: index * 100, y: 0 }, hour * 36_000).rerollAt(hour * 36_000);
  });

function heapMb() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

/** The most memory in use over the second half of a 100-mile walk, over the most in the first half. */
export async function measureTravel() {
  // Every substance is as easy as air, so that the walk keeps its pace.
  const world = newWorld('travel', {
    media: Object.fromEntries(SUBSTANCES.map((substance) => [substance, MEDIA.air])),
  });
  const table = await ScriptedTable.open(newContents('Travel', world));
  const sheet = { name: 'Zeth', move: 10, traits: { Anarch: 1 } };
  const as = await give(table, { do: 'spawn', sheet, player: true });
  await give(table, { do: 'move', as, to: { x: 176_000, y: 0 } });
  await give(table, { do: 'run', speed: 550 });
  const samples = [];
  while (samples.length < 40) {
    await table.pulse(8);
    samples.push(heapMb());
  }
  if (table.world.creatures[as].goal) throw new Error('The walk is not over.');
  return Math.max(...samples.slice(20)) / Math.max(...samples.slice(0, 20));
}

/** The time and the memory that an export and its import take at ten times the size, over those at the usual size. */
export async function measureFiles() {
  const small = await measureFile(1);
  const large = await measureFile(10);
  return { time: large.ms / small.ms, memory: large.mb / small.mb };
}

async function measureFile(times) {
  const { world } = fieldWorld(20 * times);
  const log = Array.from({ length: 5000 * times }, () => note(world, 'GM', 'Something happens.', false)[0]);
  const { host } = await ScriptedTable.open({ ...newContents('Field', world), log });
  const roundTrip = async () => readTableFile(writeTableFile(await contentsOf(host.store, host.compressor)));
  const ms = await fastest(3, () => roundTrip);
  // What several copies hold is found by letting them go, since making them also frees what came before.
  const kept = [];
  while (kept.length < 5) kept.push(await roundTrip());
  const withThem = heapMb();
  kept.length = 0;
  const mb = withThem - heapMb();
  if (mb <= 0) throw new Error('The memory could not be measured.');
  return { ms, mb };
}

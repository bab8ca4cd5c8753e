// The raw plane late in a game, and far from where it began.
import { ScriptedTable } from '../../../server/cli/scenario/table.ts';
import { newContents } from '../../../shared/files/table-file.ts';
import { newWorld } from '../../../shared/game/world.ts';
import { areaAt, forgetRawField } from '../../../shared/rules/limbo/raw/field.ts';
import { MEDIA, SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import { decree } from '../field.ts';
import { atMost } from '../report.ts';

/** The best of five runs, with nothing cached. */
function lookupsMs(hour) {
  const runs = Array.from({ length: 5 }, () => {
    forgetRawField();
    const startMs = performance.now();
    for (let index = 0; index < 300; index++)
      areaAt('lookups', { x: index * 100, y: 0 }, hour * 36_000).rerollAt(hour * 36_000);
    return performance.now() - startMs;
  });
  return Math.min(...runs);
}

function heapMb() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

/** The most memory in use over the second half of a 100-mile walk, over the most in the first half. */
async function measureTravel() {
  // Every substance is as easy as air, so that the walk keeps its pace.
  const world = newWorld('travel', {
    media: Object.fromEntries(SUBSTANCES.map((substance) => [substance, MEDIA.air])),
  });
  const as = decree(world, { do: 'spawn', sheet: { name: 'Zeth', move: 10, traits: { Anarch: 1 } }, player: true });
  decree(world, { do: 'move', as, to: { x: 176_000, y: 0 } });
  const table = await ScriptedTable.open(newContents('Travel', world));
  await table.send('gm', { command: { do: 'run', speed: 550 } });
  const samples = [];
  while (samples.length < 40) {
    await table.pulse(8);
    samples.push(heapMb());
  }
  if (table.world.creatures[as].goal) throw new Error('The walk is not over.');
  return Math.max(...samples.slice(20)) / Math.max(...samples.slice(0, 20));
}

lookupsMs(2);
atMost('A raw lookup at hour 500,000, over hour 1', lookupsMs(500_000) / lookupsMs(1), 1.5);
atMost('Memory over miles 50 to 100, over miles 0 to 50', await measureTravel(), 1.1);

// Skipping eight hours, against a loop that does next to nothing for each second.
import { discAt } from '../../../shared/space/disc.ts';
import { homeOfPlayer, ISLAND_YD } from '../field.ts';
import { measureBusyNight, measureSampleNight } from '../night.ts';
import { aside, atMost } from '../report.ts';

const NIGHT_SECONDS = 8 * 3600;

/** Tests each of 50 creatures against each of 20 holds, each second. In ms. */
function measureBareLoop() {
  const creatures = Array.from({ length: 50 }, (_, index) => homeOfPlayer(index * 1.6));
  const holds = Array.from({ length: 20 }, (_, index) => discAt(homeOfPlayer(4 * index), ISLAND_YD));
  const startMs = performance.now();
  let inside = 0;
  for (let second = 0; second < NIGHT_SECONDS; second++)
    for (const { x, y } of creatures)
      for (const hold of holds) if (Math.sqrt((x - hold.x) ** 2 + (y - hold.y) ** 2) <= hold.radiusYd) inside++;
  if (inside !== 50 * NIGHT_SECONDS) throw new Error('A creature is on no hold.');
  return performance.now() - startMs;
}

const bare = Math.min(measureBareLoop(), measureBareLoop(), measureBareLoop());
const sample = Math.min(await measureSampleNight(), await measureSampleNight());
const busy = Math.min(await measureBusyNight(), await measureBusyNight());
aside('Eight hours, ms', { bare, sample, busy });
atMost('Eight hours on the sample table, over a bare loop', sample / bare, 20);
atMost('The same with 6 bots, 60 animals and 5 storms, over that', busy / sample, 5);

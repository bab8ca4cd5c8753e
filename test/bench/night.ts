// Eight hours on the sample table, as it comes and with all that it has room for, at a live table in memory.
import { ScriptedTable } from '../../server/cli/scenario/table.ts';
import { BOTS } from '../../shared/bots/index.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { apply, step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { is } from '../../shared/gurps/creature.ts';
import { creaturesOf, positionOf } from '../../shared/gurps/world.ts';
import { havenOf } from '../../shared/rules/limbo/places/haven.ts';
import { stormDisc } from '../../shared/rules/limbo/raw/storms.ts';
import { isNative } from '../../shared/rules/limbo/state.ts';
import { covers } from '../../shared/space/disc.ts';
import { homeOf, latticePointsWithin } from '../../shared/space/lattice.ts';
import { distance, headingVector, scale } from '../../shared/space/vector.ts';

const NIGHT_SECONDS = 8 * 3600;
/** The mix that `limbo bots` brings. */
const POLICIES = ['traveller', 'builder', 'raider', 'priest', 'traveller', 'builder'];
const PASTURES_APART_YD = 6.5;

/** Its plane is empty, so that a night has the same creatures from start to end. */
export function sampleWorld() {
  const world = PRESETS.haven('night');
  world.rulings.wilds = 0;
  return world;
}

/** The storms keep pace with the haven, so that it is under all of them all night, and always among new areas. */
export function busyWorld() {
  const world = sampleWorld();
  function give(command) {
    const applied = apply(world, { role: 'gm' }, command);
    if (!applied.ok) throw new Error(applied.reason);
  }
  const { holder: keeper, island: on } = havenOf(world);
  const middle = { x: 3, y: -6 };
  const pastures = latticePointsWithin(middle, 20, PASTURES_APART_YD)
    .map((site) => homeOf(site, PASTURES_APART_YD))
    .toSorted((a, b) => distance(a, middle) - distance(b, middle));
  for (const at of pastures.slice(0, LIMITS.natives / 3 - 1))
    give({ do: 'shape', as: keeper, feature: 'sheep', at, on });
  step(world, 600);
  for (const policy of POLICIES) give({ do: 'spawn', sheet: BOTS[policy].sheet, policy });
  give({ do: 'drift', who: keeper, heading: 90 });
  for (let index = 0; index < LIMITS.storms; index++) {
    const at = scale(headingVector(72 * index), 50);
    give({ do: 'storm', at, on, radius: LIMITS.stormRadiusYd, heading: 90, speed: 1, seconds: NIGHT_SECONDS });
  }
  return world;
}

/** What is alive on the table, and how many storms are over the haven. */
export function censusOf(world) {
  const living = creaturesOf(world).filter((each) => !is(each, 'dead'));
  const haven = positionOf(world, world.creatures[havenOf(world).holder]);
  return {
    bots: living.filter(({ policy }) => policy).length,
    animals: living.filter((each) => isNative(world, each)).length,
    storms: world.limbo.storms.filter(
      (storm) => storm.untilTick >= world.tick && covers(stormDisc(storm, world.tick), haven),
    ).length,
  };
}

/** In ms. The sample table has two bots and three sheep of its own. */
async function measureNight(world, expected) {
  const untilTick = world.tick + NIGHT_SECONDS * 10;
  const table = await ScriptedTable.open(newContents('Night', world));
  // By the real time, so that the skip stops to save and to show its progress as often as on a server.
  table.host.clock.nowMs = () => performance.now();
  await table.send('gm', { command: { do: 'pause' } });
  const startMs = performance.now();
  const reply = await table.send('gm', { command: { do: 'pass', seconds: NIGHT_SECONDS } });
  if (!reply.ok) throw new Error(reply.reason);
  while (!table.log.at(-1)?.gm.text.includes(' passed.')) await table.pulse(1);
  const ms = performance.now() - startMs;
  const census = JSON.stringify(censusOf(table.world));
  if (table.world.tick !== untilTick) throw new Error('The night was cut short.');
  if (census !== JSON.stringify(expected)) throw new Error(`The night ended with ${census}.`);
  return ms;
}

export const measureSampleNight = () => measureNight(sampleWorld(), { bots: 2, animals: 3, storms: 0 });

export const measureBusyNight = () =>
  measureNight(busyWorld(), { bots: 2 + POLICIES.length, animals: LIMITS.natives, storms: LIMITS.storms });

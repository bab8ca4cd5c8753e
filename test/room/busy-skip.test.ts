// The sample table with all its bots, animals and storms.
import { expect, test } from 'vitest';
import { ScriptedTable } from '../../server/cli/scenario/table.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { step } from '../../shared/game/game.ts';
import { view } from '../../shared/game/view/index.ts';
import { forgetRawField } from '../../shared/rules/limbo/raw/field.ts';
import { busyWorld, censusOf } from '../bench/night.ts';
import { bench } from '../support/bench.ts';

const copyOf = (value) => JSON.parse(JSON.stringify(value));

test('a skip equals stepping tick by tick, with reloads, emptied caches and a GM who looks on', async () => {
  let stepped = busyWorld();
  const table = await ScriptedTable.open(newContents('Busy', copyOf(stepped)));
  for (const ticks of [7, 393, 500]) await table.pass(ticks);
  const log = [];
  for (let tick = 1; tick <= 900; tick++) {
    log.push(...step(stepped, 1));
    if (tick % 23 === 0) stepped = copyOf(stepped);
    if (tick % 101 === 0) forgetRawField();
    if (tick % 211 === 0) view(stepped, { role: 'gm', creature: null, focus: { x: 100, y: 0 } });
  }
  expect(censusOf(stepped)).toEqual({ bots: 8, animals: 60, storms: 5 });
  expect(copyOf(table.world)).toEqual(copyOf(stepped));
  expect(table.log.map(({ gm }) => gm.text)).toEqual(log.map(({ gm }) => gm.text));
});

test('on the running clock, a page is kept up with the animals’ strolls and the storms’ rerolls', async () => {
  const table = bench({ paused: false, world: busyWorld() });
  const page = await table.enter('Mira');
  const rolls = new Set();
  const places = new Set();
  page.onUpdate = (world) => {
    const fresh = copyOf(view(world, { role: 'player', creature: table.idOf('Mira') }, ['creatures', 'areas']));
    expect({ creatures: page.view.creatures, areas: page.view.areas }).toEqual(fresh);
    for (const { native, leg } of Object.values(fresh.creatures)) if (native) places.add(JSON.stringify(leg.to));
    for (const { rolled } of Object.values(fresh.areas)) if (rolled.cause === 'storm') rolls.add(rolled.tick);
  };
  await table.wait(10_000);
  expect([table.report.mock.calls, places.size > 90, rolls.size > 3]).toEqual([[], true, true]);
});

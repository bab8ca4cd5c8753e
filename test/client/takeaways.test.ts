// The recap, and a battle map's walls.
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { groundsIn, universalVtt } from '../../client/battle-map/walls.ts';
import { recapOf } from '../../client/replay/recap.ts';
import { readBattleMap, stepsOfMap } from '../../shared/adventure/battle-map.ts';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { storyText } from '../../shared/table/replays.ts';
import { bench } from '../support/bench.ts';
import { point } from '../support/fields.ts';
import { ANARCH, scene } from '../support/scene.ts';

test('a recap has the big events, the wounds and the finds that stand, and nothing secret', async () => {
  const name = '[Bo](x) <b>';
  const table = bench({ world: scene({ Ann: { hp: 40 }, [name]: { at: [2, 0] } }).world });
  const gm = await table.enter();
  const [ann, bo] = [table.idOf('Ann'), table.idOf(name)];
  for (const command of [
    { do: 'injure', who: ann, amount: 2 },
    { do: 'injure', who: ann, amount: 5 },
    { do: 'injure', who: ann, amount: 9 },
    { do: 'undo' },
    { do: 'injure', who: bo, amount: 1 },
    { do: 'spawn', sheet: { name: 'Lurker' }, hidden: true },
    { do: 'addThing', thing: 'Rope', at: point(0, 1) },
  ])
    await gm.do(command);
  await gm.do({ do: 'take', as: ann, pile: Object.keys(gm.view.things.piles)[0] });
  await gm.do({ do: 'finish' });
  let text = '';
  for await (const piece of storyText(table.host.store, table.host.clock)) text += piece;
  const recap = recapOf({
    title: 'T',
    lines: JSON.parse(text),
    party: { [ann]: 'Ann', [bo]: name },
    standing: [],
    tick: 0,
  });
  expect(recap).toContain('**0:00:00** The adventure is won.');
  expect(recap).toContain('- Ann was hurt twice, for 7 HP in all. The worst: Ann loses 5 HP');
  expect(recap).toContain('## Found and shown\n\n- Ann takes Rope.');
  expect(recap).not.toContain('Lurker');
  expect(marked.parse(recap)).toContain('<li>[Bo](x) &lt;b&gt; loses 1 HP');
});

test.each(['www.example.com', 'https://example.com', 'bo@example.com', '1. Bo', '- Bo', '+ Bo'])(
  'the name %s stays text in a recap',
  (name) => {
    const recap = recapOf({ title: 'T', lines: [], party: {}, standing: [name], tick: 0 });
    expect(marked.parse(recap)).toContain(`<ul>\n<li>${name}</li>\n</ul>`);
  },
);

test('a recap names the killing blow and a return from death, and gives the time of all that it tells', async () => {
  const table = bench({ world: scene({ Ann: {} }).world });
  const gm = await table.enter();
  const who = table.idOf('Ann');
  await gm.do({ do: 'injure', who, amount: 60 });
  await gm.do({ do: 'pass', seconds: 30 });
  await gm.do({ do: 'restore', who });
  let text = '';
  for await (const piece of storyText(table.host.store, table.host.clock)) text += piece;
  const recap = recapOf({ title: 'T', lines: JSON.parse(text), party: { [who]: 'Ann' }, standing: [], tick: 0 });
  expect(recap).toMatch(/\*\*0:00:00 to 0:00:30\*\* Ann loses 60 HP.* Ann dies.* Ann is made whole\./);
});

test('a long evening’s story keeps every death, and some of the rest from all through it', () => {
  const line = (index, weight) => ({
    text: `Event ${index}.`,
    about: [],
    rule: `R${index}`,
    weight,
    tick: 600 * index,
  });
  const lines = Array.from({ length: 300 }, (_, index) => line(index, index === 151 ? 'death' : 'feat'));
  const told = recapOf({ title: 'T', lines, party: {}, standing: [], tick: 0 })
    .match(/(?<=Event )\d+/g)
    .map(Number);
  expect([told.length, told.includes(151), told[0], told.at(-1) > 280]).toEqual([30, true, 0, true]);
});

const readBack = (viewAt, { box }) => readBattleMap(JSON.stringify(universalVtt(viewAt, box, 70)));

test('a map that is brought in and taken out again has the same walls and doors', () => {
  const map = {
    widthYd: 12,
    heightYd: 8,
    walls: [
      [1, 1, 11, 1],
      [11, 1, 11, 7],
      [1, 7, 4.5, 7],
    ],
    doors: [
      [4.5, 7, 6, 7],
      [1, 1, 1, 2],
    ],
  };
  const table = scene({ Ann: { at: [30, 40] } });
  const steps = stepsOfMap(map, 1, { name: 'Hall' });
  table.make({ do: 'addAdventure', adventure: { title: 'Hall', steps }, at: point(30.25, 40) });
  const viewAt = viewAtTick(table.view('Ann'), 0);
  expect(readBack(viewAt, groundsIn(viewAt)[0])).toEqual({ ...map, image: null });
});

test('a drifting island’s walls and buildings are walls where they stand, and its hedges are not', () => {
  const table = scene({ Ann: { ...ANARCH, will: 18 } }, { drift: true });
  table.make({ do: 'grant', who: 'Ann', radius: 17 });
  const on = table.hold('Ann').island;
  for (const shape of [
    { feature: 'wall', at: point(-5, 10), to: point(5, 10) },
    { feature: 'hedge', at: point(-5, -10), to: point(5, -10) },
    { feature: 'hut', at: point(10, 0) },
  ]) {
    table.wait(20);
    table.do('Ann', { do: 'shape', on, ...shape });
  }
  table.wait(20);
  const viewAt = viewAtTick(table.view('Ann'), table.world.tick);
  const [ground] = groundsIn(viewAt);
  const { widthYd, walls } = readBack(viewAt, ground);
  expect([ground.name, widthYd, walls[0], walls.length]).toEqual(['The island of Ann', 40, [15, 10, 25, 10], 13]);
  expect(walls.slice(1).map(([x, y]) => Math.hypot(x - 30, y - 20))).toEqual(Array(12).fill(expect.closeTo(2.4, 2)));
});

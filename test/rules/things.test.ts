import { expect, test } from 'vitest';
import { nameAmong } from '../../shared/adventure/thing-names.ts';
import { point } from '../support/fields.ts';
import { scene } from '../support/scene.ts';

const carried = (table, name) => table.view(name).things.own.map((thing) => `${thing.count} ${thing.name}`);

test('G10: things come from a sheet, and are given, put down and taken without being lost or made', () => {
  const table = scene({ Ann: { equipment: { Torch: 5 } }, Bo: { at: [2, 0] }, Far: { at: [9, 0] } });
  table.do('Ann', { do: 'handOver', to: table.named('Bo').id, thing: 'torch', count: 2 });
  table.do('Ann', { do: 'drop', thing: 'Torch', count: 1 });
  const [pile] = Object.keys(table.view('Far').things.piles);
  expect([table.view('Far').things.piles[pile].things, table.refusal('Far', { do: 'take', pile })]).toEqual([
    null,
    expect.stringContaining('within reach'),
  ]);
  expect(table.refusal('Ann', { do: 'handOver', to: table.named('Far').id, thing: 'Torch' })).toContain('within reach');
  table.do('Bo', { do: 'take', pile });
  expect([carried(table, 'Ann'), carried(table, 'Bo'), table.world.adventure.piles]).toEqual([
    ['2 Torch'],
    ['3 Torch'],
    [],
  ]);
});

test('G10: only someone who is out cold can be robbed, and until then their things are secret', () => {
  const table = scene({ Ann: {}, Orc: { at: [1, 0], player: false, equipment: { Ruby: 1 } } });
  const taking = { do: 'take', from: table.named('Orc').id };
  expect([table.refusal('Ann', taking), JSON.stringify(table.view('Ann'))]).toEqual([
    expect.any(String),
    expect.not.stringContaining('Ruby'),
  ]);
  table.make({ do: 'condition', who: 'Orc', set: ['unconscious'] });
  table.do('Ann', taking);
  expect(carried(table, 'Ann')).toEqual(['1 Ruby']);
});

test('G10: a thing with an effect is used up, and takes a maneuver', () => {
  const table = scene({ Ann: {} });
  table.make({ do: 'injure', who: 'Ann', amount: 5 });
  table.make({ do: 'addThing', thing: 'Cordial', count: 2, effect: 'heal 4', who: 'Ann' });
  table.do('Ann', { do: 'use', thing: 'Cordial' });
  expect([table.named('Ann').hp, carried(table, 'Ann'), table.refusal('Ann', { do: 'use', thing: 'Cordial' })]).toEqual(
    [9, ['1 Cordial'], expect.any(String)],
  );
});

test('G10: a draught that only heals is not wasted on a character who is whole', () => {
  const table = scene({ Ann: {}, Orc: { player: false, at: [1, 0] } });
  table.make({ do: 'addThing', thing: 'Cordial', effect: 'heal 4', who: 'Ann' });
  table.make({ do: 'addThing', thing: 'Elixir', effect: 'heal 4; breathless', who: 'Ann' });
  expect(table.refusal('Ann', { do: 'use', thing: 'Cordial' })).toBe('Ann is not hurt.');
  table.do('Ann', { do: 'use', thing: 'Elixir' });
  table.wait(1);
  table.do('Ann', { do: 'use', thing: 'Cordial', target: 'Orc' });
  expect(carried(table, 'Ann')).toEqual([]);
});

test('G10: Lorn’s items are things, and work for whoever has them', () => {
  const table = scene({ Ann: {}, Bo: { at: [1, 0] } }, { lorn: true });
  const pile = table.make({
    do: 'addThing',
    thing: 'Robe',
    magic: { kind: 'robe', name: 'Robe', dr: 3 },
    at: point(0, 1),
  });
  table.do('Ann', { do: 'take', pile });
  const armour = () => ['Ann', 'Bo'].map((name) => table.view(name).self.dr);
  expect(armour()).toEqual([3, 0]);
  table.do('Ann', { do: 'handOver', to: table.named('Bo').id, thing: 'Robe' });
  expect(armour()).toEqual([0, 3]);
});

test.each([true, false])(
  'G10: with ammunition counted (%s), a shot uses one, and none is left for the next',
  (ammunition) => {
    const bow = { name: 'Bow', level: 12, damage: '1d imp', range: 100, ammunition: 'Arrow' };
    const table = scene(
      { Ann: { attacks: [bow], equipment: { Arrow: 1 } }, Orc: { at: [5, 0], player: false } },
      { ammunition },
    );
    const shot = { do: 'attack', target: 'Orc', with: 'Bow' };
    table.do('Ann', shot, 16);
    table.wait(1);
    expect([carried(table, 'Ann'), table.refusal('Ann', shot)]).toEqual(
      ammunition ? [[], 'Ann has no Arrow left.'] : [['1 Arrow'], undefined],
    );
  },
);

test('a duplicate has what its original has now', () => {
  const table = scene({ Orc: { player: false, equipment: { Rope: 2 } } });
  table.make({ do: 'addThing', thing: 'Gold', who: 'Orc' });
  table.make({ do: 'duplicate', who: 'Orc' });
  expect(carried(table, 'Orc 2')).toEqual(['2 Rope', '1 Gold']);
});

test('G10: of two things of one name, the one that is named is the one that is used', () => {
  const table = scene({ Ann: {} });
  for (const effect of ['heal 4', 'breathless']) table.make({ do: 'addThing', who: 'Ann', thing: 'Potion', effect });
  const { own } = table.view('Ann').things;
  table.make({ do: 'drop', as: 'Ann', thing: nameAmong(own, own[1]) });
  expect(table.view('Ann').things.own).toEqual([{ name: 'Potion', count: 1, effect: 'heal 4' }]);
});

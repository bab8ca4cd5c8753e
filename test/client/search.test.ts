import { expect, test } from 'vitest';
import { ranked, scorerOf, takeModifier } from '../../client/search/ranking.ts';

const THINGS = [
  { title: 'Hit points', body: 'A wound from fire' },
  { title: 'Pocket', aliases: 'fire water' },
  { title: 'Campfire' },
  { title: 'Resist Fire' },
  { title: 'Fireball' },
  { title: 'Fire' },
  { title: 'Zoë Strauß' },
  { title: 'The Keeper’s haven' },
  { title: 'Stealth' },
  { title: 'Sheep' },
  { title: 'Sheet' },
  { title: 'Zombie 1' },
  { title: 'Zombie 2' },
  { title: '孫悟空' },
];

const found = (text) =>
  ranked(THINGS, (thing, forgiving) => scorerOf(thing)(text, forgiving)).map(({ title }) => title);

test('a whole title comes first, then a word of one, its start, another name, its inside, and last the text', () => {
  expect(found('fire')).toEqual(['Fire', 'Resist Fire', 'Fireball', 'Pocket', 'Campfire', 'Hit points']);
});

test.each([
  ['ZOE strauss', 'Zoë Strauß'],
  ['stéalth', 'Stealth'],
  ["haven keeper's", 'The Keeper’s haven'],
  ['fi res', 'Resist Fire'],
  ['sheet', 'Sheet'],
  ['2 zom', 'Zombie 2'],
  ['悟空', '孫悟空'],
  ...['staelth', 'stelth', 'steaalth', 'steslth'].map((slip) => [slip, 'Stealth']),
])('“%s” finds only %s', (text, title) => {
  expect(found(text)).toEqual([title]);
});

test('every word must fit, and with none everything does', () => {
  expect([found('zombie 3'), found('fire stealth'), found(' (.* ').length]).toEqual([[], [], THINGS.length]);
});

test.each([
  ['stealth +2', 'Stealth', 'stealth', 2],
  ['stealth-3', 'Stealth', 'stealth', -3],
  ['− 3 stealth', 'Stealth', 'stealth', -3],
  ['dx -2 -1 +5', 'DX', 'dx', 2],
  ['fast-draw', 'Fast-Draw', 'fast-draw', 0],
  ['ak-47', 'Guns (AK-47)', 'ak-47', 0],
  ['ak-47 -4', 'Guns (AK-47)', 'ak-47', -4],
])('“%s”, for %s, is “%s” at %i', (text, name, words, amount) => {
  const { rest, modifier } = takeModifier(text, name);
  expect([rest.trim(), modifier]).toEqual([words, amount]);
});

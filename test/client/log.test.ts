// What the log's lines weigh, and how the page groups them.
import { expect, test } from 'vitest';
import { headlinesOf, newsIn, passagesOf } from '../../client/log/passages.ts';
import { speechIn } from '../../shared/core/log.ts';
import { ANARCH, scene } from '../support/scene.ts';

const NOTHING_STRUCK = { open: [], secret: [] };

const lineOf = (number, weight?, more = {}) => ({
  number,
  rule: 'L13',
  text: '',
  rolls: [],
  about: [],
  weight,
  ...more,
});
const numbersIn = (lines) => lines.map(({ number }) => number).join(' ');
const grouped = (lines, struck = NOTHING_STRUCK) => passagesOf(lines, struck).map((each) => numbersIn(each.lines));

test('a death, a claim, a blow and a tree each have their own weight, which is the same for all who read it', () => {
  const table = scene({ Mira: { iq: 14 }, Orc: { player: false, at: [3, 0] } });
  table.log.length = 0;
  table.claim('Mira');
  table.wait(10);
  table.do('Mira', { do: 'shape', feature: 'tree', at: { x: -4, y: 0 } });
  table.do('gm', { do: 'injure', who: 'Orc', amount: 60 });
  table.do('gm', { do: 'startTurns' });
  expect(table.log.map(({ players }) => [players.text, players.weight])).toEqual([
    ['Mira claims 70 yd of Limbo.', 'feat'],
    ['Mira shapes a tree.', 'routine'],
    [expect.stringContaining('Orc loses 60 HP'), undefined],
    ['Orc dies of wounds.', 'death'],
    ['The fight goes into turns.', 'scene'],
  ]);
  expect(table.log.map(({ gm }) => gm.weight)).toEqual(table.log.map(({ players }) => players.weight));
});

test('a hidden creature’s death stands out for the GM, and tells a player nothing', () => {
  const table = scene({ Mira: {}, Lurker: { hidden: true } });
  table.do('gm', { do: 'injure', who: 'Lurker', amount: 60 });
  expect(table.log.at(-1)).toMatchObject({ gm: { weight: 'death' }, players: null });
});

test('chat is speech with its speaker’s face, whatever it holds, and a roll in chat is not', () => {
  const table = scene({ Zeth: ANARCH });
  const said = (name, text) => {
    table.do(name, { do: 'say', text });
    const { players } = table.log.at(-1);
    return [speechIn(players), players.about];
  };
  const zeth = [table.named('Zeth').id];
  expect(said('Zeth', 'The GM says: run')).toEqual([{ who: 'Zeth', words: 'The GM says: run' }, zeth]);
  expect(said('gm', 'Hush')).toEqual([{ who: 'The GM', words: 'Hush' }, []]);
  expect(said('Zeth', '/roll 3d as he says: so')).toEqual([undefined, zeth]);
});

test('three routine lines in a row fold, and a line saved without a weight never does', () => {
  const weights = ['routine', 'routine', 'death', 'routine', 'routine', 'routine', undefined, undefined, undefined];
  const lines = weights.map((weight, index) => lineOf(String(index + 1), weight));
  expect(grouped(lines)).toEqual(['9', '8', '7', '6 5 4', '3', '2', '1']);
});

test('secret lines and those taken back fold apart from the rest, and talk is never taken back', () => {
  const lines = [
    ...['S1', 'S2', 'S3', '1', '2', '3', '4'].map((number) => lineOf(number, 'routine')),
    lineOf('5', 'death'),
    lineOf('6'),
    lineOf('7', undefined, { rule: 'Chat' }),
  ];
  expect(grouped(lines, { open: [[4, 7]], secret: [] })).toEqual(['7', '6 5 4', '3 2 1', 'S3 S2 S1']);
});

test('the news is what has been added, and a log that is sent afresh has none', () => {
  const log = ['1', '2', '3'].map((number) => lineOf(number));
  expect(numbersIn(newsIn(log, log.slice(0, 1)))).toBe('2 3');
  expect([newsIn(log, log), newsIn(structuredClone(log), log.slice(0, 1)), newsIn(log, [])]).toEqual([[], [], log]);
});

test('of a burst of lines, a phone shows the two that say most, in their order', () => {
  const lines = [
    lineOf('1', 'death'),
    lineOf('2', undefined, { hp: 2 }),
    lineOf('3', undefined, { hp: 4 }),
    lineOf('4'),
    lineOf('5', 'routine'),
  ];
  expect(numbersIn(headlinesOf(lines, 2))).toBe('1 3');
});

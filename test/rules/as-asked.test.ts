// The game does what was asked, or says why not.
import { describe, expect, test } from 'vitest';
import { parseDuration } from '../../shared/core/time.ts';
import { apply, step } from '../../shared/game/game.ts';
import { builtOn } from '../../shared/rules/limbo/terrain/losses.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { view } from '../../shared/game/view/index.ts';
import { AT_BO, duel, SWORD } from '../support/fighters.ts';
import { study } from '../support/mages.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

const at = (x, y = 0) => ({ x, y });
const lastLine = (table) => table.log.at(-1).gm.text;

test('a claim that was meant for raw Limbo does not become a contest, though a bare one does', () => {
  const table = scene({ A: {}, B: { at: [1, 0] } });
  table.claim('B');
  expect(table.refusal('A', { do: 'claim', meant: { kind: 'claim', hold: null } })).toMatch(/would now be a contest/);
  expect(table.claim('A', {}, 12, 9)).toHaveLength(2);
});

describe('L10 consent', () => {
  function asking() {
    const table = scene({ A: { ...ANARCH }, B: { at: [1, 0], hp: 100, claimInDanger: true } });
    table.do('gm', { do: 'grant', who: 'A' });
    table.do('B', { do: 'ask' });
    return table;
  }
  function isRescued(table) {
    table.do('A', { do: 'shape', medium: 'fire' });
    table.wait(6);
    return table.hold('B') !== undefined;
  }

  test('an Ask that nobody answers is no refusal, so the asker can still take refuge', () => {
    const table = asking();
    table.wait(20);
    expect([lastLine(table), table.view('B').self.claim.refused, isRescued(table)]).toEqual([
      'A gives B no answer.',
      false,
      true,
    ]);
  });

  test('a refusal shows on both sides, and can be lifted', () => {
    const table = asking();
    const to = table.named('B').id;
    table.answer('A', 'Refuse');
    expect([table.view('A').self.hold.consents, table.view('B').self.claim.refused]).toEqual([{ [to]: false }, true]);
    table.do('A', { do: 'consent', to, allow: null });
    expect([table.view('B').self.claim.kind, isRescued(table)]).toEqual(['contest', true]);
  });
});

describe('plans', () => {
  const plan = (table, command) => table.do('gm', { do: 'schedule', second: 60, command });

  test('read as what they do', () => {
    const table = scene({ A: {} });
    const who = table.named('A').id;
    plan(table, { do: 'pocket', substance: 'fire', at: at(0), radius: 10, seconds: 30 });
    plan(table, { do: 'spawn', sheet: { name: 'Wight' }, hidden: true });
    plan(table, { do: 'condition', who, clear: ['prone'] });
    plan(table, { do: 'doubleDefense', as: who });
    expect(table.world.plans.map(({ label }) => label)).toEqual([
      'drop 10 yd of fire for 30s',
      'bring in Wight, hidden',
      'make A no longer prone',
      'A: double defense',
    ]);
  });

  test('one on an island that is claimed anew rides the new island', () => {
    const table = scene({ A: { ...ANARCH } }, { drift: true });
    table.do('gm', { do: 'grant', who: 'A' });
    plan(table, { do: 'spawn', sheet: { name: 'Wight' }, at: at(5), on: table.hold('A').island });
    table.wait(20);
    table.do('A', { do: 'release' });
    table.wait(2);
    table.claim('A');
    table.wait(38);
    expect([table.at('Wight').x - table.at('A').x, table.at('Wight').y - table.at('A').y]).toEqual([
      expect.closeTo(5),
      expect.closeTo(0),
    ]);
  });

  test('the GM is told as soon as one cannot happen, and it recovers', () => {
    const table = scene({ A: {} });
    const who = table.named('A').id;
    const troubles = () =>
      Object.values(view(table.world, { role: 'gm', creature: null }).plans).map(({ trouble }) => trouble);
    plan(table, { do: 'injure', who, amount: 1 });
    table.do('gm', { do: 'bench', who });
    expect([lastLine(table), troubles()]).toEqual([
      expect.stringMatching(/plan for 0:01:00 cannot happen/),
      ['There is no such creature at this table.'],
    ]);
    table.do('gm', { do: 'recall', creature: who });
    expect(troubles()).toEqual([undefined]);
  });
});

test.each([
  [{ fights: 'never' }, [1, 0], 'does nothing: the orders name nobody to attack'],
  [{ fights: 'any' }, [90, 0], 'does nothing: no foe is in sight'],
  [{ fights: 'any' }, [20, 0], 'moves, and makes no attack'],
])('a turn by standing orders %j, with a foe at %j, says what came of it', (orders, spot, words) => {
  const table = scene({ Orc: { speed: 6, player: false, attacks: [SWORD], orders }, Bo: { at: spot } });
  table.do('gm', { do: 'startTurns' });
  table.do('gm', { do: 'endTurn', as: 'Orc', byOrders: true });
  expect(table.log.at(-1)).toMatchObject({ gm: { text: `By standing orders, Orc ${words}.` }, players: null });
});

test('a command that a standing roll prevents is not dropped in silence', () => {
  const table = duel({ ada: { traits: { Luck: 1 } } });
  table.do('gm', { do: 'injure', who: 'Ada', amount: 16 }, 12);
  table.do('Ada', AT_BO);
  expect(lastLine(table)).toBe('With that roll standing, Ada cannot go on. Ada is stunned.');
});

test('the servants of an evil priest are not on the party’s side', () => {
  const sideUnder = (player) => {
    const table = scene(
      { A: {}, Priest: { player, iq: 16, traits: { 'Turn Undead': 4 } }, Bones: { at: [2, 0], undead: 'skeleton' } },
      { turning: true },
    );
    table.do('gm', { do: 'turn', as: 'Priest', control: true }, 7, 14);
    const { notes, withParty } = table.view('A').creatures[table.named('Bones').id];
    return [notes, withParty];
  };
  expect([sideUnder(false), sideUnder(true)]).toEqual([
    [['controlled'], false],
    [['controlled'], true],
  ]);
});

test('M8 a draw on a ley line lapses after a minute, unless a spell has been begun', () => {
  const drawn = (seconds, begin) => {
    const table = study(14, { mira: { skills: { 'Acarian Lore': 12 } }, spell: { time: 100 } });
    table.paint('ley');
    table.do('Mira', { do: 'drawLey' }, 9);
    table.wait(1);
    if (begin) table.cast({});
    table.wait(seconds - 1);
    return table.mage().drawn;
  };
  expect([drawn(59), drawn(60), drawn(90, true)]).toEqual([1, 0, 1]);
});

test('characters keep their colours when one is benched, hidden or removed', () => {
  const table = scene({ A: {}, B: {}, C: {}, D: {} });
  const colours = () => Object.values(table.view('D').roster).map(({ name, colour }) => `${name}${colour}`);
  const creature = table.named('A').id;
  table.do('gm', { do: 'bench', who: 'A' });
  table.do('gm', { do: 'hide', who: 'B' });
  table.do('gm', { do: 'remove', who: 'C' });
  table.do('gm', { do: 'spawn', sheet: { name: 'E' }, player: true });
  table.do('gm', { do: 'recall', creature });
  expect(colours()).toEqual(['D3', 'E2', 'A0']);
});

test('a granted hold outlasts an edit, and shrinks only when its holder’s score falls', () => {
  const table = scene({ A: { iq: 12 } });
  table.do('gm', { do: 'grant', who: 'A', radius: 100 });
  const radii = [{ iq: 12, st: 13 }, { iq: 13 }, { iq: 10 }].map((sheet) => {
    table.do('gm', { do: 'edit', who: 'A', sheet: { name: 'A', ...sheet } });
    return table.hold('A').radiusYd;
  });
  expect([radii, lastLine(table)]).toEqual([[100, 100, 15], 'The hold of A shrinks to 15 yd.']);
});

test('G3 a hidden creature does not claim by itself, and the GM alone is told of its plight', () => {
  const table = scene({ A: ANARCH, Lurker: { hidden: true, at: [9, 0], claimInDanger: true, dr: 50, ...BREATHLESS } });
  table.do('gm', { do: 'pocket', substance: 'soup', at: at(9), radius: 3 });
  table.wait(30);
  expect([table.world.limbo.holds, table.log.at(-1)]).toMatchObject([
    [],
    { gm: { text: 'Lurker is in soup.' }, players: null },
  ]);
});

test('a watcher sees the raw plane round a party that has left the haven', () => {
  const table = scene(
    { Keeper: { player: false, ...ANARCH }, A: { at: [900, 0] }, B: { at: [0, -900] } },
    { raw: null },
  );
  table.do('gm', { do: 'grant', who: 'Keeper', radius: 20 });
  table.do('gm', { do: 'haven', who: 'Keeper' });
  const seen = Object.keys(view(table.world, { role: 'player', creature: null }).areas);
  for (const name of ['A', 'B']) expect(seen).toEqual(expect.arrayContaining(Object.keys(table.view(name).areas)));
});

test.each([
  ['10 min', 600],
  ['10 mins.', 600],
  ['1 Minute', 60],
  ['2 hrs', 7200],
  ['1 hour and 5 minutes', 3900],
  ['1 h, 30 sec', 3630],
  ['2 days', 172_800],
  ['10 months', null],
  ['min', null],
])('“%s” is %s seconds', (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});

test('the Keeper takes the haven back without razing its village', () => {
  const world = PRESETS.haven('keeper');
  const idOf = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name).id;
  const built = builtOn(world).length;
  const orders = [
    { do: 'bench', who: idOf('Slaad') },
    { do: 'grant', who: idOf('Mira') },
    { do: 'strip', who: idOf('The Keeper') },
  ];
  for (const command of orders) apply(world, { role: 'gm' }, command);
  step(world, 600);
  expect([world.limbo.holds[0].holder, builtOn(world).length]).toEqual([idOf('The Keeper'), built]);
});

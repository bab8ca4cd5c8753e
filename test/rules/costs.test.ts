import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { apply } from '../../shared/game/game.ts';
import { builtOn } from '../../shared/rules/limbo/terrain/losses.ts';
import { AT_BO, SWORD } from '../support/fighters.ts';
import { study } from '../support/mages.ts';
import { GM } from '../support/monkey.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

const at = (x, y = 0) => ({ x, y });
const TOUGH = { dr: 9000, ...BREATHLESS };

/** Mira holds 70 yd of soup, with a house and Brann 30 yd out. */
function homestead(others = {}, rulings = {}) {
  const table = scene(
    { Mira: { iq: 14, attacks: [SWORD], ...TOUGH }, Brann: { at: [0, 30], ...TOUGH }, ...others },
    { raw: 'soup', ...rulings },
  );
  table.do('gm', { do: 'grant', who: 'Mira' });
  table.do('Mira', { do: 'shape', feature: 'house', at: at(30) });
  table.wait(80);
  return table;
}

/** The sentences of the question, which must leave the world as it was. */
function costs(table, name, command) {
  const actor = name === 'gm' ? GM : { role: 'player', creature: table.named(name).id };
  const ids = ['who', 'target', 'as'].flatMap((key) =>
    table.named(command[key]) ? [[key, table.named(command[key]).id]] : [],
  );
  const before = JSON.stringify(table.world);
  const found = costsOf(table.world, actor, { ...command, ...Object.fromEntries(ids) }).costs;
  expect(JSON.stringify(table.world)).toBe(before);
  return [...new Set(found.map(({ text }) => text))];
}

/** What players read once a command is given and that many seconds have passed. */
function told(table, name, command, seconds = 0, ...dice) {
  const since = table.log.length;
  table.do(name, command, ...dice);
  table.wait(seconds);
  return table.log.slice(since).flatMap(({ players }) => players?.text ?? []);
}

const HOUSE = 'A house would be lost.';
const BRANN = 'Brann would be in raw Limbo.';
const LOSSES = ['Lost, of what Mira built: a house.', 'Brann is exposed to raw Limbo.'];

describe('10. The forecast names each loss, and the log tells of it', () => {
  test('a drawing in several pieces is asked about as a whole, and refused as a whole', () => {
    const table = homestead();
    const brush = { do: 'paint', ground: 'water', width: 2, path: [at(-10), at(-20)], more: [[at(28), at(32)]] };
    expect(costs(table, 'Mira', brush)).toEqual([HOUSE]);
    expect(table.refusal('Mira', { ...brush, more: [[at(75)]] })).toMatch(/not on ground/);
    expect(told(table, 'Mira', brush, 40)).toEqual(['Mira shapes a patch with water underfoot.', LOSSES[0]]);
    const wall = { do: 'shape', feature: 'wall', at: at(5), to: at(9), more: [{ at: at(-5), to: at(-9) }] };
    expect([told(table, 'Mira', wall, 10), builtOn(table.world).length]).toEqual([['Mira shapes a wall.'], 2]);
  });

  test('a smaller radius', () => {
    const table = homestead();
    const command = { do: 'claim', radius: 10 };
    expect(costs(table, 'Mira', command)).toEqual([HOUSE, BRANN]);
    expect(told(table, 'Mira', command)).toEqual(['Mira now holds 10 yd.', ...LOSSES]);
  });

  test('a radius that still covers everything costs nothing', () => {
    expect(costs(homestead(), 'Mira', { do: 'claim', radius: 50 })).toEqual([]);
  });

  test('walking off with a hold, unless the friend follows', () => {
    const table = homestead();
    const command = { do: 'move', to: at(-80) };
    expect(costs(table, 'Mira', command)).toEqual([HOUSE, BRANN]);
    table.do('Brann', { do: 'orders', follow: table.named('Mira').id });
    expect(costs(table, 'Mira', command)).toEqual([HOUSE]);
    table.do('Brann', { do: 'stop' });
    expect(told(table, 'Mira', command, 90)).toEqual(expect.arrayContaining(LOSSES));
  });

  test('what was agreed to is not asked about again on the way', () => {
    const table = homestead();
    table.walk('Mira', -80, 0);
    table.wait(5);
    expect(costs(table, 'Mira', { do: 'move', to: at(-90) })).toEqual([]);
  });

  test('a follower who stops is left behind', () => {
    const table = homestead();
    table.do('Brann', { do: 'orders', follow: table.named('Mira').id });
    table.walk('Mira', -200, 0);
    expect(costs(table, 'Brann', { do: 'stop' })).toEqual([BRANN]);
  });

  test('returning to the haven', () => {
    const table = homestead({ Keeper: { at: [900, 0], player: false, ...ANARCH } }, { fallenReturn: true });
    table.do('gm', { do: 'grant', who: 'Keeper', radius: 40 });
    table.do('gm', { do: 'haven', who: 'Keeper' });
    table.wait(50);
    expect(costs(table, 'Mira', { do: 'goHome' })).toEqual(['The hold of Mira would end.', HOUSE, BRANN]);
    expect(told(table, 'Mira', { do: 'goHome' })).toEqual([
      'Mira returns to the haven.',
      'The hold of Mira ends.',
      ...LOSSES,
    ]);
  });

  test('switching the Limbo rules off', () => {
    const table = homestead();
    const command = { do: 'rulings', limbo: false };
    expect(costs(table, 'gm', command)).toEqual(['The hold of Mira would end.', HOUSE]);
    expect(told(table, 'gm', command).slice(1)).toEqual(['Without the Limbo rules, the hold of Mira ends.', LOSSES[0]]);
  });

  test('a brush of magma across oneself, and a fill over a house', () => {
    const table = homestead();
    expect(costs(table, 'Mira', { do: 'paint', medium: 'magma', path: [at(-5), at(5)], width: 2 })).toEqual([
      'Mira would be in magma.',
    ]);
    expect(costs(table, 'Mira', { do: 'shape', ground: 'water' })).toEqual([HOUSE]);
    expect(told(table, 'Mira', { do: 'shape', ground: 'water' }, 40)).toContain(LOSSES[0]);
  });

  test('the eraser takes a house by its roof', () => {
    const table = homestead();
    const command = { do: 'paint', path: [at(33.5)], width: 1 };
    expect(costs(table, 'Mira', command)).toEqual([HOUSE]);
    table.do('Mira', command);
    table.wait(40);
    expect(builtOn(table.world)).toEqual([]);
  });

  test('an attack by a holder, which a bot still gives only anyway', () => {
    const table = homestead({ Bo: { at: [1, 0], player: false, ...ANARCH } });
    expect(costs(table, 'Mira', AT_BO)).toEqual([
      'Mira would stop concentrating, and the hold would end.',
      HOUSE,
      'Mira and Brann would be in raw Limbo.',
    ]);
    expect(table.refusal('Mira', AT_BO)).toBe('Mira would stop concentrating, and the hold would end.');
  });

  test('letting go of a hold inside another costs nothing', () => {
    const table = homestead();
    table.do('gm', { do: 'grant', who: 'Brann', radius: 5 });
    expect([costs(table, 'Brann', { do: 'release' }), costs(table, 'Mira', { do: 'release' })]).toEqual([
      [],
      [HOUSE, 'Mira would be in raw Limbo.'],
    ]);
  });

  test('a walk into harm, or off the island', () => {
    const table = homestead();
    table.do('gm', { do: 'pocket', substance: 'magma', at: at(0, 40), radius: 2, over: true });
    expect([at(0, 50), at(-90, 30), at(20, 30)].map((to) => costs(table, 'Brann', { do: 'move', to }))).toEqual([
      ['That way leads into magma.'],
      ['That way leads off the island, into raw Limbo.'],
      [],
    ]);
  });

  test('a watch with a smaller hold loses the house, the mooring and the ambushers', () => {
    const table = homestead({ Lurker: { at: [-40, 0], hidden: true, ...TOUGH } }, { drift: true });
    const { x, y } = table.at('Mira');
    table.do('gm', { do: 'landmark', name: 'The spire', at: at(x + 65, y), radius: 2 });
    table.do('gm', { do: 'group', members: [table.named('Brann').id], at: at(x, y + 2), teleport: true });
    table.do('Mira', { do: 'moor' });
    const command = { do: 'camp', seconds: 600, watch: ['Mira', 'Brann'].map((name) => table.named(name).id) };
    expect(costs(table, 'gm', command)).toEqual([
      HOUSE,
      'Lurker would be in raw Limbo.',
      'The island would lose its mooring to The spire.',
    ]);
    const lines = told(table, 'gm', command, 400);
    expect(lines).toEqual(expect.arrayContaining([LOSSES[0], 'The island of Brann loses its mooring.']));
    expect([lines.join(), table.log.map(({ gm }) => gm.text)]).toEqual([
      expect.not.stringMatching(/Lurker|unseen/),
      expect.arrayContaining(['Lurker is left in raw Limbo.']),
    ]);
  });

  test('a small hold in any watch, and letting go before a later one', () => {
    const table = homestead({ Lurker: { at: [-40, 0], hidden: true, ...TOUGH } });
    const [mira, brann] = ['Mira', 'Brann'].map((name) => table.named(name).id);
    table.do('gm', { do: 'group', members: [brann], at: at(0, 2), teleport: true });
    table.do('gm', { do: 'grant', who: brann });
    expect(costs(table, 'gm', { do: 'camp', seconds: 600, watch: [brann, mira] })).toContain(
      'Lurker would be in raw Limbo.',
    );
    table.do('Brann', { do: 'release' });
    table.do('gm', { do: 'camp', seconds: 600, watch: [mira, brann] });
    table.wait(60);
    expect([costs(table, 'Mira', { do: 'release' }), costs(table, 'gm', { do: 'breakCamp' })]).toEqual([
      [HOUSE, 'Mira and Brann would be in raw Limbo.'],
      [],
    ]);
  });

  test('what a journey would lose later is still named if it would go at once', () => {
    const table = homestead();
    table.do('Brann', { do: 'orders', follow: table.named('Mira').id });
    table.walk('Mira', -500, 0);
    expect(costs(table, 'Mira', { do: 'claim', radius: 10 })).toEqual([HOUSE, BRANN]);
  });

  test('a walk that the holder follows', () => {
    const table = homestead({ Cy: { at: [-2, 0], ...TOUGH } });
    table.do('Mira', { do: 'orders', follow: table.named('Cy').id });
    const command = { do: 'move', to: at(-68) };
    expect(costs(table, 'Cy', command)).toEqual([HOUSE, BRANN]);
    expect(told(table, 'Cy', command, 90)).toEqual(expect.arrayContaining(LOSSES));
  });

  test('a follower who cannot keep up', () => {
    const table = scene({ Zeth: { move: 6, ...ANARCH }, Brann: { move: 3 } }, { raw: 'soup' });
    table.do('gm', { do: 'grant', who: 'Zeth', radius: 30 });
    table.wait(30);
    table.do('Brann', { do: 'orders', follow: table.named('Zeth').id });
    expect([50, 500].map((x) => costs(table, 'Zeth', { do: 'move', to: at(x) }))).toEqual([[], [BRANN]]);
  });

  test('a house built over a house, but not a tree in a meadow', () => {
    const table = homestead();
    table.do('Mira', { do: 'shape', feature: 'meadow', at: at(-20) });
    const build = (feature, x) => ({ do: 'shape', feature, at: at(x) });
    expect([costs(table, 'Mira', build('tree', -20)), costs(table, 'Mira', build('pond', 31))]).toEqual([[], [HOUSE]]);
    expect(told(table, 'Mira', build('house', 31), 40)).toContain(LOSSES[0]);
  });

  test('the eraser on bare ground says that it found nothing', () => {
    expect(told(homestead(), 'Mira', { do: 'paint', path: [at(-9)], width: 4 })).toEqual([
      'Mira finds nothing there to erase.',
    ]);
  });

  test('a step that would let a death roll stand', () => {
    const table = scene({ A: { traits: { Luck: 1 } } });
    table.do('gm', { do: 'injure', who: 'A', amount: 20 }, 9, 15);
    expect(costs(table, 'A', { do: 'move', to: at(1) })).toEqual([
      'A rolled 15 against HT 10, for staying alive. That roll would stand, with no Luck.',
    ]);
  });

  test('a charge through fire', () => {
    const table = scene({ Ada: { attacks: [SWORD] }, Bo: { at: [5, 0] } });
    table.do('gm', { do: 'pocket', substance: 'fire', at: at(2), radius: 1 });
    expect(costs(table, 'Ada', { ...AT_BO, style: 'wild' })).toEqual(['That way leads into fire.']);
  });

  test('a plan, as if it happened now', () => {
    const table = homestead();
    expect(
      costs(table, 'gm', { do: 'schedule', second: 999, command: { do: 'strip', who: table.named('Mira').id } })[0],
    ).toBe(`If it happened now: ${HOUSE}`);
  });

  test('making camp on a journey halts the holder', () => {
    const table = homestead();
    table.walk('Mira', -500, 0);
    table.do('gm', { do: 'camp', seconds: 600, watch: [table.named('Mira').id] });
    table.wait(200);
    expect([table.at('Mira').x, table.holderAt(0, 30)]).toEqual([0, 'Mira']);
  });

  test('an item or a spell whose name is taken, entries on a sheet, and changed rulings', () => {
    const table = study();
    const item = { kind: 'emmilstone', name: 'Stone', capacity: 3 };
    const spell = { name: 'test', cost: 1, time: 1 };
    table.give(item);
    table.do('gm', { do: 'rulings', coverPenalty: 5 });
    const orders = [
      { do: 'give', who: 'Mira', item },
      { do: 'listSpell', spell },
      { do: 'listSpell', spell, changing: true },
      { do: 'edit', who: 'Mira', sheet: { ...table.named('Mira').sheet, traits: { Magery: 1 } } },
      { do: 'resetRulings' },
    ];
    expect(orders.map((command) => costs(table, 'gm', command))).toEqual([
      ['Mira has an item called Stone, which this would replace.'],
      ['The list has a spell called Test, which this would replace.'],
      [],
      ['The sheet of Mira would lose Initiation.'],
      ['Your changes to “Islands drift”, “The penalty to hit someone in cover” and the raw table would be lost.'],
    ]);
  });

  test('switching Lorn off ends its spells', () => {
    const table = study();
    table.work('Ward');
    expect(costs(table, 'gm', { do: 'rulings', lorn: false })).toEqual(['Ward on Mira would end.']);
  });
});

describe('G3 a forecast gives nothing away', () => {
  test('of a hidden creature', () => {
    const command = { do: 'claim', radius: 10 };
    const lurking = homestead({ Lurker: { at: [-40, 0], hidden: true, ...TOUGH } });
    expect(costs(lurking, 'Mira', command)).toEqual(costs(homestead(), 'Mira', command));
  });

  test('of a hold that is out of sight', () => {
    const forecasts = [{ Far: { at: [2000, 0], hidden: true, ...ANARCH } }, {}].map((others) => {
      const table = homestead(others);
      if (others.Far)
        for (const command of [
          { do: 'grant', who: 'Far' },
          { do: 'shape', as: 'Far', medium: 'fire' },
        ])
          table.do('gm', command);
      table.do('Brann', { do: 'orders', follow: table.named('Mira').id });
      return ['Mira', 'Brann'].map((name) => costs(table, name, { do: 'move', to: at(2010) }));
    });
    expect(forecasts[0]).toEqual(forecasts[1]);
  });

  test('or of the dice', () => {
    const forecasts = ['a', 'b', 'c', 'd', 'e', 'f'].map((salt) => {
      const table = homestead({ Zeth: { at: [2, 0], will: 13, ...ANARCH } });
      table.world.salt = salt;
      return costs(table, 'Zeth', { do: 'claim', ground: 'ice' }).join(' ');
    });
    expect(new Set(forecasts)).toEqual(new Set([`The hold of Mira would end. ${HOUSE}`]));
  });
});

test.each(['one', 'two', 'three'])('10. In seeded game %s, whatever a command comes to destroy was named', (seed) => {
  const random = seedrandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const names = ['A', 'B', 'C'];
  const table = scene(
    Object.fromEntries(names.map((name, index) => [name, { iq: 14, at: [8 * index, 0], hp: 9000, ...TOUGH }])),
    { raw: 'smoke' },
  );
  const { world } = table;
  const stock = () => [
    ...builtOn(world).map(({ id, feature, at: { x, y } }) => [
      `feature/${id}`,
      `${feature} ${x.toFixed(3)} ${y.toFixed(3)}`,
    ]),
    ...world.limbo.holds.map(({ holder }) => [`hold/${holder}`, `hold of ${holder}`]),
    ...names
      .filter((name) => table.terrain(table.at(name).x, table.at(name).y).source === 'shaped')
      .map((name) => [`raw Limbo/${table.named(name).id}`, name]),
  ];
  let losses = 0;
  for (let count = 0; count < 40; count++) {
    const name = pick(names);
    const { id } = table.named(name);
    const near = (yards) =>
      at(table.at(name).x + (random() - 0.5) * yards, table.at(name).y + (random() - 0.5) * yards);
    if (!table.hold(name)) table.do('gm', { do: 'grant', who: id, radius: 20 });
    for (const feature of ['tree', 'hut', 'meadow']) apply(world, GM, { do: 'shape', as: id, feature, at: near(30) });
    table.wait(60);
    const command = pick([
      { do: 'claim', as: id, radius: pick([3, 10, 20]) },
      { do: 'move', as: id, to: near(60) },
      { do: 'shape', as: id, ground: 'ice' },
      { do: 'paint', as: id, path: [near(20), near(20)], width: 6, ground: pick(['mud', undefined]) },
      { do: 'doubleDefense', as: id },
      { do: 'group', members: [id], at: near(60), teleport: true },
      { do: 'condition', who: id, set: 'stunned' },
    ]);
    const before = stock();
    const { costs: named, command: agreed } = costsOf(world, GM, command);
    apply(world, GM, agreed);
    table.wait(120);
    const left = stock().map(([, what]) => what);
    const lost = before.filter(([, what]) => !left.includes(what)).map(([cost]) => cost);
    expect(
      named.map((cost) => cost.id),
      `${count}: ${JSON.stringify(command)}`,
    ).toEqual(expect.arrayContaining(lost));
    losses += lost.length;
  }
  expect(losses).toBeGreaterThan(20);
});

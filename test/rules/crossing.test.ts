import { expect, test } from 'vitest';
import { playCrossing } from '../../server/cli/crossing.ts';
import { adviceOf, steers } from '../../shared/bots/crew/advice.ts';
import { dutyOf } from '../../shared/bots/crew/index.ts';
import { situationOf } from '../../shared/bots/crew/situation.ts';
import { allAtOnce } from '../../shared/core/steps.ts';
import { describeAdventure } from '../../shared/game/adventure/describe.ts';
import { starting } from '../../shared/game/adventure/start.ts';
import { huntersAt, SPELL_STEP } from '../../shared/game/crossing/cast.ts';
import { startingCrossing } from '../../shared/game/crossing/generate.ts';
import { step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { isAnarch } from '../../shared/rules/limbo/holds/control.ts';
import { partyOf } from '../../shared/rules/limbo/survival/shelter.ts';
import { distance, ORIGIN } from '../../shared/space/vector.ts';
import { point } from '../support/fields.ts';
import { SWORD } from '../support/fighters.ts';
import { BREATHLESS, scene } from '../support/scene.ts';
import { limbo } from '../support/server.ts';

const crossing = (code, level = 'normal') => allAtOnce(startingCrossing(code, level));

function race(prizes = []) {
  const table = scene({ Ann: { move: 5 }, Bob: { at: [1, 0] } });
  table.make({ do: 'place', name: 'Plain', at: point(0, 0), radius: 200 });
  const goal = table.make({ do: 'landmark', name: 'the gate', kind: 'portal', at: point(30, 0), radius: 5 });
  table.make({ do: 'race', goal, seconds: 120, prizes });
  const knockOut = (who) => table.make({ do: 'condition', who, set: ['unconscious'] });
  return { ...table, goal, knockOut, story: () => table.view('Ann').story };
}

test('G11: a win scores its time, those who are through and what they carry', () => {
  const table = race([{ thing: 'Pearl', points: 40 }]);
  table.make({ do: 'addThing', who: 'Ann', thing: 'pearl', count: 2 });
  table.make({ do: 'addThing', who: 'Bob', thing: 'Pearl' });
  table.walk('Bob', -30, 0);
  table.do('Ann', { do: 'travel', landmark: table.goal });
  expect(table.story().race.trail).toEqual([]);
  table.wait(10);
  const { ending, race: run } = table.story();
  expect(run.score.map(({ points }) => points)).toEqual([500, 120 - ending.tick / 10, 50, 80, 0]);
  expect(run.score.at(-1).what).toBe('Left behind, with all that they carry: Bob');
  expect([ending.won, run.trail.at(-1)]).toEqual([true, point(30, 0)]);
});

test('G11: whoever is on the ground that comes to the goal is through', () => {
  const table = scene({ Ann: { iq: 14 }, Bob: { at: [-40, 0] } });
  table.make({ do: 'grant', who: 'Ann' });
  table.make({ do: 'addThing', who: 'Bob', thing: 'Pearl' });
  const goal = table.make({ do: 'landmark', name: 'the gate', kind: 'portal', at: point(0, 0), radius: 5 });
  table.make({ do: 'race', goal, seconds: 120, prizes: [{ thing: 'Pearl', points: 40 }] });
  table.wait(1);
  expect(table.view('Ann').story.race.score.slice(2)).toEqual([
    { what: '2 of the party', points: 100 },
    { what: 'Pearl', points: 40 },
  ]);
});

test('G11: a race is lost when the time is up, or when all are down', () => {
  const [late, down] = [race(), race()];
  late.wait(119);
  expect(late.story().ending).toBeNull();
  late.wait(1);
  down.knockOut('Ann');
  down.knockOut('Bob');
  down.wait(1);
  expect([late, down].map((each) => each.story().ending.text)).toEqual([
    'The gate has closed.',
    'The whole party is down.',
  ]);
});

test.each([
  ['out cold', (table) => table.knockOut('Bob')],
  ['far behind', (table) => table.walk('Bob', -60, 0)],
])('G11: nobody is %s for a minute', (_, mishap) => {
  const table = race();
  mishap(table);
  table.wait(20);
  const { returnsIn } = table.view('Bob').sailing;
  table.wait(returnsIn - 1);
  expect([table.view('Bob').sailing.returnsIn, table.view('Ann').sailing.returnsIn]).toEqual([1, null]);
  table.wait(40 - returnsIn);
  expect([table.conditions('Bob'), table.world.adventure.race.returns]).toEqual([[], 1]);
  expect(distance(table.at('Ann'), table.at('Bob'))).toBeLessThan(2);
});

test('a code and a level make one Crossing, for four who are not Anarchs', () => {
  const world = crossing('ABC');
  expect(crossing('ABC')).toEqual(world);
  expect(crossing('ABD').limbo.landmarks).not.toEqual(world.limbo.landmarks);
  expect(partyOf(world).map(({ sheet }) => isAnarch(sheet))).toEqual([false, false, false, false]);
});

test('a Crossing is an ordinary adventure, which a GM can save and start again', () => {
  const world = crossing('ABC');
  const { script, leftOut } = describeAdventure(world, 'Mine');
  const again = allAtOnce(starting('another', script));
  const namesIn = ({ limbo: { landmarks } }) => landmarks.map(({ name }) => name);
  expect([leftOut, namesIn(again)]).toEqual([[], namesIn(world)]);
  expect(again.adventure.race).toMatchObject({ code: null, untilTick: 9000 });
});

test('nobody is hurt in the first half minute, wherever a Crossing starts', () => {
  for (let seed = 0; seed < 30; seed++) {
    const world = crossing(`START-${seed}`, 'hard');
    for (const each of partyOf(world)) each.policy = null;
    step(world, 270);
    expect(
      partyOf(world).filter(({ hp, sheet }) => hp < sheet.hp),
      String(seed),
    ).toEqual([]);
  }
});

test('a skilled party wins most games, and an idle one none', () => {
  const wins = (party) => ['A', 'B', 'C', 'D', 'E'].filter((seed) => playCrossing(seed, { party, level: 'easy' }).won);
  expect(wins('skilled').length).toBeGreaterThan(2);
  expect(wins('idle')).toEqual([]);
});

/** Wren holds 70 yd in a race, and the others follow. `dutyOf` is what a bot would do. */
function aboard(others) {
  const table = scene({ Wren: { iq: 14 }, ...others }, { drift: true, duels: true, lorn: true });
  const goal = table.make({ do: 'landmark', name: 'the gate', kind: 'portal', at: point(900, 0), radius: 5 });
  table.make({ do: 'race', goal, seconds: 900 });
  table.make({ do: 'grant', who: 'Wren' });
  table.make(SPELL_STEP);
  for (const name of Object.keys(others)) table.make({ do: 'orders', as: name, follow: table.named('Wren').id });
  const asking = (question) => (name) => {
    const senses = { tick: table.world.tick, view: () => table.view(name) };
    return question(situationOf(senses), senses);
  };
  /** Does as the main button says, once a second, and returns the verbs. */
  function obey(name, seconds) {
    return Array.from({ length: seconds }).flatMap(() => {
      const command = asking(adviceOf)(name);
      if (command) table.do(name, command);
      table.wait(1);
      return command?.do ?? [];
    });
  }
  return Object.assign(table, { dutyOf: asking(dutyOf), steers: asking(steers), obey });
}

test('a bot leaves what lies ahead to a person aboard, and fetches it once it has gone by', () => {
  const table = aboard({ Brann: { at: [1, 0], attacks: [SWORD] }, Mira: { at: [0, 1] } });
  const fetches = (x) => {
    table.make({ do: 'addThing', at: point(x, 0), thing: 'Salvage' });
    return table.dutyOf('Brann')?.to?.x;
  };
  expect([fetches(10), fetches(-10)]).toEqual([undefined, -10]);
  table.make({ do: 'autopilot', who: 'Mira', policy: 'crew' });
  expect(fetches(-12)).toBe(10);
});

test.each([
  ['mage', { spells: { 'Fire Dart': 12 } }],
  ['priest', { traits: { 'Turn Undead': 1 } }],
  ['fighter', { attacks: [SWORD] }],
])('a %s who does as advised fetches flotsam, takes it and comes back, twice', (_, sheet) => {
  const table = aboard({ Mira: { at: [0, 1], ...sheet } });
  table.wait(30);
  for (const count of [1, 2]) {
    const { x, y } = positionOf(table.world, table.named('Wren'));
    table.make({ do: 'addThing', at: point(x + 12, y), thing: 'Salvage' });
    expect(table.obey('Mira', 10)).toEqual(['move', 'take', 'orders']);
    expect(table.view('Mira').things.own).toMatchObject([{ name: 'Salvage', count }]);
  }
});

test('one who has claimed ground overboard is advised back to the best holder, and steers only if nobody better holds', () => {
  const table = aboard({ Mira: { at: [0, -90], iq: 12 }, Galen: { at: [45, -75], iq: 13 } });
  table.make({ do: 'grant', who: 'Galen', radius: 5 });
  table.make({ do: 'stop', as: 'Mira' });
  table.make({ do: 'grant', who: 'Mira' });
  expect([table.steers('Wren'), table.steers('Mira'), table.obey('Mira', 2)]).toEqual([true, false, ['orders']]);
  expect(table.view('Mira').self.following).toBe(table.named('Wren').id);
  for (const name of ['Wren', 'Galen']) table.do(name, { do: 'release' });
  expect(table.steers('Mira')).toBe(true);
});

test('a bot shares its draughts with a friend who is badly hurt', () => {
  const table = aboard({ Brann: { at: [1, 0], attacks: [SWORD] }, Mira: { at: [1, 1], hp: 12 } });
  table.make({ do: 'addThing', who: 'Brann', thing: 'Cordial', effect: 'heal 5' });
  table.make({ do: 'injure', who: 'Mira', amount: 5 });
  expect(table.dutyOf('Brann')).toBeNull();
  table.make({ do: 'injure', who: 'Mira', amount: 1 });
  expect(table.dutyOf('Brann')).toEqual({ do: 'use', thing: 'Cordial', target: table.named('Mira').id });
});

test('nobody is advised to cast from too far off, or to help twice', () => {
  const mage = { traits: { Magery: 3 }, spells: { 'Steady Mind': 15 } };
  const table = aboard({ Near: { at: [0, 5], ...mage }, Far: { at: [0, 15], ...mage } });
  table.make({ do: 'spawn', ...huntersAt(0).shaper, at: point(18, 0) });
  expect([table.dutyOf('Near').spell, table.dutyOf('Far').do]).toEqual(['Steady Mind', 'help']);
  table.do('Far', table.dutyOf('Far'), 5);
  expect(table.dutyOf('Far')).toBeNull();
});

test('limbo crossing prints each game', async () => {
  const { stdout } = await limbo('crossing', '--seed', 'cli', '--games', '2', '--party', 'idle', '--json');
  expect(JSON.parse(stdout)).toEqual(
    ['CLI-1', 'CLI-2'].map((seed) =>
      JSON.parse(JSON.stringify(playCrossing(seed, { party: 'idle', level: 'normal' }))),
    ),
  );
});

function wanderer(wilds) {
  const table = scene({ Ann: BREATHLESS }, { wilds }, 'wilds');
  const goTo = (at) => table.make({ do: 'group', members: [table.named('Ann').id], teleport: true, at });
  return { ...table, goTo, signs: () => Object.entries(table.view('Ann').signs) };
}

test('G12: a site is a sign from afar, which looking does not change, and is part of the plane once someone is near', () => {
  const table = wanderer(5);
  const before = JSON.stringify(table.world);
  const signs = table.signs();
  expect([signs.length > 1, JSON.stringify(table.world)]).toEqual([true, before]);
  expect(signs.every(([, { at }]) => distance(at, ORIGIN) > 200)).toBe(true);

  const [key, { at }] = signs.find(([, { name }]) => !/Lightning|croaking/.test(name));
  table.goTo(point(at.x + 100, at.y));
  table.wait(2);
  expect(table.world.limbo.landmarks).toHaveLength(1);
  expect([table.world.adventure.wilds, table.view('Ann').signs[key]]).toEqual([[key], undefined]);
});

test('G12: the plane is empty unless the table is made from a scene that has something in it', () => {
  expect([scene({}).world.rulings.wilds, wanderer(0).signs()]).toEqual([0, []]);
  expect(Object.keys(PRESETS).filter((name) => PRESETS[name]('page').rulings.wilds === 0)).toEqual(['raw']);
});

test('G2: nobody tries to claim or shape a way out of danger on stable ground', () => {
  const table = scene({ Ann: { claimInDanger: true } });
  table.make({ do: 'place', name: 'Rock', at: point(0, 0), radius: 9 });
  table.make({ do: 'pocket', substance: 'smoke', at: point(0, 0), radius: 5, over: true });
  table.wait(20);
  expect(table.told().filter((text) => text.includes('in danger'))).toEqual([]);
  expect(table.terrain(0).medium).toBe('smoke');
});

test('G11: a race neither removes nor counts anyone hidden, and is over for good once the GM plays on', () => {
  const table = race();
  const lurker = table.make({
    do: 'spawn',
    sheet: { name: 'Lurker' },
    policy: 'hunter',
    hidden: true,
    at: point(-150, 0),
  });
  table.make({ do: 'spawn', sheet: { name: 'Spy' }, player: true, hidden: true, at: point(0, 9) });
  table.knockOut('Ann');
  table.knockOut('Bob');
  table.wait(1);
  expect([table.story().ending.won, lurker in table.world.creatures]).toEqual([false, true]);
  table.make({ do: 'playOn' });
  expect(table.story().race).toBeNull();
});

test('G12: no site comes down on a hidden place', () => {
  const table = wanderer(5);
  const [[, { at }]] = table.signs();
  table.make({ do: 'place', name: 'Lair', at, radius: 9, hidden: true });
  table.goTo(point(at.x + 100, at.y));
  table.wait(2);
  expect([table.world.limbo.landmarks.length, table.told().at(-1)]).toEqual([
    1,
    expect.stringContaining('was nothing'),
  ]);
});

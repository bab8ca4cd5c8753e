// Sides, groups, and where creatures stand beside each other.
import { expect, test } from 'vitest';
import { step } from '../../shared/game/game.ts';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import { view } from '../../shared/game/view/index.ts';
import { distance } from '../../shared/space/vector.ts';
import { point } from '../support/fields.ts';
import { SWORD } from '../support/fighters.ts';
import { ANARCH, scene } from '../support/scene.ts';

const idsOf = (table, ...names) => names.map((name) => table.named(name).id);
const gapsBetween = (points) => points.flatMap((a, index) => points.slice(index + 1).map((b) => distance(a, b)));
const PACK = ['Z1', 'Z2', 'Z3', 'Z4'];

test('those who close on one foe from the same side stand apart, each within reach', () => {
  const zombie = (index) => ({ at: [10 + index, 0], player: false, orders: { fights: 'any' } });
  const table = scene({
    A: { hp: 9000, dr: 99 },
    ...Object.fromEntries(PACK.map((name, index) => [name, zombie(index)])),
  });
  table.wait(10);
  expect(Math.min(...gapsBetween(PACK.map(table.at)))).toBeGreaterThan(0.7);
  expect(Math.max(...PACK.map((name) => distance(table.at(name), table.at('A'))))).toBeLessThanOrEqual(1.5);
});

test('followers stand apart, and step round no hidden creature', () => {
  const ends = [false, true].map((lurks) => {
    const table = scene({
      A: {},
      ...Object.fromEntries(PACK.map((name, index) => [name, { at: [10 + index, 0] }])),
      Lurker: { hidden: true, at: [lurks ? 2 : 99, 0] },
    });
    for (const name of PACK) table.do(name, { do: 'orders', follow: table.named('A').id });
    table.wait(10);
    return PACK.map(table.at);
  });
  expect(Math.min(...gapsBetween(ends[0]))).toBeGreaterThanOrEqual(0.9);
  expect(ends[1]).toEqual(ends[0]);
});

test('a friend who attacks any foe goes for the party’s enemies, and they fight back', () => {
  const fighter = { player: false, hp: 9000, attacks: [SWORD], orders: { fights: 'any' } };
  const table = scene({
    A: { at: [-20, 0], hp: 9000 },
    Monk: { ...fighter, at: [-19, 0] },
    Orc: { ...fighter, at: [5, 0] },
  });
  table.do('gm', { do: 'arrange', members: idsOf(table, 'Monk'), side: 'friend' });
  table.wait(15);
  const attacks = new Set(table.log.flatMap(({ gm }) => /^\w+ attacks \w+/.exec(gm.text)?.[0] ?? []));
  expect([...attacks].toSorted()).toEqual(['Monk attacks Orc', 'Orc attacks Monk']);
});

test.each([
  [30, 'unhurt'],
  [20, 'scratched'],
  [19, 'wounded'],
  [10, 'wounded'],
  [9, 'reeling'],
  [0, 'near death'],
])('a foe at %i of 30 HP looks %s, and a player is told no more', (hp, wounds) => {
  const table = scene({ A: {}, Orc: { player: false, hp: 30, at: [3, 0] } });
  const orc = table.named('Orc');
  table.do('gm', { do: 'arrange', members: [orc.id], group: 'The ambush' });
  orc.hp = hp;
  const seen = table.view('A');
  expect([
    seen.creatures[orc.id].wounds,
    seen.creatures[orc.id].secrets,
    JSON.stringify(seen).includes('ambush'),
  ]).toEqual([wounds, undefined, false]);
});

test('every template has an emblem, and a copy keeps its token, side and group', () => {
  const table = scene({});
  for (const template of Object.values(TEMPLATES))
    table.do('gm', { do: 'spawn', ...template, policy: null, group: 'All' });
  table.do('gm', { do: 'duplicate', who: 'Monk' });
  const shown = Object.values(view(table.world, { role: 'gm', creature: null }).creatures);
  expect(shown.slice(0, -1).map(({ token }) => token.emblem)).toEqual(
    Object.values(TEMPLATES).map(({ token }) => token.emblem),
  );
  expect(shown.at(-1)).toMatchObject({
    name: 'Monk 2',
    side: 'friend',
    token: { emblem: 'monk' },
    secrets: { group: 'All' },
  });
});

test('a player changes only their own token, and not its width', () => {
  const table = scene({ A: {}, B: {} });
  table.do('A', { do: 'token', emblem: 'bard' });
  expect(table.view('B').roster[table.named('A').id].token).toEqual({ emblem: 'bard', picture: null, yards: 1 });
  expect([
    table.refusal('A', { do: 'token', as: 'B', emblem: 'imp' }),
    table.refusal('A', { do: 'token', yards: 9 }),
  ]).toEqual([expect.stringMatching(/your own/), 'Unknown key "yards".']);
});

test('a hidden group is benched and placed again side by side, and no player hears of it', () => {
  const table = scene({ A: {}, ...Object.fromEntries(PACK.map((name) => [name, { hidden: true, at: [9, 0] }])) });
  const members = idsOf(table, ...PACK);
  const since = table.log.length;
  table.do('gm', { do: 'benchGroup', members });
  expect([Object.keys(table.world.bench), table.view('A').bench]).toEqual([members, {}]);
  table.do('gm', { do: 'recallGroup', members, at: point(30, 0) });
  table.do('gm', { do: 'group', members: idsOf(table, 'A'), at: point(5, 0), teleport: true, quietly: true });
  expect(Math.min(...gapsBetween(PACK.map(table.at)))).toBeGreaterThan(2);
  expect(Math.max(...PACK.map((name) => distance(table.at(name), point(30, 0))))).toBeLessThan(5);
  expect([table.at('A'), table.log.slice(since).filter(({ players }) => players)]).toEqual([point(5, 0), []]);
});

test.each([
  ['the holder who shelters them', true, 'Holder'],
  ['the slowest', false, 'Slow'],
])('on a journey %s leads, and all arrive together', (_, holds, leader) => {
  const table = scene({ Quick: { move: 7, at: [2, 0] }, Holder: { iq: 12 }, Slow: { move: 3, at: [-2, 0] } });
  if (holds) table.do('gm', { do: 'grant', who: 'Holder', radius: 15 });
  table.do('gm', { do: 'landmark', name: 'The gate', at: point(100, 0), radius: 10 });
  const names = ['Quick', 'Holder', 'Slow'];
  table.do('gm', {
    do: 'travelTogether',
    members: idsOf(table, ...names),
    landmark: table.world.limbo.landmarks[0].id,
  });
  expect(table.log.at(-1).players.text).toBe(`${leader} leads the way to the gate.`);
  for (let seconds = 0; seconds < 100; seconds += 10) {
    table.wait(10);
    expect(Math.max(...gapsBetween(names.map(table.at)))).toBeLessThan(10);
  }
  expect(Math.min(...names.map((name) => table.at(name).x))).toBeGreaterThan(85);
});

test.each([5, 7, 10, 20])('nobody falls off an Anarch’s hold of %i yd on a journey', (radius) => {
  const names = ['Anarch', 'Slow', 'Last', 'Quick'];
  const table = scene({
    Anarch: { iq: 16, move: 7, ...ANARCH },
    Slow: { move: 4, at: [0, 2] },
    Last: { move: 4, at: [0.5 - radius, 0] },
    Quick: { move: 7, at: [0, -2] },
  });
  table.do('gm', { do: 'grant', who: 'Anarch', radius });
  table.do('gm', { do: 'landmark', name: 'The gate', at: point(60, 0), radius: 5 });
  table.wait(radius);
  table.do('gm', {
    do: 'travelTogether',
    members: idsOf(table, ...names),
    landmark: table.world.limbo.landmarks[0].id,
  });
  for (let tick = 0; tick < 650; tick++) {
    step(table.world, 1);
    expect(Math.max(...names.map((name) => distance(table.at(name), table.at('Anarch'))))).toBeLessThan(radius);
  }
  expect(table.at('Anarch').x).toBeGreaterThan(54);
  table.do('gm', { do: 'group', members: idsOf(table, 'Quick'), at: point(0, 0), teleport: true, quietly: true });
  table.wait(2);
  expect(distance(table.at('Quick'), point(0, 0))).toBeLessThan(0.01);
});

test('a journey on a hold too small to keep everyone on it is refused', () => {
  const table = scene({ Holder: {}, Guest: { at: [1, 0] } });
  table.do('gm', { do: 'grant', who: 'Holder', radius: 3 });
  table.do('gm', { do: 'landmark', name: 'The gate', at: point(60, 0), radius: 5 });
  const members = idsOf(table, 'Holder', 'Guest');
  expect(table.refusal('gm', { do: 'travelTogether', members, landmark: table.world.limbo.landmarks[0].id })).toMatch(
    /needs a radius of 5 yd/,
  );
});

function journey() {
  const names = ['Anarch', 'Ann', 'Bo'];
  const table = scene({ Anarch: { iq: 16, ...ANARCH }, Ann: { at: [0, 1] }, Bo: { at: [0, -1] } }, { raw: 'air' });
  table.claim('Anarch', { radius: 30, ground: 'earth', medium: 'air' });
  table.wait(2);
  const landmark = table.make({ do: 'landmark', name: 'The gate', at: point(300, 0), radius: 20 });
  table.do('gm', { do: 'travelTogether', members: idsOf(table, ...names), landmark });
  return table;
}

test('G1: a leader does not outrun new ground, and those who follow stop no skip as they arrive', () => {
  const table = journey();
  for (let second = 0; second < 20; second++) {
    table.wait(1);
    expect(['Ann', 'Bo'].map((name) => table.terrain(table.at(name).x, table.at(name).y).ground)).toEqual([
      'earth',
      'earth',
    ]);
  }
  table.wait(80);
  table.walk('Anarch', 300, 0);
  table.wait(10);
  const arrivals = table.log.filter(({ gm }) => gm.text.includes('reaches the gate'));
  expect(arrivals.map(({ matters }) => Boolean(matters))).toEqual([true, false, false]);
});

test('G1: a party halts before magma that is dropped in its way', () => {
  const table = journey();
  table.wait(30);
  table.make({ do: 'pocket', substance: 'magma', at: point(table.at('Anarch').x + 20, 0), radius: 5, over: true });
  for (let tries = 0; tries < 4; tries++) {
    table.wait(10);
    expect([table.told().at(-1), table.named('Bo').hp]).toEqual(['Anarch halts, with magma ahead.', 10]);
    table.do('gm', {
      do: 'travelTogether',
      members: idsOf(table, 'Anarch', 'Ann', 'Bo'),
      landmark: table.world.limbo.landmarks[0].id,
    });
  }
});

test('G1: a party halts when its ground grows too small, and one who makes for a friend’s camp stops a skip', () => {
  const table = journey();
  table.wait(4);
  table.do('Anarch', { do: 'claim', radius: 4 });
  table.wait(1);
  expect(table.told()).toContain('Anarch halts, with too little ground for the others.');

  const camp = scene({ Ann: { at: [40, 0] }, Bo: {} }, { raw: 'air' });
  const landmark = camp.make({ do: 'landmark', name: 'Camp', at: point(0, 0), radius: 5 });
  camp.wait(1);
  camp.do('Ann', { do: 'travel', landmark });
  camp.wait(60);
  expect(camp.log.at(-1)).toMatchObject({ matters: true, gm: { text: 'Ann reaches Camp.' } });
});

test('4. Players are not told that a hidden friend follows one of them', () => {
  const table = scene({ Ann: {}, Imp: { player: false, hidden: true, at: [1, 0] } });
  table.make({ do: 'arrange', members: idsOf(table, 'Imp'), side: 'friend' });
  table.do('gm', { do: 'orders', as: 'Imp', follow: table.named('Ann').id });
  expect([table.log.at(-1).gm.text, table.told()]).toEqual(['Imp joins the party, and follows Ann.', ['Ann arrives.']]);
});

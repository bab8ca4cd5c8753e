import { expect, test } from 'vitest';
import { SETTINGS } from '../../shared/game/rulebook/index.ts';
import { DEFAULT_RULINGS } from '../../shared/game/rulebook/rule.ts';
import { view } from '../../shared/game/view/index.ts';
import { parseDice, resultOf } from '../../shared/gurps/dice/notation.ts';
import { contestLead, contestOdds, judge, successOdds, THROWS } from '../../shared/gurps/dice/success.ts';
import { areasNear, rerollOf, topArea } from '../../shared/rules/limbo/raw/rerolls.ts';
import { formatRawTable, parseRawTable, RAW_TABLE } from '../../shared/rules/limbo/raw/table.ts';
import { distance } from '../../shared/space/vector.ts';
import { ANARCH, BREATHLESS, scene, skip } from '../support/scene.ts';

const HERE = { x: 0, y: 0 };
const told = (table) => table.log.flatMap(({ players }) => players ?? []);

test.each([
  ['6dx2', 18, 36],
  ['2d-1', 7, 6],
  ['2d−1', 7, 6],
  ['2d – 1', 7, 6],
  ['６Ｄ × 2', 18, 36],
  ['d20+3', 11, 14],
])('%s showing %i comes to %i', (notation, shown, result) => {
  expect(resultOf(parseDice(notation), shown)).toBe(result);
  const table = scene({ A: {} });
  table.do('A', { do: 'say', text: `/roll ${notation}` }, shown);
  expect(told(table).at(-1).text).toBe(`A rolls ${notation}: ${result}.`);
});

test.each(['2d+', 'd', '2d6x', '2d1', '0d', '101d', '2 3d', '1.5d', 'lots'])('/roll %s is refused', (notation) => {
  expect(scene({ A: {} }).refusal('A', { do: 'say', text: `/roll ${notation}` })).toMatch(/not a roll|Roll from|sides/);
});

test('a secret roll of the GM’s leaves no trace for players', () => {
  const table = scene({ A: { per: 12 } });
  const before = told(table);
  expect(table.do('gm', { do: 'say', text: '/secret 3d vs 9' }, 9)[0].test.result).toBe('success');
  expect(table.do('gm', { do: 'secretRoll', who: 'A', against: 'Per', modifier: -4 }, 9)[0].test).toMatchObject({
    target: 8,
    result: 'failure',
  });
  expect(told(table)).toEqual(before);
});

test('L1: the raw table as printed has its twelve overlapping results reported', () => {
  const printed = formatRawTable(RAW_TABLE).replaceAll(/^4-6/gm, '2-6');
  const table = scene({});
  const reason = table.refusal('gm', { do: 'rawTable', rows: printed });
  expect(reason).toMatch(
    /^12 of the 36 throws have overlapping results: 2,1 \(air and mud\);.*3,6 \(magma and soup\)\.$/,
  );
  expect(reason.split(';')).toHaveLength(12);
  expect(table.world.limbo.eras).toEqual([]);
});

test('L1: a table reads the same however it is typed, and gaps and strange rows are named', () => {
  const pasted = `1d, 1d\tEffect\r\n\r\n${formatRawTable(RAW_TABLE).replaceAll('-', '–').replace('air', '\u00a0 Air pocket').replace('soup', 'Primal soup').replaceAll('\n', '\r\n')}`;
  expect(parseRawTable(pasted)).toEqual(RAW_TABLE);
  expect(parseRawTable('1-6, 1-5 air')).toMatch(/^6 of the 36 throws have no result: 1,6;/);
  expect(parseRawTable('1-6, 1-6 air\n\n7, 1 mud')).toMatch(/^Line 3 is not a row/);
  expect(parseRawTable('1-6, 1-6 lava')).toMatch(/^Line 1: "lava" is not one of/);
});

test('L1: a new table changes later rerolls only, and a reset brings the old one back', () => {
  const table = scene({}, { raw: null });
  const substances = () =>
    areasNear(table.world, { ...HERE, radiusYd: 50 }).map(({ area }) => rerollOf(table.world, area).substance);
  table.wait(100);
  const before = substances();
  table.do('gm', { do: 'rawTable', rows: '1-6, 1-6 ice' });
  expect(substances()).toEqual(before);
  table.wait(720);
  expect(new Set(substances())).toEqual(new Set(['ice']));
  table.do('gm', { do: 'resetRulings' });
  table.wait(720);
  expect(new Set(substances()).size).toBeGreaterThan(7);
});

test('every ruling has a setting, takes effect, and refuses a bad value', () => {
  expect([...SETTINGS.map(({ key }) => key), 'media', 'raw', 'region'].toSorted()).toEqual(
    Object.keys(DEFAULT_RULINGS).toSorted(),
  );
  const table = scene({ A: {} }, { raw: 'water' });
  expect(table.refusal('gm', { do: 'rulings', breathSecondsPerHt: 1, sightYd: 5000 })).toBe(
    '"sightYd" must be a whole number from 10 to 110.',
  );
  table.do('gm', { do: 'rulings', breathSecondsPerHt: 1 });
  table.wait(12);
  expect(table.named('A').fp).toBe(8);
});

test('L3: a row of the table of substances can be changed', () => {
  const table = scene({ A: { hp: 30 } }, { raw: 'water' });
  const row = { do: 'medium', substance: 'water', breath: 'anyone', hazeYd: 'clear', move: 'full', everySeconds: 2 };
  expect(table.refusal('gm', { ...row, harm: '2d+ burning' })).toMatch(/not a roll/);
  table.do('gm', { ...row, harm: '2d−1 Burning' });
  table.wait(3, 7);
  expect([table.named('A').hp, DEFAULT_RULINGS.media.water.harm]).toEqual([24, null]);
});

test('with Limbo switched off the plane is air, holds end, and nobody can claim', () => {
  const table = scene({ A: {} }, { raw: 'magma' });
  table.claim('A');
  table.do('gm', { do: 'rulings', limbo: false });
  table.wait(5);
  expect([table.hold('A'), table.named('A').hp, table.refusal('A', { do: 'claim' })]).toEqual([
    undefined,
    10,
    expect.stringMatching(/switched off/),
  ]);
});

test('the GM can reroll an area now, or set its next result without the players knowing', () => {
  const table = scene({ A: ANARCH }, { raw: null });
  const area = topArea(table.world, HERE);
  const { nextTick } = table.terrain(0).reroll;
  table.do('gm', { do: 'reroll', at: HERE, substance: 'smoke' });
  expect(table.terrain(0).reroll).toMatchObject({ substance: 'smoke', cause: 'gm', nextTick });
  const before = structuredClone(table.view('A'));
  table.do('gm', { do: 'reroll', at: HERE, when: 'next', substance: 'magma' });
  expect(table.view('A')).toEqual(before);
  expect(view(table.world, { role: 'gm', creature: null, focus: HERE }).areas[area.id].coming).toEqual({
    tick: nextTick,
    substance: 'magma',
  });
  table.wait(nextTick / 10);
  expect(rerollOf(table.world, area).substance).toBe('magma');
  table.wait(740);
  expect(table.world.limbo.forced).toEqual({});
});

test('a storm rerolls the areas under it after they churn, moves on, and leaves no state behind', () => {
  const table = scene({ A: ANARCH }, { raw: null });
  const stormed = (x) =>
    areasNear(table.world, { x, y: 0, radiusYd: 5 })
      .map(({ area }) => rerollOf(table.world, area))
      .filter(({ cause }) => cause === 'storm').length;
  table.do('gm', { do: 'storm', at: HERE, radius: 40, heading: 90, seconds: 200 });
  table.wait(5);
  expect([stormed(0), Object.values(table.view('A').areas).filter(({ churning }) => churning).length > 12]).toEqual([
    0,
    true,
  ]);
  table.wait(11);
  expect([stormed(0) > 2, stormed(150)]).toEqual([true, 0]);
  table.wait(140);
  expect(stormed(150)).toBeGreaterThan(2);
  table.wait(900);
  expect([
    table.world.limbo.storms,
    table.world.limbo.forced,
    Object.keys(table.world.draws).filter((key) => key.startsWith('forced')),
  ]).toEqual([[], {}, []]);
});

test('control can be granted, frozen and stripped', () => {
  const table = scene({ A: { iq: 2 }, B: { at: [1, 0], iq: 18 } });
  expect(table.do('gm', { do: 'grant', who: 'A', radius: 50 })).toEqual([]);
  table.do('gm', { do: 'freeze', who: 'A' });
  expect(table.do('gm', { do: 'injure', who: 'A', amount: 2 })).toEqual([]);
  table.do('gm', { do: 'condition', who: 'A', set: 'asleep' });
  expect([table.holderAt(50), table.refusal('B', { do: 'claim' })]).toEqual(['A', 'The GM has frozen that hold.']);
  table.do('gm', { do: 'strip', who: 'A' });
  expect(table.holderAt(0)).toBeNull();
});

test('copies are numbered, a group keeps its places, and an edit shrinks a hold', () => {
  const table = scene({ Zombie: { hidden: true }, A: { at: [50, 0], iq: 14 } });
  table.do('gm', { do: 'duplicate', who: 'Zombie', copies: 2 });
  table.do('gm', { do: 'duplicate', who: 'Zombie 3' });
  const names = ['Zombie', 'Zombie 2', 'Zombie 3', 'Zombie 4'];
  const gap = distance(table.at('Zombie'), table.at('Zombie 4'));
  for (const [teleport, y] of [
    [true, 100],
    [false, 120],
  ]) {
    table.do('gm', { do: 'group', members: names.map((name) => table.named(name).id), at: { x: 0, y }, teleport });
    table.wait(teleport ? 0 : 5);
    expect(names.reduce((sum, name) => sum + table.at(name).y, 0) / 4).toBeCloseTo(y);
    expect(distance(table.at('Zombie'), table.at('Zombie 4'))).toBeCloseTo(gap);
  }
  expect(JSON.stringify(told(table))).not.toContain('Zombie');
  table.claim('A');
  table.do('gm', { do: 'edit', who: 'A', sheet: { name: 'A', iq: 10, hp: 8 } });
  expect([table.hold('A').radiusYd, table.named('A').hp]).toEqual([15, 8]);
});

test('a party travels to stabilised ground on a drifting island, the skip stops there, and they moor', () => {
  const table = scene({ Mira: { iq: 14 }, Brann: { at: [3, 0] } }, { raw: 'soup', drift: true });
  table.do('gm', { do: 'landmark', name: 'Abbey', kind: 'ground', at: { x: 3000, y: 0 }, radius: 30 });
  const [abbey] = table.world.limbo.landmarks;
  expect(table.terrain(3000)).toMatchObject({ medium: 'air', ground: 'earth', hold: undefined });
  table.claim('Mira');
  table.wait(70);
  expect(table.refusal('Mira', { do: 'moor' })).toMatch(/touches no landmark/);
  table.do('Mira', { do: 'travel', landmark: abbey.id });
  table.do('Brann', { do: 'orders', follow: table.named('Mira').id });
  expect(skip(table.world, 8 * 36_000).map(({ gm }) => gm.text)).toEqual(['Mira reaches Abbey.']);
  expect(distance(table.at('Brann'), table.at('Mira'))).toBeLessThan(5);
  table.do('Mira', { do: 'moor' });
  const moored = table.at('Mira');
  table.wait(900);
  expect(table.at('Mira')).toEqual(moored);
});

test('a portal leads to its far end, or out of Limbo, and a hidden landmark is not sent', () => {
  const table = scene({ A: {} });
  table.do('gm', { do: 'landmark', name: 'Door', kind: 'portal', at: HERE });
  table.do('gm', { do: 'landmark', name: 'Vault', kind: 'portal', at: { x: 500, y: 0 }, hidden: true });
  const [door, vault] = table.world.limbo.landmarks.map(({ id }) => id);
  table.do('gm', { do: 'editLandmark', landmark: door, leadsTo: vault });
  expect(JSON.stringify(table.view('A'))).not.toMatch(new RegExp(`Vault|${vault}`));
  expect(table.refusal('A', { do: 'travel', landmark: vault })).toBe('There is no such landmark.');
  table.do('A', { do: 'enter' });
  expect(table.at('A')).toEqual({ x: 500, y: 0 });
  table.do('gm', { do: 'editLandmark', landmark: vault, hidden: false });
  table.do('A', { do: 'enter' });
  expect([table.world.creatures, Object.keys(table.world.bench).length]).toEqual([{}, 1]);
});

test('a plan is checked when it is made and again when it is due', () => {
  const table = scene({ A: {}, B: {} });
  const injure = (name) => ({ do: 'injure', who: table.named(name).id, amount: 2 });
  expect(table.refusal('gm', { do: 'schedule', second: 0, command: injure('A') })).toMatch(/time has passed/);
  expect(table.refusal('gm', { do: 'schedule', second: 5, command: { ...injure('A'), amount: 0 } })).toMatch(
    /"amount"/,
  );
  for (const name of ['A', 'B']) table.do('gm', { do: 'schedule', second: 5, command: injure(name) });
  table.do('gm', { do: 'remove', who: 'B' });
  table.wait(4);
  expect(table.named('A').hp).toBe(10);
  table.wait(1);
  expect([table.named('A').hp, table.log.at(-1).gm.text]).toEqual([
    8,
    expect.stringMatching(/cannot happen \(injure B for 2 HP\)/),
  ]);
});

test('odds are exact, and are given against known scores only', () => {
  expect([3, 10, 14, 16, 20].map((target) => successOdds(target) * 216)).toEqual(
    [4, 108, 196, 212, 212].map((ways) => expect.closeTo(ways)),
  );
  // With equal scores, the 4,332 equal throws of the 46,656 are ties and the rest split evenly.
  const judged = (target) =>
    THROWS.map(({ total, ways }) => ({ ways, margin: target - total, result: judge(total, target) }));
  for (const [first, second] of [
    [1, 3],
    [12, 9],
    [17, 25],
    [30, 16],
  ]) {
    const pairs = judged(first).flatMap((a) =>
      judged(second).map((b) => (contestLead(a, b) >= 0 ? a.ways * b.ways : 0)),
    );
    expect(contestOdds(first, second, true)).toBe(pairs.reduce((sum, ways) => sum + ways) / 216 / 216);
  }
  expect(contestOdds(10, 10, false)).toBeCloseTo((46_656 - 4332) / 2 / 46_656, 12);
  const table = scene({ A: {}, Friend: { at: [5, 0] }, Foe: { at: [100, 0], player: false }, B: { at: [101, 0] } });
  for (const name of ['Friend', 'Foe']) table.claim(name);
  expect([table.view('A').self.claim.odds, table.view('B').self.claim.odds]).toEqual([
    contestOdds(10, 10, false),
    null,
  ]);
  expect(view(table.world, { role: 'gm', creature: table.named('B').id }).self.claim.odds).toBe(
    contestOdds(10, 10, false),
  );
});

test('foresight says when fire arrives, and who is exposed if the holder drops', () => {
  const table = scene(
    { Mira: { iq: 14 }, Brann: { at: [6, 0] }, Zeth: { at: [2, 0], ...ANARCH }, Far: { at: [900, 0], ...BREATHLESS } },
    { raw: 'water' },
  );
  table.claim('Mira');
  table.wait(10);
  table.do('Mira', { do: 'shape', medium: 'fire' });
  const { next, stakes } = table.view('Brann').self;
  expect(next[0]).toEqual({ text: 'Fire reaches you', tone: 'danger', tick: 160 });
  expect(stakes.exposed).toEqual(['Mira', 'Brann'].map((name) => table.named(name).id));
});

test("a slaad with a secret score contests: players get the outcome, and nothing of the slaad's roll", () => {
  const outcome = (iq, ...dice) => {
    const table = scene({ A: {}, Slaad: { at: [1, 0], iq, player: false } });
    table.claim('A');
    table.claim('Slaad', { radius: 5 }, ...dice);
    return [told(table), table.view('A')];
  };
  expect(outcome(12, 5, 9)).toEqual(outcome(19, 13, 9));
  expect(outcome(12, 11, 9)).toEqual(outcome(9, 17, 9));
});

test('a visible newcomer is named and placed as if nothing were hidden', () => {
  const seen = (lurkers) => {
    const table = scene({ A: {} });
    for (let count = 0; count < lurkers; count++)
      table.do('gm', { do: 'spawn', sheet: { name: 'Slaad' }, at: { x: 4 * count, y: 0 }, hidden: true });
    table.do('gm', { do: 'spawn', sheet: { name: 'Slaad' }, at: { x: 9, y: 0 } });
    table.do('gm', { do: 'duplicate', who: 'A', copies: 6 });
    return [told(table), table.view('A')];
  };
  expect(seen(2)).toEqual(seen(0));
});

test('a creature that is hidden drops out of orders and consents, like one that is gone', () => {
  const after = (verb) => {
    const table = scene({ A: {}, Guide: { at: [1, 0], player: false } });
    const { id } = table.named('Guide');
    table.claim('A');
    table.do('A', { do: 'consent', to: id });
    table.do('A', { do: 'orders', follow: id });
    table.do('gm', { do: verb, who: 'Guide' });
    return table.view('A');
  };
  expect(after('hide')).toEqual(after('remove'));
});

test('a plan is logged on one line, and sight over the real plane has an end however clear it is', () => {
  const table = scene(
    { A: {}, Near: { at: [200, 0], player: false }, Far: { at: [1e8, 0], player: false } },
    { raw: null },
  );
  table.do('gm', { do: 'schedule', second: 9, command: { do: 'say', text: 'boo\n' } });
  expect(table.log.at(-1).gm.text).toBe('Planned for 0:00:09: say boo.');
  for (const medium of Object.values(table.world.rulings.media)) medium.hazeYd = 'clear';
  expect(Object.values(table.view('A').creatures).map(({ name }) => name)).toEqual(['A', 'Near']);
});

test('a group that is sent off its island follows its holder, who brings the island', () => {
  const table = scene({ Mira: { iq: 12 }, Brann: { at: [3, 0] } }, { raw: 'soup' });
  table.claim('Mira');
  table.wait(30);
  table.do('gm', { do: 'group', members: Object.keys(table.world.creatures), at: { x: 400, y: 0 } });
  expect(skip(table.world, 5000)).toEqual([]);
  expect(table.at('Brann').x).toBeGreaterThan(390);
});

test("another island's claim is no shelter until it has been filled", () => {
  const table = scene({ Mira: {}, Foe: { at: [90, 0], will: 14, hidden: true, ...ANARCH } }, { raw: 'soup' });
  for (const name of ['Mira', 'Foe']) table.claim(name);
  table.do('gm', { do: 'strip', who: 'Mira' });
  expect(told(table).at(-1).text).toBe('Mira is exposed to raw Limbo.');
});

test('rerolling now takes the result that was set for next', () => {
  const table = scene({}, { raw: null });
  table.do('gm', { do: 'reroll', at: HERE, when: 'next', substance: 'magma' });
  table.do('gm', { do: 'reroll', at: HERE });
  expect(Object.values(table.world.limbo.forced)).toMatchObject([[{ tick: 0, substance: 'magma' }]]);
});

test('every piece of a planned drawing keeps its place when its island joins another', () => {
  const table = scene({ O: { iq: 16, ...ANARCH }, A: { iq: 16, at: [20, 0], ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'O', radius: 8 });
  table.wait(2);
  table.do('gm', { do: 'grant', who: 'A', radius: 10 });
  table.wait(20);
  const [a, b, c] = [1, 3, 5].map((x) => ({ x, y: 1 }));
  const where = { as: table.named('A').id, on: table.hold('A').island };
  for (const command of [
    { do: 'shape', feature: 'wall', at: a, to: b, more: [{ at: b, to: c }] },
    { do: 'paint', ground: 'ice', width: 1, path: [a, b], more: [[b, c]] },
  ])
    table.do('gm', { do: 'schedule', second: 60, command: { ...command, ...where } });
  table.do('gm', { do: 'grant', who: 'O', radius: 21 });
  table.wait(2);
  const [from, to] = [23, 25].map((x) => ({ x, y: 1 }));
  expect(table.world.plans.map(({ command }) => command.more)).toEqual([[{ at: from, to }], [[from, to]]]);
});

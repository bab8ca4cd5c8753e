// What a table has accepted stays true: in its log, and in its export.
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { playersLog } from '../../shared/table/copying.ts';
import { readTableFile } from '../../shared/files/table-file.ts';
import { describeLine, isStruck } from '../../shared/core/log.ts';
import { apply, step } from '../../shared/game/game.ts';
import { bench } from '../support/bench.ts';
import { crowd, GM, monkey } from '../support/monkey.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { writeTableFile } from '../support/at-once.ts';

const standing = (page) => page.log.filter((line) => !isStruck(line, page.view.plane.struck));

/** A table where each second in the fire is a roll that the GM can override. */
async function burning() {
  const table = bench({ world: scene({ A: { hp: 500 } }, { raw: 'fire' }).world });
  const [gm, player] = [await table.enter(), await table.enter('A')];
  const lastRoll = () =>
    standing(gm)
      .flatMap(({ rolls }) => rolls)
      .at(-1);
  async function give(command) {
    await gm.do(command);
    for (const page of [gm, player]) {
      const lost = standing(page).reduce((sum, { text }) => sum + Number(/^A loses (\d+) HP/.exec(text)?.[1] ?? 0), 0);
      expect(500 - lost, `after ${command.do}`).toBe(player.view.self.hp);
    }
  }
  const override = (total) => give({ do: 'override', roll: lastRoll().key, total });
  return {
    ...table,
    gm,
    player,
    give,
    override,
    lastRoll,
    injure: (amount) => give({ do: 'injure', who: table.idOf('A'), amount }),
  };
}

describe('9. The standing lines of both logs add up to the HP', () => {
  test('after an override is undone and redone', async () => {
    const { give, override, lastRoll } = await burning();
    await give({ do: 'pass', seconds: 1 });
    const { total } = lastRoll();
    await override(total === 6 ? 2 : 6);
    await give({ do: 'undo' });
    expect(lastRoll()).toMatchObject({ total, how: 'rolled' });
    await give({ do: 'redo' });
    expect(lastRoll().how).toBe('overridden');
  });

  test('after a rewind to another branch of the same second', async () => {
    const { gm, give, injure } = await burning();
    await injure(3);
    await give({ do: 'checkpoint', name: 'Three' });
    await give({ do: 'undo' });
    await injure(7);
    await give({ do: 'rewind', to: Object.values(gm.view.checkpoints).find(({ label }) => label === 'Three').id });
    expect(
      standing(gm)
        .filter(({ rule }) => rule === 'B6')
        .map(({ text }) => text),
    ).toEqual(['A loses 3 HP to a wound.']);
  });

  test('a roll can be overridden after an undo, and after a redo', async () => {
    const { give, override, injure, player } = await burning();
    await give({ do: 'pass', seconds: 1 });
    await injure(100);
    await give({ do: 'undo' });
    await override(6);
    expect(player.view.self.hp).toBe(495);
    await give({ do: 'undo' });
    await give({ do: 'redo' });
    await override(3);
    expect(player.view.self.hp).toBe(498);
  });

  test.each([1, 2, 3, 4])('through seeded mix %i of wounds, undos, redos, overrides and rewinds', async (seed) => {
    const { gm, give, override, injure, lastRoll } = await burning();
    const random = seedrandom(String(seed));
    const upTo = (most) => Math.floor(random() * most);
    let rewound = false;
    for (let count = 0; count < 40; count++) {
      const checkpoints = Object.values(gm.view.checkpoints);
      const kind = upTo(9);
      if (kind < 2 && gm.view.gm.undo) await give({ do: 'undo' });
      else if (kind === 2 && gm.view.gm.redo) await give({ do: 'redo' });
      else if (kind === 3 && lastRoll() && !rewound) await override(1 + upTo(6));
      else if (kind === 4 && count > 20) {
        await give({ do: 'rewind', to: checkpoints[upTo(checkpoints.length)].id });
        rewound = true;
      } else await (kind % 2 ? injure(1 + upTo(5)) : give({ do: 'pass', seconds: 1 }));
    }
    expect(standing(gm).length).toBeLessThan(gm.log.length);
  });
});

test('a skip’s summary gives each character’s own travel, unless they went together', async () => {
  async function summary(goals) {
    const table = bench({ world: scene({ A: ANARCH, B: { at: [2, 0], ...ANARCH } }).world });
    const gm = await table.enter();
    for (const [name, x] of Object.entries(goals)) await gm.do({ do: 'move', as: table.idOf(name), to: { x, y: 0 } });
    await gm.do({ do: 'pass', seconds: 60 });
    await expect.poll(() => gm.view.gm.summary).toBeTruthy();
    return gm.view.gm.summary;
  }
  expect(await summary({ A: 100 })).toBe('1m passed. A moved 100 yd east. No HP or FP changed.');
  expect(await summary({ A: 100, B: -48 })).toContain('A moved 100 yd east. B moved 50 yd west.');
  expect(await summary({ A: 100, B: 98 })).toContain('The party moved 100 yd east.');
});

describe('8. Whatever the table accepted, its export imports, and equals it', () => {
  function expectRoundTrip(world, log) {
    const checkpoints = [{ label: `Before: ${log.at(-1).gm.text}`, kind: 'kept', world }];
    const contents = JSON.parse(
      JSON.stringify({
        name: 'T',
        world,
        log: log.map(({ gm, players }) => ({ gm, players })),
        checkpoints,
        assets: [],
      }),
    );
    expect(readTableFile(writeTableFile(contents))).toEqual(contents);
  }

  test.each(['a\tb', 'a\nb', 'a\u0000b', 'a\u202eb', '\ud800', 'e\u0301', '__proto__', 'constructor', 'x'.repeat(200)])(
    'a skill, a trait and an attack called %j',
    (odd) => {
      const { world, log } = scene({ A: {} });
      const give = (command) => {
        const applied = apply(world, GM, command);
        log.push(...(applied.log ?? []));
        return applied.made;
      };
      const as = give({
        do: 'spawn',
        sheet: { name: 'B', skills: JSON.parse(`{${JSON.stringify(odd)}: 12}`), traits: { [odd]: 1.5 } },
      });
      give({ do: 'spawn', sheet: { name: 'C', attacks: [{ name: odd, level: 9, damage: '1d cr' }] } });
      give({ do: 'roll', as, against: odd });
      expectRoundTrip(world, log);
      expect(log.map(({ gm }) => describeLine(gm).split('\n').length)).toEqual(
        log.map(({ gm }) => 1 + gm.rolls.length),
      );
    },
  );

  test('the fastest walker and storm, and a line that names hundreds', () => {
    const names = Array.from({ length: 400 }, (_, index) => `${'n'.repeat(55)} ${index}`);
    const table = scene(
      { A: { move: 1000, iq: 14 }, ...Object.fromEntries(names.map((name) => [name, {}])) },
      { raw: null },
    );
    table.do('gm', { do: 'grant', who: 'A' });
    for (const heading of [1, 33, 77, 123, 301])
      table.do('gm', { do: 'storm', at: { x: 0, y: 0 }, radius: 10, speed: 5, heading, seconds: 9 });
    table.do('A', { do: 'release' });
    table.walk('A', 1e9, -1e9);
    expect(table.log.at(-1).gm.text.length).toBeGreaterThan(20_000);
    expectRoundTrip(table.world, table.log);
  });

  test.each(['one', 'two'])('seeded game %s, all along the way', (seed) => {
    const world = crowd(seed);
    const next = monkey(seed);
    const log = [];
    for (let count = 1; count <= 400; count++) {
      const { actor, command, ticks } = next(world);
      log.push(...(apply(world, actor, command).log ?? []), ...step(world, ticks));
      if (count % 20 === 0) expectRoundTrip(world, log.splice(0));
    }
    expect(world.tick).toBeGreaterThan(0);
  });
});

test('a skip’s summary tells players nothing of a character that a plan has hidden', async () => {
  const table = bench({ world: scene({ A: ANARCH, B: { at: [2, 0], ...ANARCH } }).world });
  const gm = await table.enter();
  const who = table.idOf('B');
  await gm.do({ do: 'schedule', second: 1, command: { do: 'hide', who } });
  await gm.do({ do: 'schedule', second: 2, command: { do: 'injure', who, amount: 1 } });
  await gm.do({ do: 'pass', seconds: 60 });
  await expect.poll(() => gm.log.at(-1).text).toBe('1m passed. No HP or FP changed.');
});

test('what was rehearsed and rewound before any player came is not in their log, and what is undone later is', async () => {
  const table = bench();
  const gm = await table.enter();
  await gm.do({ do: 'checkpoint', name: 'Ready' });
  await gm.do({ do: 'injure', who: table.idOf('A'), amount: 3 });
  await gm.do({ do: 'say', text: 'That was 3 HP' });
  await gm.do({ do: 'rewind', to: Object.values(gm.view.checkpoints).find(({ kind }) => kind === 'named').id });
  await table.enter('A');
  await gm.do({ do: 'injure', who: table.idOf('A'), amount: 2 });
  await gm.do({ do: 'undo' });
  let exported = '';
  for await (const text of playersLog(table.host.store, table.host.clock)) exported += text;
  const joined = (await table.enter('A')).log.map(({ text }) => text).join();
  for (const log of [joined, exported])
    expect(log.match(/3 HP|2 HP|rewinds|step back/g)).toEqual(['2 HP', 'step back']);
});

// The properties of docs/architecture.md, each over seeded games of made-up commands.
import { describe, expect, test } from 'vitest';
import { toSnapshot } from '../../shared/files/parts.ts';
import { apply, GAME_COMMANDS, step } from '../../shared/game/game.ts';
import { view } from '../../shared/game/view/index.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { patched, readPatches, writePatch } from '../../shared/protocol/patch.ts';
import { settle } from '../../shared/protocol/settle.ts';
import { forgetRawField } from '../../shared/rules/limbo/raw/field.ts';
import { NO_STANDING_ORDERS } from '../../shared/rules/limbo/standing-orders.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { crowd, GM, monkey } from '../support/monkey.ts';
import { skip } from '../support/scene.ts';

const MOVES = 250;
const text = (value) => JSON.stringify(value);
const players = (world) => Object.values(world.creatures).filter(({ player }) => player);
const viewOf = (world, { id }) => view(world, { role: 'player', creature: id });

function play(world, { actor, command, ticks }) {
  const applied = apply(world, actor, command);
  return { refusal: applied.reason, log: [...(applied.log ?? []), ...step(world, ticks)] };
}

describe.each(['a', 'b', 'c', 'd'])('game %s', (seed) => {
  test('1. Reloading the world after every command and every tick equals never reloading', () => {
    const [kept, next] = [crowd(seed), monkey(seed)];
    let reloaded = crowd(seed);
    for (let count = 0; count < MOVES; count++) {
      const move = next(kept);
      const log = play(reloaded, { ...move, ticks: 0 }).log;
      for (let tick = 0; tick < move.ticks; tick++) {
        reloaded = fromSnapshot(toSnapshot(reloaded));
        log.push(...step(reloaded));
      }
      reloaded = fromSnapshot(toSnapshot(reloaded));
      expect(text(log)).toBe(text(play(kept, move).log));
      expect(text(reloaded)).toBe(text(kept));
    }
  });

  test('2. Viewers, camera moves and cache eviction leave the world unchanged', () => {
    const [alone, watched, next] = [crowd(seed), crowd(seed), monkey(seed)];
    for (let count = 0; count < MOVES; count++) {
      const move = next(alone);
      play(alone, move);
      if (count % 25 === 0) {
        forgetRawField();
        view(watched, { role: 'gm', creature: null, focus: { x: count * 40, y: 0 } });
      }
      viewOf(watched, players(watched)[count % 4]);
      play(watched, move);
    }
    expect(text(watched)).toBe(text(alone));
  });

  test('3. A skip equals stepping to the same tick, and stops after the first second that matters', () => {
    const [skipped, stepped, next] = [crowd(seed), crowd(seed), monkey(seed)];
    let stops = 0;
    for (let count = 0; count < MOVES / 2; count++) {
      const move = next(skipped);
      for (const world of [skipped, stepped]) play(world, move);
      const fromTick = skipped.tick;
      const [log, twinLog] = [skip(skipped, 123), []];
      while (stepped.tick < skipped.tick) twinLog.push(...step(stepped));
      expect([text(log), text(skipped)]).toEqual([text(twinLog), text(stepped)]);
      expect(skipped.tick).toBe(log.find(({ matters }) => matters)?.gm.tick ?? fromTick + 123);
      stops += skipped.tick < fromTick + 123 ? 1 : 0;
    }
    expect(stops).toBeGreaterThan(2);
  });

  test("any logged roll's modifiers add up to its target, and its dice to its total", () => {
    const [world, next] = [crowd(seed), monkey(seed)];
    const rolls = Array.from({ length: MOVES * 2 }, () => play(world, next(world)).log)
      .flat()
      .flatMap(({ gm }) => gm.rolls)
      .filter((roll) => roll.test);
    const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
    expect(rolls.length).toBeGreaterThan(20);
    for (const {
      faces,
      total,
      how,
      test: { base, modifiers, target, margin },
    } of rolls) {
      expect([base + sum(modifiers.map(({ amount }) => amount)), target - total, sum(faces)]).toEqual([
        target,
        margin,
        how === 'rolled' ? total : 0,
      ]);
    }
  });

  test('4. Worlds that differ only in hidden facts give the players the same views and log', () => {
    const [plain, haunted] = [crowd(seed), crowd(seed)];
    const spawn = (world, sheet, x, hidden) =>
      apply(world, GM, { do: 'spawn', sheet, at: { x, y: 0 }, hidden, orders: NO_STANDING_ORDERS }).made;
    const lurker = spawn(haunted, { name: 'Lurker', iq: 17, hp: 900 }, 3, true);
    const hermit = spawn(haunted, { name: 'Hermit', will: 12, traits: { Anarch: 1 } }, 90_000, false);
    for (const [world, iq] of [
      [plain, 6],
      [haunted, 19],
    ])
      spawn(world, { name: 'Statue', iq, per: iq, will: 9, dr: 90 + iq, traits: { Anarch: 1 } }, 6, false);

    const next = monkey(seed, ({ player }) => player);
    const [ownMove, hermitMove] = [
      monkey('hidden', ({ id }) => id === lurker),
      monkey('far', ({ id }) => id === hermit),
    ];
    for (let count = 0; count < MOVES; count++) {
      const move = next(plain);
      const secretMoves = [ownMove(haunted), hermitMove(haunted)].filter(({ command }, index) =>
        index === 0
          ? ['move', 'injure', 'restore'].includes(command.do)
          : ['claim', 'shape', 'move', 'release', 'injure', 'drift'].includes(command.do) && !command.against,
      );
      const secretLog = secretMoves.flatMap((each) => play(haunted, { ...each, ticks: 0 }).log);
      const [a, b] = [play(plain, move), play(haunted, move)];
      const told = (log) => text(log.flatMap((entry) => entry.players ?? []));
      expect([b.refusal, told([...secretLog, ...b.log])]).toEqual([a.refusal, told(a.log)]);
      const viewer = players(plain)[count % 4];
      expect(text(viewOf(haunted, viewer))).toBe(text(viewOf(plain, viewer)));
    }
    expect(haunted.logged.secret).toBeGreaterThan(plain.logged.secret + 20);
  });

  test('5. A refusal changes nothing', () => {
    const [world, next] = [crowd(seed), monkey(seed)];
    let refusals = 0;
    for (let count = 0; count < MOVES * 2; count++) {
      const { actor, command, ticks } = next(world);
      const [before, dice] = [text(world), []];
      const applied = apply(world, actor, command, dice);
      refusals += applied.ok ? 0 : 1;
      expect(applied.ok || text(world) === before).toBe(true);
      step(world, ticks);
    }
    expect(refusals).toBeGreaterThan(100);
  });

  test('holders ride their islands, no island is empty, and patches add up to the view', () => {
    const [world, next] = [crowd(seed), monkey(seed)];
    let [mirror, sent] = [null, {}];
    for (let count = 0; count < MOVES; count++) {
      play(world, next(world));
      const { holds, islands, landmarks } = world.limbo;
      expect(holds.map(({ holder }) => world.creatures[holder].leg.frame)).toEqual(holds.map(({ island }) => island));
      const islandFrames = Object.keys(world.frames).filter((frame) => !landmarks.some(({ id }) => id === frame));
      expect([Object.keys(islands), islandFrames].map((ids) => new Set(ids))).toEqual(
        Array(2).fill(new Set(holds.map(({ island }) => island))),
      );
      expect(Object.values(world.creatures).every((each) => Number.isFinite(positionOf(world, each).x))).toBe(true);
      const seen = viewOf(world, players(world)[0]);
      const copy = settle(sent, seen);
      [mirror, sent] = [patched(mirror, readPatches(writePatch(sent, copy, 2) || '{}')), copy];
      expect(mirror).toEqual(JSON.parse(text(seen)));
    }
  });
});

test('5. Nonsense is refused by every command, with a reason and no change', () => {
  const world = crowd('nonsense');
  const [{ id }] = players(world);
  const before = text(world);
  const junk = [Number.NaN, Infinity, -1e300, '__proto__', 'constructor', [], { x: Number.NaN, y: 0 }];
  const keys = ['as', 'who', 'to', 'at', 'on', 'radius', 'against', 'sheet', 'amount', 'prompt', 'pocket', 'heading'];
  const orders = [null, 7, 'claim', [], {}, { do: '__proto__' }, { do: 'toString' }];
  for (const name of GAME_COMMANDS.keys())
    for (const key of keys) for (const value of junk) orders.push({ do: name, [key]: value });
  for (const actor of [GM, { role: 'player', creature: id }]) {
    for (const command of orders)
      expect(apply(world, actor, command)).toMatchObject({ ok: false, reason: expect.stringMatching(/\w.*\.$/) });
  }
  expect(text(world)).toBe(before);
});

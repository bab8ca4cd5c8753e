// Properties of the project's own parsers: good input comes back as it went in, and bad input gets a reason.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { brokenInvariants } from '../../server/cli/scenario/invariants.ts';
import { readScenario } from '../../server/cli/scenario/read.ts';
import { runScenario } from '../../server/cli/scenario/run.ts';
import { Failure } from '../../shared/core/failure.ts';
import { formatDuration, parseDuration } from '../../shared/core/time.ts';
import { importCharacter } from '../../shared/files/gcs/character.ts';
import { toSnapshot } from '../../shared/files/parts.ts';
import { newContents, readTableFile } from '../../shared/files/table-file.ts';
import { apply, step } from '../../shared/game/game.ts';
import { newWorld } from '../../shared/game/world.ts';
import { DAMAGE_TYPES, describeDamage, parseDamage } from '../../shared/gurps/body/damage.ts';
import { parseDice } from '../../shared/gurps/dice/notation.ts';
import { formatBands, parseBands } from '../../shared/rules/lorn/bands.ts';
import { parseEffects } from '../../shared/rules/lorn/effects.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { SWORD } from '../support/fighters.ts';
import { crowd, GM, monkey } from '../support/monkey.ts';
import { gcsSheet } from '../support/sheets.ts';
import { writeTableFile } from '../support/at-once.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.LIMBO_RUNS ?? 300) };
const check = (...args) => fc.assert(fc.property(...args), RUNS);
const TRAPS = ['__proto__', 'constructor', 'toString', '', ' ', '\0', '\ud800'];
const junk = fc.oneof(
  fc.constantFrom(Number.NaN, Infinity, -Infinity, -0, 1e308, 0.5, -1, null, true, ...TRAPS),
  fc.jsonValue({ maxDepth: 2 }),
);
const words = (...parts) =>
  fc
    .array(fc.oneof(fc.constantFrom(...parts), fc.string({ maxLength: 2, unit: 'binary' })), { maxLength: 7 })
    .map((each) => each.join(''));

/** A copy of a value with one of its parts replaced, removed or renamed. */
const damaged = (value) =>
  fc
    .tuple(
      fc.array(fc.nat(), { minLength: 1, maxLength: 8 }),
      junk,
      fc.constantFrom('replace', 'replace', 'remove', ...TRAPS),
    )
    .map(([path, part, how]) => {
      const copy = structuredClone(value);
      let [parent, key] = [{ copy }, 'copy'];
      for (const choice of path) {
        const keys = typeof parent[key] === 'object' ? Object.keys(parent[key] ?? {}) : [];
        if (keys.length > 0) [parent, key] = [parent[key], keys[choice % keys.length]];
      }
      if (how === 'replace') parent[key] = part;
      else if (how === 'remove') delete parent[key];
      else Object.defineProperty(parent, how, { value: parent[key], enumerable: true });
      return copy;
    });

function passOverRefusal(error) {
  if (!(error instanceof Failure)) throw error;
}

/** What a reader returns, or undefined if it gave a reason. Any other error fails the property. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    return passOverRefusal(error);
  }
}

test('dice', () => {
  check(
    fc.integer({ min: 1, max: 100 }),
    fc.integer({ min: -99, max: 99 }),
    fc.constantFrom(...DAMAGE_TYPES),
    (dice, adds, type) => {
      expect(parseDamage(describeDamage({ dice, adds, type }).toUpperCase())).toEqual({ dice, adds, type });
    },
  );
  check(words('d', '3', '99', '+', '-', 'x', ' ', 'NaN', 'cr', 'Infinity', '1e9'), (text) => {
    const read = [parseDice(text), parseDamage(text)].filter((each) => typeof each !== 'string');
    expect(
      read.flatMap(Object.values).filter((value) => typeof value === 'number' && !Number.isSafeInteger(value)),
    ).toEqual([]);
  });
});

test('durations', () => {
  check(fc.nat(1e9), (seconds) => {
    expect(parseDuration(formatDuration(seconds))).toBe(seconds);
  });
  check(words('1', '90', 'h', 'm', 's', ' ', '-', '.', 'e'), (text) => {
    expect(Number.isSafeInteger(parseDuration(text) ?? 0)).toBe(true);
  });
});

test('effects and tables of magic', () => {
  check(words('harm ', 'conjure ', 'fire ', '2', 'd', ';', '|', '\n', '10', 'stun', ...TRAPS), (text) => {
    const bands = parseBands(text);
    expect(typeof bands === 'string' ? bands : parseBands(formatBands(bands))).toEqual(bands);
    expect(() => parseEffects(text)).not.toThrow();
  });
});

test('scenarios', async () => {
  const scenario = {
    rules: ['limbo', 'lorn', 'turning'],
    rulings: { raw: 'air', drift: false },
    spells: [{ name: 'Spark', cost: 1, time: '1s', maintain: 1 }],
    creatures: [
      {
        name: 'A',
        at: [0, 0],
        traits: { Magery: 1 },
        spells: { Spark: 12 },
        attacks: [{ name: 'Axe', level: 12, damage: '1d cut' }],
      },
      { name: 'B', undead: 'ghoul' },
    ],
    steps: [
      { as: 'A', do: 'cast', spell: 'Spark', dice: [9] },
      { wait: '1s' },
      { as: 'A', do: 'claim', radius: 5 },
      { as: 'gm', do: 'injure', who: 'B', amount: 1 },
      { expect: { A: { hp: 10 } } },
    ],
  };
  const property = fc.asyncProperty(damaged(scenario), async (value) => {
    const read = unlessRefused(() => readScenario(stringify(value)));
    const outcome = read && (await runScenario(read).catch(passOverRefusal));
    expect(outcome?.failed?.mismatches.find(({ fact }) => fact === 'the game')).toBeUndefined();
  });
  await fc.assert(property, RUNS);
});

test('sheets', () => {
  const weapons = [{ usage: 'Bite', reach: 'C', calc: { level: 12, damage: '1d-2 cr', parry: '9' } }];
  check(
    damaged(gcsSheet({ traits: [{ name: 'Teeth', weapons, children: [{ name: 'Luck', levels: 1 }] }] })),
    (value) => {
      const read = unlessRefused(() => importCharacter(JSON.stringify(value)));
      expect(
        read && apply(newWorld('sheets'), GM, { do: 'spawn', sheet: read.sheet, hp: read.hp }).reason,
      ).toBeUndefined();
    },
  );
});

function playedWorld() {
  const [world, next] = [crowd('parsers'), monkey('parsers')];
  for (let count = 0; count < 120; count++) {
    const { actor, command, ticks } = next(world);
    apply(world, actor, command);
    step(world, ticks);
  }
  return world;
}

test('exports', () => {
  check(damaged(JSON.parse(writeTableFile(newContents('T', playedWorld())))), (value) => {
    const read = unlessRefused(() => readTableFile(JSON.stringify(value)));
    expect(() => read && step(read.world, 30)).not.toThrow();
  });
});

test('commands', () => {
  const [start, next] = [playedWorld(), monkey('commands')];
  const moves = Array.from({ length: 200 }, () => next(start));
  const spawn = {
    do: 'spawn',
    sheet: { name: 'A', speed: 5, traits: { Luck: 1 }, skills: { Shield: 9 }, attacks: [SWORD] },
  };
  const orders = fc
    .constantFrom(...moves, ...Array(30).fill({ actor: GM, command: spawn }))
    .chain(({ actor, command }) => fc.tuple(fc.constant(actor), damaged(command)));
  check(orders, ([actor, command]) => {
    const world = structuredClone(start);
    const { ok, reason } = apply(world, actor, command);
    expect(ok || (reason.length > 3 && JSON.stringify(world) === JSON.stringify(start))).toBe(true);
    step(world, 10);
    expect([brokenInvariants(world), fromSnapshot(toSnapshot(world)).tick, {}.name]).toEqual([
      [],
      start.tick + 10,
      undefined,
    ]);
  });
});

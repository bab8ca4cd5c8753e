import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { ROOT, scratchFolder } from '../support/server.ts';
import { playSeed } from './swarm.ts';

describe('a short swarm', () => {
  const games = [];
  const total = (key) => games.reduce((sum, { counts }) => sum + counts[key], 0);
  const neverAccepted = () => [...ALL_COMMANDS.keys()].filter((verb) => games.every(({ verbs }) => !verbs.has(verb)));
  beforeAll(async () => {
    // Any change to the rules deals every seed anew, so more are played for as long as a command is left out.
    while (games.length < 4 || (games.length < 20 && neverAccepted().length > 0)) {
      const covered = games.length < 4 ? [] : games.flatMap(({ verbs }) => [...verbs.keys()]);
      games.push(await playSeed(games.length + 1, 35, 0, covered));
    }
  }, 600_000);

  test('is sound', () => {
    expect(games.flatMap(({ failure }) => failure?.cause ?? [])).toEqual([]);
  });

  test('has every command accepted', () => {
    expect(neverAccepted()).toEqual([]);
  });

  test('is mostly played on the running clock, and meets refusals, costs, lost answers and restarts', () => {
    expect(total('played')).toBeGreaterThan(total('skipped'));
    expect(['refused', 'agreed', 'repeated', 'restarts'].filter((key) => total(key) < 5)).toEqual([]);
  });
});

const RUN = ['server/cli.ts', 'run'];
const REPLAY = ['test/swarm/long.ts'];

// Each is a fault that someone could write by mistake, with what catches it, and what shows it again from the file.
// A `seed` is only where to start looking.
const PLANTED = [
  {
    file: 'shared/rules/limbo/index.ts',
    sound: "'condition changed': reviewHolder,",
    faulty: '',
    seed: 5,
    caught: /A hold/,
  },
  {
    file: 'shared/rules/limbo/terrain/sight.ts',
    sound: 'if (other.hidden) return false;',
    faulty: '',
    caught: /Hidden facts/,
  },
  {
    file: 'shared/game/game.ts',
    sound: 'let prepared = prepare(',
    faulty: 'world.told++; let prepared = prepare(',
    caught: /A refusal changes nothing/,
  },
  {
    file: 'shared/gurps/combat/seconds.ts',
    sound: 'creature.movedSeconds = 0;',
    faulty: 'creature.movedSeconds = Math.random() / 1e9;',
    caught: /Reloading/,
  },
  {
    file: 'shared/rules/limbo/migrations.ts',
    sound: 'setOrders(world, creature);',
    faulty: 'setOrders(world, creature); creature.fp++;',
    seed: 4,
    caught: /has whole HP and FP/,
  },
  {
    file: 'shared/game/view/index.ts',
    sound: "creatures: { scope: 'sight',",
    faulty: "creatures: { scope: 'sight', steady: true,",
    caught: /patched view equals a fresh one/,
    again: REPLAY,
  },
  {
    file: 'shared/table/timeline.ts',
    sound: 'if (last > after)',
    faulty: 'if (last < after)',
    seed: 4,
    caught: /standing lines add up/,
    again: REPLAY,
  },
  {
    file: 'shared/game/costs/index.ts',
    sound: 'if (!walker || !walksAlone(world, walker))',
    faulty: 'if (walker && !walksAlone(world, walker))',
    caught: /destroys only what its costs named/,
    again: REPLAY,
  },
  {
    file: 'shared/table/saving.ts',
    sound: 'JSON.stringify(state.receipts)',
    faulty: "'{}'",
    seed: 3,
    caught: /sent again acts once/,
    again: REPLAY,
  },
  {
    file: 'shared/table/game-commands.ts',
    sound: 'if (!applied.ok) return applied;',
    faulty: "if (!applied.ok) return markStep(state, 'a refusal'), applied;",
    caught: /A refusal changes nothing at the table/,
    again: REPLAY,
  },
];

test.each(PLANTED)(
  'the swarm catches a fault planted in $file, and its scenario file shows it again',
  async ({ file, sound, faulty, caught, seed = 1, again = RUN }) => {
    expect(readFileSync(join(ROOT, file), 'utf8')).toContain(sound);
    const folder = scratchFolder();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const part of ['node_modules', 'server', 'test']) symlinkSync(join(ROOT, part), join(folder, part));
    const hook = JSON.stringify(pathToFileURL(join(ROOT, 'test/swarm/plant.js')));
    const plant = `import { register } from 'node:module'; register(${hook}, ${JSON.stringify({ data: { file, sound, faulty } })});`;
    const loaders = ['--import', `data:text/javascript,${encodeURIComponent(plant)}`, '--import', 'tsx'];
    const run = (...args) =>
      new Promise((resolve) =>
        execFile(process.execPath, [...loaders, ...args], { cwd: folder }, (error, _, stderr) =>
          resolve({ code: error?.code, stderr }),
        ),
      );
    const failure = { code: 1, stderr: expect.stringMatching(caught) };
    expect(await run('test/swarm/long.ts', '--hours', '3', '--rounds', '12', '--seed', String(seed))).toEqual(failure);
    expect(
      await run(
        ...again,
        readdirSync(folder).find((each) => each.startsWith('swarm-')),
      ),
    ).toEqual(failure);
  },
);

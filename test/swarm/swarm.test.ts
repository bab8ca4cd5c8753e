import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/server.ts';
import { playSeed } from './swarm.ts';

test.each([1, 2, 3, 4, 5, 6, 7, 8])('seed %i of the swarm is sound', (seed) => {
  const { failure, accepted } = playSeed(seed, 0.05);
  expect(failure?.cause).toBeUndefined();
  expect(accepted).toBeGreaterThan(20);
});

// Each is a fault that someone could write by mistake: the file, the sound text, the faulty text, and what catches it.
const PLANTED = [
  ['shared/rules/limbo/index.ts', "'condition changed': checkHolder,", '', /A hold/],
  ['shared/rules/limbo/sight.ts', 'if (other.hidden) return false;', '', /Hidden facts/],
  [
    'shared/game.ts',
    'const play = startPlay(world, typedDice);\n  let',
    'world.told++;\n  const play = startPlay(world, typedDice);\n  let',
    /A refusal changes nothing/,
  ],
  [
    'shared/gurps/seconds.ts',
    'creature.movedSeconds = 0;',
    'creature.movedSeconds = Math.random() / 1e9;',
    /Reloading/,
  ],
];

test.each(PLANTED)(
  'the swarm catches a fault planted in %s, and its scenario file shows it again',
  async (file, sound, faulty, caught) => {
    const copy = scratchFolder();
    onTestFinished(() => rmSync(copy, { recursive: true }));
    for (const part of ['shared', 'server', 'link', 'test/swarm', 'test/support', 'package.json'])
      cpSync(join(ROOT, part), join(copy, part), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    const source = readFileSync(join(copy, file), 'utf8');
    expect(source).toContain(sound);
    writeFileSync(join(copy, file), source.replace(sound, faulty));
    const run = (...args) =>
      new Promise((resolve) =>
        execFile(process.execPath, ['--import', 'tsx', ...args], { cwd: copy }, (error, _, stderr) =>
          resolve({ code: error?.code, stderr }),
        ),
      );
    expect(await run('test/swarm/long.ts', '--hours', '20')).toEqual({
      code: 1,
      stderr: expect.stringMatching(caught),
    });
    const scenario = readdirSync(copy).find((each) => each.startsWith('swarm-'));
    expect(await run('server/cli.ts', 'run', scenario)).toEqual({ code: 1, stderr: expect.stringMatching(caught) });
  },
);

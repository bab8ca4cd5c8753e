// The manual is run as it is written.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLI, ROOT, scratchFolder, startServer } from '../support/server.ts';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const matches = (page, pattern) => [...read(page).matchAll(pattern)].map(([, text]) => text);

// These fetch packages or need other servers. Each is named with the file that runs it, and what that file says.
const ELSEWHERE = [
  [/^npm install$/, '.ci/run', 'npm ci'],
  [/^npm test$/, '.ci/run', 'npm test'],
  [/^npm install --global /, 'test/install/install.test.ts', '--global'],
  [/^npm install git\+|^npx limbo/, 'test/install/install.test.ts', 'git+'],
  [/^limbo restore/, 'test/crash/damage.test.ts', "limbo('restore'"],
  [/^limbo renew-host/, 'test/cli/hosting.test.ts', "limbo('renew-host'"],
  [/^export LIMBO_(REDIS|DATABASE)|--host 10\./, '.ci/run', 'npm run test:cluster'],
];

const commands = [
  ...new Set(
    PAGES.flatMap((page) => matches(page, /```sh\n(.*?)```/gs))
      .flatMap((block) => block.trim().split('\n'))
      .map((line) => line.replace(/ +#.*/, '')),
  ),
];

let server, home;
beforeAll(async () => {
  [server, home] = [await startServer(), scratchFolder()];
  writeFileSync(join(home, 'limbo'), `#!/bin/sh\nexec '${process.execPath}' '${join(ROOT, ...CLI)}' "$@"\n`, {
    mode: 0o755,
  });
});
afterAll(async () => {
  await server.discard();
  rmSync(home, { recursive: true });
});

test.each(commands)('%s', async (command) => {
  const [, file, text] = ELSEWHERE.find(([pattern]) => pattern.test(command)) ?? [];
  const outcome = file ? read(file) : await run(command);
  expect(outcome).toContain(text ?? 'It worked.');
});

/** A server has worked once it has printed its links, and anything else once it has exited with 0. */
async function run(command) {
  const serves = /serve|npm start/.test(command);
  const line = command.replace('LINK', server.invitation).replace('http://127.0.0.1:2567', `--fail ${server.origin}`);
  const env = {
    ...process.env,
    PATH: `${home}${delimiter}${process.env.PATH}`,
    HOME: home,
    KEY: server.hostKey,
    LIMBO_PORT: '0',
    LIMBO_DATA: serves ? join(home, 'data') : server.data,
    // The other tests are using what `prestart` would build again.
    npm_config_ignore_scripts: 'true',
    npm_config_update_notifier: 'false',
  };
  const child = spawn('sh', ['-c', line], { cwd: ROOT, env, detached: true });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-Number(child.pid), 'SIGKILL');
    await closed;
  });
  let output = '';
  return new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (output += chunk).includes('Tables are saved in') && resolve('It worked.'));
    void closed.then(([code]) => resolve(code === 0 && !serves ? 'It worked.' : output));
  });
}

test('nothing needs a bare --, which PowerShell drops', () => {
  expect(PAGES.flatMap((page) => matches(page, /(npm start -- .*)/g))).toEqual([]);
});

test('the scenario that it shows is the example file', () => {
  expect(matches('docs/scenarios.md', /```yaml\n(.*?)```/gs)).toEqual([read('examples/rescue.yaml')]);
});

test.each(PAGES)('every script, file and heading that %s names exists', (page) => {
  const { scripts } = JSON.parse(read('package.json'));
  const anchorsOf = (file) =>
    matches(file, /^#+ (.*)/gm).map((title) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const isBroken = (link) => {
    const [path, anchor] = link.split('#');
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  };
  expect([
    ...matches(page, /npm run (?:-s )?([\w:]+)/g).filter((name) => !(name in scripts)),
    ...matches(page, /(?:\]\(|src=")([^)"]+)/g).filter((link) => !link.startsWith('http') && isBroken(link)),
    ...matches(page, /`((?:shared|server|client|link|test|examples|docs)\/[\w./-]+)`/g).filter(
      (path) => !existsSync(join(ROOT, path)),
    ),
  ]).toEqual([]);
});

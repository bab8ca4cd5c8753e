import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { linked } from '../support/links.ts';
import { makeTable } from '../support/seat.ts';
import { launchServer, ROOT, scratchFolder } from '../support/server.ts';

const INSTALL_MS = 600_000;
const scratch = scratchFolder();
const source = join(scratch, 'source');
const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

// `npm run` puts the checkout's tools on PATH and its whereabouts in variables, which a user would not have.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_.*prefix)|NODE_ENV$)/.test(name)),
  ),
  PATH: process.env.PATH.replaceAll(/[^:]*node_modules\/\.bin:/g, ''),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

function folder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

// A copy, since packing builds afresh, and since changes that are not yet committed should be tested too.
beforeAll(async () => {
  const filter = (path) => !['.git', 'node_modules', 'build', 'dist'].includes(relative(ROOT, path));
  cpSync(ROOT, source, { recursive: true, filter });
  await run(source, 'git', 'init', '--quiet');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', 'commit', '-qm', 'All');
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function fromTarball() {
  const prefix = folder('global');
  await run(source, 'npm', 'pack', '--pack-destination', scratch);
  await run(scratch, 'npm', 'install', '--global', '--prefix', prefix, `./limbo-${version}.tgz`);
  return { installed: prefix, project: join(prefix, 'lib'), limbo: join(prefix, 'bin/limbo') };
}

async function fromGit() {
  const project = folder('project');
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', `git+${pathToFileURL(source).href}`);
  return { installed: project, project, limbo: join(project, 'node_modules/.bin/limbo') };
}

describe.each([
  ['a tarball', fromTarball],
  ['a git URL', fromGit],
])('installed from %s', (name, install) => {
  let installed, project, limbo;
  beforeAll(async () => {
    ({ installed, project, limbo } = await install());
  }, INSTALL_MS);

  test('it answers --help and --version', async () => {
    expect(await run(scratch, limbo, '--version')).toBe(`${version}\n`);
    expect(await run(scratch, limbo, '--help')).toMatch(/^Usage: limbo.*serve.*run.*bots.*backup/s);
  });

  test('it runs a scenario', async () => {
    const scenarios = join(source, 'test/scenarios/limbo');
    const file = join(scenarios, readdirSync(scenarios)[0]);
    const fromCheckout = await run(ROOT, process.execPath, '--import', 'tsx', 'server/cli.ts', 'run', file);
    expect([fromCheckout.length > 0, await run(scratch, limbo, 'run', file)]).toEqual([true, fromCheckout]);
  });

  test('limbo/bots can be imported, and has its types', async () => {
    const script = "import { BOTS } from 'limbo/bots'; console.log(typeof BOTS.traveller.policy)";
    expect(await run(project, process.execPath, '--input-type=module', '--eval', script)).toBe('function\n');
    expect(existsSync(join(project, 'node_modules/limbo/build/shared/bots/index.d.ts'))).toBe(true);
  });

  test('it serves the page and a table, and saves in the user’s own folder', async () => {
    const files = () => readdirSync(installed, { recursive: true });
    const [before, home] = [files(), folder(`home of ${name}`)];
    const server = await launchServer([limbo, 'serve', '--port', '0'], {
      cwd: installed,
      env: { HOME: home, XDG_DATA_HOME: '' },
    });
    onTestFinished(() => server.kill());
    const page = await (await fetch(server.origin)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], server.origin));
    expect([script.status, (await script.text()).length > 1000]).toEqual([200, true]);

    const gm = await linked(server.origin, (await makeTable(server)).gmKey);
    onTestFinished(() => gm.close());
    expect(await gm.send({ do: 'say', text: 'Hello' })).toMatchObject({ ok: true });
    expect(await server.kill('SIGTERM')).toBe(0);
    expect(readdirSync(home, { recursive: true })).toContainEqual(expect.stringMatching(/limbo\/limbo\.sqlite$/));
    expect(files()).toEqual(before);
  });
});

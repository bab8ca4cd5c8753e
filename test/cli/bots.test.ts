import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { api, connect } from '../support/seat.ts';
import { CLI, limbo, ROOT, startServer } from '../support/server.ts';

let server, gm;
beforeAll(async () => {
  server = await startServer();
  gm = await connect(server, (await api(server, 'tables', server.hostKey)).tables[0].gmKey);
});
afterAll(() => server.discard());

const said = () => gm.log.map(({ text }) => text).join('\n');

test('twenty bots play the sample table, exit 0, and leave no character or seat behind', async () => {
  await gm.send({ do: 'run', speed: 10 });
  const run = await limbo('bots', server.invitation, '--count', '20', '--for', '4s');
  expect(run).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/^20 bots played: [1-9]\d* commands were accepted/),
  });
  await expect
    .poll(() => [Object.keys(gm.view.roster).length, gm.view.gm.seats, gm.view.table.fault])
    .toEqual([4, {}, null]);
  expect(said().match(/arrives in Limbo/g)).toHaveLength(20);
});

test('the manual’s example is the file that runs, through the package’s own entry point', async () => {
  const read = (file) => readFileSync(join(ROOT, file), 'utf8');
  expect(read('docs/bots.md')).toContain(read('examples/hermit.ts').replace(/^.*\n/, ''));
  const child = spawn(
    process.execPath,
    ['--import', 'tsx', 'server/cli.ts', 'bots', server.invitation, '--policy', './examples/hermit.ts'],
    { cwd: ROOT },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(said).toMatch(/Hermit 1 (claims 4 yd|asks)/);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test.each(['SIGINT', 'SIGHUP'])('bots give up their seats after %s, however often it comes', async (signal) => {
  const seats = () => Object.values(gm.view.gm.seats);
  await expect.poll(seats).toEqual([]);
  const child = spawn(process.execPath, [...CLI, 'bots', server.invitation, '--count', '2'], { cwd: ROOT });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => seats().filter(({ creature }) => creature)).toHaveLength(2);
  const again = setInterval(() => child.kill(signal), 1);
  expect(await once(child, 'exit').finally(() => clearInterval(again))).toEqual([0, null]);
  await expect.poll(seats).toEqual([]);
});

test('a bad link, policy or count gets one line and exit code 2', async () => {
  const cases = [
    [[server.hostLink], /invitation/],
    [[`${server.origin}/#join=nothing`], /does not open anything/],
    [[server.invitation, '--policy', 'dancer'], /not one of traveller/],
    [[server.invitation, '--count', '0'], /from 1 to 200/],
  ];
  for (const [args, cause] of cases)
    expect(await limbo('bots', ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { forecast } from '../../server/cli/forecast.ts';
import { scene } from '../support/scene.ts';
import { limbo, ROOT, scratchFolder, startServer } from '../support/server.ts';
import { gcsSheet } from '../support/sheets.ts';

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const oneLine = (pattern) => ({
  code: 2,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^[^\\n]*${pattern}[^\\n]*\\n$`)),
});
const SOUP = 'test/scenarios/limbo/soup.yaml';

test('run exits 0 when all holds, 1 on a wrong expectation and 2 on an invalid file', async () => {
  const wrong = file('wrong.yaml', readFileSync(join(ROOT, SOUP), 'utf8').replace('hp: 4', 'hp: 5'));
  expect(await limbo('run', SOUP)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Brann loses 1 HP to soup.'),
  });
  const failed = await limbo('run', wrong, SOUP, '--json');
  expect(failed).toMatchObject({ code: 1, stderr: `${wrong}: step 8 (line 14): Brann.hp: expected 5, actual 4\n` });
  expect(JSON.parse(failed.stdout).map(({ status }) => status)).toEqual(['failed', 'passed']);
  expect(await limbo('run', file('invalid.yaml', 'steps:\n  - wait: soon'))).toEqual(
    oneLine('line 2: "wait" must be a duration'),
  );
  expect(await limbo('run', join(folder, 'missing.yaml'))).toEqual(oneLine('no such file'));
});

test('forecast lists the rerolls that a table with that seed goes through', async () => {
  const rows = JSON.parse(
    (await limbo('forecast', '--seed', 'scene', '--at', '-3,4', '--from', '10m', '--for', '2h', '--json')).stdout,
  );
  expect(rows).toEqual(forecast('scene', { x: -3, y: 4 }, 600, 7200));
  expect(rows.length).toBeGreaterThan(9);
  const table = scene({}, { raw: null });
  table.wait(600);
  expect(table.terrain(-3, 4).reroll.nextTick).toBe(rows[0].second * 10);
  expect(await limbo('forecast', '--seed', 'a', '--at', '1;2', '--for', '1h')).toEqual(oneLine('such as 10,-5'));
});

test('import prints a sheet, or exits 2 with the cause', async () => {
  const { stdout } = await limbo('import', file('odile.gcs', JSON.stringify(gcsSheet())), '--json');
  expect(JSON.parse(stdout)).toMatchObject({ name: 'Odile Marsh', iq: 16, currentHp: 10, dodge: 8 });
  expect(await limbo('import', file('photo.gcs', Buffer.from([0xff, 0xd8, 0xff])))).toEqual(oneLine('not UTF-8'));
});

test('serve gives one line for a busy port, a data folder in use, and one that it cannot make or read', async () => {
  const server = await startServer();
  onTestFinished(() => server.discard());
  const serve = (port, data) => limbo('serve', '--port', port, '--data', data);
  expect(await serve(new URL(server.origin).port, folder)).toEqual(oneLine('the port is in use'));
  expect(await serve('0', server.data)).toEqual(oneLine('another Limbo server is using it'));
  expect(await serve('0', join(file('plain', ''), 'data'))).toEqual(oneLine('Cannot use the data folder'));
  file('limbo.sqlite', 'not a database, but long enough to be read as the header of one'.repeat(9));
  expect(await serve('0', folder)).toEqual(oneLine('not a database'));
});

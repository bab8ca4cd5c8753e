// The server under real play: npm run bench -- [--quick] [--json] [PART...]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { scratchFolder } from '../support/server.ts';

/** Each file in `parts`, and the minutes after which it is given up. */
const PARTS = {
  mix: 16,
  crowd: 6,
  tables: 6,
  files: 10,
  evenings: 6,
  replay: 10,
  island: 8,
  worst: 10,
  night: 5,
  plane: 3,
  idle: 4,
};

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, json: { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

const rows = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const folder = scratchFolder();
  const part = fork(join(import.meta.dirname, 'parts', `${name}.js`), values.quick ? ['--quick'] : [], {
    execArgv: ['--expose-gc'],
    env: { ...process.env, TMPDIR: folder },
    timeout: PARTS[name] * 60_000,
    killSignal: 'SIGKILL',
  });
  part.on('message', (row) => rows.push(row));
  const [code] = await once(part, 'close');
  rmSync(folder, { recursive: true, force: true });
  if (code === 0) continue;
  rows.push({
    name: `The part "${name}" ${part.killed ? 'ran out of time' : 'failed'}`,
    value: 1,
    goal: 0,
    holds: false,
  });
  process.exitCode = 1;
}

if (values.json) console.log(JSON.stringify(rows, null, 2));
else
  for (const { name, value, goal, holds } of rows)
    console.log(`${holds ? 'met   ' : 'MISSED'} ${String(value).padStart(8)}  (at most ${goal})  ${name}`);

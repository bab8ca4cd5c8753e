// Exporting, importing and copying fifty evenings on the real server, and a file ten times as long.
import { createWriteStream, openAsBlob, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { requestJson } from '../../../shared/connection/api.ts';
import { contentsOf } from '../../../shared/table/copying.ts';
import { scratchFolder } from '../../support/server.ts';
import { playEvenings } from '../in-memory.ts';
import { startLimbo } from '../load.ts';
import { aside, atMost, QUICK } from '../report.ts';

const TICK_MS = 100;
const SAMPLE_MS = 50;
const EVENINGS = QUICK ? 5 : 50;
const TIMES = QUICK ? 4 : 10;

/** The longest stall and the most resident memory, of all the server's threads, while the work is done. */
async function watch(server, work) {
  await server.probe('memory');
  const startMs = performance.now();
  const worst = { stallMs: 0, rssMb: 0 };
  const working = work().then(() => 'done');
  for (let outcome; outcome !== 'done';) {
    outcome = await Promise.race([working, pause(SAMPLE_MS)]);
    const used = await server.probe();
    for (const key of Object.keys(worst)) worst[key] = Math.max(worst[key], used[key]);
  }
  return { ...worst, seconds: (performance.now() - startMs) / 1000 };
}

async function measure(contents) {
  const server = await startLimbo([contents], true);
  const {
    origin,
    hostKey,
    tables: [{ id, gmKey }],
  } = server;
  const host = { origin, key: hostKey };
  const file = join(scratchFolder(), 'table.limbo.json');
  const steps = {
    export: await watch(server, async () =>
      pipeline(
        (await fetch(`${origin}/api/export`, { headers: { Authorization: `Bearer ${gmKey}` } })).body,
        createWriteStream(file),
      ),
    ),
    import: await watch(server, async () => requestJson(host, 'import', await openAsBlob(file))),
    copy: await watch(server, () => requestJson(host, `tables/${id}/copy`, {})),
  };
  await server.stop();
  return { fileMb: statSync(file).size / 2 ** 20, steps };
}

const table = await contentsOf((await playEvenings(EVENINGS)).host.store);
if (table.checkpoints.length < EVENINGS) throw new Error('The evenings have left too few checkpoints.');
const repeated = (list) => Array(TIMES).fill(list).flat();
const usual = await measure(table);
const long = await measure({ ...table, log: repeated(table.log), checkpoints: repeated(table.checkpoints) });

aside('Files', { usual, long });
for (const [step, { stallMs, rssMb }] of Object.entries(usual.steps)) {
  atMost(`The ${step} of ${EVENINGS} evenings: the longest stall, in ticks`, stallMs / TICK_MS, 1);
  atMost(`The same at ${TIMES} times the length: the longest stall, in ticks`, long.steps[step].stallMs / TICK_MS, 1);
  atMost(
    `The same at ${TIMES} times the length: the most memory, over that for ${EVENINGS}`,
    long.steps[step].rssMb / rssMb,
    1.2,
  );
}

// The server beside two baselines, in one run: npm run bench -- [--quick] [--json] [PART...]
import { parseArgs } from 'node:util';
import { measureBusyNight, measureSampleNight } from './night.ts';
import { measureAge, measureBaseline, measureIdle, measureRunning, measureTable } from './rooms.ts';
import { measureBareLoop, measureFiles, measureLookups, measureSkip, measureTravel } from './rules.ts';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, json: { type: 'boolean' } },
  allowPositionals: true,
});
const seconds = values.quick ? 10 : 30;
const results = [];
const rounded = (value) => Number(value.toPrecision(3));
const aside = (what, figures) =>
  console.error(
    what,
    JSON.stringify(figures, (_, value) => (typeof value === 'number' ? rounded(value) : value)),
  );
const atMost = (name, value, goal) => results.push({ name, value: rounded(value), goal, holds: value <= goal });

const PARTS = {
  async bytes() {
    const [limbo, usual] = [await measureTable(8, seconds), await measureBaseline('usual', 8, seconds)];
    aside('8 players', { limbo, usual });
    atMost('Bytes a player, 8 moving, over the usual room', limbo.kB / usual.kB, 0.05);
    atMost('kB a second a player, 8 moving', limbo.kB, 2);
  },
  async crowd() {
    const [limbo, usual, bare] = [
      await measureTable(200, seconds),
      await measureBaseline('usual', 200, seconds),
      await measureBaseline('bare', 200, seconds),
    ];
    aside('200 players', { limbo, usual, bare });
    atMost('CPU, 200 moving and 50 holds, over the usual room', limbo.cpuMs / usual.cpuMs, 0.333);
    atMost('CPU, 200 moving and 50 holds, over the bare room', limbo.cpuMs / bare.cpuMs, 2);
    atMost('Ticks from command to seen, 99th percentile', limbo.p99Ms / 100, 1.5);
  },
  async skip() {
    const [bare, usual, large] = [
      await measureBareLoop(),
      await measureSkip(50, 2),
      await measureSkip(500, values.quick ? 1 : 2),
    ];
    aside('Skipping, ms', { bare, usual, large });
    atMost('Skipping 8 h, 50 creatures and 20 holds, over a bare loop', usual / bare, 20);
    atMost('The same with ten times the creatures, over that', large / usual, 12);
  },
  async night() {
    const bare = await measureBareLoop();
    const sample = Math.min(await measureSampleNight(), await measureSampleNight());
    const busy = Math.min(await measureBusyNight(), await measureBusyNight());
    aside('Eight hours, ms', { bare, sample, busy });
    atMost('Eight hours on the sample table, over a bare loop', sample / bare, 20);
    atMost('The same with 6 bots, 60 animals and 5 storms, over that', busy / sample, 5);
  },
  async plane() {
    await measureLookups(2);
    atMost(
      'A raw lookup at hour 500,000, over hour 1',
      (await measureLookups(500_000)) / (await measureLookups(1)),
      1.5,
    );
    atMost('Memory over miles 50 to 100, over miles 0 to 50', await measureTravel(), 1.1);
  },
  async running() {
    const running = await measureRunning(100, seconds);
    aside('100 tables', running);
    atMost('Share of ticks dropped by the slowest of 100 running tables', Math.max(0, 1 - running.share), 0.02);
  },
  async idle() {
    const idle = await measureIdle(1000);
    aside('1,000 tables', idle);
    atMost('MB for each of 1,000 idle tables', idle.heapMb, 0.5);
  },
  async growth() {
    const [age, files] = [await measureAge(), await measureFiles()];
    atMost('Joining after 200,000 log entries and 200 checkpoints, over a new table', age.join, 1.5);
    atMost('Saving there, over a new table', age.save, 1.5);
    atMost('Export and import at ten times the size: time', files.time, 12);
    atMost('Export and import at ten times the size: memory', files.memory, 12);
  },
};

for (const [name, measure] of Object.entries(PARTS))
  if (positionals.length === 0 || positionals.includes(name)) await measure();
if (values.json) console.log(JSON.stringify(results, null, 2));
else
  for (const { name, value, goal, holds } of results)
    console.log(`${holds ? 'met   ' : 'MISSED'} ${String(value).padStart(8)}  (at most ${goal})  ${name}`);
process.exit(0);

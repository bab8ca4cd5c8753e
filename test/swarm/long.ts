// The long swarm: npm run swarm -- [--hours 10] [--seed 1] [--rounds 60], or npm run swarm -- FILE to replay a failure.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { playSeed, replay } from './swarm.ts';

const EDGES = 0.02;

const option = (usual) => ({ type: 'string', default: usual });
const { values, positionals } = parseArgs({
  options: { hours: option('10'), seed: option('1'), rounds: option('60') },
  allowPositionals: true,
});

function fail(message) {
  console.error(message);
  process.exit(1);
}

const total = { seeds: 0, played: 0, skipped: 0 };
function summary() {
  const { seeds, played, skipped, accepted, refused, agreed, repeated, restarts, updates } = total;
  return [
    `${seeds} seeds, ${((played + skipped) / 3600).toFixed(1)} game hours`,
    `${Math.round((100 * played) / (played + skipped))}% of them on the running clock`,
    `${accepted} commands accepted (${agreed} at a cost) and ${refused} refused`,
    `${repeated} sent again, ${restarts} restarts, ${updates} updates`,
  ].join(', ');
}

async function playSeeds() {
  for (let seed = Number(values.seed); total.played + total.skipped <= values.hours * 3600; seed++) {
    const { counts, failure } = await playSeed(seed, Number(values.rounds), EDGES);
    for (const [key, count] of Object.entries({ ...counts, seeds: 1 })) total[key] = (total[key] ?? 0) + count;
    if (total.seeds % 5 === 0) console.log(summary());
    if (!failure) continue;
    writeFileSync(`swarm-${seed}.yaml`, failure.scenario);
    fail(`${failure.cause}\nTo see it again: npm run swarm -- swarm-${seed}.yaml`);
  }
  console.log(`Sound: ${summary()}.`);
}

for (const file of positionals) {
  const cause = await replay(readFileSync(file, 'utf8'));
  if (cause) fail(`${file}: ${cause}`);
  console.log(`Sound: ${file}`);
}
if (positionals.length === 0) await playSeeds();

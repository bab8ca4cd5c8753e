// The long swarm: npm run swarm -- [--hours 1000] [--seed 1]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { playSeed } from './swarm.ts';

const { values } = parseArgs({
  options: { hours: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } },
});
const total = { seeds: 0, seconds: 0, accepted: 0, refused: 0 };
const summary = () =>
  `${total.seeds} seeds, ${(total.seconds / 3600).toFixed(1)} game hours, ${total.accepted} commands accepted and ${total.refused} refused`;

for (let seed = Number(values.seed); total.seeds === 0 || total.seconds < values.hours * 3600; seed++) {
  const { failure, ...counts } = playSeed(seed, 8);
  for (const [key, count] of Object.entries({ ...counts, seeds: 1 })) total[key] += count;
  if (total.seeds % 25 === 0) console.log(summary());
  if (!failure) continue;
  writeFileSync(`swarm-${seed}.yaml`, failure.scenario);
  console.error(`${failure.cause}\nTo see it again: npm run -s limbo -- run swarm-${seed}.yaml`);
  process.exit(1);
}
console.log(`Sound: ${summary()}.`);

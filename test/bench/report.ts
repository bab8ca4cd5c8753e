// What a part of the benchmark tells the runner, which starts each in a process of its own.

export const QUICK = process.argv.includes('--quick');

// Neither a part nor a server outlives whatever started it.
if (process.channel) {
  process.on('disconnect', () => process.exit());
  process.channel.unref();
}

const rounded = (value) => Number(value.toPrecision(3));

/** Prints figures that have no goal. */
export const aside = (what, figures) =>
  console.error(
    what,
    JSON.stringify(figures, (_, value) => (typeof value === 'number' ? rounded(value) : value)),
  );

/** Adds a row to the results. */
export function atMost(name, value, goal) {
  const row = { name, value: rounded(value), goal, holds: value <= goal };
  if (process.send) process.send(row);
  else console.log(row);
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The CPU time that this process has used. */
export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A clock that loses no more than this share has kept time, as far as pages can tell. */
export const CLOCK_NOISE = 0.02;

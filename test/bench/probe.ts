// Loaded into each server that is measured. It reports the process's CPU time, and its memory after a collection.
process.on('message', (collect) => {
  if (collect === 'memory') globalThis.gc();
  const [{ user, system }, { heapUsed, external, rss }] = [process.cpuUsage(), process.memoryUsage()];
  process.send({ cpuMs: (user + system) / 1000, heapMb: (heapUsed + external) / 2 ** 20, rssMb: rss / 2 ** 20 });
});
process.channel?.unref();

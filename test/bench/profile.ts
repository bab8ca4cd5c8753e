// The mix at a live table in one process, for a profiler: node --cpu-prof build/test/bench/profile.js [PLAYERS] [SECONDS] [walk]
import { fieldWorld, partyWorld } from './field.ts';
import { playInMemory } from './in-memory.ts';
import { MIX, WALKING } from './mix.ts';
import { aside, cpuMs } from './report.ts';

const [count = 50, seconds = 30] = process.argv.slice(2, 4).map(Number);
const verbs = process.argv[4] === 'walk' ? WALKING : MIX;

const play = await playInMemory(count === 6 ? partyWorld() : fieldWorld(count), { verbs });
const sentBytes = () => play.players.reduce((sum, { page }) => sum + page.bytes, 0);
const before = { cpuMs: cpuMs(), bytes: sentBytes() };
await play.playFor(seconds);
aside('Each game second, with the pages’ own work', {
  cpuMs: (cpuMs() - before.cpuMs) / seconds,
  kBEach: (sentBytes() - before.bytes) / seconds / count / 1000,
});
aside('Commands', play.tally);
aside('Refusals', play.tally.refusals);
aside('The world', { kB: JSON.stringify(play.table.world).length / 1000 });

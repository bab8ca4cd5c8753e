// One island, fought over for thousands of edits at a live table in memory.
import { partyWorld } from '../field.ts';
import { playInMemory } from '../in-memory.ts';
import { aside, atMost, cpuMs, QUICK } from '../report.ts';

const EDITING = ['claim', 'contest', 'build', 'paint'];
/** With nothing else to do, players contest so often that the penalty for recent tries stops them. */
const VERBS = [...EDITING, 'talk', 'walk'];
const SHORT = QUICK ? 100 : 1000;
const LONG = 10 * SHORT;
/** A fill can wipe half of an island, so its size is taken as the mean over this many edits. */
const STRETCH = LONG / 4;

/** Samples of the CPU used and of the islands' size, as the edits mount up. */
async function fight(edits) {
  const { table, tally, playCommands } = await playInMemory(partyWorld(), { verbs: VERBS });
  const startMs = cpuMs();
  const samples = [];
  while (tally.accepted(EDITING) < edits) {
    await playCommands(24);
    const kB = JSON.stringify(table.world.limbo.islands).length / 1000;
    samples.push({ edits: tally.accepted(EDITING), ms: cpuMs() - startMs, kB });
  }
  tally.requireReal(VERBS);
  return samples;
}

// Or the short fight would pay for compiling the code.
await fight(SHORT);
const samples = await fight(LONG);
const msFor = (count) => samples.find(({ edits }) => edits >= count).ms;
const sizes = [1, 2, 3].map((stretch) => {
  const within = samples.filter(({ edits }) => Math.floor(edits / STRETCH) === stretch);
  return within.reduce((sum, { kB }) => sum + kB, 0) / within.length;
});
aside('An island fought over', { shortMs: msFor(SHORT), longMs: msFor(LONG), kB: sizes });
atMost('An island fought over ten times as long: time', msFor(LONG) / msFor(SHORT), 12);
// A quick fight ends while the island is still filling up.
if (!QUICK)
  atMost(
    `Its size from ${2 * STRETCH} edits on, over that from ${STRETCH} to ${2 * STRETCH}`,
    Math.max(...sizes.slice(1)) / sizes[0],
    1.2,
  );

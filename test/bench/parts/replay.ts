// What recording costs, how a seek ages, and how large a shared Crossing is.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allAtOnce } from '../../../shared/core/steps.ts';
import { startingCrossing } from '../../../shared/game/crossing/generate.ts';
import { Film } from '../../../shared/protocol/film.ts';
import { exportText } from '../../../shared/table/copying.ts';
import { api, download } from '../../support/seat.ts';
import { ROOT } from '../../support/server.ts';
import { partyWorld } from '../field.ts';
import { openPage, playEvenings, playInMemory } from '../in-memory.ts';
import { startLimbo } from '../load.ts';
import { MIX } from '../mix.ts';
import { aside, atMost, cpuMs, median, QUICK } from '../report.ts';

const MINUTES = QUICK ? 5 : 30;
const EVENINGS = QUICK ? 5 : 50;

// The two play the same game, by turns, so that whatever else the machine does falls on both.
const twins = [await playInMemory(partyWorld()), await playInMemory(partyWorld())];
const [recorded, unrecorded] = twins;
unrecorded.host.dateMs = undefined;
const usedMs = new Map(twins.map((play) => [play, 0]));
for (let turn = 0; turn < 6 * MINUTES; turn++)
  for (const play of turn % 2 ? twins : twins.toReversed()) {
    const startMs = cpuMs();
    await play.playFor(10);
    usedMs.set(play, usedMs.get(play) + cpuMs() - startMs);
  }
recorded.tally.requireReal(MIX);
const hourlyMb = ({ host }) =>
  host.store.clips.reduce((sum, clip) => sum + clip.bytes.length, 0) / 1e6 / (MINUTES / 60);
aside(`${MINUTES} minutes of six players, CPU in ms`, [...usedMs.values()]);
atMost('Six players in the mix, recorded over not: CPU', usedMs.get(recorded) / usedMs.get(unrecorded), 1.1);
atMost('The same: MB of recording an hour', hourlyMb(recorded), 2);
const calm = await playInMemory(partyWorld());
await calm.playFor(60 * MINUTES, 15);
atMost('The same, with a command from each once in 30 s', hourlyMb(calm), 2);

const server = await startLimbo([], true);
async function serve({ host, table }) {
  await table.saveRecording();
  let text = '';
  for await (const piece of exportText(host.store, host.clock)) text += piece;
  const { gmKey, reason } = await api(server, 'import', server.hostKey, text);
  if (reason) throw new Error(reason);
  return gmKey;
}
const recordingOf = async (key, evening, reel) =>
  JSON.parse(await download(server, `evenings/${evening}?reel=${reel}`, key));

const campaigns = [];
await playEvenings(EVENINGS, async (play, evening) => {
  if (evening === 1 || evening === EVENINGS)
    campaigns.push({ evening, key: await serve(play), openMs: [], seekMs: [] });
});
for (let round = 0; round < 9; round++)
  for (const { evening, key, openMs, seekMs } of campaigns) {
    const startMs = performance.now();
    const film = await Film.of(await recordingOf(key, evening, 'gm'), 'gm');
    const openedMs = performance.now();
    // Backwards, so that none can go on from the last.
    for (let left = 20; left > 0; left--) film.viewAt(Math.floor(((film.frames.length - 1) * left) / 20));
    openMs.push(openedMs - startMs);
    seekMs.push((performance.now() - openedMs) / 20);
  }
const [young, old] = campaigns.map(({ openMs, seekMs }) => ({ openMs: median(openMs), seekMs: median(seekMs) }));
aside(`Evenings 1 and ${EVENINGS}`, { young, old });
atMost(`Evening ${EVENINGS}, over the first at its own end: a seek`, old.seekMs / young.seekMs, 2);
atMost('The same: fetching and opening it', old.openMs / young.openMs, 2);

const crossing = await playInMemory({ world: allAtOnce(startingCrossing('bench', 'normal')), ids: [] });
openPage(crossing.table, { kind: 'gm', table: '' });
while (!crossing.table.world.adventure.ending) await crossing.playFor(1);
const recording = await recordingOf(await serve(crossing), 1, 'players');
const film = await Film.of(recording, 'players');
const shared =
  JSON.stringify(await film.toShare(recording)).length + readFileSync(join(ROOT, 'dist/replay.html')).length;
aside('A Crossing', { frames: film.frames.length, seconds: crossing.table.world.tick / 10 });
atMost('MB in a shared replay of one Crossing', shared / 1e6, 3);
await server.stop();

// Two hundred players at one table: playing the mix, and walking beside a bare room.
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { add } from '../../../shared/space/vector.ts';
import { fieldWorld, homeOfPlayer, ISLAND_YD } from '../field.ts';
import { inBatches, measureLoad, measurePlay, startBareRoom, whilePlaying } from '../load.ts';
import { MIX, strollOf, WALKING } from '../mix.ts';
import { TURN_MS } from '../player.ts';
import { aside, atMost, CLOCK_NOISE, QUICK } from '../report.ts';

const COUNT = 200;
const SECONDS = QUICK ? 8 : 30;
/** The longest that a walk is waited for. */
const UNSEEN_MS = 5000;

async function joinBareRoom({ origin }, index) {
  const room = await new Client(origin).joinOrCreate('bare', { index });
  room.reconnection.enabled = false;
  // Unread, since the pages' work is not what is measured.
  room.connection.transport.ws.onmessage = () => {};
  const sinceMs = performance.now();
  let dueMs;
  return {
    poll(nowMs) {
      dueMs ??= nowMs + (index / COUNT) * TURN_MS;
      if (nowMs < dueMs) return;
      dueMs += TURN_MS;
      const home = add(homeOfPlayer(index), { x: (nowMs - sinceMs) / 1000, y: 0 });
      room.send('move', add(home, strollOf(Math.random, ISLAND_YD, index % 4 === 0)));
    },
  };
}

async function measureBareRoom() {
  const server = await startBareRoom();
  const first = await joinBareRoom(server, 0);
  const rest = await inBatches(Array.from({ length: COUNT - 1 }), (_, index) => joinBareRoom(server, index + 1));
  const measured = await measureLoad(server, [first, ...rest], SECONDS);
  await server.stop();
  return measured;
}

/** A guest sets off and stops by turns. Returns how long each took to show on a neighbour's page. */
async function timeWalks({ page }, { page: watcher }, untilMs) {
  const { id } = page.view.self;
  const on = page.view.creatures[id].leg.frame;
  const samples = [];
  for (let round = 0; performance.now() < untilMs; round++) {
    await pause(Math.random() * 100);
    const goes = round % 2 === 1;
    const sentMs = performance.now();
    // To and fro, since a walker who had arrived would not be seen to set off.
    void page.send(goes ? { do: 'move', on, to: { x: round % 4 === 1 ? 11 : -11, y: 5 } } : { do: 'stop' }, []);
    await new Promise((resolve) => {
      setTimeout(resolve, UNSEEN_MS).unref();
      watcher.onUpdate = () => watcher.view.creatures[id].leg.endTick > 0 === goes && resolve();
    });
    if (round > 0) samples.push(performance.now() - sentMs);
  }
  return samples;
}

async function timeCommands(players) {
  const timed = [1, 41, 81, 121, 161];
  const untilMs = performance.now() + (SECONDS * 1000) / 2;
  const others = players.filter((_, index) => !timed.includes(index));
  const times = await whilePlaying(others, () =>
    Promise.all(timed.map((index) => timeWalks(players[index], players[index + 1], untilMs))),
  );
  const samples = times.flat().toSorted((a, b) => a - b);
  return { samples: samples.length, seenMs: samples[Math.ceil(samples.length * 0.99) - 1] };
}

const scene = fieldWorld(COUNT);
const bare = await measureBareRoom();
aside('200 in the bare room', bare);
const walking = await measurePlay(scene, { verbs: WALKING, seconds: SECONDS, afterwards: timeCommands });
aside('200 walking', walking);
atMost('200 walking, over a bare room that commits once a tick: CPU', walking.cpuMs / bare.cpuMs, 1.5);
atMost('200 walking: ticks from a command until a neighbour sees it, 99th percentile', walking.seenMs / 100, 1.5);
walking.tally.requireReal(WALKING);

const mix = await measurePlay(scene, { verbs: MIX, seconds: QUICK ? 24 : 90 });
aside('200 playing the mix', mix);
atMost('The mix with 200 players: share of game time lost', mix.lost, CLOCK_NOISE);
atMost('The mix with 200 players: cores', mix.cpuMs / 1000, 1);
atMost('The mix with 200 players: disconnects', mix.disconnects, 0);
mix.tally.requireReal(MIX);

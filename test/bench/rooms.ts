// What is measured over sockets.
import { setTimeout as pause } from 'node:timers/promises';
import { newContents } from '../../shared/files/table-file.ts';
import { apply, note, step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { newWorld } from '../../shared/game/world.ts';
import { NO_STANDING_ORDERS } from '../../shared/rules/limbo/standing-orders.ts';
import { add } from '../../shared/space/vector.ts';
import { api, connect } from '../support/seat.ts';
import { homeOfPlayer, ISLAND_YD, strollOf } from './field.ts';
import { inBatches, joinBaseline, joinLimbo, startBaseline, startLimbo, underLoad } from './load.ts';

const GM = { role: 'gm' };
const PROBES = [1, 41, 81, 121, 161];

/** Hardy players, so that nobody stops walking, on finished islands that all drift east. */
export function fieldWorld(count, perIsland = 4) {
  const world = newWorld('field');
  const ids = Array.from({ length: count }, (_, index) => {
    const at = homeOfPlayer(4 * Math.floor(index / perIsland));
    const sheet = { name: `Player ${index}`, hp: 500, dr: 20, traits: { "Doesn't Breathe": 1 } };
    const who = apply(world, GM, { do: 'spawn', sheet, player: true, at, orders: NO_STANDING_ORDERS }).made;
    if (Math.floor(index / perIsland) !== Math.floor((index - 1) / perIsland))
      for (const command of [
        { do: 'grant', who, radius: ISLAND_YD },
        { do: 'drift', who, heading: 90 },
      ])
        apply(world, GM, command);
    return who;
  });
  step(world, 200);
  for (const who of ids) apply(world, GM, { do: 'restore', who });
  for (const as of ids) apply(world, GM, { do: 'orders', as, claimInDanger: true, fights: 'back' });
  return { world, ids };
}

export async function measureBaseline(kind, count, seconds) {
  const server = await startBaseline(kind, count);
  const players = [await joinBaseline(server, 0)];
  players.push(...(await inBatches(Array.from({ length: count - 1 }), (_, index) => joinBaseline(server, index + 1))));
  const measured = await underLoad(server, players, seconds);
  await server.stop();
  return measured;
}

export async function measureTable(count, seconds) {
  const { world, ids } = fieldWorld(count);
  const server = await startLimbo([newContents('Field', world)], false);
  const walking = new Map();
  let onLegs = () => {};
  function watch({ patch }) {
    for (const [id, { leg }] of Object.entries(patch.creatures ?? {})) if (leg) walking.set(id, leg.endTick > 0);
    onLegs();
  }
  const players = await inBatches(ids, async (id, index) => {
    const player = await joinLimbo(server, server.tables[0], id, index === count - 1 ? watch : undefined);
    const { frame: on, to: home } = world.creatures[id].leg;
    const move = (by) => player.send({ do: 'move', on, to: add(home, by) }).catch(() => {});
    return Object.assign(player, {
      move,
      stroll: () => (count > 100 && PROBES.includes(index)) || move(strollOf(index)),
    });
  });

  /** A few players set off and stop by turns, and the last player to be told notes when it sees that. */
  async function timeCommands(untilMs) {
    const [samples, waiting] = [[], new Set()];
    onLegs = () => waiting.forEach((check) => check());
    await Promise.all(
      PROBES.filter((index) => index < count && count > 100).map(async (index) => {
        for (let round = 0; performance.now() < untilMs - 500; round++) {
          await pause(Math.random() * 100);
          const [sentMs, goes] = [performance.now(), round % 2 === 0];
          // To and fro, since a walker who had arrived would not be seen to set off.
          if (goes) players[index].move({ x: round % 4 === 0 ? 11 : -11, y: 5 });
          else players[index].send({ do: 'stop' });
          await new Promise((resolve) => {
            const check = () => walking.get(ids[index]) === goes && resolve(waiting.delete(check));
            waiting.add(check);
          });
          samples.push(performance.now() - sentMs);
        }
      }),
    );
    return { samples: samples.length, p99Ms: samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.99) - 1] };
  }

  const measured = await underLoad(server, players, seconds, timeCommands);
  await server.stop();
  return measured;
}

/** Sample tables, each on a plane of its own, with six characters. */
function havens(count) {
  const world = PRESETS.haven('havens');
  for (const name of ['Ilse', 'Tam']) apply(world, GM, { do: 'spawn', sheet: { name }, player: true });
  const party = Object.values(world.creatures).filter(({ player }) => player);
  return {
    party,
    contents: Array.from({ length: count }, (_, index) => newContents('Haven', { ...world, secret: `haven ${index}` })),
  };
}

/** The share of its game time that the slowest table kept. */
export async function measureRunning(count, seconds) {
  const { party, contents } = havens(count);
  const server = await startLimbo(contents, false);
  const clocks = server.tables.map(() => []);
  const seats = server.tables.flatMap((table, index) =>
    party.map((creature) => ({ table, creature, clock: clocks[index] })),
  );
  const players = await inBatches(seats, async ({ table, creature: { id, leg }, clock }) => {
    const player = await joinLimbo(
      server,
      table,
      id,
      id === party[0].id ? ({ tick }) => clock.push([performance.now(), tick]) : undefined,
    );
    return Object.assign(player, {
      stroll: () => player.send({ do: 'move', on: leg.frame, to: add(leg.to, strollOf(1)) }).catch(() => {}),
    });
  });
  const measured = await underLoad(server, players, seconds, async () => clocks.forEach((clock) => (clock.length = 0)));
  await server.stop();
  const shares = clocks.map((clock) =>
    clock.length > 1 ? ((clock.at(-1)[1] - clock[0][1]) * 100) / (clock.at(-1)[0] - clock[0][0]) : 0,
  );
  return { ...measured, share: Math.min(...shares) };
}

/** Megabytes for each table that is loaded, paused, and shown to one player. */
export async function measureIdle(count) {
  const { party, contents } = havens(count);
  const server = await startLimbo(contents, true);
  const before = await server.probe('memory');
  await inBatches(server.tables, (table) => joinLimbo(server, table, party[0].id));
  const after = await server.probe('memory');
  await server.stop();
  return { heapMb: (after.heapMb - before.heapMb) / count, rssMb: (after.rssMb - before.rssMb) / count };
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Joining and saving at a table with a long past, over the same at one with just enough to fill a page's log. */
export async function measureAge() {
  const world = PRESETS.haven('age');
  const [entry] = note(newWorld(''), 'GM', 'Something happens.', false);
  const aged = (lines, kept) => ({
    ...newContents('Haven', world),
    log: Array(lines).fill(entry),
    checkpoints: Array.from({ length: kept }, () => ({ label: 'Kept', kind: 'named', world })),
  });
  const server = await startLimbo([aged(200, 0), aged(200_000, 200)], true);
  const times = server.tables.map(() => ({ join: [], save: [] }));
  const keys = await Promise.all(
    server.tables.map(async ({ invitation }) => (await api(server, 'seats', invitation, {})).key),
  );
  const creature = Object.values(world.creatures).find(({ player }) => player).id;
  for (let round = 0; round < 25; round++) {
    for (const [index, key] of keys.entries()) {
      const startMs = performance.now();
      const seat = await connect(server, key);
      times[index].join.push(performance.now() - startMs);
      await seat.send({ do: 'sit', creature });
      const sentMs = performance.now();
      await seat.send({ do: 'say', text: 'Hello' });
      times[index].save.push(performance.now() - sentMs);
      await seat.room.leave();
    }
    await pause(30);
  }
  await server.stop();
  const ratio = (kind) => median(times[1][kind]) / median(times[0][kind]);
  return { join: ratio('join'), save: ratio('save') };
}

// The load: servers in processes of their own, and players on loopback who use the page's own line to them.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { openDatabase } from '../../server/store/database.ts';
import { createTable } from '../../server/store/directory.ts';
import { TableClient } from '../../shared/connection/table-client.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { until } from '../support/links.ts';
import { api } from '../support/seat.ts';
import { CLI, ROOT, scratchFolder } from '../support/server.ts';
import { Player, Tally, TURN_MS } from './player.ts';

const WARM_UP_MS = 4000;

async function start(script, args, ready) {
  const profile = process.env.LIMBO_PROFILE ? ['--cpu-prof', '--cpu-prof-dir', process.env.LIMBO_PROFILE] : [];
  const child = fork(script, args, {
    execArgv: ['--expose-gc', '--import', join(import.meta.dirname, 'probe.js'), ...profile],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  await until(() => ready.test(output));
  const server = {
    origin: /http:\/\/[\d.:]+/.exec(output)[0],
    hostKey: /#host=(\S+)/.exec(output)?.[1],
    /** Whatever is connected to it, to be closed when it stops. */
    pages: [],
    /** See probe.ts. */
    async probe(request = 'cpu') {
      child.send(request);
      const [used] = await Promise.race([once(child, 'message'), exited.then(() => [])]);
      if (!used) throw new Error('The server died.');
      return used;
    },
    async stop() {
      for (const page of server.pages) page.close();
      child.kill(profile.length > 0 ? 'SIGTERM' : 'SIGKILL');
      await exited;
    },
  };
  return server;
}

export const startBareRoom = () => start(join(import.meta.dirname, 'bare-room.js'), [], /Listening/);

/** The real server, on a data folder that holds these tables. */
export async function startLimbo(contents, paused) {
  const data = scratchFolder();
  const database = await openDatabase(data);
  const tables = [];
  for (const each of contents) tables.push(await createTable(database, each, paused));
  await database.destroy();
  const server = await start(join(ROOT, ...CLI), ['serve', '--port', '0', '--data', data], /Tables are saved/);
  return Object.assign(server, { tables });
}

/** A page's line, which counts its `disconnects`, notes when it was last `updatedMs`, and calls any `onUpdate`. */
export async function openPage(server, key) {
  const page = new TableClient(
    { origin: server.origin, key },
    {
      onUpdate() {
        page.updatedMs = performance.now();
        page.onUpdate?.();
      },
      onOffline: () => page.disconnects++,
    },
  );
  page.disconnects = 0;
  server.pages.push(page);
  void page.keepOpen();
  await until(() => page.online);
  return page;
}

/** Gives a command that must be carried out. */
export async function give(page, command) {
  const reply = await page.send(command);
  if (!reply.ok) throw new Error(`${command.do}: ${reply.reason}`);
  return reply.made;
}

/** Takes a seat and a character. */
export async function sitDown(server, { invitation }, creature) {
  const page = await openPage(server, (await api(server, 'seats', invitation, {})).key);
  await give(page, { do: 'sit', creature });
  return page;
}

/** Does the work for each item, a few at a time. */
export async function inBatches(items, work) {
  const results = [];
  for (let first = 0; first < items.length; first += 25)
    results.push(
      ...(await Promise.all(items.slice(first, first + 25).map((item, index) => work(item, first + index)))),
    );
  return results;
}

/** Has the players play until the work is done. */
export async function whilePlaying(players, work) {
  const timer = setInterval(() => players.forEach((player) => player.poll(performance.now())), 10);
  const result = await work();
  clearInterval(timer);
  return result;
}

/** After a warm-up: the server's CPU in ms a second, its longest stall, and the kB a second that each player is sent. */
export const measureLoad = (server, players, seconds) =>
  whilePlaying(players, async () => {
    await pause(WARM_UP_MS);
    const before = await server.probe();
    const startMs = performance.now();
    await pause(seconds * 1000);
    const after = await server.probe();
    const perSecond = (key) => ((after[key] - before[key]) * 1000) / (performance.now() - startMs);
    return { cpuMs: perSecond('cpuMs'), stallMs: after.stallMs, kB: perSecond('sentBytes') / players.length / 1000 };
  });

/** Starts timing a page's clock. The function returned gives the share of game time lost since. */
function timeClock(page) {
  const { tick, updatedMs } = page;
  // A running table tells each page the time every second, so one that has been silent for longer has stopped.
  return () => 1 - ((page.tick - tick) * 100) / (Math.max(page.updatedMs, performance.now() - 2000) - updatedMs);
}

/**
 * Plays those verbs at each of some running copies of a scene, all on one real server. `lost` is the share of game time
 * that the slowest table lost. `afterwards` may measure more, before the server stops.
 */
export async function measurePlay({ world, ids, islandYd }, { verbs, seconds, copies = 1, afterwards }) {
  const contents = Array.from({ length: copies }, (_, copy) =>
    newContents('Field', { ...world, secret: `field ${copy}` }),
  );
  const server = await startLimbo(contents, false);
  const tally = new Tally();
  const players = await inBatches(
    server.tables.flatMap((table) => ids.map((id) => ({ table, id }))),
    async ({ table, id }, seed) => new Player(await sitDown(server, table, id), { seed, islandYd, tally, verbs }),
  );
  const clocks = pause(WARM_UP_MS).then(() => players.map(({ page }) => timeClock(page)));
  const measured = {
    ...(await measureLoad(server, players, seconds)),
    lost: Math.max(0, ...(await clocks).map((lost) => lost())),
    disconnects: players.reduce((sum, { page }) => sum + page.disconnects, 0),
    /** The share of the commands that were due which were carried out. */
    played: tally.accepted() / ((players.length * (1000 * seconds + WARM_UP_MS)) / TURN_MS),
    ...(await afterwards?.(players)),
  };
  await server.stop();
  return { ...measured, tally };
}

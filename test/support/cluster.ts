import { Redis } from 'ioredis';
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';
import { startPostgres, startRedis } from './daemons.ts';
import { chatter, linked, seated, until } from './links.ts';
import { download } from './seat.ts';
import { startServer } from './server.ts';

/** Gives a suite its own Redis and PostgreSQL. */
export function withServices() {
  const services = {
    async startProcess(database, { flags = [], ...options } = {}) {
      const shared = ['--redis', services.redis.url, '--database', database, '--log-level', 'debug'];
      const server = await startServer({ ...options, flags: [...shared, ...flags] });
      onTestFinished(() => server.discard());
      return server;
    },
    /** Two processes, started at the same moment on an empty database. */
    async startPair(...options) {
      const database = await services.postgres.newDatabase();
      const servers = await Promise.all([0, 1].map((index) => services.startProcess(database, options[index])));
      return { database, servers };
    },
  };
  beforeAll(async () => {
    services.redis = await startRedis();
    services.postgres = await startPostgres();
  });
  // An earlier test may have left either stopped, and has left processes in Redis that a new one would wait for.
  beforeEach(async () => {
    await Promise.all([services.redis.start(), services.postgres.start()]);
    const redis = new Redis(services.redis.url);
    await redis.flushall();
    await redis.quit();
  });
  afterAll(() => Promise.all([services.redis?.discard(), services.postgres?.discard()]));
  return services;
}

export const liveRooms = async (server) =>
  Number(/^limbo_tables (\d+)/m.exec(await download(server, 'metrics', server.hostKey))[1]);

/** The GM comes first, so the process that `first` reaches has the room. Then three players talk, on a running clock. */
export async function play(table, first, rest) {
  const gm = await linked(first.origin, table.gmKey);
  const players = await Promise.all(['A', 'B', 'C'].map((name) => seated(rest, table.invitation, { name })));
  const talk = chatter(players);
  onTestFinished(() => ([gm, ...players].forEach((link) => link.close()), talk.stop()));
  await gm.send({ do: 'run', speed: 10 });
  async function goesOn() {
    const said = talk.acknowledged.length;
    await until(() => talk.acknowledged.length > said + 12, 'the players are heard');
  }
  await goesOn();
  return { gm, players, talk, goesOn };
}

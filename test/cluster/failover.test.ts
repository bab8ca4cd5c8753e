import { expect, onTestFinished, test } from 'vitest';
import { secondOf } from '../../shared/core/time.ts';
import { Film } from '../../shared/protocol/film.ts';
import { liveRooms, play, withServices } from '../support/cluster.ts';
import { freePort, query } from '../support/daemons.ts';
import { fetched, SAMPLES, upload } from '../support/images.ts';
import { audit, linked, until } from '../support/links.ts';
import { startNginx } from '../support/nginx.ts';
import { api, connect, download, makeTable } from '../support/seat.ts';

const services = withServices();

/** Waits until every link has rejoined. The time is reported, not judged: a busy machine may take longer. */
async function failOver(what, links, fault) {
  const [visits, startMs] = [links.map((link) => link.visits), performance.now()];
  const seconds = () => ((performance.now() - startMs) / 1000).toFixed(1);
  fault();
  await until(() => links.every((link, index) => !link.online || link.visits > visits[index]), 'the links notice');
  const noticed = seconds();
  await until(() => links.every((link, index) => link.online && link.visits > visits[index]), 'the links rejoin');
  process.stdout.write(`${what}: noticed after ${noticed} s, all back after ${seconds()} s\n`);
}

test.each(['SIGKILL', 'SIGSTOP', 'SIGTERM'])(
  'behind nginx, after %s to the owner everyone plays on at the other process, and nothing is lost',
  async (signal) => {
    const { servers } = await services.startPair();
    // Without TLS, which Node cannot be told to trust once it runs.
    const nginx = await startNginx(await freePort(), servers, { tls: false });
    onTestFinished(() => nginx.discard());
    const table = await makeTable(servers[0], 'haven');
    const { gm, players, talk, goesOn } = await play(table, nginx, nginx);
    const [owner, other] = (await liveRooms(servers[0])) ? servers : servers.toReversed();
    const seen = secondOf(gm.tick);
    await failOver(`${signal}, behind nginx`, [gm, ...players], () => process.kill(owner.pid, signal));
    expect(secondOf(gm.tick)).toBeGreaterThanOrEqual(seen);
    await goesOn();
    const acknowledged = await talk.stop();
    expect(audit(await download(other, 'log', table.gmKey), acknowledged)).toEqual({ lost: [], doubled: 0 });
    expect([await liveRooms(other), gm.view.table.fault, gm.view.table.paused]).toEqual([1, null, false]);
  },
);

test('an owner that was frozen cannot write when it wakes, and sends its pages to the new one', async () => {
  const { database, servers } = await services.startPair();
  const [owner, other] = servers;
  const table = await makeTable(owner, 'haven');
  // This page never gives up on its socket.
  const patient = await connect(owner, table.gmKey);
  const { gm, players, talk } = await play(table, owner, other);
  await failOver('SIGSTOP, through the other process', players, () => process.kill(owner.pid, 'SIGSTOP'));
  gm.close();
  const stale = patient.send({ do: 'say', text: 'From the old room' }).catch(() => ({ ok: false }));
  const acknowledged = await talk.stop();
  expect(await (await joined(other, table)).send({ do: 'pause' })).toMatchObject({ ok: true });
  const stored = () =>
    query(
      database,
      `select tick, world, owner, fence, (select count(*) from log) from tables where id = '${table.id}'`,
    );
  const before = await stored();

  process.kill(owner.pid, 'SIGCONT');
  await until(async () => !patient.open && (await liveRooms(owner)) === 0, 'the old room closes');
  expect([(await stale).ok, await stored()]).toEqual([false, before]);

  expect(await (await joined(owner, table)).send({ do: 'say', text: 'By way of it' })).toMatchObject({ ok: true });
  const log = await download(owner, 'log', table.gmKey);
  expect(audit(log, acknowledged)).toEqual({ lost: [], doubled: 0 });
  expect([log.includes('From the old room'), log.includes('By way of it')]).toEqual([false, true]);
  expect(await Promise.all(servers.map(liveRooms))).toEqual([0, 1]);
});

async function joined(server, table) {
  const link = await linked(server.origin, table.gmKey);
  onTestFinished(() => link.close());
  return link;
}

test('a Crossing goes on at the other process, with a picture, a note and its recording', async () => {
  const { servers } = await services.startPair();
  const [owner, other] = servers;
  const game = await api(owner, 'games', owner.hostKey, { code: 'over' });
  const { gmKey } = (await api(owner, 'tables', owner.hostKey)).tables.find(({ id }) => id === game.table);
  const gm = await connect(owner, gmKey);
  const wren = await linked(other.origin, game.key);
  onTestFinished(() => wren.close());
  const { hash: picture } = await upload(other, game.key, SAMPLES.webp);
  await wren.send({ do: 'token', picture });
  await gm.send({ do: 'showNote', note: (await gm.send({ do: 'note', title: 'Omen', text: 'Row.' })).made });
  await until(async () => (await api(other, 'evenings', game.key)).evenings.length > 0, 'it is recorded');
  await failOver('SIGKILL, in a Crossing', [wren], () => process.kill(owner.pid, 'SIGKILL'));

  const { tick } = wren;
  await until(() => wren.tick > tick + 20, 'the clock runs');
  expect((await fetched(other, game.key, picture)).bytes).toEqual(SAMPLES.webp);
  expect([Object.values(wren.view.journal).at(-1).title, wren.view.table.fault]).toEqual(['Omen', null]);
  const { evenings } = await api(other, 'evenings', game.key);
  const film = await Film.of(JSON.parse(await download(other, 'evenings/1', game.key)), 'players');
  const ticks = film.frames.map((frame) => frame.tick);
  expect([evenings.length, ticks[0] <= tick, ticks.at(-1) > tick]).toEqual([1, true, true]);
  expect(film.viewAt(ticks.length - 1).roster).toEqual(wren.view.roster);
});

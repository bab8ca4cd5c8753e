import { copyFileSync, rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../server/store/database.ts';
import { apply } from '../../shared/game/game.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api, connect, join, makeTable } from '../support/seat.ts';
import { scratchFolder, serveWorld, startServer } from '../support/server.ts';
import Sqlite from 'libsql';

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s on a running clock, all that was seen is back, and paused',
  async (signal) => {
    let server = await startServer();
    onTestFinished(() => server.discard());
    const table = await makeTable(server, 'haven');
    const [gm, player] = [await connect(server, table.gmKey), await join(server, table, { name: 'Ada', iq: 14 })];
    await gm.send({ do: 'run', speed: 10 });
    await expect.poll(() => player.tick).toBeGreaterThan(table.tick + 20);
    await player.send({ do: 'claim' });
    const { made } = await gm.send({ do: 'spawn', sheet: { name: 'Last word' } });
    expect(await server.kill(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
    await expect.poll(() => player.open).toBe(false);

    const before = server;
    server = await server.restart();
    const [gmAgain, again] = [await connect(server, gm.key), await connect(server, player.key)];
    expect([server.hostLink, server.invitation]).toEqual([before.hostLink, before.invitation]);
    expect([again.view.self.id, again.view.table.paused]).toEqual([player.view.self.id, true]);
    expect(Math.floor(again.tick / 10)).toBeGreaterThanOrEqual(Math.floor(player.tick / 10));
    expect(again.log.slice(0, player.log.length)).toEqual(player.log);
    expect(gmAgain.view.creatures[made].name).toBe('Last word');
  },
);

test('someone who joins a table at its limits is sent all of it', async () => {
  const { world, named, ...table } = scene({ Builder: { will: 18, player: false, ...ANARCH } }, { raw: null });
  table.claim('Builder');
  const as = named('Builder').id;
  const fill = (orderFor) => {
    for (let count = 0; apply(world, { role: 'gm' }, orderFor({ x: count % 50, y: Math.floor(count / 50) })).ok;)
      count++;
  };
  fill((at) => ({ do: 'shape', as, feature: 'hut', at }));
  fill((at) => ({ do: 'pocket', substance: 'air', radius: 1, at }));
  fill((at) => ({ do: 'spawn', sheet: { name: `Guest ${at.x} ${at.y}` }, at, player: true }));
  const server = await serveWorld(world);
  onTestFinished(() => server.discard());
  const [listed] = (await api(server, 'tables', server.hostKey)).tables;
  for (const { view } of [await connect(server, listed.gmKey), await join(server, listed)]) {
    const counts = [view.creatures, view.shapes, view.pockets].map((section) => Object.keys(section).length);
    expect(counts).toEqual([LIMITS.creatures, LIMITS.edits, LIMITS.pockets]);
  }
});

test('a character that was deleted and saved comes back, in its seat, from a checkpoint after a restart', async () => {
  let server = await startServer();
  onTestFinished(() => server.discard());
  const table = await makeTable(server);
  const [gm, player] = [await connect(server, table.gmKey), await join(server, table, { name: 'Ada' })];
  const { self } = player.view;
  await gm.send({ do: 'remove', who: self.id });
  await gm.send({ do: 'pass', seconds: 5 });
  await server.kill();
  server = await server.restart();
  const [gmAgain, again] = [await connect(server, gm.key), await connect(server, player.key)];
  expect([again.view.self, gmAgain.view.gm.undo]).toEqual([null, '+5s']);
  await gmAgain.send({
    do: 'rewind',
    to: Object.values(gmAgain.view.checkpoints).find(({ label }) => label === 'Before: Ada is gone').id,
  });
  await expect.poll(() => again.view.self).toEqual(self);
});

test('a write that found the database locked by another program spoils none after it', async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const database = await openDatabase(folder);
  const other = new Sqlite(joinPath(folder, 'limbo.sqlite'));
  const note = (target, id) => target.insertInto('processes').values({ id, address: '', alive_until: 0 }).execute();
  other.exec('begin immediate');
  await expect(database.deleteFrom('processes').execute()).rejects.toThrow(/locked/);
  await expect(database.transaction().execute((each) => each.deleteFrom('seats').execute())).rejects.toThrow(/locked/);
  other.exec('rollback');
  await note(database, 'a');
  await database.transaction().execute((each) => note(each, 'b'));
  expect(other.prepare('select id from processes order by id').all()).toEqual([{ id: 'a' }, { id: 'b' }]);
  await database.destroy();
});

test('once the server has stopped, the one database file holds everything', async () => {
  const server = await startServer();
  onTestFinished(() => server.discard());
  await server.kill('SIGTERM');
  const copy = joinPath(server.data, 'copy.sqlite');
  copyFileSync(joinPath(server.data, 'limbo.sqlite'), copy);
  expect(new Sqlite(copy).prepare('select name from tables').all()).toEqual([{ name: 'The Keeper’s haven' }]);
});

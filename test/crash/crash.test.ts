import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { audit, chatter, linked, seated, until } from '../support/links.ts';
import { scene } from '../support/scene.ts';
import { api, download, makeTable } from '../support/seat.ts';
import { limbo, scratchFolder, serveWorld, startServer } from '../support/server.ts';
import { crashOften } from './crash.ts';

async function started(options) {
  const server = await startServer(options);
  onTestFinished(() => server.discard());
  return server;
}

function closing(link) {
  onTestFinished(() => link.close());
  return link;
}

test('SIGKILL under load loses no acknowledged command and no second that was seen, and doubles none', async () => {
  const { acknowledged, ...faults } = await crashOften(4);
  expect(faults).toEqual({ lost: 0, doubled: 0, wentBack: 0 });
  expect(acknowledged).toBeGreaterThan(6);
});

test('when the disk takes no more, the table pauses, lets people in, tells them why and acknowledges nothing that is not saved', async () => {
  const server = await started({ wrap: ['sh', '-c', 'ulimit -f 2000; exec "$@"', 'sh'] });
  const table = await makeTable(server);
  const gm = closing(await linked(server.origin, table.gmKey));
  const { key } = await api(server, 'seats', table.invitation, {});
  await gm.send({ do: 'run', speed: 1 });
  const talk = chatter([gm]);
  await until(() => gm.view.table.fault);
  const acknowledged = await talk.stop();
  expect([gm.view.table.paused, gm.view.table.fault, (await fetch(`${server.origin}/healthz`)).status]).toEqual([
    true,
    expect.stringMatching(/disk/),
    200,
  ]);
  gm.close();
  await expect.poll(() => download(server, 'metrics', server.hostKey)).toContain('limbo_tables 0');
  // What room is left goes to the smallest write there is.
  let refusal;
  for (let count = 0; !refusal; count++)
    ({ reason: refusal } = await api(server, `tables/${table.id}`, server.hostKey, { name: `Name ${count}` }));
  const player = closing(await linked(server.origin, key));
  const { reason } = await player.send({ do: 'create', sheet: { name: 'Ilse' } });
  expect([refusal, reason, player.view.table.fault, (await api(server, 'seats', table.invitation, {})).reason]).toEqual(
    Array(4).fill(expect.stringMatching(/disk.*full/)),
  );
  await server.kill();
  const again = await started({ data: server.data });
  expect(audit(await download(again, 'log', table.gmKey), acknowledged)).toEqual({ lost: [], doubled: 0 });
});

test('a rule that throws stops its own table, and another plays on', async () => {
  const { world } = scene({ A: {} });
  for (const creature of Object.values(world.creatures)) creature.seconds = null;
  const server = await serveWorld(world);
  onTestFinished(() => server.discard());
  await makeTable(server, 'haven');
  const [broken, sound] = await Promise.all(
    (await api(server, 'tables', server.hostKey)).tables.map(async ({ gmKey }) =>
      closing(await linked(server.origin, gmKey)),
    ),
  );
  for (const gm of [sound, broken]) await gm.send({ do: 'run', speed: 10 });
  await until(() => broken.view.table.fault);
  const { tick } = sound;
  await until(() => sound.tick > tick + 20);
  expect([broken.view.table.paused, sound.view.table.paused]).toEqual([true, false]);
});

test('a backup that is made under load opens, with all that was acknowledged before it', async () => {
  const server = await started();
  const table = await makeTable(server, 'haven');
  const talk = chatter([closing(await seated(server, table.invitation, { name: 'Ilse' }))]);
  await until(() => talk.acknowledged.length > 5);
  const [before, data] = [[...talk.acknowledged], join(scratchFolder(), 'copy')];
  expect(await limbo('backup', data, '--data', server.data)).toMatchObject({ code: 0 });
  await talk.stop();
  expect([
    await limbo('backup', data, '--data', server.data),
    await limbo('backup', data, '--data', join(data, 'none')),
  ]).toMatchObject([
    { code: 2, stderr: expect.stringMatching(/holds saved tables already/) },
    { code: 2, stderr: expect.stringMatching(/no saved tables/) },
  ]);
  expect(statSync(join(data, 'limbo.sqlite')).mode & 0o077).toBe(0);
  expect(audit(await download(await started({ data }), 'log', table.gmKey), before)).toEqual({ lost: [], doubled: 0 });
});

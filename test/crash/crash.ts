import { setTimeout as pause } from 'node:timers/promises';
import { secondOf } from '../../shared/core/time.ts';
import { audit, chatter, linked, seated, until } from '../support/links.ts';
import { download, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

/** Kills the real server that many times, at random moments, while two tables run with three players each. */
export async function crashOften(kills) {
  let server = await startServer();
  const tables = await Promise.all(
    ['haven', 'fight'].map(async (scene) => {
      const table = await makeTable(server, scene);
      const players = await Promise.all(
        [0, 1, 2].map((index) => seated(server, table.invitation, { name: `Player ${index}` })),
      );
      return { ...table, players, gm: await linked(server.origin, table.gmKey), talk: chatter(players), marks: [] };
    }),
  );
  const links = tables.flatMap(({ gm, players }) => [gm, ...players]);
  try {
    let wentBack = 0;
    for (let kill = 0; kill < kills; kill++) {
      for (const { gm } of tables) await gm.send({ do: 'run', speed: 60 });
      await pause(Math.random() * 400);
      // Talk is only in the log. This changes the world itself, and races with the kill.
      const mark = { do: 'landmark', name: `Mark ${kill}`, kind: 'landmark', at: { x: 1e6, y: kill } };
      const marking = tables.map(async ({ gm, marks }) => (await gm.send(mark)).ok && marks.push(mark.name));
      await pause(Math.random() * 20);
      await server.kill('SIGKILL');
      await until(() => links.every(({ online }) => !online));
      const seen = tables.map(({ gm }) => secondOf(gm.tick));
      server = await server.restart();
      await until(() => links.every(({ online }) => online), 'every table opens');
      await Promise.all(marking);
      wentBack += tables.filter(({ gm }, index) => secondOf(gm.tick) < seen[index] || gm.view.table.fault).length;
    }
    const audits = await Promise.all(
      tables.map(async ({ talk, gmKey, gm, marks }) => {
        const lines = await talk.stop();
        const { lost, doubled } = audit(await download(server, 'log', gmKey), lines);
        const names = Object.values(gm.view.landmarks).map(({ name }) => name);
        return {
          acknowledged: lines.length + marks.length,
          lost: [...lost, ...marks.filter((name) => !names.includes(name))],
          doubled: doubled + names.length - new Set(names).size,
        };
      }),
    );
    const sum = (count) => audits.reduce((total, each) => total + count(each), 0);
    return {
      acknowledged: sum((each) => each.acknowledged),
      lost: sum((each) => each.lost.length),
      doubled: sum((each) => each.doubled),
      wentBack,
    };
  } finally {
    for (const link of links) link.close();
    await Promise.all(tables.map(({ talk }) => talk.stop()));
    await server.discard();
  }
}

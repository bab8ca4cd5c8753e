// A first view arrives in parts, nearest first.
import { expect, onTestFinished, test } from 'vitest';
import { TableClient } from '../../shared/connection/table-client.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { view } from '../../shared/game/view/index.ts';
import { readUpdate } from '../../shared/protocol/messages.ts';
import { ViewReader } from '../../shared/protocol/view-reader.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { distance, ORIGIN } from '../../shared/space/vector.ts';
import { LiveTable } from '../../shared/table/live-table.ts';
import { memoryHost } from '../../shared/table/memory.ts';
import { linked, until } from '../support/links.ts';
import { proxyTo } from '../support/proxy.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { api } from '../support/seat.ts';
import { serveWorld } from '../support/server.ts';

/** A wide hold with a spiral of huts and ponds, built in no order of distance. */
function village() {
  const table = scene({ A: { ...ANARCH, will: 16 } }, { raw: null });
  table.do('gm', { do: 'grant', who: 'A', radius: 140 });
  table.wait(140);
  for (let index = 0; index < 200; index++) {
    const awayYd = 10 + ((index * 37) % 120);
    const at = { x: awayYd * Math.cos(index), y: awayYd * Math.sin(index) };
    table.do('gm', { do: 'shape', as: 'A', feature: index % 2 ? 'hut' : 'pond', at });
  }
  table.wait(140);
  return table;
}

test('the parts add up to the view: the panels first, and then the map from the nearest outward', async () => {
  const { world, named } = village();
  const host = memoryHost(newContents('T', world), (error) => expect.unreachable(error));
  host.store.addSeat('seat', named('A').id);
  const table = await LiveTable.open(host);
  const parts = [];
  table.join({ credential: { kind: 'player', table: '', seat: 'seat' }, send: (text) => parts.push(text), close() {} });
  await table.pulse();

  const reader = new ViewReader();
  const wholes = parts.map((text) => Boolean(reader.take(text)));
  expect(parts.length).toBeGreaterThan(3);
  expect(wholes.indexOf(true)).toBe(parts.length - 1);
  expect(reader.view).toMatchObject(
    JSON.parse(JSON.stringify(view(world, { role: 'player', creature: named('A').id }))),
  );
  expect(readUpdate(parts[0]).patch.self.sheet.name).toBe('A');

  const { frames } = reader.view;
  const nearest = parts.map((text) => {
    const { areas, shapes } = readUpdate(text).patch;
    const places = [
      ...Object.values(areas).map(({ leg }) => onPlane(frames, leg, world.tick)),
      ...Object.values(shapes).map(({ disc }) => disc),
    ];
    return Math.min(...places.map((at) => distance(at, ORIGIN)));
  });
  expect(nearest).toEqual(nearest.toSorted((a, b) => a - b));
});

test('a line too slow to bring the view within its patience is kept, and what happens meanwhile follows in order', async () => {
  const { world, named } = village();
  const server = await serveWorld(world);
  const [[table], proxy] = [(await api(server, 'tables', server.hostKey)).tables, await proxyTo(server)];
  const { key } = await api(server, 'seats', table.invitation, {});
  const [gm, fast] = [await linked(server.origin, table.gmKey), await linked(server.origin, key)];
  await fast.send({ do: 'sit', creature: named('A').id });

  // At first, one part takes two spells of the client's patience.
  proxy.bytesPerSecond = 5000;
  const heard = { parts: 0, offline: 0, lines: [] };
  const slow = new TableClient(
    { origin: proxy.origin, key },
    {
      onPart: () => heard.parts++,
      onOffline: () => heard.offline++,
      onUpdate: ({ log, fresh }) => fresh || heard.lines.push(...log.map(({ text }) => text)),
    },
  );
  onTestFinished(() => ([proxy, gm, fast, slow].forEach((each) => each.close()), server.discard()));
  void slow.keepOpen();
  await until(() => heard.parts > 0);
  proxy.bytesPerSecond = 100_000;
  expect([slow.view, slow.online, (await slow.send({ do: 'stop' })).reason]).toEqual([
    null,
    false,
    'stop was not sent: the map is still loading.',
  ]);
  await gm.send({ do: 'pocket', substance: 'fire', at: { x: 20, y: 0 }, radius: 9, over: true });
  for (const text of ['One', 'Two', 'Three']) await gm.send({ do: 'say', text });

  await until(() => heard.lines.length >= 3);
  expect([heard.offline, heard.lines.map((text) => /One|Two|Three/.exec(text)?.[0])]).toEqual([
    0,
    ['One', 'Two', 'Three'],
  ]);
  await expect.poll(() => fast.view).toEqual(slow.view);
  expect(Buffer.concat(proxy.received).length).toBeGreaterThan(3 * LIMITS.pieceBytes);
});

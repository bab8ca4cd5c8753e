import { Client } from '@colyseus/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { KEY_ENDINGS } from '../../shared/protocol/messages.ts';
import { bench } from '../support/bench.ts';
import { scene } from '../support/scene.ts';
import { api, connect, join, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

async function seated() {
  const table = await makeTable(server);
  return { table, gm: await connect(server, table.gmKey), ada: await join(server, table, { name: 'Ada' }) };
}

const seatOf = (gm, { key }) => Object.keys(gm.view.gm.seats).find((id) => gm.view.gm.seats[id].key === key);
const whyNot = async (key) => (await api(server, 'enter', key, {})).reason;

async function restart() {
  await server.kill();
  server = await server.restart();
}

async function party() {
  const table = bench({ world: scene({ Mira: {}, Brann: {}, Zeth: {} }).world });
  const { enter } = table;
  return {
    ...table,
    gm: await enter(),
    mira: await enter('Mira'),
    brann: await enter('Brann'),
    visitor: await enter('new'),
  };
}

test('the GM is shown every seat, and Renew ends those with no character', async () => {
  const { table, gm, ada } = await seated();
  const [left, waiting] = [await join(server, table), await join(server, table)];
  await left.room.leave();
  const neverCame = await api(server, 'seats', table.invitation, {});
  const listed = (page) => Object.values(page.view.gm.seats).map(({ key, here }) => [key, here]);
  await expect
    .poll(() => listed(gm))
    .toEqual([
      [ada.key, true],
      [left.key, false],
      [waiting.key, true],
      [neverCame.key, false],
    ]);
  const reserved = await api(server, 'enter', left.key, {});
  await gm.send({ do: 'renew' });
  await expect.poll(() => waiting.open).toBe(false);
  const late = await new Client(server.origin).consumeSeatReservation(reserved);
  await new Promise((resolve) => late.onLeave(resolve));
  expect([listed(gm), ada.open]).toEqual([[[ada.key, true]], true]);
  await restart();
  for (const { key } of [left, waiting, neverCame]) expect(await whyNot(key)).toBe(KEY_ENDINGS.seatEmpty);
  expect(listed(await connect(server, gm.key))).toEqual([[ada.key, false]]);
});

test('each key that has stopped working says why, and one that never worked says nothing', async () => {
  const { table, gm, ada } = await seated();
  const [bo, { watchKey }] = [await join(server, table, { name: 'Bo' }), gm.view.gm];
  await gm.send({ do: 'removeSeat', seat: seatOf(gm, ada) });
  await gm.send({ do: 'renew' });
  await api(server, `tables/${table.id}`, server.hostKey, { renewGmKey: true });
  await api(server, `tables/${table.id}`, server.hostKey, { deleted: true });
  const doors = [ada.key, table.invitation, watchKey, gm.key, bo.key, 'guess'].map((key) => api(server, 'key', key));
  expect(await Promise.all(doors)).toEqual([
    ...['seatRemoved', 'invitationRenewed', 'watchRenewed', 'gmRenewed', 'tableDeleted'].map((cause) => ({
      status: 403,
      reason: KEY_ENDINGS[cause],
      ended: { table: table.id, cause },
    })),
    { status: 403, reason: expect.stringMatching(/does not open anything/) },
  ]);
});

test('a request waits for a GM who is away, and a notice for its player, across restarts', async () => {
  const { table, gm, ada } = await seated();
  const [visitor, creature] = [await join(server, table), ada.view.self.id];
  await visitor.send({ do: 'askForCharacter', creature });
  await restart();
  const gmAgain = await connect(server, gm.key);
  const seat = seatOf(gmAgain, visitor);
  expect(gmAgain.view.gm.seats[seat]).toMatchObject({ creature: null, wants: creature });
  await gmAgain.send({ do: 'assign', seat, creature });
  await restart();
  expect((await connect(server, visitor.key)).view).toMatchObject({
    self: { id: creature },
    table: { wants: null, notice: null },
  });
  const back = await connect(server, ada.key);
  expect([back.view.self, back.view.table.notice]).toEqual([
    null,
    expect.stringMatching(/gave Ada to someone who asked/),
  ]);
  await back.send({ do: 'dismissNotice' });
  await restart();
  expect((await connect(server, ada.key)).view.table.notice).toBeNull();
});

test('nothing that a player sends takes a seated character, whether its player is here or away', async () => {
  const { gm, mira, visitor, idOf } = await party();
  const creature = idOf('Mira');
  const tryAll = async () => {
    await visitor.do({ do: 'askForCharacter', creature });
    for (const command of [
      { do: 'sit', creature },
      { do: 'assign', seat: 'new', creature },
      { do: 'removeSeat', seat: 'Mira' },
    ])
      expect((await visitor.send(command)).ok).toBe(false);
    expect([visitor.view.self, gm.view.gm.seats.Mira.creature]).toEqual([null, creature]);
  };
  await tryAll();
  await mira.leave();
  await tryAll();
});

test('a request can be refused or withdrawn, ends with picking someone, and shows to no other player', async () => {
  const { gm, brann, visitor, idOf } = await party();
  const ask = (name) => visitor.send({ do: 'askForCharacter', creature: name && idOf(name) });
  expect((await ask('Zeth')).reason).toBe('Nobody else is playing Zeth.');
  await ask('Mira');
  expect([visitor.view.table.wants, brann.view.table.wants]).toEqual([idOf('Mira'), null]);
  await gm.do({ do: 'turnDown', seat: 'new' });
  expect(visitor.view.table).toMatchObject({ wants: null, notice: 'The GM did not let you in as Mira.' });
  await ask('Mira');
  await ask(null);
  expect((await gm.send({ do: 'turnDown', seat: 'new' })).reason).toMatch(/not asking/);
  await ask('Mira');
  await visitor.do({ do: 'sit', creature: idOf('Zeth') });
  expect([gm.view.gm.seats.new.wants, brann.view.table.notice]).toEqual([null, null]);
});

test('both sides of a reassignment are told, and so is a player whose character is removed', async () => {
  const { gm, mira, brann, visitor, idOf } = await party();
  await gm.do({ do: 'assign', seat: 'Brann', creature: idOf('Mira') });
  expect([mira, brann, visitor].map(({ view }) => view.table.notice)).toEqual([
    'The GM gave Mira to another player.',
    'The GM gave you Mira to play, in place of Brann.',
    null,
  ]);
  await gm.do({ do: 'assign', seat: 'Brann', creature: null });
  expect(brann.view.table.notice).toBe('The GM freed your seat, so you no longer play Mira.');
  await visitor.do({ do: 'sit', creature: idOf('Zeth') });
  await gm.do({ do: 'remove', who: idOf('Zeth') });
  expect([visitor.view.table.characterGone, mira.view.table.characterGone]).toEqual([true, false]);
});

test('no player or watcher is sent another seat’s key', async () => {
  const { table, gm, ada } = await seated();
  const others = [await join(server, table), await connect(server, gm.view.gm.watchKey)];
  await others[0].send({ do: 'askForCharacter', creature: ada.view.self.id });
  await gm.send({ do: 'viewAs', creature: ada.view.self.id });
  expect(JSON.stringify([gm.view, ...others.map(({ updates }) => updates)])).not.toContain(ada.key);
});

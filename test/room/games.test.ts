// The tables that "Play now" makes.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { gamesToErase } from '../../shared/table/games.ts';
import { api, connect, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

const GM_ONLY = 'Only the GM can do that.';
const host = (path, body) => api(server, path, server.hostKey, body);
const start = (code = 'test') => host('games', { code });
const listed = async (id) => (await host('tables')).tables.find((table) => table.id === id);
const gmOf = async ({ table }) => connect(server, (await listed(table)).gmKey);
const guestOf = async ({ invitation }) => connect(server, (await api(server, 'seats', invitation, {})).key);
const idOf = ({ view }, wanted) => Object.keys(view.roster).find((id) => view.roster[id].name === wanted);
const botsOf = (gm) => () =>
  Object.keys(gm.view.roster).flatMap((id) => (gm.view.creatures[id].secrets.policy ? gm.view.roster[id].name : []));

async function finish(game) {
  const gm = await gmOf(game);
  await gm.send({ do: 'finish' });
  await gm.room.leave();
}

test('a game runs at once, its starter is the holder, and bots play whoever nobody is playing', async () => {
  const game = await start(' abc-1 ');
  const first = await connect(server, game.key);
  expect(first.view).toMatchObject({
    self: { sheet: { name: 'Wren' } },
    table: { name: 'Crossing ABC-1', paused: false, game: { invitation: game.invitation, mayPause: true } },
  });
  const gm = await gmOf(game);
  await expect.poll(botsOf(gm)).toEqual(['Brann', 'Galen', 'Mira']);

  const friend = await guestOf(game);
  expect((await friend.send({ do: 'sit', creature: idOf(friend, 'Wren') })).reason).toContain('Someone else');
  expect((await friend.send({ do: 'create', sheet: { name: 'Zeth' } })).reason).toContain('its own four');
  await friend.send({ do: 'sit', creature: idOf(friend, 'Mira') });
  await expect.poll(botsOf(gm)).toEqual(['Brann', 'Galen']);
  await first.room.leave();
  await expect.poll(botsOf(gm)).toEqual(['Wren', 'Brann', 'Galen']);
  expect(gm.view.gm.undo).toBeNull();

  expect((await friend.send({ do: 'sit', creature: idOf(friend, 'Wren') })).ok).toBe(true);
  expect((await connect(server, game.key)).view.table.notice).toBe('Someone took Wren while you were away.');
});

test('a player can pause only alone, and anyone can go on, also after a restart', async () => {
  const game = await start();
  const first = await connect(server, game.key);
  expect((await first.send({ do: 'pause' })).ok).toBe(true);
  const friend = await guestOf(game);
  expect((await friend.send({ do: 'run', speed: 60 })).reason).toBe(GM_ONLY);
  expect((await friend.send({ do: 'run', speed: 1 })).ok).toBe(true);
  expect((await first.send({ do: 'pause' })).reason).toBe(GM_ONLY);

  await server.kill();
  server = await server.restart();
  const back = await connect(server, game.key);
  expect(back.view.table.paused).toBe(true);
  const gm = await gmOf(game);
  expect((await back.send({ do: 'run', speed: 1 })).reason).toBe(GM_ONLY);
  await gm.room.leave();
  await expect.poll(() => back.view.table.gmPresent).toBe(false);
  expect((await back.send({ do: 'run', speed: 1 })).ok).toBe(true);
});

test('a copy of a game is an ordinary table, whose players have neither the clock nor the invitation', async () => {
  const copy = await host(`tables/${(await start()).table}/copy`, {});
  const player = await guestOf(copy);
  expect([player.view.table.game, (await listed(copy.id)).game]).toEqual([null, undefined]);
  expect((await player.send({ do: 'run', speed: 1 })).reason).toBe(GM_ONLY);
});

test('a game that is over stays stopped, and passes on the invitation to the next', async () => {
  const game = await start();
  const [first, friend] = [await connect(server, game.key), await guestOf(game)];
  expect((await first.send({ do: 'moveOn', invitation: 'early' })).reason).toContain('is over');
  await finish(game);
  await expect.poll(() => first.view.table.gmPresent).toBe(false);
  expect((await first.send({ do: 'run', speed: 1 })).reason).toBe(GM_ONLY);
  await first.send({ do: 'moveOn', invitation: 'next' });
  await expect.poll(() => friend.view.table.game.next).toBe('next');
});

test('the host’s link for starting games works until it is ended, and a bad code starts nothing', async () => {
  await host('starter-key', { on: true });
  const { starterKey, tables } = await host('tables');
  expect((await api(server, 'games', starterKey, { code: '<b>' })).reason).toContain('letters, digits and dashes');
  expect((await host('tables')).tables).toHaveLength(tables.length);
  const { key } = await api(server, 'games', starterKey, { code: 'x', level: 'hard' });
  expect((await connect(server, key)).view.story.race).toMatchObject({ code: 'X', level: 'hard' });
  await host('starter-key', { on: false });
  expect((await api(server, 'games', starterKey, { code: 'x' })).reason).toContain('does not open anything');
});

test('finished games do not pile up, and no other table goes with them', async () => {
  const own = await makeTable(server);
  const games = [];
  while (games.length < LIMITS.finishedGames + 2) {
    games.push(await start());
    await finish(games.at(-1));
  }
  // A room closes a moment after its last page has left.
  await expect.poll(() => start().then(() => listed(games[0].table))).toBeUndefined();
  expect((await api(server, 'key', games[0].key)).reason).toContain('does not open anything');
  expect([(await listed(games.at(-1).table)).game, (await listed(own.id)).name]).toEqual(['over', 'Test']);
});

test('at the limit the oldest closed game makes room, a finished one first, and an open one never', () => {
  const tables = [{ id: 'own' }, ...Array.from({ length: LIMITS.games }, (_, id) => ({ id, game: 'on' }))];
  const erased = (isOpen) => gamesToErase(tables, isOpen).map(({ id }) => id);
  expect([erased(({ id }) => id < 2), erased(() => true)]).toEqual([[2], []]);
  tables[9].game = 'over';
  expect(erased(() => false)).toEqual([8]);
});

test('the keeper greets each newcomer once', async () => {
  const guest = await guestOf(await makeTable(server, 'haven'));
  for (const name of ['Mira', 'Galen', 'Mira']) await guest.send({ do: 'sit', creature: idOf(guest, name) });
  expect(guest.log.filter(({ text }) => text.includes('Welcome')).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^The Keeper says: Welcome, Mira\./),
    expect.stringContaining('Galen'),
  ]);
});

test('a game that is renamed, or that a GM has changed, is kept, and a GM who leaves takes the fast clock along', async () => {
  const [renamed, changed] = [await start(), await start()];
  await host(`tables/${renamed.table}`, { name: 'Ours' });
  const [player, gm] = [await connect(server, changed.key), await gmOf(changed)];
  await gm.send({ do: 'run', speed: 2 });
  await gm.send({ do: 'startTurns' });
  await gm.room.leave();
  await expect.poll(() => [player.view.turns, player.view.table.speed]).toEqual([null, 1]);
  expect([(await listed(renamed.table)).game, (await listed(changed.table)).game]).toEqual(['kept', 'kept']);
  expect((await player.send({ do: 'modify', modifier: 10 })).reason).toContain('free bonus');
});

test('with no GM, a game allows no free bonus to hit or to damage, and a GM’s checkpoint keeps it', async () => {
  const game = await start();
  const first = await connect(server, game.key);
  for (const bonus of [{ modifier: 5 }, { extraDamage: 20 }])
    expect((await first.send({ do: 'attack', target: idOf(first, 'Brann'), ...bonus })).reason).toContain('free bonus');
  await (await gmOf(game)).send({ do: 'checkpoint', name: 'Mine' });
  expect((await listed(game.table)).game).toBe('kept');
});

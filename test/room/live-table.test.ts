import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOf } from '../../server/http/address.ts';
import { openDatabase } from '../../server/store/database.ts';
import { shareCommits } from '../../server/store/sharing.ts';
import { readTableFile } from '../../shared/files/table-file.ts';
import { contentsOf } from '../../shared/table/copying.ts';
import { bench } from '../support/bench.ts';
import { scene } from '../support/scene.ts';
import { scratchFolder } from '../support/server.ts';
import { writeTableFile } from '../support/at-once.ts';

test.each([1, 10, 60, 600])('the clock runs at x%i', async (speed) => {
  const { enter, wait } = bench();
  const gm = await enter();
  await gm.do({ do: 'run', speed });
  await wait(3000);
  expect(gm.tick).toBe(30 * speed);
});

test('a table with nobody connected does not advance, or catch up afterwards', async () => {
  const { enter, wait } = bench({ paused: false });
  const gm = await enter();
  await wait(2000);
  await gm.leave();
  await wait(60_000);
  const again = await enter();
  await wait(1000);
  expect(again.tick).toBe(30);
});

test('a command is neither acknowledged nor shown until it is saved', async () => {
  const { commit, enter, idOf } = bench();
  const gm = await enter();
  let finishSaving;
  commit.mockImplementationOnce(() => new Promise((resolve) => (finishSaving = resolve)));
  const answered = vi.fn();
  const reply = gm.send({ do: 'claim', as: idOf('A') }).then(answered);
  await expect.poll(() => finishSaving).toBeDefined();
  expect([answered.mock.calls, gm.updates.length]).toEqual([[], 1]);
  finishSaving();
  await reply;
  expect([answered.mock.calls[0][0].ok, gm.log[0].rolls.length]).toEqual([true, 1]);
});

test('a failed save refuses the command, takes it back, pauses the table and tells the GM', async () => {
  const { commit, enter } = bench({ paused: false });
  const gm = await enter();
  commit.mockRejectedValueOnce(new Error('the disk is full'));
  expect((await gm.send({ do: 'spawn', sheet: { name: 'Lost' } })).ok).toBe(false);
  expect([gm.log, gm.updates.at(-1).patch]).toEqual([[], { table: { paused: true, fault: 'the disk is full' } }]);
  await gm.do({ do: 'pass', seconds: 1 });
  expect(gm.view.table.fault).toBeNull();
});

test('a rule that throws pauses its table at the last save', async () => {
  const { world } = scene({ A: {} });
  for (const creature of Object.values(world.creatures)) creature.seconds = null;
  const { report, enter, wait } = bench({ world, paused: false });
  const gm = await enter();
  await wait(5000);
  expect(report).toHaveBeenCalledTimes(1);
  expect([gm.tick, gm.view.table.paused]).toEqual([0, true]);
});

test('the store is private to its owner, and throws on a value that would abort libsql', async () => {
  const folder = scratchFolder();
  const database = await openDatabase(folder);
  onTestFinished(async () => {
    await database.destroy();
    rmSync(folder, { recursive: true });
  });
  await expect(database.insertInto('settings').values({ name: 'flag', value: true }).execute()).rejects.toThrow(
    /cannot bind/,
  );
  expect(['limbo.sqlite', 'limbo.sqlite-wal'].map((file) => statSync(join(folder, file)).mode & 0o077)).toEqual([0, 0]);
});

test('links name the home network when the server listens everywhere, and say when they are local', () => {
  const card = (address, internal = false) => [{ address, internal, family: 'IPv4' }];
  const cards = {
    lo: card('127.0.0.1', true),
    link: card('169.254.3.3'),
    docker: card('172.17.0.1'),
    wifi: card('192.168.1.20'),
  };
  const at = (address, interfaces = cards, url = '') => addressOf({ address, port: 80 }, interfaces, url);
  expect(at('0.0.0.0')).toEqual({ origin: 'http://192.168.1.20:80', localOnly: false });
  expect(at('0.0.0.0', { link: cards.link, campus: card('198.51.100.7') }).origin).toBe('http://198.51.100.7:80');
  expect(at('0.0.0.0', { lo: cards.lo })).toEqual({ origin: 'http://127.0.0.1:80', localOnly: true });
  expect(at('::1')).toEqual({ origin: 'http://[::1]:80', localOnly: true });
  expect(at('127.0.0.1', cards, 'https://limbo.example')).toEqual({
    origin: 'https://limbo.example',
    localOnly: false,
  });
});

test('a host can type the dice for a command and for passing time, and can leave Luck to game time', async () => {
  const { host, enter, wait, idOf, saved } = bench({ world: scene({ A: { hp: 99 } }, { raw: 'fire' }).world });
  Object.assign(host, { typedDice: [17], gameTimeOnly: true });
  const gm = await enter();
  await wait(5000);
  await gm.do({ do: 'claim', as: idOf('A') });
  host.typedDice.push(4);
  await gm.do({ do: 'pass', seconds: 1 });
  expect(host.store.log.flatMap(({ gm: line }) => line.rolls).slice(0, 2)).toMatchObject([
    { total: 17, how: 'typed' },
    { how: 'typed' },
  ]);
  expect([host.typedDice, saved().playedSeconds]).toEqual([[], null]);
});

test('a table in memory plays the same way twice, through a skip and a rewind, and its export reads back', async () => {
  async function play() {
    const { host, enter } = bench({ world: scene({ A: { hp: 999 } }, { raw: 'fire' }).world });
    const gm = await enter();
    await gm.do({ do: 'checkpoint', name: 'Start' });
    await gm.do({ do: 'pass', seconds: 20 });
    await gm.do({ do: 'rewind', to: 0 });
    await gm.do({ do: 'pass', seconds: 3 });
    return writeTableFile(await contentsOf(host.store));
  }
  const file = await play();
  expect(await play()).toBe(file);
  expect(readTableFile(file)).toMatchObject({
    world: { tick: 30 },
    checkpoints: [{ kind: 'named' }, { kind: 'kept' }],
  });
});

test('a late copy of a command whose receipt has been let go does not act again', async () => {
  const page = await bench().enter('A');
  const say = (text, count) => page.send({ do: 'say', text }, { page: 'p', count, since: count });
  await say('once', 1);
  await say('two', 2);
  expect((await say('once', 1)).ok).toBe(false);
  expect(page.log.filter(({ text }) => text.includes('once'))).toHaveLength(1);
});

test('a page that cannot be told stops the table, and the GM hears of it', async () => {
  const { enter, wait } = bench({ paused: false });
  const [gm, player] = [await enter(), await enter('A')];
  vi.spyOn(player.connection, 'send').mockImplementationOnce(() => {
    throw new Error('No way through');
  });
  await wait(2000);
  expect(gm.view.table).toMatchObject({ paused: true, fault: 'No way through' });
  expect(player.view.table.paused).toBe(true);
});

test('bots wait after an undo, so that the GM can go further back, and they take a benched character with them', async () => {
  const { enter, saved } = bench();
  const [gm, bot] = [await enter(), await enter('a bot')];
  const { made } = await bot.send({ do: 'create', guest: true, sheet: { name: 'Bot' } });
  await bot.do({ do: 'move', to: { x: 1, y: 0 } });
  await gm.do({ do: 'undo' });
  expect((await bot.send({ do: 'move', to: { x: 1, y: 0 } })).reason).toMatch(/Bots wait/);
  await gm.do({ do: 'bench', who: made });
  await bot.do({ do: 'leave' });
  expect([saved().bench, saved().creatures[made]]).toEqual([{}, undefined]);
});

test('M3 Luck comes back on the page of a table that stands still', async () => {
  const lucky = scene({ A: { traits: { Luck: 1 } } }, { lorn: true, raw: 'soup' });
  lucky.claim('A', {}, 15);
  lucky.answer('A', 'Use', 5, 5);
  const { enter, wait } = bench({ world: lucky.world });
  const page = await enter('A');
  expect(page.view.fight.luck.left).toBe(0);
  await wait(3_700_000);
  expect(page.view.fight.luck.left).toBe(1);
});

test('tables that save together share one commit, and one that fails takes no other with it', async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const database = await openDatabase(folder);
  const [share, commits] = [shareCommits(database), vi.spyOn(database, 'transaction')];
  const save = (id) =>
    share(id, async (transaction) => {
      await transaction.insertInto('processes').values({ id, address: '', alive_until: 0 }).execute();
      if (id === 'bad') throw new Error('No room');
    });
  await Promise.all(['a', 'b'].map(save));
  expect(commits).toHaveBeenCalledOnce();
  const outcomes = await Promise.allSettled(['c', 'bad', 'd'].map(save));
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  const rows = await database.selectFrom('processes').select('id').orderBy('id').execute();
  expect(rows.map(({ id }) => id)).toEqual(['a', 'b', 'c', 'd']);
  await database.destroy();
});

test('other tables get their turn between the bots of one slow second, which comes out the same', async () => {
  async function play(msEachLook) {
    const bots = Array.from({ length: 12 }, (_, index) => [`Bot ${index}`, { at: [3 * index, 0], player: false }]);
    const table = scene(Object.fromEntries(bots));
    for (const [who] of bots) table.do('gm', { do: 'autopilot', who, policy: 'monkey' });
    const { enter, host, saved } = bench({ world: table.world });
    const gm = await enter();
    host.gameTimeOnly = true;
    host.clock.nowMs = () => (host.nowMs += msEachLook);
    const giveWay = vi.spyOn(host.clock, 'giveWay');
    await gm.do({ do: 'pass', seconds: 1 });
    return { turns: giveWay.mock.calls.length, world: saved() };
  }
  const [quick, slow] = [await play(0), await play(20)];
  expect(slow.turns).toBeGreaterThan(12);
  expect(slow.world).toEqual(quick.world);
});

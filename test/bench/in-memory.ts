// Play at a live table in this process, as fast as it can be worked out. The same scene always plays the same way.
import { setImmediate as settled } from 'node:timers/promises';
import { newContents } from '../../shared/files/table-file.ts';
import { SLAAD } from '../../shared/game/gm/templates.ts';
import { readUpdate } from '../../shared/protocol/messages.ts';
import { patched } from '../../shared/protocol/patch.ts';
import { LiveTable } from '../../shared/table/live-table.ts';
import { memoryHost } from '../../shared/table/memory.ts';
import { partyWorld } from './field.ts';
import { MIX } from './mix.ts';
import { Player, Tally, TURN_MS } from './player.ts';

const EVENING_COMMANDS = 240;
const WEEK_MS = 7 * 24 * 3600_000;

/** Tickets count on from page to page, or each of the GM's visits would be answered from the first one's receipt. */
let tickets = 0;

export function openPage(table, credential) {
  const page = {
    view: null,
    tick: 0,
    bytes: 0,
    send: (command, agreed) =>
      table.submit(page.connection, { command, agreed, ticket: { page: 'bench', count: ++tickets, since: tickets } }),
  };
  function take(text) {
    const { fresh, patch, tick } = readUpdate(text);
    Object.assign(page, { view: patched(fresh ? null : page.view, patch), tick, bytes: page.bytes + text.length });
  }
  page.connection = table.join({ credential, send: take, close() {} });
  return page;
}

/** Seats a player at each of a scene's characters, and starts the clock. `habits` are a `Player`'s options. */
export async function playInMemory({ world, ids, islandYd }, habits = {}) {
  const host = memoryHost(newContents('Bench', world), (error) => {
    throw error;
  });
  host.dateMs = () => Math.round(host.nowMs);
  for (const id of ids) host.store.addSeat(id, id);
  const table = await LiveTable.open(host);
  const tally = new Tally();
  const players = ids.map(
    (seat) =>
      new Player(openPage(table, { kind: 'player', table: '', seat }), { seed: seat, islandYd, tally, ...habits }),
  );

  /** The GM looks in to give a command. Returns whatever it made. */
  async function asGm(command) {
    const page = openPage(table, { kind: 'gm', table: '' });
    const [reply] = await Promise.all([page.send(command), table.pulse()]);
    await table.leave(page.connection);
    if (!reply.ok) throw new Error(reply.reason);
    return reply.made;
  }

  async function wait(ms) {
    host.nowMs += ms;
    await table.pulse();
    await settled();
  }

  /** A tick at a time, as on a server. Players take `slowness` times as long over each turn. */
  async function playFor(seconds, slowness = 1) {
    for (let ticks = 10 * seconds; ticks > 0; ticks--) {
      for (const player of players) player.poll(host.nowMs / slowness);
      await wait(100);
    }
  }

  /** The players take turns at the same pace, without the ticks between being published. For up to twelve. */
  async function playCommands(count) {
    for (let given = 0; given < count; given++) {
      await players[given % players.length].act();
      await wait(TURN_MS / players.length);
    }
  }

  await asGm({ do: 'run', speed: 1 });
  return { host, table, players, tally, asGm, wait, playFor, playCommands };
}

/**
 * Six players play the mix for that many evenings. Each evening the GM also brings in three slaadi, removes them, and
 * names a checkpoint. `afterEach` is given the play and the evening's number, from 1.
 */
export async function playEvenings(count, afterEach = async () => {}) {
  const scene = partyWorld();
  const play = await playInMemory(scene);
  for (let evening = 1; evening <= count; evening++) {
    const on = play.table.world.creatures[scene.ids[0]].leg.frame;
    const foes = [];
    for (const x of [-9, 0, 9]) foes.push(await play.asGm({ do: 'spawn', sheet: SLAAD.sheet, at: { x, y: 12 }, on }));
    await play.playCommands(EVENING_COMMANDS / 4);
    for (const who of foes) await play.asGm({ do: 'remove', who });
    await play.playCommands((3 * EVENING_COMMANDS) / 4);
    for (let second = 0; second < 60; second++) await play.wait(1000);
    await play.asGm({ do: 'checkpoint', name: `Evening ${evening}` });
    await afterEach(play, evening);
    play.host.dateMs = () => Math.round(play.host.nowMs) + evening * WEEK_MS;
  }
  play.tally.requireReal(MIX);
  return play;
}

import { expect, vi } from 'vitest';
import { toSnapshot, fromSnapshot } from '../../shared/table/snapshot.ts';
import { LiveTable } from '../../shared/table/live-table.ts';
import { readUpdate } from '../../shared/protocol/messages.ts';
import { patched } from '../../shared/protocol/patch.ts';
import { scene } from './scene.ts';

/** A live table with a clock and a store that the test works by hand. */
export function bench({ paused = true, world = scene({ A: {} }).world } = {}) {
  const clock = { ms: 0 };
  const worlds = new Map();
  const seats = new Map();
  const commit = vi.fn(async (before, after, { checkpointWorlds }) => {
    checkpointWorlds.forEach((packed, id) => worlds.set(id, packed));
    before.seats.forEach((_seat, id) => after.seats.has(id) || seats.delete(id));
    after.seats.forEach((seat, id) => seats.set(id, seat));
  });
  const report = vi.fn();
  const timeline = { nextId: 0, undo: [], redo: [], checkpoints: [] };
  const save = {
    ...toSnapshot(world),
    paused,
    receipts: '{}',
    speed: 1,
    seats: new Map(),
    invitation: 'i',
    watchKey: 'w',
    timeline,
  };
  const services = {
    address: () => ({}),
    commit,
    report,
    nowMs: () => clock.ms,
    loadCheckpoint: async (id) => worlds.get(id),
    loadSeats: async () => new Map(seats),
  };
  const table = new LiveTable({ id: 't', name: 'T', save, recent: { gm: [], players: [] } }, services);
  const idOf = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name)?.id;

  /** Opens a page: the GM's, or that of a character's player. */
  async function enter(name) {
    const page = { updates: [], log: [], screen: null, tick: 0 };
    function send(sent) {
      const update = readUpdate(sent);
      page.updates.push(update);
      page.log = [...(update.fresh ? [] : page.log), ...update.log];
      Object.assign(page, { tick: update.tick, screen: patched(update.fresh ? null : page.screen, update.patch) });
    }
    if (name && !seats.has(name)) seats.set(name, { key: name, creature: null, wants: null, notice: null });
    const connection = table.join({
      credential: name ? { kind: 'player', table: 't', seat: name } : { kind: 'gm', table: 't' },
      send,
      close() {},
    });
    page.send = (command, ticket, agreed) => table.submit(connection, command, ticket, agreed);
    page.connection = connection;
    page.do = async (command) => expect((await page.send(command)).reason).toBeUndefined();
    page.leave = () => table.leave(connection);
    await (name && idOf(name) ? page.do({ do: 'sit', creature: idOf(name) }) : table.pulse());
    return page;
  }

  async function credential(ms) {
    for (let left = ms; left > 0; left -= 100) {
      clock.ms += 100;
      await table.pulse();
    }
  }
  return { commit, report, enter, credential, idOf, saved: () => fromSnapshot(commit.mock.lastCall[1]) };
}

import { expect, vi } from 'vitest';
import { ViewReader } from '../../shared/protocol/view-reader.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { LiveTable } from '../../shared/table/live-table.ts';
import { memoryHost } from '../../shared/table/memory.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { scene } from './scene.ts';

/** A live table in memory, with a clock that the test works by hand. */
export function bench({ paused = true, world = scene({ A: {} }).world, records = false } = {}) {
  const report = vi.fn();
  const host = memoryHost(newContents('T', world), report);
  host.store.save.paused = paused;
  const commit = vi.spyOn(host.store, 'commit');
  if (records) host.dateMs = () => 1.8e12 + host.nowMs;
  let opening = LiveTable.open(host);
  /** As after a crash: the old table saves nothing more. */
  const restart = () => (opening = LiveTable.open(host));
  const idOf = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name)?.id;

  /** Opens a page: the GM's, a `watcher`'s, or that of a character's player. `onUpdate` can be set to look at each update. */
  async function enter(name) {
    const table = await opening;
    const page = { updates: [], log: [], view: null, tick: 0 };
    const reader = new ViewReader();
    function send(text) {
      const update = reader.take(text);
      if (!update) return;
      page.updates.push(update);
      page.log = [...(update.fresh ? [] : page.log), ...update.log];
      Object.assign(page, { tick: update.tick, view: reader.view });
      page.onUpdate?.(table.world);
    }
    const watcher = name === 'watcher' && { kind: name, table: 't', key: host.store.save.watchKey };
    if (name && !watcher) host.store.addSeat(name);
    const connection = table.join({
      credential: watcher || (name ? { kind: 'player', table: 't', seat: name } : { kind: 'gm', table: 't' }),
      send,
      close() {},
    });
    page.send = (command, ticket, agreed) => table.submit(connection, { command, ticket, agreed });
    page.connection = connection;
    page.do = async (command) => expect((await page.send(command)).reason).toBeUndefined();
    page.leave = () => table.leave(connection);
    await (name && idOf(name) ? page.do({ do: 'sit', creature: idOf(name) }) : table.pulse());
    return page;
  }

  /** Lets real time pass, a tick at a time. */
  async function wait(ms) {
    const table = await opening;
    for (let left = ms; left > 0; left -= 100) {
      host.nowMs += 100;
      await table.pulse();
    }
  }
  return {
    host,
    table: () => opening,
    restart,
    commit,
    report,
    enter,
    wait,
    idOf,
    saved: () => fromSnapshot(host.store.save),
  };
}

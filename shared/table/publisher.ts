// Telling each page what has changed. An update always leaves a page with the whole of its view, as it is at that tick.
import type { LogEntry } from '../core/log.ts';
import { secondOf, TICKS_PER_SECOND } from '../core/time.ts';
import type { World } from '../game/world.ts';
import type { Creature } from '../gurps/creature.ts';
import { positionOf } from '../gurps/world.ts';
import type { PageView } from '../protocol/messages.ts';
import { writePatch } from '../protocol/patch.ts';
import { Survey } from '../rules/limbo/visibility.ts';
import { anyCovers, discAt } from '../space/disc.ts';
import { firstViewParts } from './first-view.ts';
import { MovementNews } from './movement-news.ts';
import { SECTION_LIST, SectionCache } from './section-cache.ts';
import { SLICE_MS } from './slices.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';
import { recentLines, type Readers } from './store.ts';
import { Page } from './view.ts';

// In a crowd on a running clock, not every page is told of everything at once. Those with something new near them are,
// up to a limit. The rest take turns to make up a smaller number, and none waits for as long as a second.
const NEAR_YD = 40;
const NEAR_PAGES_PER_TICK = 100;
const PAGES_PER_TICK = 25;
const LONGEST_WAIT_TICKS = TICKS_PER_SECOND - 1;

/** What was logged and pinged in one cycle, as the insides of JSON lists. */
interface News extends Record<Readers | 'pings', string> {
  cycle: number;
}

/** What a page has been sent. */
interface Sent {
  cycle: number;
  tick: number;
  sections: unknown[];
}

const inside = (list: unknown[]): string => (list.length > 0 ? JSON.stringify(list).slice(1, -1) : '');
const field = (name: string, items: string): string => items && `,"${name}":[${items}]`;

export class Publisher {
  readonly #cache = new SectionCache();
  readonly #movement = new MovementNews();
  readonly #sent = new WeakMap<Connection, Sent>();
  /** The pages that are behind, each with the cycle since which it has been, the earliest first. */
  readonly #waiting = new Map<Connection, number>();
  /** All that some page has yet to be told, oldest first. */
  #news: News[] = [];
  #cycle = 0;
  #second = 0;

  /** Returns what was thrown, for each page that could not be told. The world must not change until it is done. */
  async publish(state: TableState, entries: LogEntry[]): Promise<unknown[]> {
    const { world, host, eventful, paused } = state;
    const pages = this.#pagesToTell(state, entries);
    this.#cache.outdate(world, !eventful && !paused && entries.length === 0);
    let survey: Survey<World> | undefined;
    let sliceMs = host.clock.nowMs();
    const errors: unknown[] = [];
    for (const connection of pages) {
      try {
        const steps = this.#update(state, (survey ??= new Survey(world)), connection);
        for (let done = false; !done;) {
          done = steps.next().done === true;
          if (host.clock.nowMs() - sliceMs < SLICE_MS) continue;
          await host.clock.giveWay();
          sliceMs = host.clock.nowMs();
        }
      } catch (error) {
        connection.due = 'fresh';
        errors.push(error);
      }
    }
    const [earliest = Infinity] = this.#waiting.values();
    this.#news = this.#news.filter(({ cycle }) => cycle >= earliest);
    return errors;
  }

  /** Takes in what has happened, and picks the pages that are to hear of it now. */
  #pagesToTell(state: TableState, entries: LogEntry[]): Connection[] {
    const { world, connections, eventful, paused } = state;
    const cycle = ++this.#cycle;
    const pings = inside(state.pings.splice(0));
    const hasNews = entries.length > 0 || pings !== '';
    if (hasNews) {
      const linesFor = (readers: Readers): string => inside(recentLines(readers, entries));
      this.#news.push({ cycle, gm: linesFor('gm'), players: linesFor('players'), pings });
    }
    const { turned, arrived } = this.#movement.take(world);
    const forAll = eventful || hasNews || turned.length > 0 || secondOf(world.tick) !== this.#second;
    state.eventful = false;
    this.#second = secondOf(world.tick);

    const playedAt = (connection: Connection): Creature | undefined =>
      world.creatures[viewerOf(state, connection).creature ?? ''];
    const senders = [...connections].filter(({ due }) => due);
    const pages = new Set(senders);
    for (const connection of arrived.length > 0 ? connections : [])
      if (arrived.includes(playedAt(connection) as Creature)) pages.add(connection);
    for (const connection of forAll ? connections : [])
      if (!this.#waiting.has(connection)) this.#waiting.set(connection, cycle);
    for (const connection of this.#waiting.keys()) if (!connections.has(connection)) this.#waiting.delete(connection);

    const byGm = eventful && senders.some(({ credential }) => credential.kind === 'gm');
    const room = paused || byGm ? Infinity : PAGES_PER_TICK;
    if (forAll && connections.size > room) {
      const named = entries.flatMap(({ players }) => players?.about ?? []).map((id) => world.creatures[id]);
      const stirs = [...new Set([...turned, ...named, ...senders.map(playedAt)])].flatMap((creature) =>
        creature && !creature.hidden ? [discAt(positionOf(world, creature), NEAR_YD)] : [],
      );
      for (const connection of this.#waiting.keys()) {
        const played = playedAt(connection);
        const isNear = pages.size < NEAR_PAGES_PER_TICK && played && anyCovers(stirs, positionOf(world, played));
        if (isNear || connection.credential.kind === 'gm') pages.add(connection);
      }
    }
    for (const [connection, since] of this.#waiting)
      if (pages.size < room || cycle - since >= LONGEST_WAIT_TICKS) pages.add(connection);
    for (const connection of pages) this.#waiting.delete(connection);
    return [...pages];
  }

  #newsSince({ cycle }: Sent, kind: Readers | 'pings'): string {
    let items = '';
    for (const news of this.#news) if (news.cycle > cycle && news[kind]) items += (items && ',') + news[kind];
    return items;
  }

  *#update(state: TableState, survey: Survey<World>, connection: Connection): Generator<void> {
    const { tick } = state.world;
    const page = new Page(state, survey, connection);
    const readers = page.gm ? 'gm' : 'players';
    const sent = connection.due === 'fresh' ? undefined : this.#sent.get(connection);
    const sections = yield* this.#cache.viewOf(page, sent?.sections ?? []);
    const now = { cycle: this.#cycle, tick, sections };
    connection.due = null;
    if (!sent) {
      const view = Object.fromEntries(SECTION_LIST.map(([name], index) => [name, sections[index]]));
      const parts = yield* firstViewParts(view as unknown as PageView, tick, state.stored.recent[readers]);
      this.#sent.set(connection, now);
      return parts.forEach((part, index) => connection.send(part, index < parts.length - 1));
    }
    let patch = '';
    SECTION_LIST.forEach(([name, { scope }], index) => {
      const change = writePatch(sent.sections[index], sections[index], scope === 'viewer' ? 0 : 2);
      if (change) patch += `${patch && ','}"${name}":${change}`;
    });
    const rest =
      field('log', this.#newsSince(sent, readers)) +
      field('pings', this.#newsSince(sent, 'pings')) +
      (patch && `,"patch":{${patch}}`);
    // A paused page is drawn at the very tick that it was told.
    const isTold = !rest && (state.paused ? sent.tick === tick : secondOf(sent.tick) === secondOf(tick));
    this.#sent.set(connection, isTold ? { ...now, tick: sent.tick } : now);
    if (!isTold) connection.send(`{"tick":${tick}${rest}}`, false);
  }
}

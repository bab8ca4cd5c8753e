// Telling each page what has changed. An update always leaves a page with the whole of its view, as it is at that tick.
import { isFor, isRehearsed, type LogEntry, type LogLine } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import { secondOf } from '../core/time.ts';
import type { World } from '../game/world.ts';
import type { PageView } from '../protocol/messages.ts';
import { writePatch } from '../protocol/patch.ts';
import { FILMED, type Reel } from '../protocol/recording.ts';
import { Survey } from '../rules/limbo/visibility.ts';
import { firstViewParts } from './first-view.ts';
import type { Credential } from './host.ts';
import type { Sections } from './recorder.ts';
import { SECTION_LIST, SectionCache } from './section-cache.ts';
import { stepByStep } from './slices.ts';
import type { Connection, TableState } from './state.ts';
import { recentLines, type Readers } from './store.ts';
import { UpdateQueue } from './update-queue.ts';
import { Page } from './view.ts';

/** What was logged and pinged in one cycle, as the insides of JSON lists. */
interface News extends Record<Readers | 'pings', string> {
  cycle: number;
  /** The players' lines one by one, if some are whispers. */
  mixed?: LogLine[];
}

/** What a page has been sent. */
interface Sent {
  cycle: number;
  tick: number;
  sections: unknown[];
}

const inside = (list: unknown[]): string => (list.length > 0 ? JSON.stringify(list).slice(1, -1) : '');
const field = (name: string, items: string): string => items && `,"${name}":[${items}]`;

/** A reel is filmed as if through a page that never acts. */
function cameraOf(reel: Reel, credential: Credential) {
  const connection: Connection = { credential, send() {}, close() {}, due: null, playing: null, pretending: null };
  const names: readonly string[] = FILMED[reel];
  return { connection, places: new Set(SECTION_LIST.flatMap(([name], index) => (names.includes(name) ? index : []))) };
}

const CAMERAS = {
  players: cameraOf('players', { kind: 'watcher', table: '', key: '' }),
  gm: cameraOf('gm', { kind: 'gm', table: '' }),
};

export class Publisher {
  readonly #cache = new SectionCache();
  readonly #queue = new UpdateQueue();
  readonly #sent = new WeakMap<Connection, Sent>();
  /** All that some page has yet to be told, oldest first. */
  #news: News[] = [];

  /** Returns what was thrown, for each page that could not be told. The world must not change until it is done. */
  async publish(state: TableState, entries: LogEntry[]): Promise<unknown[]> {
    const { world, host, eventful, paused } = state;
    const pages = this.#queue.next(state, entries);
    state.eventful = false;
    if (entries.length + state.pings.length > 0) {
      const linesFor = (readers: Readers): string => inside(recentLines(readers, entries));
      const pings = inside(state.pings.splice(0));
      const mixed = entries.some(({ players }) => players?.to) ? recentLines('players', entries) : undefined;
      this.#news.push({ cycle: this.#queue.cycle, mixed, gm: linesFor('gm'), players: linesFor('players'), pings });
    }
    this.#cache.outdate(world, !eventful && !paused && entries.length === 0);
    // Only what is saved is filmed, so that a crash never leaves a replay ahead of its table.
    const isSteady = state.connections.size > 0 && !state.skipping && world.tick === state.stored.save.tick;
    const films = host.dateMs !== undefined && state.recorder.notice(world, entries, { eventful, paused, isSteady });
    const errors = pages.length > 0 || films ? await stepByStep(host.clock, this.#updateAll(state, pages, films)) : [];
    this.#news = this.#news.filter(({ cycle }) => cycle >= this.#queue.oldestUntold);
    return errors;
  }

  #newsSince({ cycle }: Sent, kind: Readers | 'pings', character?: string): string {
    let items = '';
    for (const news of this.#news) {
      if (news.cycle <= cycle) continue;
      const own =
        kind === 'players' && news.mixed ? inside(news.mixed.filter((line) => isFor(line, character))) : news[kind];
      if (own) items += (items && ',') + own;
    }
    return items;
  }

  *#updateAll(state: TableState, pages: Connection[], films: boolean): Steps<unknown[]> {
    let survey: Survey<World> | undefined;
    const errors: unknown[] = [];
    for (const connection of pages) {
      try {
        yield* this.#update(state, (survey ??= new Survey(state.world)), connection);
      } catch (error) {
        connection.due = 'fresh';
        errors.push(error);
      }
      yield;
    }
    try {
      if (films)
        yield* state.recorder.film(state.world, (reel, before) =>
          this.#filmed(new Page(state, (survey ??= new Survey(state.world)), CAMERAS[reel].connection), reel, before),
        );
    } catch (error) {
      errors.push(error);
    }
    return errors;
  }

  *#filmed(page: Page, reel: Reel, before: Sections): Steps<Sections> {
    const { places } = CAMERAS[reel];
    yield* page.lookAround();
    const values = yield* this.#cache.viewOf(
      page,
      SECTION_LIST.map(([name]) => before[name]),
      places,
    );
    return Object.fromEntries(
      SECTION_LIST.flatMap(([name], index) => (places.has(index) ? [[name, values[index]]] : [])),
    );
  }

  *#update(state: TableState, survey: Survey<World>, connection: Connection): Steps<void> {
    const { tick } = state.world;
    const page = new Page(state, survey, connection);
    const readers = page.gm ? 'gm' : 'players';
    const sent = connection.due === 'fresh' ? undefined : this.#sent.get(connection);
    yield* page.lookAround();
    const sections = yield* this.#cache.viewOf(page, sent?.sections ?? []);
    const now = { cycle: this.#queue.cycle, tick, sections };
    connection.due = null;
    connection.sections = sections;
    if (!sent) {
      const view = Object.fromEntries(SECTION_LIST.map(([name], index) => [name, sections[index]]));
      const parts = yield* firstViewParts(
        view as unknown as PageView,
        tick,
        state.stored.recent[readers].filter(
          (line) => isFor(line, page.self?.id) && (readers === 'gm' || !isRehearsed(line, state.world)),
        ),
      );
      this.#sent.set(connection, now);
      return parts.forEach((part, index) => connection.send(part, index < parts.length - 1));
    }
    let patch = '';
    SECTION_LIST.forEach(([name, { scope }], index) => {
      const change = writePatch(sent.sections[index], sections[index], scope === 'viewer' ? 0 : 2);
      if (change) patch += `${patch && ','}"${name}":${change}`;
    });
    const rest =
      field('log', this.#newsSince(sent, readers, page.self?.id)) +
      field('pings', this.#newsSince(sent, 'pings')) +
      (patch && `,"patch":{${patch}}`);
    // A paused page is drawn at the very tick that it was told.
    const isTold = !rest && (state.paused ? sent.tick === tick : secondOf(sent.tick) === secondOf(tick));
    this.#sent.set(connection, isTold ? { ...now, tick: sent.tick } : now);
    if (!isTold) connection.send(`{"tick":${tick}${rest}}`, false);
  }
}

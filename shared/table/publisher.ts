// Telling each page what has changed. Pages that are due the same patch share its making and its text.
import type { LogEntry } from '../core/log.ts';
import { secondOf, TICKS_PER_SECOND } from '../core/time.ts';
import { areaViews } from '../game/view/areas.ts';
import { commonView } from '../game/view/common.ts';
import { TableMemo } from '../game/view/memo.ts';
import { ownView } from '../game/view/own.ts';
import { visibilityFor, type Visibility } from '../rules/limbo/visibility.ts';
import { creaturesOf } from '../gurps/world.ts';
import { diff, diffMaps, settle, writePatch } from '../protocol/patch.ts';
import type { Leg } from '../space/leg.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';
import { recentLines } from './store.ts';
import { tableView } from './view.ts';

/** With more pages than this, a running table spreads its work over the ticks of each second. */
export const CROWD = 12;

const NOTHING = {};

/** What a page has been told. The parts have no section in common, and are never changed. */
interface Told {
  tick: number;
  visibility: Visibility;
  common: object;
  own: object;
  areas: Map<string, object>;
  table: object;
}

const field = (name: string, list: unknown[]): string => (list.length > 0 ? `,"${name}":${JSON.stringify(list)}` : '');

/** The inside of a patch's braces, worked out once for each pair. */
function patchWriter(): (before: object | undefined, after: object) => string {
  const texts = new Map<object, Map<object, string>>();
  return (before = NOTHING, after) => {
    if (before === after) return '';
    const known = texts.get(after) ?? new Map<object, string>();
    const text = known.get(before) ?? writePatch(diff(before, after) ?? NOTHING).slice(1, -1);
    texts.set(after, known.set(before, text));
    return text;
  };
}

function areasText(before: Told['areas'] | undefined, after: Told['areas']): string {
  const patch = before === after ? undefined : before ? diffMaps(before, after) : Object.fromEntries(after);
  return patch ? `"areas":${writePatch(patch)}` : '';
}

export class Publisher {
  readonly #memo = new TableMemo();
  readonly #told = new WeakMap<Connection, Told>();
  #legs: Leg[] = [];
  #tick = 0;

  #anyoneTurned({ world }: TableState): boolean {
    const before = this.#legs;
    const creatures = creaturesOf(world);
    if (before.length === creatures.length && creatures.every(({ leg }, index) => leg === before[index])) return false;
    this.#legs = creatures.map(({ leg }) => leg);
    return true;
  }

  /** Returns what was thrown, for each page that could not be told. */
  publish(state: TableState, entries: LogEntry[]): unknown[] {
    const { world, connections, eventful } = state;
    const { recent } = state.stored;
    const pings = state.pings.splice(0);
    state.eventful = false;
    const memo = this.#memo;
    const fromTick = this.#tick;
    const { tick } = world;
    this.#tick = tick;
    const newSecond = eventful || secondOf(tick) !== secondOf(fromTick);
    const forAll = this.#anyoneTurned(state) || newSecond || entries.length + pings.length > 0;
    if (forAll) memo.outdate(newSecond);
    // In a crowd, a second in which nothing was logged reaches the pages' own parts a tenth at a time.
    const crowded = connections.size > CROWD;
    const allOwn = eventful || (newSecond && (!crowded || entries.length > 0));
    const isItsTick = (index: number): boolean => crowded && secondOf(tick + index) !== secondOf(fromTick + index);

    const patchText = patchWriter();
    const errors = [] as unknown[];
    const tails = {
      gm: field('log', recentLines('gm', entries)),
      players: field('log', recentLines('players', entries)),
    };
    const pinged = field('pings', pings);

    for (const [index, connection] of [...connections].entries()) {
      const told = connection.due === 'all' ? undefined : this.#told.get(connection);
      const wholly = !told || allOwn || isItsTick(index % TICKS_PER_SECOND);
      if (!wholly && !forAll && !connection.due) continue;
      try {
        const visibility =
          told && !newSecond && !connection.due
            ? told.visibility
            : visibilityFor(world, viewerOf(state, connection), memo);
        const now: Told = {
          tick,
          visibility,
          common: memo.brief(visibility.key, () => commonView(visibility)),
          own: wholly || connection.due ? settle(told?.own, ownView(visibility, memo)) : told.own,
          areas: wholly || (connection.due && visibility.gm) ? areaViews(visibility) : told.areas,
          table: told && !newSecond ? told.table : tableView(state, connection, memo),
        };
        const audience = visibility.gm ? 'gm' : 'players';
        const patch = [
          patchText(told?.common, now.common),
          patchText(told?.own, now.own),
          patchText(told?.table, now.table),
          areasText(told?.areas, now.areas),
        ]
          .filter(Boolean)
          .join();
        const rest =
          (told ? tails[audience] : `,"fresh":true${field('log', recent[audience])}`) +
          pinged +
          (patch && `,"patch":{${patch}}`);
        // A paused page is drawn at the very tick that it was told.
        const silent = told && !rest && (state.paused ? told.tick === tick : secondOf(told.tick) === secondOf(tick));
        if (silent) now.tick = told.tick;
        this.#told.set(connection, now);
        connection.due = null;
        if (silent) continue;
        connection.send(`{"tick":${tick}${rest}}`);
      } catch (error) {
        connection.due = 'all';
        errors.push(error);
      }
    }
    return errors;
  }
}

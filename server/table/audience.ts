// Telling each page what has changed. Pages that are due the same patch share its making and its text.
import type { Entry, LogLine } from '../../shared/core/log.ts';
import { secondOf } from '../../shared/core/time.ts';
import { creaturesOf } from '../../shared/gurps/play.ts';
import { TableMemo } from '../../shared/memo.ts';
import type { Ping } from '../../shared/protocol/messages.ts';
import { diff, writePatch } from '../../shared/protocol/patch.ts';
import type { Leg } from '../../shared/space/leg.ts';
import { ownPartOf } from '../../shared/view.ts';
import { RECENT_LINES } from '../store/saves.ts';
import { screenParts, type Lobby } from './screen.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';

const NOTHING = {};

/** What has happened since the pages were last told. */
export interface News {
  /** Anything but walking and talk on a running clock. */
  everything: boolean;
  entries: Entry[];
  pings: Ping[];
  recent: Record<'gm' | 'players', LogLine[]>;
}

export const linesFor = (audience: 'gm' | 'players', entries: Entry[]): LogLine[] =>
  entries.flatMap((entry) => entry[audience] ?? []).slice(-RECENT_LINES);

const field = (name: string, list: unknown[]): string => (list.length > 0 ? `,"${name}":${JSON.stringify(list)}` : '');

export class Audience {
  readonly #memo = new TableMemo();
  #legs: Leg[] = [];

  #anyoneTurned({ world }: TableState): boolean {
    const [before, creatures] = [this.#legs, creaturesOf(world)];
    if (before.length === creatures.length && creatures.every(({ leg }, index) => leg === before[index])) return false;
    this.#legs = creatures.map(({ leg }) => leg);
    return true;
  }

  tell(
    state: TableState,
    connections: Set<Connection>,
    lobby: () => Lobby,
    { everything, entries, pings, recent }: News,
    onError: (error: unknown) => void,
  ): void {
    const { tick } = state.world;
    const forAll = this.#anyoneTurned(state) || everything || entries.length + pings.length > 0;
    const due = [...connections].filter(({ told, stale }) => forAll || stale || !told);
    if (due.length === 0) return;
    if (forAll) this.#memo.outdate(everything);
    for (const each of due) if (each.stale) this.#memo.outdatePart(ownPartOf(viewerOf(state, each)));

    const texts = new Map<object, Map<object, string>>();
    function patchText(before: object, after: object): string {
      const known = texts.get(after) ?? new Map<object, string>();
      const text = known.get(before) ?? writePatch(diff(before, after) ?? NOTHING).slice(1, -1);
      texts.set(after, known.set(before, text));
      return text;
    }
    const tails = { gm: field('log', linesFor('gm', entries)), players: field('log', linesFor('players', entries)) };
    const [table, pinged] = [this.#memo.working('lobby', lobby), field('pings', pings)];
    let last: { text: string; bytes: Uint8Array } | undefined;

    for (const connection of due) {
      try {
        const { told } = connection;
        const parts = screenParts(state, connection, table, this.#memo);
        const audience = viewerOf(state, connection).role === 'gm' ? 'gm' : 'players';
        const patch = parts
          .map((part, index) => (part === told?.parts[index] ? '' : patchText(told?.parts[index] ?? NOTHING, part)))
          .filter(Boolean)
          .join();
        const rest =
          (told ? tails[audience] : `,"fresh":true${field('log', recent[audience])}`) +
          pinged +
          (patch && `,"patch":{${patch}}`);
        // A paused page is drawn at the very tick that it was told.
        const silent = told && !rest && (state.paused ? told.tick === tick : secondOf(told.tick) === secondOf(tick));
        Object.assign(connection, { told: { parts, tick: silent ? told.tick : tick }, stale: false });
        if (silent) continue;
        const text = `{"tick":${tick}${rest}}`;
        if (last?.text !== text) last = { text, bytes: Buffer.from(text) };
        connection.send(last.bytes);
      } catch (error) {
        connection.told = null;
        onError(error);
      }
    }
  }
}

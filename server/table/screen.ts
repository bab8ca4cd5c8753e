import type { Memo } from '../../shared/memo.ts';
import type { Address, ChairView, Screen, TableView } from '../../shared/protocol/messages.ts';
import type { View } from '../../shared/protocol/view.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';

/** What is true of the table for every page. */
export interface Lobby extends Pick<TableView, 'id' | 'name' | 'gmPresent' | 'fault'> {
  address: Address;
  /** The seats that someone is connected to. */
  present: Set<string>;
}

function chairOf({ invitation, watchKey, timeline, summary, sitting }: TableState, { present }: Lobby): ChairView {
  const seats = [...new Set([...sitting.keys(), ...present])];
  return {
    invitation,
    watchKey,
    undo: timeline.undo.at(-1)?.action ?? null,
    redo: timeline.redo.at(-1)?.action ?? null,
    summary,
    seats: Object.fromEntries(
      seats.map((seat) => [seat, { creature: sitting.get(seat) ?? null, here: present.has(seat) }]),
    ),
  };
}

/** What a page may know of the table, as against the world. */
export function tableView(
  state: TableState,
  connection: Connection,
  lobby: Lobby,
  memo: Memo,
): Omit<Screen, keyof View> {
  const { present, fault, ...common } = lobby;
  const { paused, speed, sitting, job, world } = state;
  const { pass } = connection;
  const viewer = viewerOf(state, connection);
  const gm = viewer.role === 'gm';
  const role = pass.kind === 'watcher' ? 'watcher' : viewer.role;
  const pretending = connection.pretending !== null;
  const benched = pass.kind === 'player' && (sitting.get(pass.seat) ?? '') in world.bench;
  return memo.lasting(`table/${role}/${pretending}/${benched}`, () => {
    const seated = [...sitting]
      .filter(([, id]) => world.creatures[id]?.player && (gm || !world.creatures[id].hidden))
      .map(([seat, creature]) => [creature, present.has(seat) ? 'here' : 'away'] as const);
    return {
      table: {
        ...common,
        role,
        pretending,
        paused,
        speed,
        skipping: job && { fromTick: job.fromTick, untilTick: gm ? job.untilTick : null },
        // An error's text can name anything in the world.
        fault: fault && (gm ? fault : 'The GM has the details.'),
        seated: Object.fromEntries(seated),
        benched,
      },
      chair: gm ? chairOf(state, lobby) : null,
      checkpoints: Object.fromEntries(gm ? state.timeline.checkpoints.map((each) => [each.id, each]) : []),
    };
  });
}

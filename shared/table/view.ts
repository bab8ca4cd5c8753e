import type { Memo } from '../game/view/memo.ts';
import type { GmView, OwnSeat, PageView } from '../protocol/messages.ts';
import type { View } from '../protocol/view.ts';
import { presentSeats, viewerOf, type Connection, type TableState } from './state.ts';

function gmViewOf({ invitation, watchKey, timeline, summary, seats }: TableState, present: Set<string>): GmView {
  return {
    invitation,
    watchKey,
    undo: timeline.undo.at(-1)?.action ?? null,
    redo: timeline.redo.at(-1)?.action ?? null,
    summary,
    seats: Object.fromEntries(
      [...seats].map(([id, { key, creature, wants }]) => [id, { key, creature, wants, here: present.has(id) }]),
    ),
  };
}

/** What a player is told of their own seat. */
function ownSeat({ seats, world }: TableState, { credential }: Connection): OwnSeat {
  const {
    creature = null,
    wants = null,
    notice = null,
  } = (credential.kind === 'player' && seats.get(credential.seat)) || {};
  const benched = creature !== null && creature in world.bench;
  return { benched, characterGone: creature !== null && !benched && !world.creatures[creature]?.player, wants, notice };
}

/** What a page may know of the table, as against the world. */
export function tableView(state: TableState, connection: Connection, memo: Memo): Omit<PageView, keyof View> {
  const { paused, speed, seats, skipping, world, fault, stored, host, connections } = state;
  const { credential } = connection;
  const viewer = viewerOf(state, connection);
  const gm = viewer.role === 'gm';
  const role = credential.kind === 'watcher' ? 'watcher' : viewer.role;
  const pretending = connection.pretending !== null;
  const own = ownSeat(state, connection);
  return memo.lasting(`table/${role}/${pretending}/${JSON.stringify(own)}`, () => {
    const present = presentSeats(state);
    const seated = [...seats].flatMap(([id, seat]) => {
      const creature = world.creatures[seat.creature ?? ''];
      return creature?.player && (gm || !creature.hidden)
        ? [[creature.id, present.has(id) ? 'here' : 'away'] as const]
        : [];
    });
    return {
      table: {
        id: stored.id,
        name: stored.name,
        address: host.address(),
        gmPresent: [...connections].some((each) => each.credential.kind === 'gm'),
        role,
        pretending,
        paused,
        speed,
        skipping: skipping && { fromTick: skipping.fromTick, untilTick: gm ? skipping.untilTick : null },
        fault: fault && fault[gm ? 'gm' : 'players'],
        seated: Object.fromEntries(seated),
        ...own,
      },
      gm: gm ? gmViewOf(state, present) : null,
      checkpoints: Object.fromEntries(gm ? state.timeline.checkpoints.map((each) => [each.id, each]) : []),
    };
  });
}

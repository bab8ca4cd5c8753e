// What a page may know of the table, as against the world.
import { SECTIONS, type Sections } from '../game/view/index.ts';
import type { World } from '../game/world.ts';
import type { GmView, OwnSeat, PageView, TableView } from '../protocol/messages.ts';
import { Visibility, type Survey } from '../rules/limbo/visibility.ts';
import { isGmPresent, playersMay, presentSeats, viewerOf, type Connection, type TableState } from './state.ts';

/** What a page's view is made from. */
export class Page extends Visibility<World> {
  /** All that sets this page's seat apart. */
  readonly seat: OwnSeat & Pick<TableView, 'role' | 'pretending'>;

  constructor(
    readonly state: TableState,
    survey: Survey<World>,
    connection: Connection,
  ) {
    super(survey, viewerOf(state, connection));
    const { seats, world } = state;
    const { credential } = connection;
    const {
      creature = null,
      wants = null,
      notice = null,
    } = (credential.kind === 'player' && seats.get(credential.seat)) || {};
    const benched = creature !== null && creature in world.bench;
    this.seat = {
      role: credential.kind === 'watcher' ? 'watcher' : this.gm ? 'gm' : 'player',
      pretending: connection.pretending !== null,
      benched,
      characterGone: creature !== null && !benched && !world.creatures[creature]?.player,
      wants,
      notice,
    };
  }
}

function tableView({ state, gm, seat }: Page): TableView {
  const { paused, speed, seats, skipping, world, fault, stored } = state;
  const present = presentSeats(state);
  const seated = [...seats].flatMap(([id, each]) => {
    const creature = world.creatures[each.creature ?? ''];
    return creature?.player && (gm || !creature.hidden)
      ? [[creature.id, present.has(id) ? 'here' : 'away'] as const]
      : [];
  });
  return {
    id: stored.id,
    name: stored.name,
    address: state.host.address(),
    gmPresent: isGmPresent(state),
    paused,
    speed,
    skipping: skipping && { fromTick: skipping.fromTick, untilTick: gm ? skipping.untilTick : null },
    fault: fault && fault[gm ? 'gm' : 'players'],
    seated: Object.fromEntries(seated),
    game:
      state.game && seat.role === 'player'
        ? { invitation: state.invitation, mayPause: playersMay(state, { do: 'pause' }), next: state.nextGame }
        : null,
    ...seat,
  };
}

function gmView(state: TableState): GmView {
  const { invitation, watchKey, timeline, summary, seats } = state;
  const present = presentSeats(state);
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

/** All that a page is told. */
export const PAGE_SECTIONS: Sections<Page, PageView> = {
  ...SECTIONS,
  table: { scope: 'seat', steady: true, make: tableView },
  gm: { scope: 'role', steady: true, make: ({ state, gm }) => (gm ? gmView(state) : null) },
  checkpoints: {
    scope: 'role',
    steady: true,
    make: ({ state, gm }) => Object.fromEntries(gm ? state.timeline.checkpoints.map((each) => [each.id, each]) : []),
  },
};

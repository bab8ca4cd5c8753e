// Which pages are updated in a cycle. In a crowd on a running clock, not every page is told of everything at once.
// Those with something new near them are, up to a limit. The rest take turns, and none waits for as long as a second.
import type { LogEntry } from '../core/log.ts';
import { secondOf, TICKS_PER_SECOND } from '../core/time.ts';
import type { World } from '../game/world.ts';
import type { Creature } from '../gurps/creature.ts';
import { creaturesOf, positionOf } from '../gurps/world.ts';
import { anyCovers, discAt } from '../space/disc.ts';
import type { Leg } from '../space/leg.ts';
import { distance } from '../space/vector.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';

const NEAR_YD = 40;
const NEAR_PAGES_PER_TICK = 100;
/** Pages whose turn it is make the number up to this. */
const PAGES_PER_TICK = 25;
/** A page's view takes a line of sight to each stranger. This many cost as much as all the rest, and halve both limits. */
const STRANGERS_PER_PAGE = 8;
/** Neither limit goes below this. */
const FEWEST_PAGES_PER_TICK = 12;
const LONGEST_WAIT_TICKS = TICKS_PER_SECOND - 1;

const hasOnlyArrived = (was: Leg, now: Leg, tick: number): boolean =>
  tick >= was.endTick && tick >= now.endTick && now.frame === was.frame && distance(now.to, was.to) === 0;

function pagesPerTick(world: World, most: number): number {
  const strangers = creaturesOf(world).filter(({ player, hidden }) => !player && !hidden);
  return Math.max(FEWEST_PAGES_PER_TICK, most / (1 + strangers.length / STRANGERS_PER_PAGE));
}

const playedAt = (state: TableState, connection: Connection): Creature | undefined =>
  state.world.creatures[viewerOf(state, connection).creature ?? ''];

export class UpdateQueue {
  /** The number of the present cycle. */
  cycle = 0;
  /** The pages that are behind, each with the cycle since which it has been, the earliest first. */
  readonly #waiting = new Map<Connection, number>();
  readonly #legs = new WeakMap<Creature, Leg>();
  #second = 0;

  /** The first cycle that some page has yet to be told of. */
  get oldestUntold(): number {
    const [cycle = Infinity] = this.#waiting.values();
    return cycle;
  }

  /** Begins a cycle, in which these entries were logged, and picks the pages that are to be updated in it. */
  next(state: TableState, entries: LogEntry[]): Connection[] {
    const { world, connections, eventful, paused, pings } = state;
    const cycle = ++this.cycle;
    const { turned, arrived } = this.#changesOfLeg(world);
    const isNews =
      eventful || entries.length + pings.length + turned.length > 0 || secondOf(world.tick) !== this.#second;
    this.#second = secondOf(world.tick);
    for (const connection of isNews ? connections : [])
      if (!this.#waiting.has(connection)) this.#waiting.set(connection, cycle);
    for (const connection of this.#waiting.keys()) if (!connections.has(connection)) this.#waiting.delete(connection);

    const senders = [...connections].filter(({ due }) => due);
    const pages = new Set(senders);
    // Others knew where the walk would end.
    for (const connection of arrived.size > 0 ? connections : [])
      if (arrived.has(playedAt(state, connection))) pages.add(connection);

    const isByGm = eventful && senders.some(({ credential }) => credential.kind === 'gm');
    const room = paused || isByGm || this.#waiting.size === 0 ? Infinity : pagesPerTick(world, PAGES_PER_TICK);
    if (isNews && connections.size > room) {
      const named = entries.flatMap(({ players }) => players?.about ?? []).map((id) => world.creatures[id]);
      this.#addNear(state, new Set([...turned, ...named, ...senders.map((each) => playedAt(state, each))]), pages);
    }
    for (const [connection, since] of this.#waiting)
      if (pages.size < room || cycle - since >= LONGEST_WAIT_TICKS) pages.add(connection);
    for (const connection of pages) this.#waiting.delete(connection);
    return [...pages];
  }

  /** Who has taken a new course since the last cycle, and who has only come to the end of a leg. */
  #changesOfLeg(world: World): { turned: Creature[]; arrived: Set<Creature | undefined> } {
    const turned: Creature[] = [];
    const arrived = new Set<Creature>();
    for (const creature of creaturesOf(world)) {
      const was = this.#legs.get(creature);
      if (was === creature.leg) continue;
      this.#legs.set(creature, creature.leg);
      if (was && hasOnlyArrived(was, creature.leg, world.tick)) arrived.add(creature);
      else turned.push(creature);
    }
    return { turned, arrived };
  }

  /** Everything is near the GM. */
  #addNear(state: TableState, doers: Set<Creature | undefined>, pages: Set<Connection>): void {
    const { world } = state;
    const room = pagesPerTick(world, NEAR_PAGES_PER_TICK);
    const near = [...doers].flatMap((each) => (each && !each.hidden ? [discAt(positionOf(world, each), NEAR_YD)] : []));
    for (const connection of this.#waiting.keys()) {
      const played = pages.size < room && playedAt(state, connection);
      if (connection.credential.kind === 'gm' || (played && anyCovers(near, positionOf(world, played))))
        pages.add(connection);
    }
  }
}

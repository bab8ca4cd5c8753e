// A* over the waypoints of a field's cells.
import FlatQueue from 'flatqueue';
import { isSpent, type Effort } from '../effort.ts';
import { distance, type Point } from '../vector.ts';
import type { Field } from './field.ts';
import { waypointAt, type Waypoint } from './waypoint.ts';

/** A search that takes more steps than this starts again, and leans toward its goal by `HASTE`. */
const CAREFUL_STEPS = 400;
/** This spares most of the search in open country, for a way that is a few parts in a hundred longer. */
const HASTE = 1.25;
/** A few steps are taken from the far end too, which soon show if that is sealed off. */
const FIRST_BACKWARD_STEPS = 12;

interface Visit {
  at: Waypoint;
  yards: number;
  previous: Visit | undefined;
  done: boolean;
}

class Search {
  readonly #visits: Visit[] = [];
  readonly #queue = new FlatQueue<Visit>();
  /** Set once it has come to its end. */
  arrival: Visit | undefined;

  constructor(
    readonly field: Field,
    from: Waypoint,
    readonly to: Waypoint,
    readonly haste: number,
  ) {
    this.#queue.push({ at: from, yards: 0, previous: undefined, done: false }, 0);
  }

  /** Takes up to that many steps, each from the most promising waypoint. False if it runs out of them, or of effort. */
  run(steps: number, effort: Effort): boolean {
    // Another search may have filed the same waypoints meanwhile.
    for (const [slot, { at }] of this.#visits.entries()) at.slot = slot;
    for (let left = steps; left > 0 && !this.arrival;) {
      const visit = this.#queue.pop();
      if (visit?.done) continue;
      effort.steps += 1;
      if (!visit || isSpent(effort)) return false;
      this.#goOnFrom(visit);
      left--;
    }
    return true;
  }

  #goOnFrom(visit: Visit): void {
    const { at } = visit;
    visit.done = true;
    if (at === this.to) this.arrival = visit;
    const cell = this.field.cellAt(at);
    for (const next of visit.previous ? cell.linksOf(at) : cell.inSightOf(at)) this.#offer(visit, next);
    if (cell.reaches(this.to) && cell.isClear(at, this.to)) this.#offer(visit, this.to);
  }

  #offer(previous: Visit, at: Waypoint): void {
    let visit = at.slot < this.#visits.length ? this.#visits[at.slot] : undefined;
    if (visit?.at === at && visit.done) return;
    const yards = previous.yards + distance(previous.at, at);
    if (visit?.at !== at) at.slot = this.#visits.push((visit = { at, yards, previous, done: false })) - 1;
    else if (yards >= visit.yards) return;
    visit.yards = yards;
    visit.previous = previous;
    this.#queue.push(visit, yards + this.haste * distance(at, this.to));
  }
}

/** The waypoints from one free spot to another, both included. Null if there is no way, or the effort runs out. */
export function search(field: Field, from: Point, to: Point, effort: Effort): Waypoint[] | null {
  const start = waypointAt(from.x, from.y);
  const end = waypointAt(to.x, to.y);
  const backward = new Search(field, end, start, HASTE);
  let forward = new Search(field, start, end, 1);
  if (!backward.run(FIRST_BACKWARD_STEPS, effort) || !forward.run(CAREFUL_STEPS, effort)) return null;
  if (!forward.arrival) forward = new Search(field, start, end, HASTE);
  for (let steps = CAREFUL_STEPS; !forward.arrival; steps *= 2)
    if (!backward.run(steps / 8, effort) || !forward.run(steps, effort)) return null;
  const way: Waypoint[] = [];
  for (let visit: Visit | undefined = forward.arrival; visit; visit = visit.previous) way.push(visit.at);
  return way.reverse();
}

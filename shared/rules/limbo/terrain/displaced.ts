// L13: the features that a holder's last shaping takes away. Each is kept as it would be without that shaping, so that
// to put it back undoes nothing else that has happened to it.
import { idsOf, sameItems, withoutUndefined } from '../../../core/collections.ts';
import { boxesMeet } from '../../../space/box.ts';
import {
  holdsOn,
  type Displaced,
  type Edit,
  type Hold,
  type Island,
  type LastShaping,
  type LimboWorld,
} from '../state.ts';
import { boxOfShape, shapesIn } from './shapes.ts';
import { wipedBy } from './wiping.ts';

/** What a hold last shaped, if that can still be taken back. Its ids and places mean nothing on another island. */
export const openShapingOf = ({ lastShaping, island }: Hold): LastShaping | undefined =>
  typeof lastShaping === 'object' && lastShaping.island === island ? lastShaping : undefined;

/** The features that new pieces will have changed by that tick. */
export function inTheWayOf(pieces: readonly Edit[], edits: readonly Edit[], tick: number): Set<Edit> {
  const changedBy = (piece: Edit): Edit[] =>
    shapesIn(edits, 'ground', boxOfShape(piece)).filter(
      (built) => built.feature && !pieces.includes(built) && wipedBy(piece, built, tick) !== built,
    );
  return new Set(pieces.flatMap(changedBy));
}

/** Those features, lowest first, each with what it lies over. */
export const asDisplaced = (features: ReadonlySet<Edit>, edits: readonly Edit[]): Displaced[] =>
  edits.flatMap((built, rank) => {
    if (!features.has(built)) return [];
    return {
      built,
      over: idsOf(edits.slice(0, rank).filter((each) => boxesMeet(boxOfShape(each), boxOfShape(built)))),
    };
  });

/** Does to an island's displaced features what is being done to those that stand. */
export function reviseDisplaced(
  world: LimboWorld,
  island: Island,
  revise: (displaced: Displaced, shaping: LastShaping) => Edit | null,
): void {
  for (const hold of holdsOn(world, island)) {
    const shaping = openShapingOf(hold);
    if (!shaping?.displaced.length) continue;
    const displaced = shaping.displaced.flatMap((each) => {
      const built = revise(each, shaping);
      return built === each.built ? each : built ? { ...each, built } : [];
    });
    if (!sameItems(displaced, shaping.displaced)) hold.lastShaping = { ...shaping, displaced };
  }
}

/** Lets every later change but the one that displaced them wipe them out. */
export const wipeDisplaced = (world: LimboWorld, island: Island, spreading: readonly Edit[]): void =>
  reviseDisplaced(world, island, ({ built, over }, { pieces }) =>
    spreading
      .filter((edit) => boxesMeet(boxOfShape(edit), boxOfShape(built)))
      .filter(({ id }) => id !== built.id && !pieces.includes(id) && !over.includes(id))
      .reduce<Edit | null>((left, edit) => left && wipedBy(edit, left, world.tick), built),
  );

/** An island's edits as they would be without a shaping. */
export function editsWithout({ pieces, displaced }: LastShaping, edits: readonly Edit[]): Edit[] {
  const rest = edits.filter(({ id }) => !pieces.includes(id));
  for (const { built, over } of displaced) {
    const rank = rest.findIndex(({ id }) => id === built.id);
    const standing = rest[rank];
    if (standing) rest[rank] = withoutUndefined({ ...standing, stretches: built.stretches });
    // A pasture's animals went with it, so it is stocked afresh.
    else
      rest.splice(
        rest.findLastIndex(({ id }) => over.includes(id)) + 1,
        0,
        withoutUndefined({ ...built, herd: undefined }),
      );
  }
  return rest;
}

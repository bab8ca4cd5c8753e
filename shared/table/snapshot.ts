// Taking snapshots of a world that is being played, and reading them back.
import { must, sameItems } from '../core/collections.ts';
import { Damaged, Failure, readSaved } from '../core/failure.ts';
import {
  allParts,
  assetMarks,
  isMark,
  joinParts,
  keyFor,
  toSnapshot,
  type Part,
  type Snapshot,
  type Stored,
} from '../files/parts.ts';
import { PARTS, swapParts } from '../game/parts.ts';
import { picturesIn } from '../game/pictures.ts';
import { upgrade } from '../game/upgrade.ts';
import { WORLD_FORMAT, type World } from '../game/world.ts';
import { deltaOf, Baseline, withDelta, type Delta } from './delta.ts';

/** What it costs to store one more part and to delete it again, as so many bytes of deltas. */
const PART_COST_BYTES = 16_000;

/** The delta of a world that is the same as its base. */
const NO_DELTA = '[]';

/** Takes each snapshot as a delta from a base: the root of an earlier one, which is stored as a part. */
export class Snapshotter {
  #base: { part: Part; outline: Baseline; deltaBytes: number } | undefined;
  #assets = { hashes: [] as string[], marks: [] as Part[] };

  take(world: World): Snapshot {
    const hashes = picturesIn(world);
    if (!sameItems(hashes, this.#assets.hashes)) this.#assets = { hashes, marks: assetMarks(hashes) };
    const snapshot = this.#takeUnmarked(world);
    snapshot.uses.push(...this.#assets.marks);
    return snapshot;
  }

  /** A base has no marks, or it would keep assets that none of its snapshots needs. */
  #takeUnmarked(world: World): Snapshot {
    const base = this.#base;
    if (!base) return this.#rebase(world);
    const uses = new Set([base.part]);
    const delta = JSON.stringify(deltaOf(base.outline, world, PARTS, uses) ?? []);
    // Deltas grow as the base ages. A new one is due once they have cost as much as it will.
    base.deltaBytes += delta.length;
    if (base.deltaBytes > base.part.text.length + PART_COST_BYTES) return this.#rebase(world, base.part.key + delta);
    return { tick: world.tick, world: delta, uses: [...uses] };
  }

  /** `origin` is a shorter text that tells this root from every other. */
  #rebase(world: World, origin?: string): Snapshot {
    const { tick, world: text, uses } = toSnapshot(world, []);
    const part = { key: keyFor(origin ?? text), text, uses };
    this.#base = { part, outline: new Baseline(world, PARTS), deltaBytes: 0 };
    return { tick, world: NO_DELTA, uses: [part] };
  }
}

export const isDelta = ({ world }: { world: string }): boolean => world.startsWith('[');

/** A snapshot's world in the format that it was saved in, with keys in the places of its parts. */
export const rootOf = (snapshot: { world: string; uses: { text: string }[] }): World =>
  readSaved('a world', () => {
    const saved: unknown = JSON.parse(snapshot.world);
    if (!isDelta(snapshot)) return saved as World;
    const base: unknown = JSON.parse(must(snapshot.uses[0], 'its base').text);
    return (snapshot.world === NO_DELTA ? base : withDelta(base, saved as Delta)) as World;
  });

/** The parts that a snapshot's root names. */
export function partsNamed(root: World, snapshot: Snapshot): Part[] {
  if (!isDelta(snapshot)) return snapshot.uses;
  const parts = allParts(snapshot.uses);
  const named: Part[] = [];
  readSaved('a world', () =>
    swapParts(root, PARTS, (key) => typeof key === 'string' && named.push(must(parts.get(key), 'a part'))),
  );
  return named;
}

/** The same snapshot with its whole root. */
export function withoutDelta(snapshot: Snapshot): Snapshot {
  const root = rootOf(snapshot);
  if (!isDelta(snapshot)) return { tick: snapshot.tick, world: snapshot.world, uses: snapshot.uses };
  const uses = [...partsNamed(root, snapshot), ...snapshot.uses.filter(isMark)];
  return { tick: snapshot.tick, world: JSON.stringify(root), uses };
}

/** Reads a world of any format up to ours, all at once and from text alone. */
export function fromSnapshot(snapshot: Snapshot): World {
  const root = rootOf(snapshot);
  if (root.format > WORLD_FORMAT) throw new Failure('A newer version of Limbo saved this table. Update to open it.');
  const parts = allParts(snapshot.uses);
  return upgrade(readSaved('a world', () => joinParts(root, (key) => must(parts.get(key), 'a part').text)));
}

/** The parts with those keys and all that they use. Only those that are not `known` are loaded. */
export async function loadUses(
  keys: string[],
  load: (keys: string[]) => Promise<Stored<Part>[]>,
  known?: ReadonlyMap<string, Part>,
): Promise<Part[]> {
  const parts = new Map(known);
  const loaded: Stored<Part>[] = [];
  const lacking = (all: string[]): string[] => [...new Set(all)].filter((key) => !parts.has(key));
  for (let wanted = lacking(keys); wanted.length > 0;) {
    const rows = await load(wanted);
    if (rows.length < wanted.length) throw new Damaged('a part of a world is missing');
    for (const row of rows) {
      parts.set(row.key, { key: row.key, text: row.text, uses: [] });
      loaded.push(row);
    }
    wanted = lacking(rows.flatMap(({ uses }) => uses));
  }
  const partOf = (key: string): Part => must(parts.get(key), 'a part');
  for (const { key, uses } of loaded) partOf(key).uses.push(...uses.map(partOf));
  return keys.map(partOf);
}

import { idsOf, must } from '../core/collections.ts';
import { Failure, readSaved } from '../core/failure.ts';
import { upgrade } from '../game/upgrade.ts';
import { WORLD_FORMAT, type World } from '../game/world.ts';
import type { Edit } from '../rules/limbo/state.ts';

/** A world as it is stored. Edits are rows of their own, since there can be thousands and few of them change. */
export interface Snapshot {
  tick: number;
  world: string;
  edits: Map<string, string>;
}

export function toSnapshot(world: World): Snapshot {
  const islands = Object.values(world.limbo.islands);
  const bare = islands.map((island) => [island.id, { ...island, edits: idsOf(island.edits) }] as const);
  return {
    tick: world.tick,
    world: JSON.stringify({ ...world, limbo: { ...world.limbo, islands: Object.fromEntries(bare) } }),
    edits: new Map(islands.flatMap(({ edits }) => edits).map((edit) => [edit.id, JSON.stringify(edit)])),
  };
}

/** Reads a saved world of any format up to ours. */
export function readWorld(json: () => string): World {
  const world = readSaved('a world', () => JSON.parse(json()) as World);
  if (world.format > WORLD_FORMAT) throw new Failure('A newer version of Limbo saved this table. Update to open it.');
  return upgrade(world);
}

/** Wherever it is stored for good, compressed text is raw deflate in base64. */
export interface Compressor {
  compress(text: string): string;
  decompress(packed: string): string;
}

/** A checkpoint is a whole world, compressed. */
export const pack = (world: World, compressor: Compressor): string => compressor.compress(JSON.stringify(world));

export const unpack = (packed: string, compressor: Compressor): World => readWorld(() => compressor.decompress(packed));

export function fromSnapshot(snapshot: Snapshot): World {
  const world = readWorld(() => snapshot.world);
  for (const island of Object.values(world.limbo.islands)) {
    const ids = island.edits as unknown as string[];
    island.edits = readSaved('terrain', () =>
      ids.map((id) => JSON.parse(must(snapshot.edits.get(id), 'an edit')) as Edit),
    );
  }
  return world;
}

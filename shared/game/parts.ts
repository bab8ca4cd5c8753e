// The parts of a world: values that are replaced and never changed, so that copies, saves and checkpoints can share them.
import type { World } from './world.ts';

/** Where parts lie in a value. `true` is a part, and `*` is each entry of a record or a list. */
export type PartPaths = true | { readonly [key: string]: PartPaths | undefined };

const CREATURES: PartPaths = { '*': { sheet: true } };

/** Everything that counts as a part. Saved worlds refer to parts from these places, so none can be taken out. */
export const PARTS: PartPaths = {
  creatures: CREATURES,
  bench: CREATURES,
  plans: { '*': { command: true } },
  limbo: {
    islands: { '*': { edits: true, tiles: { '*': true } } },
    landmarks: { '*': { edits: true, walls: true, doors: true, labels: true } },
  },
  adventure: { notes: true, journal: true },
  lorn: { spells: true },
};

export const placesAt = (places: PartPaths | undefined, key: string): PartPaths | undefined =>
  typeof places === 'object' ? (places['*'] ?? places[key]) : undefined;

/** A copy of a value with something else in the place of each part. It shares whatever has no part in it. */
export function swapParts(value: unknown, places: PartPaths | undefined, swap: (part: unknown) => unknown): unknown {
  if (places === true) return swap(value);
  if (!places || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => swapParts(item, places['*'], swap));
  const fields: Record<string, unknown> = { ...value };
  for (const key of Object.keys(places['*'] ? fields : places))
    if (key in fields) fields[key] = swapParts(fields[key], placesAt(places, key), swap);
  return fields;
}

function copy(value: unknown, places: PartPaths | undefined): unknown {
  // A record that holds nothing but parts is itself only ever replaced.
  if (typeof value !== 'object' || value === null || places === true || places?.['*'] === true) return value;
  if (Array.isArray(value)) return value.map((item) => copy(item, placesAt(places, '*')));
  const fields: Record<string, unknown> = { ...value };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === 'object' && field !== null) fields[key] = copy(field, placesAt(places, key));
  }
  return fields;
}

/** A world that can be played on without changing this one. It shares the parts, and all that is cached for them. */
export const copyWorld = (world: World): World => copy(world, PARTS) as World;

// A world as text: a root, in which a key stands for each part, and the parts, each named by its content.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { cachedFor } from '../core/cache.ts';
import { PARTS, swapParts, type PartPaths } from '../game/parts.ts';
import { picturesIn } from '../game/pictures.ts';
import type { World } from '../game/world.ts';

/** A long list is a tree of parts: runs of its items, and runs of those runs' keys. So a change to it rewrites little. */
export interface Part {
  readonly key: string;
  readonly text: string;
  readonly uses: Part[];
  /** What it stands for, once that has been read. */
  value?: object;
}

/** A world at one moment. It never changes, and holds on to all that it takes to read it. */
export interface Snapshot {
  tick: number;
  /** The root, as JSON. In a table's own snapshots it may be a delta from the root that is the first of `uses`. */
  world: string;
  uses: Part[];
}

/** A part or a snapshot as it is stored, with keys in place of the parts that it uses. */
export type Stored<T extends { uses: Part[] }> = Omit<T, 'uses' | 'value'> & { uses: string[] };

export const keysOf = (parts: Part[]): string[] => parts.map(({ key }) => key);

export const storedPart = ({ key, text, uses }: Part): Stored<Part> => ({ key, text, uses: keysOf(uses) });

export const keyFor = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)).subarray(0, 16));

function newPart(json: unknown, uses: Part[]): Part {
  const text = JSON.stringify(json);
  return { key: keyFor(text), text, uses };
}

/** The mean size of a run of items, and the mean length of a run of keys. */
const RUN_BYTES = 2048;
const RUN_KEYS = 32;

/** A run ends by what its last member is and not by where, so that one more or one less leaves the other runs alone. */
const endsRun = cachedFor((item: object): boolean => {
  const text = JSON.stringify(item);
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 16) % RUN_BYTES < text.length;
});

const endsRunOfKeys = ({ key }: Part): boolean => Number.parseInt(key.slice(0, 2), 16) % RUN_KEYS === 0;

const partsByValue = new WeakMap<object, Part>();
/** The last run that began with each item or part. */
const runsByFirst = new WeakMap<object, { members: object[]; part: Part }>();

function runsOf<T extends object>(list: readonly T[], ends: (member: T) => boolean, make: (run: T[]) => Part): Part[] {
  const parts: Part[] = [];
  let start = 0;
  for (const [index, member] of list.entries()) {
    if (index < list.length - 1 && !ends(member)) continue;
    const members = list.slice(start, index + 1);
    const [first = member] = members;
    let run = runsByFirst.get(first);
    if (run?.members.length !== members.length || run.members.some((each, at) => each !== members[at]))
      runsByFirst.set(first, (run = { members, part: make(members) }));
    parts.push(run.part);
    start = index + 1;
  }
  return parts;
}

function treeOf(list: object[]): Part | undefined {
  let level = runsOf(list, endsRun, (run) => ({ ...newPart(run, []), value: run }));
  while (level.length > 1) level = runsOf(level, endsRunOfKeys, (run) => newPart(keysOf(run), run));
  return level[0];
}

/** Ties a part to its value, so that neither has to be made from the other again. */
export function setValue(part: Part, value: object): void {
  part.value = Object.freeze(value);
  partsByValue.set(value, part);
  const members: object[] = Array.isArray(value) && part.uses.length === 0 ? value : [];
  if (members[0]) runsByFirst.set(members[0], { members, part });
}

/** An empty list needs no part. */
function partOf(value: object): Part | undefined {
  if (partsByValue.has(value)) return partsByValue.get(value);
  const part = Array.isArray(Object.freeze(value)) ? treeOf(value as object[]) : newPart(value, []);
  if (part) setValue(part, value);
  return part;
}

/** A value with keys in the places of its parts, which are added to `uses`. */
export const withKeys = (value: unknown, places: PartPaths | undefined, uses: Set<Part>): unknown =>
  swapParts(value, places, (each) => {
    const part = typeof each === 'object' && each !== null ? partOf(each) : undefined;
    if (part) uses.add(part);
    return part?.key ?? each;
  });

const MARK = 'asset/';
const ALL_MARKS = 'assets/';

/** The key of the empty part that says that some world needs an asset. */
export const markOf = (hash: string): string => MARK + hash;

export const isMark = ({ key }: { key: string }): boolean => key.startsWith(MARK) || key.startsWith(ALL_MARKS);

/** The hashes of the assets that any of these parts mark. */
export const markedBy = (parts: { key: string }[]): string[] =>
  parts.filter(({ key }) => key.startsWith(MARK)).map(({ key }) => key.slice(MARK.length));

/**
 * What a snapshot uses so that those assets are kept: one part that uses the mark of each, or none. So whatever saves,
 * copies and sweeps parts also knows which assets are needed, and reads no world to find out.
 */
export function assetMarks(hashes: string[]): Part[] {
  const uses = hashes.map((hash) => ({ key: markOf(hash), text: '{}', uses: [] }));
  return uses.length > 0 ? [{ key: ALL_MARKS + keyFor(hashes.join()), text: '{}', uses }] : [];
}

/** `marks` is given by a caller that keeps them apart. */
export function toSnapshot(world: World, marks = assetMarks(picturesIn(world))): Snapshot {
  const uses = new Set<Part>();
  return { tick: world.tick, world: JSON.stringify(withKeys(world, PARTS, uses)), uses: [...uses, ...marks] };
}

/** What lies in the place of a part, or in a part's text, with values for its keys. */
export function withValues(json: unknown, valueOf: (key: string) => unknown): unknown {
  if (typeof json === 'string') return valueOf(json);
  return Array.isArray(json)
    ? json.flatMap((item: unknown) => (typeof item === 'string' ? valueOf(item) : [item]))
    : json;
}

/** Puts a world together from text alone, so that it shares nothing. It has the format that it was saved in. */
export function joinParts(root: unknown, textOf: (key: string) => string): World {
  const valueOf = (key: string): unknown => withValues(JSON.parse(textOf(key)), valueOf);
  return swapParts(root, PARTS, (each) => withValues(each, valueOf)) as World;
}

/** These parts and all that they use, by key, each after those that it uses. Any that is `known` is passed over. */
export function allParts(uses: Part[], known?: ReadonlyMap<string, Part>): Map<string, Part> {
  const parts = new Map<string, Part>();
  function add(part: Part): void {
    if (parts.has(part.key) || known?.has(part.key)) return;
    part.uses.forEach(add);
    parts.set(part.key, part);
  }
  uses.forEach(add);
  return parts;
}

// Views travel as patches: nested records that name only what has changed. Lists and legs are replaced whole.
import type { Leg } from '../space/leg.ts';
import type { AreaView } from './view.ts';

export type Patch = Record<string, unknown>;

/** The key of a patch that lists what is gone. No name in a view is empty. */
const GONE = '';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isLeg = (value: Record<string, unknown>): value is Record<string, unknown> & Leg =>
  typeof value.endTick === 'number' && isRecord(value.from);

function settled(before: unknown, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || value === before) return value;
  if (Array.isArray(value)) {
    const old: unknown[] = Array.isArray(before) ? before : [];
    const items = value.map((item, index) => settled(old[index], item));
    return old === before && items.length === old.length && items.every((item, index) => item === old[index])
      ? old
      : items;
  }
  const old = isRecord(before) ? before : undefined;
  const copy = {} as Record<string, unknown>;
  let same = old !== undefined;
  let count = 0;
  for (const key in value) {
    const item = settled(old?.[key], (value as Record<string, unknown>)[key]);
    if (item === undefined) continue;
    copy[key] = item;
    same &&= item === old?.[key];
    count++;
  }
  return same && old && count === Object.keys(old).length ? old : copy;
}

/** A copy of a value that nothing will change, made of the parts of an earlier such copy wherever they are equal. */
export const settle = <T>(before: T | undefined, value: T): T => settled(before, value) as T;

/** What turns one settled value into another, or undefined if they are equal. */
export function diff(before: object, after: object): Patch | undefined {
  const old = before as Patch;
  const next = after as Patch;
  let patch: Patch | undefined;
  for (const key in next) {
    const was = old[key];
    const now = next[key];
    if (was === now) continue;
    const change =
      isRecord(was) && isRecord(now) && !isLeg(now) ? diff(was, now) : settled(was, now) === was ? undefined : now;
    if (change !== undefined) (patch ??= {})[key] = change;
  }
  for (const key in old) if (!Object.hasOwn(next, key)) (((patch ??= {})[GONE] ??= []) as string[]).push(key);
  return patch;
}

/** A new value that shares whatever the patch left alone. The first patch of a connection applies to null. */
export function patched<T extends object>(before: T | null, { [GONE]: gone = [], ...changes }: Patch): T {
  const after: Patch = { ...before };
  for (const key of gone as string[]) delete after[key];
  for (const [key, change] of Object.entries(changes)) {
    const was = after[key];
    after[key] = isRecord(change) && isRecord(was) ? patched(was, change) : change;
  }
  return after as T;
}

// Legs and raw areas are most of what is sent, so they go as lists.
type PackedLeg = [
  frame: string | null,
  fromX: number,
  fromY: number,
  toX?: number,
  toY?: number,
  startTick?: number,
  endTick?: number,
];
type PackedArea = [
  AreaView['leg'],
  number,
  AreaView['substance'],
  number,
  number,
  AreaView['rolled']['dice'],
  AreaView['rolled']['cause']?,
];

function pack(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (isLeg(value)) {
    const { frame, from, to, startTick, endTick } = value;
    if (startTick === 0 && endTick === 0 && from.x === to.x && from.y === to.y)
      return { '~': [frame, to.x, to.y] satisfies PackedLeg };
    return { '~': [frame, from.x, from.y, to.x, to.y, startTick, endTick] satisfies PackedLeg };
  }
  if (typeof value.height !== 'number' || !isRecord(value.rolled) || value.coming) return value;
  const { leg, height, substance, churning, rolled } = value as unknown as AreaView;
  const packed: PackedArea = [leg, height, substance, Number(churning), rolled.tick, rolled.dice];
  return { '@': rolled.cause === 'timer' ? packed : [...packed, rolled.cause] };
}

function unpack(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (Array.isArray(value['~'])) {
    const [frame, fromX, fromY, toX = fromX, toY = fromY, startTick = 0, endTick = 0] = value['~'] as PackedLeg;
    return { frame, from: { x: fromX, y: fromY }, to: { x: toX, y: toY }, startTick, endTick } satisfies Leg;
  }
  if (!Array.isArray(value['@'])) return value;
  const [leg, height, substance, churning, tick, dice, cause = 'timer'] = value['@'] as PackedArea;
  return { leg, height, substance, churning: churning === 1, rolled: { tick, dice, cause } } satisfies AreaView;
}

export const writePatch = (patch: Patch): string => JSON.stringify(patch, pack);

export const readPatches = (text: string): unknown => JSON.parse(text, unpack);

// Views travel as patches: nested records that name only what has changed. Legs and short lists are replaced whole.
import { isSame } from '../core/collections.ts';
import type { Leg } from '../space/leg.ts';
import { entriesOf, isRecord, type Fields } from './settle.ts';
import type { AreaView } from './view.ts';

export type Patch = Fields;

/** The key of a patch that lists what is gone. No name in a view is empty. */
const GONE = '';
/** The key of a patch that makes a list from pieces. */
const PIECES = '=';

/** A stretch of the old list, or one new item. */
type Piece = [start: number, end: number] | [item: unknown];

/** A list of fewer characters is not worth piecing together. */
const SHORT_LIST = 200;

const isLeg = (value: Fields): value is Fields & Leg => typeof value.endTick === 'number' && isRecord(value.from);
const isArea = (value: Fields): value is Fields & AreaView =>
  typeof value.height === 'number' && isRecord(value.rolled);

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
  PackedLeg,
  number,
  AreaView['substance'],
  number,
  number,
  AreaView['rolled']['dice'],
  AreaView['rolled']['cause']?,
  AreaView['coming']?,
];

const packLeg = ({ frame, from, to, startTick, endTick }: Leg): PackedLeg =>
  startTick === 0 && endTick === 0 && from.x === to.x && from.y === to.y
    ? [frame, to.x, to.y]
    : [frame, from.x, from.y, to.x, to.y, startTick, endTick];

const unpackLeg = ([frame, fromX, fromY, toX = fromX, toY = fromY, startTick = 0, endTick = 0]: PackedLeg): Leg => ({
  frame,
  from: { x: fromX, y: fromY },
  to: { x: toX, y: toY },
  startTick,
  endTick,
});

function packArea({ leg, height, substance, churning, rolled, coming }: AreaView): PackedArea {
  const packed: PackedArea = [packLeg(leg), height, substance, Number(churning), rolled.tick, rolled.dice];
  if (coming || rolled.cause !== 'timer') packed.push(rolled.cause);
  if (coming) packed.push(coming);
  return packed;
}

const unpackArea = ([leg, height, substance, churning, tick, dice, cause = 'timer', coming]: PackedArea): AreaView => ({
  leg: unpackLeg(leg),
  height,
  substance,
  churning: churning === 1,
  rolled: { tick, dice, cause },
  ...(coming && { coming }),
});

/** A value as JSON text, for `readPatches`. */
export function writeWhole(value: unknown): string {
  if (!isRecord(value)) return JSON.stringify(value);
  if (isLeg(value)) return `{"~":${JSON.stringify(packLeg(value))}}`;
  if (isArea(value)) return `{"@":${JSON.stringify(packArea(value))}}`;
  const fields: string[] = [];
  for (const key in value)
    if (value[key] !== undefined) fields.push(`${JSON.stringify(key)}:${writeWhole(value[key])}`);
  return `{${fields.join()}}`;
}

/** The patches that have been written, by what each leads to and from. Many pages need the same ones. */
const written = new WeakMap<Fields, WeakMap<Fields, string>>();

function writeFields(before: Fields, after: Fields, sharedDepth: number): string {
  const old = entriesOf(before);
  const { keys, values } = entriesOf(after);
  const changes: string[] = [];
  const gone: string[] = [];
  const isGone = (key: string): boolean => !Object.hasOwn(after, key) || after[key] === undefined;
  // Most keys come in the same order in both, and so need no looking up.
  let next = 0;
  keys.forEach((key, index) => {
    for (let other; (other = old.keys[next]) !== undefined && other !== key && isGone(other); next++) gone.push(other);
    const was = old.keys[next] === key ? old.values[next++] : Object.hasOwn(before, key) ? before[key] : undefined;
    const change = was !== values[index] && writePatch(was, values[index], sharedDepth);
    if (change) changes.push(`${JSON.stringify(key)}:${change}`);
  });
  for (const key of old.keys.slice(next)) if (isGone(key)) gone.push(key);
  if (gone.length > 0) changes.push(`"${GONE}":${JSON.stringify(gone)}`);
  return changes.length > 0 ? `{${changes.join()}}` : '';
}

function writeList(before: unknown[], after: unknown[]): string {
  const whole = JSON.stringify(after);
  if (whole.length < SHORT_LIST) return whole;
  const places = new Map(before.map((item, index) => [JSON.stringify(item), index]));
  const pieces: Piece[] = [];
  for (const item of after) {
    const place = places.get(JSON.stringify(item));
    const last = pieces.at(-1);
    if (place === undefined) pieces.push([item]);
    else if (last?.length === 2 && last[1] === place) last[1]++;
    else pieces.push([place, place + 1]);
  }
  const text = JSON.stringify({ [PIECES]: pieces });
  return text.length < whole.length ? text : whole;
}

/**
 * The JSON text of what turns one settled value into another, which is empty if they are equal. It is remembered for
 * the records down to `sharedDepth`.
 */
export function writePatch(before: unknown, after: unknown, sharedDepth = 0): string {
  if (before === after) return '';
  if (Array.isArray(before) && Array.isArray(after)) return isSame(before, after) ? '' : writeList(before, after);
  if (!isRecord(before) || !isRecord(after) || isLeg(after)) return isSame(before, after) ? '' : writeWhole(after);
  if (sharedDepth === 0) return writeFields(before, after, 0);
  let patches = written.get(after);
  if (!patches) written.set(after, (patches = new WeakMap()));
  let patch = patches.get(before);
  if (patch === undefined) patches.set(before, (patch = writeFields(before, after, sharedDepth - 1)));
  return patch;
}

function unpack(value: Fields): object {
  if (Array.isArray(value['~'])) return unpackLeg(value['~'] as PackedLeg);
  if (Array.isArray(value['@'])) return unpackArea(value['@'] as PackedArea);
  for (const key in value) {
    const field = value[key];
    if (isRecord(field)) value[key] = unpack(field);
  }
  return value;
}

export const readPatches = (text: string): unknown => unpack(JSON.parse(text) as Fields);

const pieced = (before: unknown[], pieces: Piece[]): unknown[] =>
  pieces.flatMap((piece) => (piece.length === 2 ? before.slice(...piece) : piece));

/** A new value that shares whatever the patch left alone. The first patch of a connection applies to null. */
export function patched<T extends object>(before: T | null, patch: Patch): T {
  const after: Patch = { ...before };
  for (const key in patch) {
    const was = after[key];
    const change = patch[key];
    if (key === GONE) for (const gone of change as string[]) delete after[gone];
    else if (!isRecord(change)) after[key] = change;
    else if (Array.isArray(was) && PIECES in change) after[key] = pieced(was, change[PIECES] as Piece[]);
    else after[key] = isRecord(was) ? patched(was, change) : change;
  }
  return after as T;
}

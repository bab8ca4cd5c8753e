import { z } from 'zod';
import { amount, id } from '../core/fields.ts';
import { object, tick } from '../core/saved.ts';
import { startOfSecond, TICKS_PER_SECOND } from '../core/time.ts';
import { add, between, ORIGIN, pointSchema, roundPoint, roundTo, subtract, type Point } from './vector.ts';

/** Coordinates that slide over the plane at a steady rate, such as an island's. */
export const frameSchema = object({
  origin: pointSchema,
  /** Yards a second. */
  velocity: object({ x: amount(-6, 6), y: amount(-6, 6) }),
  sinceTick: tick,
});
export interface Frame extends Readonly<z.infer<typeof frameSchema>> {}
export type Frames = Record<string, Frame>;

/** A point in a frame, or on the plane if `frame` is null. */
export const framePointSchema = object({ frame: id.nullable(), at: pointSchema });
export type FramePoint = z.infer<typeof framePointSchema>;

/** A straight move at a steady pace, standing still before and after. */
export const legSchema = object({
  frame: id.nullable(),
  from: pointSchema,
  to: pointSchema,
  startTick: tick,
  endTick: tick,
});
export interface Leg extends Readonly<z.infer<typeof legSchema>> {}

export const stillFrame = ({ x, y }: Point): Frame => ({ origin: { x, y }, velocity: { x: 0, y: 0 }, sinceTick: 0 });

export function offsetAt({ origin, velocity, sinceTick }: Frame, tick: number): Point {
  const seconds = (tick - sinceTick) / TICKS_PER_SECOND;
  return { x: origin.x + velocity.x * seconds, y: origin.y + velocity.y * seconds };
}

export function frameOffset(frames: Frames, id: string | null, tick: number): Point {
  const frame = id === null ? undefined : frames[id];
  return frame ? offsetAt(frame, tick) : ORIGIN;
}

/** The same spot in the coordinates of another frame. */
export function inFrame(frames: Frames, place: FramePoint, frame: string | null, tick: number): Point {
  if (place.frame === frame) return { ...place.at };
  return subtract(add(place.at, frameOffset(frames, place.frame, tick)), frameOffset(frames, frame, tick));
}

export const stillLeg = ({ frame, at }: FramePoint, tick: number): Leg => ({
  frame,
  from: { ...at },
  to: { ...at },
  startTick: tick,
  endTick: tick,
});

/** The position in the leg's own frame. */
export function alongLeg(leg: Leg, tick: number): Point {
  if (tick >= leg.endTick) return leg.to;
  if (tick <= leg.startTick) return leg.from;
  return between(leg.from, leg.to, (tick - leg.startTick) / (leg.endTick - leg.startTick));
}

export const onPlane = (frames: Frames, leg: Leg, tick: number): Point =>
  add(alongLeg(leg, tick), frameOffset(frames, leg.frame, tick));

/** The part of a leg around now, which shows the motion without giving away the destination, nor unless `whence` the start. */
export function glimpse(leg: Leg, tick: number, whence = false): Leg {
  const secondStart = startOfSecond(tick);
  const endTick = Math.min(leg.endTick, secondStart + 2 * TICKS_PER_SECOND);
  const startTick = Math.min(endTick, whence ? leg.startTick : Math.max(leg.startTick, secondStart));
  const from = roundPoint(alongLeg(leg, startTick), 1000);
  const to = roundPoint(alongLeg(leg, endTick), 1000);
  // When it stopped is no business of someone who has only now come into sight of it.
  if (tick >= leg.endTick) return stillLeg({ frame: leg.frame, at: to }, 0);
  return { frame: leg.frame, from, to, startTick, endTick: roundTo(endTick, 1000) };
}

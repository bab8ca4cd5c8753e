// A page's first view, in parts: all that the panels need, and then the map from the nearest outward.
import { must } from '../core/collections.ts';
import type { LogLine } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import type { PageView } from '../protocol/messages.ts';
import { writeWhole } from '../protocol/patch.ts';
import { AREA_RADIUS_YD } from '../rules/limbo/state.ts';
import type { Box } from '../space/box.ts';
import { frameOffset, onPlane } from '../space/leg.ts';
import { boundOf } from '../space/stroke.ts';
import { distance, ORIGIN, subtract, type Point } from '../space/vector.ts';

/** A part ends with the entry of the map that takes it past this many characters. */
const PART_LENGTH = 30_000;

const MAP_SECTIONS = ['areas', 'tiles', 'shapes'] as const;

interface Entry {
  section: (typeof MAP_SECTIONS)[number];
  key: string;
  awayYd: number;
}

const gapTo = ([minX, minY, maxX, maxY]: Box, { x, y }: Point): number =>
  distance({ x: Math.max(minX - x, x - maxX, 0), y: Math.max(minY - y, y - maxY, 0) }, ORIGIN);

function entriesNearestFirst(view: PageView, tick: number): Entry[] {
  const { self, creatures, plane, roster, frames } = view;
  const leg = creatures[self?.id ?? '']?.leg ?? plane.haven ?? creatures[Object.keys(roster)[0] ?? '']?.leg;
  const eye = leg ? onPlane(frames, leg, tick) : ORIGIN;
  const eyeIn = (frame: string | null): Point => subtract(eye, frameOffset(frames, frame, tick));
  const entries: Entry[] = [];
  for (const [key, area] of Object.entries(view.areas))
    entries.push({ section: 'areas', key, awayYd: distance(eye, onPlane(frames, area.leg, tick)) - AREA_RADIUS_YD });
  for (const [key, { island, box }] of Object.entries(view.tiles))
    entries.push({ section: 'tiles', key, awayYd: gapTo(box, eyeIn(island)) });
  for (const [island, { shapes }] of Object.entries(view.islands)) {
    for (const key of shapes) {
      const { stroke, disc } = must(view.shapes[key], 'a shape');
      const bound = stroke ? boundOf(stroke) : disc;
      entries.push({ section: 'shapes', key, awayYd: distance(eyeIn(island), bound) - bound.radiusYd });
    }
  }
  return entries.sort((a, b) => a.awayYd - b.awayYd);
}

/** The updates that add up to a view. It yields after writing each. */
export function* firstViewParts(view: PageView, tick: number, log: LogLine[]): Steps<string[]> {
  const entries = entriesNearestFirst(view, tick).reverse();
  yield;
  const rest = { ...view, ...Object.fromEntries(MAP_SECTIONS.map((name) => [name, undefined])) };
  const parts: string[] = [];
  do {
    const written = new Map(MAP_SECTIONS.map((name) => [name, [] as string[]]));
    for (let length = 0, entry; length < PART_LENGTH && (entry = entries.pop());) {
      const text = `${JSON.stringify(entry.key)}:${writeWhole(view[entry.section][entry.key])}`;
      written.get(entry.section)?.push(text);
      length += text.length;
    }
    const patch = [...written].map(([name, texts]) => `"${name}":{${texts.join()}}`);
    const head = parts.length === 0 && `"fresh":true,"log":${JSON.stringify(log)}`;
    if (head) patch.unshift(writeWhole(rest).slice(1, -1));
    const fields = [`"tick":${tick}`, head, entries.length > 0 && '"more":true', `"patch":{${patch.join()}}`];
    parts.push(`{${fields.filter(Boolean).join()}}`);
    yield;
  } while (entries.length > 0);
  return parts;
}

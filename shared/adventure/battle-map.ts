// Reading a Universal VTT map. One square of its grid is one yard.
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { parseOrFail } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { endsOfWall, spansWithin, wallBetween } from '../rules/limbo/places/outline.ts';
import type { Wall } from '../rules/limbo/state.ts';
import { discAt } from '../space/disc.ts';
import { between, distance, ORIGIN, roundPoint, scale, subtract, type Point } from '../space/vector.ts';
import { parsePicturedJson, type AdventureStep } from './file.ts';

const NEWEST_FORMAT = 1;
const DAMAGED = 'The map is damaged. ';

const spot = z.object({ x: z.number(), y: z.number() });
const lines = z.array(z.array(spot)).nullish();

const mapFile = z.object({
  resolution: z.object({ map_origin: spot.nullish(), map_size: spot }),
  line_of_sight: lines,
  objects_line_of_sight: lines,
  portals: z.array(z.object({ bounds: z.array(spot).length(2) })).nullish(),
  image: z.string().nullish(),
});

/** From the picture's top left, with x running east and y south. Only what lies on the picture is listed. */
export interface BattleMap {
  widthYd: number;
  heightYd: number;
  walls: Wall[];
  /** With the windows, which a file gives as portals that are not `closed`. All are taken as shut. */
  doors: Wall[];
  /** In base64. */
  image: string | null;
}

export function readBattleMap(text: string): BattleMap {
  const json = parsePicturedJson(text);
  const { format = 0 } = z.object({ format: z.coerce.number().optional() }).safeParse(json).data ?? {};
  if (Math.floor(format) > NEWEST_FORMAT)
    throw new Failure(`The map has format ${format}, and the newest that Limbo reads is ${NEWEST_FORMAT}.`);
  const {
    resolution,
    line_of_sight: outer,
    objects_line_of_sight: inner,
    portals,
    image,
  } = parseOrFail(mapFile, json, DAMAGED);
  const { x: widthYd, y: heightYd } = resolution.map_size;
  if (Math.min(widthYd, heightYd) < 1 || Math.max(widthYd, heightYd) > LIMITS.mapSideYd)
    throw new Failure(
      `The map is ${widthYd} by ${heightYd} squares, and a side must be from 1 to ${LIMITS.mapSideYd}.`,
    );

  const outline = { place: { size: { widthYd, heightYd } }, disc: discAt({ x: widthYd / 2, y: heightYd / 2 }, 0) };
  function onPicture(ends: Point[]): Wall[] {
    const [from = ORIGIN, to = from] = ends.map((end) =>
      roundPoint(subtract(end, resolution.map_origin ?? ORIGIN), 1e6),
    );
    return spansWithin(outline, from, to)
      .map((span) => span.map((share) => roundPoint(between(from, to, share), 1e6)))
      .flatMap(([start = from, end = to]) => (distance(start, end) > 0 ? [wallBetween(start, end)] : []));
  }
  const walls = [...(outer ?? []), ...(inner ?? [])].flatMap((path) =>
    path.slice(1).flatMap((end, index) => onPicture([path[index] ?? end, end])),
  );
  const doors = (portals ?? []).flatMap(({ bounds }) => onPicture(bounds));
  if (walls.length > LIMITS.wallsOfMap || doors.length > LIMITS.doors)
    throw new Failure(
      `The map has ${walls.length} walls and ${doors.length} doors, and the limits are ${LIMITS.wallsOfMap} and ${LIMITS.doors}.`,
    );
  return {
    widthYd,
    heightYd,
    walls,
    doors,
    image: image?.replace(/^data:[^,]*,/, '') || null,
  };
}

/** The steps that make a place of it, at so many yards to a square. */
export function stepsOfMap(map: Omit<BattleMap, 'image'>, yardsPerSquare: number, fields: object): AdventureStep[] {
  const { widthYd, heightYd, walls, doors } = map;
  const local = (ends: Wall): [Point, Point] =>
    endsOfWall(ends).map(({ x, y }) =>
      roundPoint(scale({ x: x - widthYd / 2, y: heightYd / 2 - y }, yardsPerSquare), 1000),
    ) as [Point, Point];
  const place = { the: 'map' };
  const size = { width: widthYd * yardsPerSquare, height: heightYd * yardsPerSquare };
  return [
    {
      do: 'place',
      called: 'map',
      at: ORIGIN,
      ...size,
      ...fields,
      walls: walls.map((wall) => wallBetween(...local(wall))),
    },
    ...doors.map(local).map(([at, to]) => ({ do: 'addDoor', place, on: place, at, to, state: 'closed' })),
  ];
}

// G7: the GM's building on a place, which takes no time and no score.
import { z } from 'zod';
import { sameItems, withId, withoutUndefined } from '../../../core/collections.ts';
import { amount, flag, heading, idOf, name, oneOf, onIsland, point } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mintId } from '../../../core/random.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { checkFrame, inFrameNow, planePoint } from '../../../gurps/world.ts';
import { discAt, type Disc } from '../../../space/disc.ts';
import { spansWithout, strokeSpans, WHOLE_LINE, type Span } from '../../../space/spans.ts';
import { boundOf, segmentsOf, strokeCovers, type Stroke } from '../../../space/stroke.ts';
import { between, distance, roundPoint, type Point } from '../../../space/vector.ts';
import { boardIslands, steerWalkers } from '../holds/islands.ts';
import type { Edit, Landmark, LimboContext, LimboWorld, Wall } from '../state.ts';
import { instantEdit } from '../terrain/edits.ts';
import { aFeature, FEATURE_NAMES, FEATURES, type FeatureName } from '../terrain/features.ts';
import { fillFields, morePieces, pathField } from '../terrain/shaping.ts';
import { wipedBy } from '../terrain/wiping.ts';
import { endsOfWall, middleOf, nearestInside, wallBetween } from './outline.ts';
import { checkPlace, placeById, placed } from './places.ts';

/** After any change to what lies where. */
export function settlePlace(context: LimboContext): void {
  boardIslands(context);
  steerWalkers(context, () => true);
}

/** The same line or brush stroke, along another path. */
export function restroked(edit: Edit, path: Point[]): Edit {
  const stroke = { path, halfYd: edit.stroke?.halfYd ?? 0 };
  return { ...edit, ...instantEdit(edit.id, boundOf(stroke), {}, edit.shaper), stroke };
}

export const intoPlace =
  (world: LimboWorld, place: string, on: string | undefined) =>
  (at: Point): Point =>
    roundPoint(inFrameNow(world, { frame: on ?? null, at }, place), 1000);

/** For points that are to lie on a place, or at its very edge. A brush that may overshoot keeps to the disc around it. */
export function checkOnPlace(
  world: LimboWorld,
  wanted: string,
  on: string | undefined,
  points: Point[],
  mayOvershoot = false,
): Refusal | undefined {
  const place = withId(world.limbo.landmarks, wanted);
  if (!place) return checkPlace(world, wanted);
  if (!place.fill) return refuse(`${place.name} has no ground to build on.`);
  const outline = placed(world, place);
  const isNear = (at: Point): boolean =>
    distance(at, nearestInside(mayOvershoot ? { ...outline, place: { size: null } } : outline, at, 0)) <= 1;
  return (
    checkFrame(world, on) ??
    (points.every((at) => isNear(planePoint(world, at, on))) ? undefined : refuse(`That spot is not on ${place.name}.`))
  );
}

function checkPieces(world: LimboWorld, wanted: string, count: number): Refusal | undefined {
  const { name: called, edits } = placeById(world, wanted);
  return edits.length + count > LIMITS.piecesOfPlace
    ? refuse(`A place has room for ${LIMITS.piecesOfPlace} features and strokes. Erase some of those on ${called}.`)
    : undefined;
}

/** It lies over all that is there, and wipes out what a holder's would. */
function lay(place: Landmark, edit: Edit): void {
  const older = place.edits.flatMap((each) => (each.feature ? (wipedBy(edit, each, 0) ?? []) : each));
  place.edits = [...older, edit];
}

const editOf = (world: LimboWorld, place: Landmark, disc: Disc, fields: Partial<Edit>): Edit => ({
  ...instantEdit(mintId(world, place.id), disc, {}, place.id),
  ...withoutUndefined(fields),
});

const canFallIn = (feature: FeatureName): boolean => FEATURES[feature].tall === true;

const build = gmCommand({
  about: 'Builds a feature on a place, at once. A line runs from one point to another, and may have more pieces.',
  plan: ({ feature, place }) => `build ${feature} on ${place}`,
  rehearse: false,
  fields: {
    place: idOf('landmark'),
    feature: oneOf(FEATURE_NAMES),
    at: point,
    to: point.optional(),
    more: morePieces(z.strictObject({ at: point, to: point })),
    on: onIsland,
    heading: heading.optional(),
    ruined: flag,
  },
  check(world: LimboWorld, { place, feature, at, to, more = [], on, heading: facing, ruined }) {
    const { line: isLine, turns, animal } = FEATURES[feature];
    if (animal) return refuse('Animals come only to a holder’s pasture. Add them to a place as creatures.');
    if (Boolean(isLine) !== Boolean(to) || (more.length > 0 && !isLine))
      return refuse('A line, such as a wall, has a second end, and nothing else does.');
    if (facing !== undefined && !turns) return refuse('Only a building or a field can be turned.');
    if (ruined && !canFallIn(feature)) return refuse('Only a building or a wall can be ruined.');
    const ends = [{ at, to }, ...more].flatMap((piece) => [piece.at, piece.to ?? piece.at]);
    return checkOnPlace(world, place, on, ends) ?? checkPieces(world, place, 1 + more.length);
  },
  run(context, { place: wanted, feature, at, to, more = [], on, heading: facing, ruined }) {
    const { world } = context;
    const place = placeById(world, wanted);
    const local = intoPlace(world, wanted, on);
    const { radiusYd, ground = 'earth', medium } = FEATURES[feature];
    for (const piece of [{ at, to }, ...more]) {
      const stroke = piece.to && { path: [local(piece.at), local(piece.to)], halfYd: radiusYd };
      const disc = stroke ? boundOf(stroke) : discAt(local(piece.at), radiusYd);
      lay(
        place,
        editOf(world, place, disc, { feature, ground, medium, stroke, heading: facing, ruined: ruined || undefined }),
      );
    }
    recordSecret(context, 'G7', line`The GM builds ${aFeature(feature)} on ${place.name}.`);
    settlePlace(context);
  },
});

/** What is left of a map's wall, without some parts of it. */
export function wallWithout(wall: Wall, lost: readonly Span[]): Wall[] {
  const ends = endsOfWall(wall);
  if (lost.length === 0) return [wall];
  return spansWithout(WHOLE_LINE, lost)
    .map(([from, to]) => wallBetween(between(...ends, from), between(...ends, to)))
    .filter((rest) => distance(...endsOfWall(rest)) > 0.05);
}

/** A stroke of paint goes whole, and a feature as under a holder's eraser. */
function erase(place: Landmark, eraser: Edit & { stroke: Stroke }): void {
  const { stroke } = eraser;
  const meets = ({ path, halfYd }: Stroke): boolean =>
    segmentsOf(path).some((ends) => {
      const reach = { ...stroke, halfYd: stroke.halfYd + halfYd };
      return strokeCovers(reach, ends[0]) || strokeSpans(reach, ...ends).length > 0;
    });
  place.edits = place.edits.flatMap((each) =>
    each.feature ? (wipedBy(eraser, each, 0) ?? []) : each.stroke && meets(each.stroke) ? [] : each,
  );
  const walls = place.walls.flatMap((wall) => wallWithout(wall, strokeSpans(stroke, ...endsOfWall(wall))));
  if (!sameItems(walls, place.walls) && walls.length <= 2 * LIMITS.wallsOfMap) place.walls = walls;
  place.doors = place.doors.filter((door) => !strokeCovers(stroke, middleOf(door)));
  place.labels = place.labels.filter(({ at }) => !strokeCovers(stroke, at));
}

const paintPlace = gmCommand({
  about:
    'Paints along a path on a place, at once. With no ground and no medium it erases the strokes, features, walls, doors and labels that it meets.',
  plan: ({ place }) => `paint on ${place}`,
  rehearse: false,
  fields: {
    place: idOf('landmark'),
    ...fillFields,
    path: pathField,
    more: morePieces(pathField),
    width: amount(0.5, LIMITS.strokeYd),
    on: onIsland,
  },
  check: (world: LimboWorld, { place, ground, medium, path, more = [], on }) =>
    checkOnPlace(world, place, on, [path, ...more].flat(), true) ??
    ((ground ?? medium) && checkPieces(world, place, 1 + more.length)),
  run(context, { place: wanted, path, more = [], width, on, ground, medium }) {
    const { world } = context;
    const place = placeById(world, wanted);
    for (const each of [path, ...more]) {
      const stroke = { path: each.map(intoPlace(world, wanted, on)), halfYd: width / 2 };
      if (ground ?? medium) lay(place, editOf(world, place, boundOf(stroke), { ground, medium, stroke }));
      else erase(place, { ...editOf(world, place, boundOf(stroke), { ground: 'earth', erases: true }), stroke });
    }
    recordSecret(context, 'G7', line`The GM ${(ground ?? medium) ? 'paints' : 'erases'} a patch of ${place.name}.`);
    settlePlace(context);
  },
});

const label = gmCommand({
  about: 'Writes a few words on a place, for everyone to read.',
  plan: ({ text }) => `write ${text}`,
  rehearse: false,
  fields: { place: idOf('landmark'), at: point, on: onIsland, text: name },
  check: (world: LimboWorld, { place, at, on }) =>
    checkOnPlace(world, place, on, [at]) ??
    (placeById(world, place).labels.length < LIMITS.labels
      ? undefined
      : refuse(`A place has room for ${LIMITS.labels} labels.`)),
  run(context, { place: wanted, at, on, text }) {
    const { world } = context;
    const place = placeById(world, wanted);
    place.labels = [...place.labels, { id: mintId(world, place.id), at: intoPlace(world, wanted, on)(at), text }];
    recordSecret(context, 'G7', line`The GM writes “${text}” on ${place.name}.`);
  },
});

export const buildingCommands = { build, paintPlace, label };

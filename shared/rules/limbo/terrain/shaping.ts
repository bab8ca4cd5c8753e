import { z } from 'zod';
import { cachedFor } from '../../../core/cache.ts';
import { withoutUndefined } from '../../../core/collections.ts';
import { amount, heading as headingField, oneOf, onIsland, point } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { checkAwake } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { line, record } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { checkFrame, inFrameNow, planePoint } from '../../../gurps/world.ts';
import { boxAround } from '../../../space/box.ts';
import { commonPolygon, strokePolygon } from '../../../space/clipping.ts';
import { discAt } from '../../../space/disc.ts';
import { cornersOf } from '../../../space/polygon.ts';
import { boundOf, segmentsOf, type Stroke } from '../../../space/stroke.ts';
import { add, distance, type Point } from '../../../space/vector.ts';
import { controlOf } from '../holds/control.ts';
import { prepareToChange } from '../holds/groundwork.ts';
import { startFill } from '../holds/holds.ts';
import {
  allIslands,
  holdOf,
  islandOf,
  LAYERS,
  ownHold,
  type Fill,
  type Hold,
  type Island,
  type LimboContext,
  type LimboWorld,
  type Tile,
} from '../state.ts';
import { GROUNDS, SUBSTANCES } from '../substances.ts';
import { beginEdit } from './edits.ts';
import { aFeature, FEATURE_NAMES, FEATURES, TIER_SCORES, type FeatureName } from './features.ts';
import { topHoldAt, topPlaceAt } from './land.ts';
import { shapeRevocably } from './last-shaping.ts';
import { nativeCount } from './natives.ts';
import { cornersOfTiles, regionsIn } from './regions.ts';
import { shapesIn } from './shapes.ts';
import { fitToHolds } from './shore.ts';
import { landOf, localDisc } from './terrain.ts';

/** The length of a line that is placed with one end only. */
const SHORT_LINE_YD = 10;

export const fillFields = { ground: oneOf(GROUNDS).optional(), medium: oneOf(SUBSTANCES).optional() };

export const checkHolding = (world: LimboWorld, creature: Creature): Refusal | undefined =>
  checkAwake(creature) ??
  (holdOf(world, creature) ? undefined : refuse(`${creature.sheet.name} holds no ground. Claim some first.`));

export const checkRoom = (world: LimboWorld, count = 1): Refusal | undefined =>
  allIslands(world).reduce((sum, { edits }) => sum + edits.length, count) > LIMITS.edits
    ? refuse(
        `This table already has ${LIMITS.edits} features, pockets and spreading changes. Erase some, or let them finish.`,
      )
    : undefined;

/** Keeps one player from using up the whole table's shaping. */
function checkShare(
  world: LimboWorld,
  shaper: Creature,
  kind: 'fill' | 'stroke' | 'feature',
  count: number,
): Refusal | undefined {
  const own = allIslands(world).flatMap(({ edits }) => edits.filter((edit) => edit.shaper === shaper.id));
  if (kind === 'feature') {
    const spent = shaper.player && own.filter(({ feature }) => feature).length + count > LIMITS.featuresOfOnePlayer;
    return spent
      ? refuse(`A character can keep up ${LIMITS.featuresOfOnePlayer} features. Erase some first.`)
      : undefined;
  }
  if (kind === 'stroke') {
    const spent = own.filter(({ feature, stroke }) => stroke && !feature).length + count > LIMITS.spreadingStrokes;
    return spent ? refuse(`Only ${LIMITS.spreadingStrokes} strokes can spread at once. Let some finish.`) : undefined;
  }
  return own.filter(({ hold, feature, stroke }) => hold && !feature && !stroke).length + count > LIMITS.spreadingFills
    ? refuse(`${LIMITS.spreadingFills} fills are already spreading. Let one finish, or shrink the hold.`)
    : undefined;
}

const cornersByShaper = cachedFor((tiles: readonly Tile[]) => {
  const corners = new Map<string | undefined, number>();
  for (const { shaper, polygon } of tiles.flatMap(({ regions }) => regions))
    corners.set(shaper, (corners.get(shaper) ?? 0) + cornersOf(polygon));
  return corners;
});

/** Only a brush is refused, since a fill and the eraser are what make ground plain again. */
function checkDetail(world: LimboWorld, shaper: Creature): Refusal | undefined {
  const layers = allIslands(world).flatMap(({ tiles }) => LAYERS.map((layer) => tiles[layer]));
  const own = layers.reduce((sum, tiles) => sum + (cornersByShaper(tiles).get(shaper.id) ?? 0), 0);
  const all = layers.reduce((sum, tiles) => sum + cornersOfTiles(tiles), 0);
  if (shaper.player && own >= LIMITS.cornersOfOnePlayer)
    return refuse(`${shaper.sheet.name} keeps up as much fine detail as one character can. Erase or fill over some.`);
  return all >= LIMITS.corners
    ? refuse('The ground at this table has as much fine detail as it can. Erase or fill over some.')
    : undefined;
}

function checkFeature(shaper: Creature, feature: FeatureName): Refusal | undefined {
  const { label, score } = controlOf(shaper.sheet);
  const needed = TIER_SCORES[FEATURES[feature].tier];
  return score < needed
    ? refuse(`That needs a control score of ${needed}; ${shaper.sheet.name} has ${label} ${score}.`)
    : undefined;
}

function checkPasture(world: LimboWorld, feature: FeatureName): Refusal | undefined {
  const { animal } = FEATURES[feature];
  return animal && nativeCount(world) + animal.count > LIMITS.natives
    ? refuse(`A table has room for ${LIMITS.natives} native animals. Erase a pasture first.`)
    : undefined;
}

function checkReach(
  world: LimboWorld,
  shaper: Creature,
  paths: Point[][],
  on: string | undefined,
): Refusal | undefined {
  const land = landOf(world);
  const own = paths.flat().every((each) => topHoldAt(land, planePoint(world, each, on))?.hold.holder === shaper.id);
  if (!own) return refuse(`That spot is not on ground that ${shaper.sheet.name} controls.`);
  if (paths.flat().some((each) => topPlaceAt(land, planePoint(world, each, on))?.place.stability === 'stable'))
    return refuse('That spot is on stable ground, which nobody can shape.');
  const yardsOf = (path: Point[]): number => segmentsOf(path).reduce((sum, [from, to]) => sum + distance(from, to), 0);
  return paths.some((path) => yardsOf(path) > LIMITS.strokeYd)
    ? refuse(`One line or stroke can be at most ${LIMITS.strokeYd} yd long.`)
    : undefined;
}

/** A drawing that is too long for one piece, or leaves the hold, is still one command: one question, and one undo. */
export const morePieces = <T extends z.ZodType>(piece: T) =>
  z
    .array(piece)
    .max(LIMITS.piecesOfDrawing - 1, `must have at most ${LIMITS.piecesOfDrawing - 1} pieces`)
    .optional();

function describeFill({ ground, medium }: Partial<Fill>): string {
  const groundText = ground === 'none' ? 'no ground' : ground && `${ground} underfoot`;
  return [groundText, medium && `${medium} all around`].filter(Boolean).join(' and ');
}

const intoFrame =
  (world: LimboWorld, hold: Hold, on: string | undefined) =>
  (at: Point): Point =>
    inFrameNow(world, { frame: on ?? null, at }, hold.island);

function build(
  context: LimboContext,
  hold: Hold,
  feature: FeatureName,
  { at, to, heading }: { at: Point; to?: Point; heading?: number },
): void {
  const { radiusYd, line: isLine, ground = 'earth', medium } = FEATURES[feature];
  const path = to ? [at, to] : [-1, 1].map((side) => add(at, { x: (side * SHORT_LINE_YD) / 2, y: 0 }));
  const stroke = isLine && { path, halfYd: radiusYd };
  beginEdit(context.world, hold, stroke ? boundOf(stroke) : discAt(at, radiusYd), {
    feature,
    ground,
    ...(medium && { medium }),
    ...(stroke && { stroke }),
    ...(heading !== undefined && { heading }),
  });
}

export const shape = creatureCommand({
  about:
    'Fills the whole hold with a ground or a medium, or builds a feature at a point. A line runs from there to another, and may have more pieces. A building faces its heading, or else south.',
  fields: {
    ...fillFields,
    feature: oneOf(FEATURE_NAMES).optional(),
    at: point.optional(),
    to: point.optional(),
    heading: headingField.optional(),
    more: morePieces(z.strictObject({ at: point, to: point })),
    on: onIsland,
  },
  check(world: LimboWorld, { ground, medium, feature, at, to, heading, more = [], on }, shaper) {
    const fills = Boolean(ground ?? medium);
    if (fills ? (feature ?? at) : !(feature && at)) {
      return refuse('Name a ground or a medium to fill the hold with, or else a feature and where it goes.');
    }
    if ((to || more.length > 0) && !(feature && FEATURES[feature].line))
      return refuse('Only a line, such as a wall, has a second end.');
    if (heading !== undefined && !(feature && FEATURES[feature].turns))
      return refuse('Only a building or a field can be turned.');
    return (
      checkHolding(world, shaper) ??
      checkFrame(world, on) ??
      (feature && (checkFeature(shaper, feature) ?? checkPasture(world, feature))) ??
      (at && checkReach(world, shaper, [to ? [at, to] : [at], ...more.map((line) => [line.at, line.to])], on)) ??
      checkShare(world, shaper, fills ? 'fill' : 'feature', 1 + more.length) ??
      (fills ? undefined : checkRoom(world, 1 + more.length))
    );
  },
  *run(context, { feature, at, to, heading, more = [], on, ...fill }, shaper) {
    const hold = ownHold(context.world, shaper);
    if (feature && at) {
      const local = intoFrame(context.world, hold, on);
      record(context, 'L13', line.routine`${shaper} shapes ${aFeature(feature)}.`);
      shapeRevocably(context.world, hold, `the ${feature}`, () => {
        for (const piece of [{ at, to }, ...more])
          build(context, hold, feature, { at: local(piece.at), to: piece.to && local(piece.to), heading });
      });
    } else {
      record(context, 'L12', line.routine`${shaper} shapes ${describeFill(fill)}.`);
      yield* prepareToChange(
        context,
        [hold],
        LAYERS.filter((layer) => fill[layer]),
      );
      shapeRevocably(context.world, hold, 'the fill', () => startFill(context, hold, fill));
    }
  },
});

/** Whether anything near a stroke differs from a hold's own fill. */
function hasShaping({ edits, tiles }: Island, { fill }: Hold, stroke: Stroke): boolean {
  const box = boxAround(stroke.path, stroke.halfYd);
  const outline = strokePolygon(stroke);
  return LAYERS.some(
    (layer) =>
      shapesIn(edits, layer, box).some((edit) => edit.feature || edit[layer] !== fill[layer]) ||
      regionsIn(tiles[layer], box).some(
        ({ substance, polygon }) => substance !== fill[layer] && commonPolygon(polygon, outline).length > 0,
      ),
  );
}

export const pathField = z
  .array(point)
  .min(1, 'must have a point')
  .max(LIMITS.strokePoints, `must have at most ${LIMITS.strokePoints} points`);

export const paint = creatureCommand({
  about:
    'Shapes along a path, and along any more. With no ground and no medium it erases: the hold’s own fill comes back, and features go.',
  fields: {
    ...fillFields,
    path: pathField,
    more: morePieces(pathField),
    width: amount(1, LIMITS.strokeYd),
    on: onIsland,
  },
  check: (world: LimboWorld, { ground, medium, path, more = [], on }, shaper) =>
    checkHolding(world, shaper) ??
    checkFrame(world, on) ??
    checkReach(world, shaper, [path, ...more], on) ??
    checkShare(world, shaper, 'stroke', 1 + more.length) ??
    ((ground ?? medium) && (checkRoom(world, 1 + more.length) ?? checkDetail(world, shaper))),
  *run(context, { ground, medium, path, more = [], width, on }, shaper) {
    const { world } = context;
    const hold = ownHold(world, shaper);
    const named = withoutUndefined({ ground, medium });
    const erases = !ground && !medium;
    const island = islandOf(world, hold);
    const strokes: Stroke[] = [];
    for (const each of [path, ...more]) {
      const stroke = { path: each.map(intoFrame(world, hold, on)), halfYd: width / 2 };
      if (!erases || hasShaping(island, hold, stroke)) strokes.push(stroke);
      yield;
    }
    if (strokes.length === 0) return record(context, 'L12', line.routine`${shaper} finds nothing there to erase.`);
    record(
      context,
      'L12',
      erases
        ? line.routine`${shaper} erases a patch.`
        : line.routine`${shaper} shapes a patch with ${describeFill(named)}.`,
    );
    yield* fitToHolds(context, island);
    shapeRevocably(world, hold, erases ? 'the erasing' : 'the patch', () => {
      // A wide brush near the edge must not spill onto a lower holder's ground.
      for (const stroke of strokes)
        beginEdit(world, hold, localDisc(world, hold), { ...(erases ? { ...hold.fill, erases } : named), stroke });
    });
  },
});

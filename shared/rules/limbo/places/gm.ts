// The GM's hand on places as wholes: landmarks, portals, and ground that needs no holder.
import { z } from 'zod';
import { must, removeWhere, withId, withoutUndefined } from '../../../core/collections.ts';
import { amount, flag, idOf, name, oneOf, onIsland, point, tagged } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mintId } from '../../../core/random.ts';
import { list } from '../../../core/saved.ts';
import { gmCommand } from '../../../gurps/command.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { frameOfPlan, withSpots } from '../../../gurps/movement/planned-spots.ts';
import { changeFrame, dissolveFrame } from '../../../gurps/movement/walking.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { pictureHash } from '../../../gurps/token.ts';
import { checkFrame, creaturesOf, planePoint, positionOf } from '../../../gurps/world.ts';
import { discAt } from '../../../space/disc.ts';
import { stillFrame } from '../../../space/leg.ts';
import { add, distance, ORIGIN, scale, subtract, type Point } from '../../../space/vector.ts';
import {
  barePlace,
  holdOf,
  LANDMARK_KINDS,
  STABILITIES,
  type Landmark,
  type LimboContext,
  type LimboWorld,
  type Wall,
} from '../state.ts';
import { shiftEdit } from '../terrain/edits.ts';
import { FEATURE_NAMES } from '../terrain/features.ts';
import { fillFields } from '../terrain/shaping.ts';
import { restroked, settlePlace } from './building.ts';
import { setDrifting } from './drift.ts';
import { teleportGroup } from './landmarks.ts';
import { isBareGround } from './outline.ts';
import { aboard, checkPlace, goalAt, isDrifting, isOffstage, placeById, placed } from './places.ts';
import { concealIn, isInTheOpen } from './sparing.ts';

const radiusField = amount(1, LIMITS.pocketRadiusYd);
const sideField = amount(1, LIMITS.mapSideYd);

const checkRoomFor = (world: LimboWorld, on: string | undefined): Refusal | undefined =>
  world.limbo.landmarks.length >= LIMITS.landmarks
    ? refuse(`A table has room for ${LIMITS.landmarks} landmarks.`)
    : checkFrame(world, on);

type NewPlace = Pick<Landmark, 'name' | 'kind' | 'disc' | 'hidden' | 'fill'> & Partial<Landmark>;

/** `origin` is where its frame lies. */
function addPlace(context: LimboContext, fields: NewPlace, origin: Point): Landmark {
  const { world } = context;
  const place = {
    id: mintId(world, `landmark/${fields.name}`),
    ...barePlace(),
    feature: null,
    leadsTo: null,
    ...fields,
  };
  world.limbo.landmarks.push(place);
  world.frames[place.id] = stillFrame(origin);
  recordSecret(context, 'G5', line`The GM places ${place.name}.`);
  return place;
}

const landmark = gmCommand({
  about: 'Places a landmark, a portal, or stabilised ground that holders can shape over.',
  plan: ({ name: called }) => `place ${called}`,
  fields: {
    name,
    kind: oneOf(LANDMARK_KINDS).default('landmark'),
    at: point,
    on: onIsland,
    radius: radiusField.default(10),
    hidden: flag,
    feature: oneOf(FEATURE_NAMES).optional(),
    ...fillFields,
  },
  check: (world: LimboWorld, { on }) => checkRoomFor(world, on),
  run(context, { at, on, radius, feature = null, ground = 'earth', medium = 'air', ...rest }) {
    const disc = discAt(planePoint(context.world, at, on), radius);
    return addPlace(
      context,
      { ...rest, disc, feature, fill: rest.kind === 'ground' ? { ground, medium } : null },
      ORIGIN,
    ).id;
  },
});

const discAround = ({ widthYd, heightYd }: NonNullable<Landmark['size']>): number =>
  distance(ORIGIN, { x: widthYd / 2, y: heightYd / 2 });

const mapCoordinate = amount(-LIMITS.mapSideYd, LIMITS.mapSideYd);
const mapWall = z.tuple([mapCoordinate, mapCoordinate, mapCoordinate, mapCoordinate]);

const place = gmCommand({
  about:
    'Makes a place to build on: a disc, or with a width and a height a rectangle, which may show a picture. Points `on` it are from its middle.',
  plan: ({ name: called }) => `place ${called}`,
  fields: {
    name,
    at: point,
    on: onIsland,
    radius: radiusField.default(20),
    width: sideField.optional(),
    height: sideField.optional(),
    stability: oneOf(STABILITIES).default('stable'),
    drifts: flag,
    hidden: flag,
    start: flag.describe('newcomers arrive on it'),
    ...fillFields,
    picture: tagged('picture', pictureHash).nullable().default(null),
    walls: list(mapWall, 2 * LIMITS.wallsOfMap)
      .default([])
      .describe('those that the picture shows, as x1, y1, x2, y2'),
  },
  check(world: LimboWorld, { on, width, height, picture }) {
    if ((width === undefined) !== (height === undefined)) return refuse('Give both a width and a height, or neither.');
    return picture && !width ? refuse('A picture needs a width and a height.') : checkRoomFor(world, on);
  },
  run(context, { at, on, radius, width, height, drifts, ground = 'earth', medium = 'air', ...rest }) {
    const size = width && height ? { widthYd: width, heightYd: height } : null;
    const disc = discAt(ORIGIN, size ? discAround(size) : radius);
    const made = addPlace(
      context,
      { ...rest, kind: 'ground', disc, size, fill: { ground, medium } },
      planePoint(context.world, at, on),
    );
    if (drifts) setDrifting(context, made, true);
    settlePlace(context);
    return made.id;
  },
});

/** Those who go where it goes. Of a hidden one, that is only the GM's hidden creatures. */
const ridersOf = (world: LimboWorld, carrier: Landmark): Creature[] =>
  aboard(world, carrier).filter(({ hidden, player }) => !isOffstage(carrier) || (hidden && !player));

/** All that is in it keeps its place on the picture. */
function rescale(context: LimboContext, changed: Landmark, size: NonNullable<Landmark['size']>, width: number): void {
  const { world } = context;
  const factor = width / size.widthYd;
  const scaled = (at: Point): Point => scale(at, factor);
  const scaledWall = (wall: Wall): Wall => wall.map((yards) => yards * factor) as Wall;
  const { offset } = placed(world, changed);
  for (const each of ridersOf(world, changed)) {
    const at = subtract(positionOf(world, each), offset);
    teleportGroup(context, [each], subtract(scaled(at), at));
  }
  for (const plan of world.plans) if (frameOfPlan(plan) === changed.id) plan.command = withSpots(plan.command, scaled);
  changed.size = { widthYd: width, heightYd: size.heightYd * factor };
  changed.disc = discAt(ORIGIN, discAround(changed.size));
  changed.walls = changed.walls.map(scaledWall);
  changed.doors = changed.doors.map((door) => ({ ...door, ends: scaledWall(door.ends) }));
  changed.labels = changed.labels.map((label) => ({ ...label, at: scaled(label.at) }));
  changed.edits = changed.edits.map((edit) =>
    edit.stroke
      ? restroked(edit, edit.stroke.path.map(scaled))
      : shiftEdit(edit, subtract(scaled(edit.disc), edit.disc)),
  );
  context.reframe(changed.id, { factor });
}

/** Whoever is on it goes along, unless it only lies under their own ground. */
function movePlace(context: LimboContext, moved: Landmark, to: Point): void {
  const { world } = context;
  const by = subtract(to, placed(world, moved).disc);
  const riders = moved.fill && (!isBareGround(moved) || isOffstage(moved)) ? ridersOf(world, moved) : [];
  const frame = must(world.frames[moved.id], 'a frame');
  for (const each of creaturesOf(world)) if (each.leg.frame === moved.id) changeFrame(context, each, null);
  world.frames[moved.id] = { ...frame, origin: add(frame.origin, by) };
  teleportGroup(context, riders, by);
}

/** For when it has just gone off the plane, or come onto it. */
function changeStage(context: LimboContext, changed: Landmark): void {
  const { world } = context;
  // Holders go first, since the ground of one who is hidden is not in the open.
  const within = isOffstage(changed) ? aboard(world, changed) : [];
  for (const each of within) if (holdOf(world, each)) concealIn(world, changed, each);
  for (const each of within) if (!isInTheOpen(world, positionOf(world, each))) concealIn(world, changed, each);
  for (const id of isOffstage(changed) ? [] : changed.concealed.splice(0)) {
    const creature = world.creatures[id];
    if (creature) creature.hidden = false;
  }
  if (isDrifting(changed)) setDrifting(context, changed, true);
}

const editLandmark = gmCommand({
  about: 'Renames, moves, resizes, hides or links a place, or changes what it is. A new width scales a map.',
  plan: ({ hidden, at, landmark: which }) =>
    `${{ true: 'hide', false: 'reveal' }[hidden] ?? (at ? 'move' : 'change')} ${which}`,
  fields: {
    landmark: idOf('landmark'),
    name: name.optional(),
    at: point.optional(),
    on: onIsland,
    radius: radiusField.optional(),
    width: sideField.optional(),
    hidden: z.boolean().optional(),
    leadsTo: idOf('landmark').nullable().optional(),
    stability: oneOf(STABILITIES).optional(),
    drifts: z.boolean().optional(),
    start: z.boolean().optional(),
    ...fillFields,
  },
  check(world: LimboWorld, { landmark: wanted, radius, width, stability, ground, medium, leadsTo, on }) {
    const { size, fill, name: called } = withId(world.limbo.landmarks, wanted) ?? {};
    if (called === undefined) return checkPlace(world, wanted);
    if (size ? radius : width)
      return refuse(`${called} has a ${size ? 'width, and no radius' : 'radius, and no width'}.`);
    if (size && width && (size.heightYd * width) / size.widthYd > LIMITS.mapSideYd)
      return refuse(`A map is at most ${LIMITS.mapSideYd} yd a side.`);
    if (!fill && (stability ?? ground ?? medium)) return refuse(`${called} has no ground.`);
    return checkPlace(world, leadsTo) ?? checkFrame(world, on);
  },
  run(context, { landmark: wanted, at, on, radius, width, drifts, ground, medium, ...changes }) {
    const { world } = context;
    const changed = placeById(world, wanted);
    const wasOffstage = isOffstage(changed);
    if (at) movePlace(context, changed, planePoint(world, at, on));
    if (width && changed.size) rescale(context, changed, changed.size, width);
    Object.assign(changed, withoutUndefined(changes));
    changed.disc = discAt(changed.disc, radius ?? changed.disc.radiusYd);
    changed.fill &&= { ground: ground ?? changed.fill.ground, medium: medium ?? changed.fill.medium };
    if (drifts !== undefined && drifts !== isDrifting(changed)) setDrifting(context, changed, drifts);
    if (wasOffstage !== isOffstage(changed)) changeStage(context, changed);
    for (const each of creaturesOf(world))
      if (each.goal?.toward === wanted) Object.assign(each.goal, goalAt(world, changed, each));
    settlePlace(context);
    recordSecret(context, 'G5', line`The GM changes ${changed.name}.`);
  },
});

const removeLandmark = gmCommand({
  about: 'Removes a place.',
  plan: ({ landmark: which }) => `remove ${which}`,
  fields: { landmark: idOf('landmark') },
  check(world: LimboWorld, fields) {
    const portal = world.limbo.landmarks.find(
      (each) => each.leadsTo === fields.landmark && each.id !== fields.landmark,
    );
    return portal
      ? refuse(`${portal.name} leads there. Make it lead elsewhere first.`)
      : checkPlace(world, fields.landmark);
  },
  costs({ world }, { landmark: wanted }) {
    const { id, name: called, edits, doors, picture } = placeById(world, wanted);
    return edits.length + doors.length > 0 || picture
      ? [{ id: `place/${id}`, text: `All that is built on ${called} would be lost.` }]
      : [];
  },
  run(context, { landmark: wanted }) {
    const { world } = context;
    recordSecret(context, 'G5', line`The GM removes ${placeById(world, wanted).name}.`);
    dissolveFrame(context, wanted, null);
    removeWhere(world.limbo.landmarks, (each) => each.id === wanted);
    delete world.draws[`drift/${wanted}`];
    settlePlace(context);
  },
});

export const placeCommands = { landmark, place, editLandmark, removeLandmark };

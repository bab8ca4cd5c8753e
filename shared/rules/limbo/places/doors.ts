// G7: the doors of a place.
import { must, withId, withoutUndefined } from '../../../core/collections.ts';
import { idOf, name, oneOf, onIsland, point, tagged } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mintId } from '../../../core/random.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { spansWithout, WHOLE_LINE, type Span } from '../../../space/spans.ts';
import { nearestOn } from '../../../space/stroke.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import {
  DOOR_STATES,
  type Door,
  type Edit,
  type Landmark,
  type LimboContext,
  type LimboWorld,
  type Wall,
} from '../state.ts';
import { endsOf } from '../terrain/shapes.ts';
import { standingOn } from '../terrain/wiping.ts';
import { checkOnPlace, intoPlace, settlePlace, wallWithout } from './building.ts';
import { endsOfWall, wallBetween } from './outline.ts';
import { placeById } from './places.ts';

const DOORWAY_YD = 1.6;
/** How near a wall a point must be for a door to go into it. */
const NEAR_WALL_YD = 1.5;

export function findDoor(world: LimboWorld, id: string): { place: Landmark; door: Door } | undefined {
  const place = world.limbo.landmarks.find(({ doors }) => withId(doors, id));
  return place && { place, door: must(withId(place.doors, id), 'a door') };
}

export function changeDoor(context: LimboContext, id: string, changes: Partial<Door>): void {
  const { place } = must(findDoor(context.world, id), 'a door');
  place.doors = place.doors.map((each) => (each.id === id ? { ...each, ...changes } : each));
  settlePlace(context);
}

interface Doorway {
  ends: Wall;
  /** The wall that it is cut from, and where. */
  cut?: { wall: Edit | Wall; span: Span };
}

/** In the wall that is nearest to a point of the place's frame. */
function doorwayNear({ edits, walls }: Landmark, at: Point): Doorway | undefined {
  const built = edits.filter(({ feature }) => feature === 'wall' || feature === 'hedge');
  const [nearest] = [...built, ...walls]
    .flatMap((wall) => {
      const ends = Array.isArray(wall) ? endsOfWall(wall) : endsOf(wall);
      const spot = nearestOn(...ends, at);
      const lengthYd = distance(...ends);
      // A thick wall's round ends take up some of the gap.
      const half = Math.min(0.5, (DOORWAY_YD / 2 + (Array.isArray(wall) ? 0 : (wall.stroke?.halfYd ?? 0))) / lengthYd);
      const middle = Math.max(half, Math.min(1 - half, distance(ends[0], spot) / lengthYd));
      const stands =
        Array.isArray(wall) || (wall.stretches ?? WHOLE_LINE).some(([from, to]) => from <= middle && middle <= to);
      const span: Span = [middle - half, middle + half];
      const doorway = { ends: wallBetween(between(...ends, span[0]), between(...ends, span[1])), cut: { wall, span } };
      return stands && lengthYd > 0 && distance(spot, at) <= NEAR_WALL_YD
        ? { doorway, awayYd: distance(spot, at) }
        : [];
    })
    .toSorted((a, b) => a.awayYd - b.awayYd);
  return nearest?.doorway;
}

function doorwayFor(
  world: LimboWorld,
  fields: { place: string; at: Point; to?: Point; on?: string },
): Doorway | undefined {
  const local = intoPlace(world, fields.place, fields.on);
  const at = local(fields.at);
  return fields.to ? { ends: wallBetween(at, local(fields.to)) } : doorwayNear(placeById(world, fields.place), at);
}

const keyField = tagged('thing', name).nullable().describe('the thing that locks and unlocks it');

const addDoor = gmCommand({
  about: 'Puts a door on a place: in the wall beside a point, or from that point to another.',
  plan: ({ place }) => `put a door on ${place}`,
  rehearse: false,
  fields: {
    place: idOf('landmark'),
    at: point,
    to: point.optional(),
    on: onIsland,
    state: oneOf(DOOR_STATES).default('closed'),
    key: keyField.default(null),
  },
  check: (world: LimboWorld, fields) =>
    checkOnPlace(world, fields.place, fields.on, [fields.at, fields.to ?? fields.at]) ??
    (placeById(world, fields.place).doors.length < LIMITS.doors
      ? undefined
      : refuse(`A place has room for ${LIMITS.doors} doors.`)) ??
    (doorwayFor(world, fields) ? undefined : refuse('There is no wall there to put a door in.')),
  run(context, { state, key, ...fields }) {
    const { world } = context;
    const place = placeById(world, fields.place);
    const { ends, cut } = must(doorwayFor(world, fields), 'a doorway');
    const { wall, span = [0, 0] } = cut ?? {};
    if (Array.isArray(wall))
      place.walls = place.walls.flatMap((each) => (each === wall ? wallWithout(wall, [span]) : [each]));
    else if (wall)
      place.edits = place.edits.flatMap((each) =>
        each === wall ? (standingOn(wall, spansWithout(WHOLE_LINE, [span])) ?? []) : each,
      );
    const id = mintId(world, place.id);
    place.doors = [...place.doors, { id, ends, state, key }];
    recordSecret(context, 'G7', line`The GM puts a door on ${place.name}.`);
    settlePlace(context);
    return id;
  },
});

export const NO_DOOR = refuse('There is no such door.');

const editDoor = gmCommand({
  about: 'Opens, closes or locks a door, or names its key.',
  plan: ({ state }) => (state ? `make a door ${state}` : 'change a door'),
  rehearse: false,
  fields: { door: idOf('door'), state: oneOf(DOOR_STATES).optional(), key: keyField.optional() },
  check: (world: LimboWorld, { door }) => (findDoor(world, door) ? undefined : NO_DOOR),
  run(context, { door, ...changes }) {
    changeDoor(context, door, withoutUndefined(changes));
    const { place, door: changed } = must(findDoor(context.world, door), 'a door');
    recordSecret(context, 'G7', line`A door of ${place.name} is ${changed.state}.`);
  },
});

export const doorCommands = { addDoor, editDoor };

// G7: opening doors, which takes no maneuver.
import { must } from '../core/collections.ts';
import { idOf, oneOf } from '../core/fields.ts';
import { checkAble } from '../gurps/combat/seconds.ts';
import { creatureCommand } from '../gurps/command.ts';
import type { Creature } from '../gurps/creature.ts';
import { line, record } from '../gurps/record.ts';
import { refuse } from '../gurps/refusal.ts';
import { fromPlane, positionOf } from '../gurps/world.ts';
import { changeDoor, findDoor, NO_DOOR } from '../rules/limbo/places/doors.ts';
import { endsOfWall, middleOf } from '../rules/limbo/places/outline.ts';
import { isOffstage } from '../rules/limbo/places/places.ts';
import { DOOR_STATES, type Door } from '../rules/limbo/state.ts';
import { nearestOn } from '../space/stroke.ts';
import { distance } from '../space/vector.ts';
import { isThere } from './handling.ts';
import { HANDLING_YD } from './reach.ts';
import type { AdventureWorld } from './state.ts';
import { isCalled } from './thing-names.ts';
import { thingsOf } from './things.ts';

const hasKey = (world: AdventureWorld, by: Creature, { key }: Door): boolean =>
  key !== null && thingsOf(world, by).some(isCalled(key));

export const useDoor = creatureCommand({
  about: 'Opens or closes a door within reach. With its key, it unlocks or locks it too.',
  label: 'Door',
  rehearse: false,
  fields: { door: idOf('door'), to: oneOf(DOOR_STATES).default('open') },
  check(world: AdventureWorld, { door: wanted, to }, by) {
    const { place, door } = findDoor(world, wanted) ?? {};
    if (!place || !door || (isOffstage(place) && by.player)) return NO_DOOR;
    const here = fromPlane(world, positionOf(world, by), place.id);
    if (distance(here, nearestOn(...endsOfWall(door.ends), here)) > HANDLING_YD)
      return refuse(`That door is out of the reach of ${by.sheet.name}.`);
    if (!isThere(world, { frame: place.id, at: middleOf(door) }) && by.player) return NO_DOOR;
    // Whether it is locked, and what its key is, are learnt only by trying.
    const isShut = door.state !== 'open';
    return (
      checkAble(by) ?? (to !== 'locked' && isShut === (to === 'closed') ? refuse(`It is ${to} already.`) : undefined)
    );
  },
  run(context, { door: wanted, to }, by) {
    const { door } = must(findDoor(context.world, wanted), 'a door');
    const needsKey = to === 'locked' || door.state === 'locked';
    if (needsKey && !hasKey(context.world, by, door))
      return record(
        context,
        'G7',
        to === 'locked' ? line`${by} has no key to that door.` : line`${by} tries a door, and it is locked.`,
      );
    changeDoor(context, wanted, { state: to });
    const verb = to === 'locked' ? 'locks' : to === 'closed' ? 'closes' : needsKey ? 'unlocks' : 'opens';
    record(context, 'G7', line`${by} ${verb} a door${needsKey ? ` with ${door.key}` : ''}.`);
  },
});

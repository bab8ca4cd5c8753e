// Adventures, as a rule set.
import { isEmpty, removeWhere } from '../core/collections.ts';
import type { Reframing, RuleEvent } from '../gurps/context.ts';
import type { RuleSet } from '../gurps/rule-set.ts';
import { inFrameNow } from '../gurps/world.ts';
import type { FramePoint } from '../space/leg.ts';
import { ORIGIN, scale } from '../space/vector.ts';
import { useDoor } from './doors.ts';
import { handlingCommands } from './handling.ts';
import { noteCommands, showOnArrival } from './notes.ts';
import { race, runRace } from './race.ts';
import { isOffstageAt, newAdventure, type AdventureContext, type AdventureWorld } from './state.ts';
import { storyCommands } from './story.ts';
import { isCalled } from './thing-names.ts';
import { ammunitionFor, checkAmmunition, equip, takeOff, thingsOf } from './things.ts';

export const adventureCommands = { ...noteCommands, ...handlingCommands, useDoor, ...storyCommands, race };

function onEvent({ world }: AdventureContext, event: RuleEvent): void {
  const { creature } = event;
  const { adventure } = world;
  // One that is back from the bench has its things already.
  if (event.kind === 'arrived' && !(creature.id in adventure.carried) && !isEmpty(creature.sheet.equipment))
    equip(world, creature, {});
  if (event.kind === 'edited') equip(world, creature, event.before.equipment);
  if (event.kind === 'vanishing' && event.forGood) {
    delete adventure.carried[creature.id];
    if (adventure.notes.some((note) => note.creature === creature.id))
      adventure.notes = adventure.notes.map((note) =>
        note.creature === creature.id ? { ...note, creature: null } : note,
      );
  }
  const spent = event.kind === 'shot' && ammunitionFor(world, event.weapon);
  if (spent && thingsOf(world, creature).some(isCalled(spent))) takeOff(world, creature, spent, 1);
}

/** What lay in a hidden place that is removed goes with it, or it would turn up on the plane. Notes are never lost. */
function onReframe({ world }: AdventureContext, frame: string, change: Reframing): void {
  const { adventure } = world;
  const moved = (spot: FramePoint): FramePoint =>
    'factor' in change
      ? { frame, at: scale(spot.at, change.factor) }
      : { frame: change.heir, at: inFrameNow(world, spot, change.heir) };
  const isGone = 'heir' in change && isOffstageAt(world, { frame, at: ORIGIN });
  if (isGone) removeWhere(adventure.piles, ({ spot }) => spot.frame === frame);
  for (const pile of adventure.piles) if (pile.spot.frame === frame) pile.spot = moved(pile.spot);
  if (!adventure.notes.some(({ spot, place }) => spot?.frame === frame || place === frame)) return;
  adventure.notes = adventure.notes.map((note) => {
    if (note.place === frame && 'heir' in change) return { ...note, place: null };
    return note.spot?.frame === frame ? { ...note, spot: isGone ? null : moved(note.spot) } : note;
  });
}

export const adventure: RuleSet<AdventureWorld> = {
  prompts: [],
  onEvent,
  onReframe,
  forbids: (world, creature, intent) =>
    intent.kind === 'shoot' ? checkAmmunition(world, creature, intent.weapon) : undefined,
  afterSurroundings(context) {
    context.world.adventure.preparing = false;
    showOnArrival(context);
    runRace(context);
  },
  migrations: { 8: (world) => void (world.adventure = { ...newAdventure(), ...world.adventure }) },
};

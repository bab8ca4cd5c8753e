// A new world from an adventure.
import type { AdventureScript, AdventureStep, Described } from '../../adventure/file.ts';
import { Failure } from '../../core/failure.ts';
import type { Steps } from '../../core/steps.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { assignColours } from '../../gurps/roster.ts';
import { creaturesOf } from '../../gurps/world.ts';
import { spareIfExposed } from '../../rules/limbo/places/sparing.ts';
import { ORIGIN } from '../../space/vector.ts';
import { GAME_COMMANDS, prepareAsGm, stepping } from '../game.ts';
import { contextOf, newWorld, type World } from '../world.ts';
import { stage } from './add.ts';

/** The most game time that an adventure may begin after. */
const MOST_LEAD_SECONDS = 120;
const TRIAL = 'trial';

function* setUp(secret: string, steps: AdventureStep[], letsTimePass: boolean) {
  const world = newWorld(secret);
  let leadSeconds = 0;
  function* pass(seconds: number): Steps<void> {
    if (!Number.isInteger(seconds) || seconds < 0 || (leadSeconds += seconds) > MOST_LEAD_SECONDS)
      throw new Failure(`An adventure may begin after at most ${MOST_LEAD_SECONDS} s.`);
    if (letsTimePass) yield* stepping(world, seconds * TICKS_PER_SECOND);
  }
  const terms = { by: ORIGIN, whole: true, hidden: false, pass };
  return { world, ...(yield* stage(contextOf(world), prepareAsGm, (verb) => GAME_COMMANDS.get(verb), steps, terms)) };
}

/** Fails with the first step that is refused. With no secret it is only a trial, in which no time passes. */
export function* starting(secret: string | null, { steps }: Pick<AdventureScript, 'steps'>): Steps<World> {
  const { world, troubles } = yield* setUp(secret ?? TRIAL, steps, secret !== null);
  if (troubles[0]) throw new Failure(`The adventure cannot be set up. ${troubles[0]}`);
  for (const each of creaturesOf(world)) if (!each.player) spareIfExposed(world, each);
  assignColours(world);
  return world;
}

/** Leaves out any step that would be refused, as after a place has shrunk from under its walls, so that the file opens. */
export function* withoutRefusedSteps({ script, pictures, leftOut }: Described): Steps<Described> {
  const { taken, troubles } = yield* setUp(TRIAL, script.steps, false);
  return {
    script: { ...script, steps: taken },
    pictures,
    leftOut: [...leftOut, ...troubles.map((each) => each.replace(/^Step \d+ /, 'A step '))],
  };
}

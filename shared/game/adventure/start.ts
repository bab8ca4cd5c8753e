// A new world from an adventure.
import type { AdventureScript } from '../../adventure/file.ts';
import { Failure } from '../../core/failure.ts';
import type { Steps } from '../../core/steps.ts';
import { secondOf, TICKS_PER_SECOND } from '../../core/time.ts';
import { assignColours } from '../../gurps/roster.ts';
import { creaturesOf } from '../../gurps/world.ts';
import { spareIfExposed } from '../../rules/limbo/places/sparing.ts';
import { ORIGIN } from '../../space/vector.ts';
import { GAME_COMMANDS, prepareAsGm, step } from '../game.ts';
import { contextOf, newWorld, type World } from '../world.ts';
import { stage } from './add.ts';

/** The most game time that an adventure may begin after. */
const MOST_LEAD_SECONDS = 120;

/** Fails with the first step that is refused, so it also tells whether an adventure is sound. */
export function* starting(secret: string, { steps }: Pick<AdventureScript, 'steps'>): Steps<World> {
  const world = newWorld(secret);
  function pass(seconds: number): void {
    if (!Number.isInteger(seconds) || seconds < 0 || secondOf(world.tick) + seconds > MOST_LEAD_SECONDS)
      throw new Failure(`An adventure may begin after at most ${MOST_LEAD_SECONDS} s.`);
    step(world, seconds * TICKS_PER_SECOND);
  }
  const terms = { by: ORIGIN, whole: true, hidden: false, pass };
  const [trouble] = yield* stage(contextOf(world), prepareAsGm, (verb) => GAME_COMMANDS.get(verb), steps, terms);
  if (trouble) throw new Failure(`The adventure cannot be set up. ${trouble}`);
  for (const each of creaturesOf(world)) if (!each.player) spareIfExposed(world, each);
  assignColours(world);
  return world;
}

// A command is tried on a copy of the world, so that no command has to list its own side effects.
import type { Steps } from '../../core/steps.ts';
import type { Actor } from '../../gurps/command.ts';
import type { Cost } from '../../gurps/refusal.ts';
import { prepare, prepareAsGm } from '../game.ts';
import { reviewPlans } from '../gm/plans.ts';
import { contextOf, type GameContext } from '../world.ts';
import type { Asker } from './asker.ts';
import { ambushCosts, groundCosts } from './ground.ts';
import { neighbourhoodOf, OutOfReach, wholeOf, type Neighbourhood } from './neighbourhood.ts';
import { recordCosts } from './records.ts';
import { passageCosts } from './way.ts';

/** For a command that the whole world accepts. Throws `OutOfReach` if the neighbourhood is too small for it. */
export function* rehearseIn(neighbourhood: Neighbourhood, asker: Asker, actor: Actor, command: object): Steps<Cost[]> {
  const stage = (): GameContext => ({ ...contextOf(neighbourhood.copy()), rehearsal: true });
  const context = stage();
  const after = context.world;
  const { run } = prepare(context, actor, command);
  yield;
  if (run) yield* run(context);
  yield;
  if (!run || !neighbourhood.staysApart(after)) throw new OutOfReach();
  if (asker.gm) yield* reviewPlans(context, prepareAsGm);
  const atOnce = [
    ...(asker.doer ? passageCosts(asker.now, after, asker.doer) : []),
    ...ambushCosts(asker, after),
    ...recordCosts(asker, after),
  ];
  return [...(yield* groundCosts(asker, neighbourhood.world, context, stage)), ...atOnce];
}

export function* rehearse(asker: Asker, actor: Actor, command: object): Steps<Cost[]> {
  const { now, gm, doer } = asker;
  // The GM's word can reach anything, and so can the GM's plans.
  if (doer && !(gm && now.plans.length > 0)) {
    try {
      return yield* rehearseIn(neighbourhoodOf(now, [doer.id, ...Object.values(command)]), asker, actor, command);
    } catch (error) {
      if (!(error instanceof OutOfReach)) throw error;
    }
  }
  return yield* rehearseIn(wholeOf(now), asker, actor, command);
}

import type { Actor } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import { positionOf } from '../../gurps/world.ts';
import type { View } from '../../protocol/view.ts';
import type { Built } from '../../rules/limbo/terrain/losses.ts';
import { holdsShownTo, perceives } from '../../rules/limbo/terrain/sight.ts';
import { landOf } from '../../rules/limbo/terrain/terrain.ts';
import { distance } from '../../space/vector.ts';
import { view } from '../view/index.ts';
import { isWithParty, type World } from '../world.ts';

/** Who asks what a command would cost, and of which world. */
export type Asker = ReturnType<typeof askerOf>;

/**
 * The `doer` is the creature that acts, unless it is the GM's word. Only what the asker is shown of the world may be
 * named, or make a difference.
 */
export function askerOf(world: World, actor: Actor, doer: Creature | undefined) {
  const gm = actor.role === 'gm';
  const minded = new Map<string, boolean>();

  let shapes: View['shapes'] | undefined;

  function wouldMind(creature: Creature | undefined): boolean {
    if (!creature || !doer || creature === doer) return gm || creature === doer;
    if (gm) return isWithParty(world, doer) || !isWithParty(world, creature);
    return isWithParty(world, creature) && perceives(world, doer, creature);
  }

  /** Whether the asker would mind a loss to that creature. Harm to the other side is the point of a command. */
  function minds(id: string): boolean {
    const answer = minded.get(id) ?? wouldMind(world.creatures[id]);
    minded.set(id, answer);
    return answer;
  }

  function seesHold(id: string): boolean {
    const land = landOf(world);
    const placed = land.holds.filter(({ hold }) => hold.id === id);
    return (gm || !doer ? placed : holdsShownTo(world, doer, land, placed)).length > 0;
  }

  function seesFeature({ id, at, share }: Built): boolean {
    // Whatever stands within the near view is shown, so a whole view is seldom needed.
    if (gm || (doer && share === 1 && distance(positionOf(world, doer), at) <= world.rulings.sightYd)) return true;
    shapes ??= view(world, { role: 'player', creature: doer?.id ?? null }, ['shapes']).shapes;
    return id in shapes;
  }

  return { now: world, gm, doer, minds, seesHold, seesFeature };
}

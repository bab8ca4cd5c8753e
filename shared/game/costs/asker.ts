import type { Actor } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import type { View } from '../../protocol/view.ts';
import { view } from '../view/index.ts';
import { isWithParty, type World } from '../world.ts';

export type Shown = Pick<View, 'creatures' | 'holds' | 'shapes'>;

/** Who asks what a command would cost, and of which world. */
export type Asker = ReturnType<typeof askerOf>;

/** The `doer` is the creature that acts, unless it is the GM's word. */
export function askerOf(world: World, actor: Actor, doer: Creature | undefined) {
  const gm = actor.role === 'gm';
  let known: Shown | undefined;
  /** What the asker is shown of the world. Nothing else may be named, or make a difference. */
  const shown = (): Shown =>
    (known ??= view(world, { role: actor.role, creature: doer?.id ?? null }, ['creatures', 'holds', 'shapes']));
  /** Whether the asker would mind a loss to that creature. Harm to the other side is the point of a command. */
  function minds(id: string): boolean {
    const creature = world.creatures[id];
    if (!creature || !doer || creature === doer) return gm || creature === doer;
    if (gm) return isWithParty(world, doer) || !isWithParty(world, creature);
    return isWithParty(world, creature) && id in shown().creatures;
  }
  return { now: world, gm, doer, shown, minds };
}

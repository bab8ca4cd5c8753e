// M11: noticing the invisible.
import { isVeiled, senseless, type Creature } from '../../gurps/creature.ts';
import { checkTarget, judged, rollDice, succeeded } from '../../gurps/dice/roll.ts';
import { line, markImportant, recordFor } from '../../gurps/record.ts';
import { creaturesOf, yardsBetween } from '../../gurps/world.ts';
import type { LornContext } from './state.ts';

/** Called as each second ends. Only a success is logged, since a failure would say that there was something to miss. */
export function lookForShimmers(context: LornContext, veiled: Creature): void {
  const { world } = context;
  const { shimmerPenalty, stillPenalty, shimmerYd } = world.rulings;
  const still = !veiled.spent.includes('walk') && !veiled.spent.includes('maneuver');
  for (const viewer of creaturesOf(world)) {
    const stranger = viewer !== veiled && !(viewer.player && veiled.player) && !context.isNative(viewer);
    if (
      !stranger ||
      veiled.hidden ||
      senseless(viewer) ||
      !isVeiled(veiled, viewer) ||
      yardsBetween(world, viewer, veiled) > shimmerYd
    )
      continue;
    const modifiers = [
      { reason: still ? 'a still shimmer' : 'a shimmer', amount: still ? -stillPenalty : -shimmerPenalty },
      { reason: 'murk', amount: context.murkBetween(viewer, veiled) },
    ];
    const test = { by: viewer, label: 'Vision', base: viewer.sheet.per, modifiers };
    if (checkTarget(test)) continue;
    // Counted apart from the viewer's own dice, which must not shift because of something unseen.
    const roll = judged(rollDice(context, viewer, 3, test.label, 6, `notice/${veiled.id}`), test);
    if (!succeeded(roll)) continue;
    veiled.noticedBy.push(viewer.id);
    recordFor(viewer)(context, 'M11', line`${viewer} notices the shimmer of ${veiled}.`, [roll]);
    markImportant(context, viewer);
  }
}

// L12: a character takes back their last shaping. It goes at once, and whatever it has done to anyone stays done.
import { must } from '../../../core/collections.ts';
import { LIMITS } from '../../../core/limits.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import type { RuleQueries } from '../../../gurps/context.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { line, record } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { creaturesOf, offsetNow, positionOf } from '../../../gurps/world.ts';
import { add } from '../../../space/vector.ts';
import { steerWalkersOn } from '../holds/islands.ts';
import { islandOf, ownHold, type Edit, type Hold, type LimboWorld, type TooLate } from '../state.ts';
import { hazardOf } from '../survival/exposure.ts';
import { editsWithout, openShapingOf } from './displaced.ts';
import { FEATURES } from './features.ts';
import { topHoldAt } from './land.ts';
import { lastShapingOf } from './last-shaping.ts';
import { animalsOf, nativeCount } from './natives.ts';
import { checkHolding, checkRoom } from './shaping.ts';
import { landOf, terrainAt } from './terrain.ts';

const TOO_LATE: Record<TooLate, string> = {
  set: `It is too late: shaping sets ${LIMITS.takeBackSeconds} s after it is finished. Erase it instead.`,
  filled: 'It is too late: a fill sets when it reaches the edge. Fill the hold again instead.',
  moved: 'It is too late: the hold has moved or changed its size since that fill. Fill it again instead.',
  'another island': 'It is too late: the island has split or joined another since then.',
  'too much': 'That wiped out too many features for them to be put back.',
};

/** Whether its holder still controls the points that a piece was drawn by. */
function controlsAll(world: LimboWorld, hold: Hold, pieces: readonly Edit[]): boolean {
  const land = landOf(world);
  const offset = offsetNow(world, hold.island);
  return pieces
    .flatMap(({ stroke, disc }) => stroke?.path ?? [disc])
    .every((point) => topHoldAt(land, add(point, offset))?.hold === hold);
}

/** Shaping gives warning as it spreads, so taking it back must be no quicker way to drown someone. Only the seen count. */
function victimOf(
  queries: RuleQueries<LimboWorld>,
  shaper: Creature,
  island: string,
  edits: Edit[],
): Creature | undefined {
  const { world } = queries;
  const now = landOf(world);
  const after = { ...now, shapesOn: (id: string) => (id === island ? edits : now.shapesOn(id)) };
  return creaturesOf(world).find((other) => {
    const at = positionOf(world, other);
    if (other === shaper || other.hidden || is(other, 'dead') || topHoldAt(now, at)?.hold.island !== island)
      return false;
    const next = terrainAt(world, at, after, 'air');
    const here = terrainAt(world, at, now, 'air');
    const isBuried = next.feature && next.feature !== here.feature && FEATURES[next.feature].solid;
    const isWorse = isBuried || (next.medium !== here.medium && hazardOf(world, other, next));
    return isWorse && queries.sees(shaper, other);
  });
}

function checkTakingBack(queries: RuleQueries<LimboWorld>, shaper: Creature): Refusal | undefined {
  const { world } = queries;
  const { name } = shaper.sheet;
  const hold = ownHold(world, shaper);
  const shaping = lastShapingOf(world, hold);
  if (!shaper.player) return refuse('Only a player’s character takes shaping back. The GM has Undo.');
  if (!shaping) return refuse(`${name} has no shaping to take back. Only the last piece can be.`);
  if (typeof shaping === 'string') return refuse(TOO_LATE[shaping]);
  const { edits } = islandOf(world, hold);
  const pieces = edits.filter(({ id }) => shaping.pieces.includes(id));
  if (pieces.length === 0) return refuse('It is too late: nothing of it is left.');
  if (!controlsAll(world, hold, pieces))
    return refuse(`It is too late: ${name} no longer controls all of that ground.`);
  const after = editsWithout(shaping, edits);
  const victim = victimOf(queries, shaper, hold.island, after);
  if (victim) return refuse(`That would put ${victim.sheet.name} in harm with no warning. Shape over it instead.`);
  if (nativeCount(world) + animalsOf(after) - animalsOf(edits) > LIMITS.natives)
    return refuse('The table no longer has room for the animals that would come back.');
  return after.length > edits.length ? checkRoom(world, after.length - edits.length) : undefined;
}

export const takeBack = creatureCommand({
  about: `Takes back a character’s last feature, line or stroke, up to ${LIMITS.takeBackSeconds} s after it is finished, or a fill that is still spreading. What it covered or wiped out comes back.`,
  purpose: () => 'feature',
  check: (world: LimboWorld, _, shaper, queries) => checkHolding(world, shaper) ?? checkTakingBack(queries, shaper),
  run(context, _, shaper) {
    const hold = ownHold(context.world, shaper);
    const island = islandOf(context.world, hold);
    const shaping = must(openShapingOf(hold), 'a last shaping');
    record(context, 'L12', line`${shaper} takes back ${shaping.what}.`);
    island.edits = editsWithout(shaping, island.edits);
    if (shaping.before) {
      hold.fill = shaping.before.fill;
      hold.spreads = shaping.before.spreads;
      island.setOffTick = null;
    }
    delete hold.lastShaping;
    if (shaping.displaced.length > 0) steerWalkersOn(context, island);
  },
});

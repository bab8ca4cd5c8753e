import { z } from 'zod';
import { must } from '../../core/world.ts';
import { creatureCommand, refuse, type Refusal } from '../../gurps/command.ts';
import { senseless, type Creature } from '../../gurps/creature.ts';
import { line, record } from '../../gurps/record.ts';
import { unable } from '../../gurps/seconds.ts';
import { id, oneOf, point } from '../../protocol/fields.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { discAt } from '../../space/disc.ts';
import { inFrame } from '../../space/leg.ts';
import type { Point } from '../../space/vector.ts';
import { beginEdit, editCount } from './edits.ts';
import { FEATURE_NAMES, FEATURES, TIER_SCORES, type FeatureName } from './features.ts';
import { startFill } from './holds.ts';
import { topHoldAt } from './land.ts';
import { controlOf } from './score.ts';
import { holdOf, type Fill, type LimboWorld } from './state.ts';
import { GROUNDS, SUBSTANCES } from './substances.ts';
import { landOf } from './terrain.ts';

export const fillFields = { ground: oneOf(GROUNDS).optional(), medium: oneOf(SUBSTANCES).optional() };

/**
 * A point may be given `on` an island, in its frame, so that a tap means the spot that was tapped however far the
 * island drifts before the command arrives.
 */
export const onIsland = id.optional();

export const checkIsland = (world: LimboWorld, on: string | undefined): Refusal | undefined =>
  on && !world.limbo.islands[on] ? refuse('That island is gone.') : undefined;

export const planePoint = (world: LimboWorld, at: Point, on: string | undefined): Point =>
  inFrame(world.frames, { frame: on ?? null, at }, null, world.tick);

export const checkHolding = (world: LimboWorld, creature: Creature): Refusal | undefined =>
  unable(creature, senseless(creature)) ??
  (holdOf(world, creature) ? undefined : refuse(`${creature.sheet.name} holds no ground. Claim some first.`));

export const checkRoom = (world: LimboWorld): Refusal | undefined =>
  editCount(world) >= LIMITS.edits
    ? refuse(`This table already has ${LIMITS.edits} pieces of shaping. Release or shrink a hold to clear some.`)
    : undefined;

/** Keeps one player from using up the whole table's shaping. */
function checkShare(world: LimboWorld, shaper: Creature, fills: boolean): Refusal | undefined {
  const own = Object.values(world.limbo.islands).flatMap(({ edits }) =>
    edits.filter((edit) => edit.shaper === shaper.id),
  );
  if (fills && own.filter(({ hold, feature }) => hold && !feature).length >= LIMITS.spreadingFills) {
    return refuse(`${LIMITS.spreadingFills} fills are already spreading. Let one finish, or shrink the hold.`);
  }
  const spent = shaper.player && !fills && own.length >= LIMITS.editsOfOnePlayer;
  return spent ? refuse(`A character can keep up ${LIMITS.editsOfOnePlayer} pieces of shaping.`) : undefined;
}

function checkFeature(world: LimboWorld, shaper: Creature, feature: FeatureName, at: Point): Refusal | undefined {
  const { label, score } = controlOf(shaper.sheet);
  const needed = TIER_SCORES[FEATURES[feature].tier];
  if (score < needed)
    return refuse(`That needs a control score of ${needed}; ${shaper.sheet.name} has ${label} ${score}.`);
  const holder = topHoldAt(landOf(world), at)?.hold.holder;
  return holder === shaper.id ? undefined : refuse(`That spot is not on ground that ${shaper.sheet.name} controls.`);
}

function describeFill({ ground, medium }: Partial<Fill>): string {
  const groundText = ground === 'none' ? 'no ground' : ground && `${ground} underfoot`;
  return [groundText, medium && `${medium} all around`].filter(Boolean).join(' and ');
}

export const shape = creatureCommand({
  parse: z.strictObject({
    ...fillFields,
    feature: oneOf(FEATURE_NAMES).optional(),
    at: point.optional(),
    on: onIsland,
  }),
  check(world: LimboWorld, { ground, medium, feature, at, on }, shaper) {
    const fills = Boolean(ground ?? medium);
    if (fills ? (feature ?? at) : !(feature && at)) {
      return refuse('Name a ground or a medium to fill the hold with, or else a feature and where it goes.');
    }
    return (
      checkHolding(world, shaper) ??
      checkIsland(world, on) ??
      (feature && at && checkFeature(world, shaper, feature, planePoint(world, at, on))) ??
      checkShare(world, shaper, fills) ??
      checkRoom(world)
    );
  },
  run(play, { feature, at, on, ...fill }, shaper) {
    const { world } = play;
    const hold = must(holdOf(world, shaper), 'a hold');
    if (feature && at) {
      const { radiusYd, ground } = FEATURES[feature];
      const local = inFrame(world.frames, { frame: on ?? null, at }, hold.island, world.tick);
      record(play, 'L13', line`${shaper} shapes ${feature === 'sand' ? 'sand' : `a ${feature}`}.`);
      beginEdit(world, hold, discAt(local, radiusYd), { feature, ground });
    } else {
      record(play, 'L12', line`${shaper} shapes ${describeFill(fill)}.`);
      startFill(play, hold, fill);
    }
  },
});

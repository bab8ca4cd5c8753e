import type { Steps } from '../../../core/steps.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { senseless, type Creature } from '../../../gurps/creature.ts';
import { declineLuck } from '../../../gurps/dice/luck.ts';
import { line, record } from '../../../gurps/record.ts';
import { positionOf } from '../../../gurps/world.ts';
import { givesWay, type Claim, type ClaimCase } from '../holds/claim-case.ts';
import { checkClaim, runClaim } from '../holds/claim.ts';
import { controlOf } from '../holds/control.ts';
import { prepareToChange } from '../holds/groundwork.ts';
import { startFill } from '../holds/holds.ts';
import { prepareToTake } from '../holds/taking.ts';
import { isChurning } from '../raw/rerolls.ts';
import { holdOf, visitorsOf, type LimboContext, type LimboWorld } from '../state.ts';
import { topPlaceAt } from '../terrain/land.ts';
import { openAirAlong } from '../terrain/open-air.ts';
import { isTamed, landOf, terrainAt, terrainUnder, type Terrain, type WorldLand } from '../terrain/terrain.ts';
import { hazardOf, isAtHome, rawHarmFor, secondsToHarm } from './exposure.ts';
import { comingChanges } from './foresight.ts';

/** Whether harm is only seconds off, once any fill that is on its way has been allowed for. */
function inDanger(world: LimboWorld, creature: Creature, now: Terrain, land: WorldLand): boolean {
  const changes = comingChanges(world, creature, now, land, rawHarmFor(creature));
  if (changes.length === 0 && !now.reroll && !hazardOf(world, creature, now)) return false;
  const horizon = world.tick + world.rulings.warningSeconds * TICKS_PER_SECOND;
  // The surroundings have yet to act in the second that is ending, so the first stretch starts with it.
  const stretches = [{ tick: world.tick, terrain: now }, ...changes];
  return stretches.some(({ tick, terrain }, index) => {
    const { reroll } = terrain;
    const churns = reroll && isChurning(world, reroll) && !isAtHome(world, creature, terrain);
    const harmTick = Math.min(
      tick + (secondsToHarm(world, creature, terrain) - 1) * TICKS_PER_SECOND,
      churns ? Math.max(tick, reroll.nextTick) : Infinity,
    );
    // Stepping off shaped ground is a choice, and claiming the ground that one is leaving would not help.
    const walksOff = isTamed(now) && !isTamed(terrain);
    return !walksOff && harmTick <= horizon && harmTick < (stretches[index + 1]?.tick ?? Infinity);
  });
}

function* takeRefuge(context: LimboContext, creature: Creature, now: Terrain): Steps<void> {
  const { world } = context;
  const { hold } = now;
  // No hold changes anything there.
  if (topPlaceAt(landOf(world), positionOf(world, creature))?.place.stability === 'stable') return;
  if (hold?.holder === creature.id) {
    if (now.shaper === creature.id) return;
    record(context, 'G2', line`${creature} is in danger, and shapes air.`);
    yield* prepareToChange(context, [hold], ['medium']);
    return startFill(context, hold, { medium: 'air' });
  }
  if (hold && !givesWay(world, hold, creature)) return;
  const claimCase: ClaimCase = hold ? { kind: 'join', rival: hold } : { kind: 'claim' };
  const radius =
    holdOf(world, creature)?.radiusYd ?? Math.min(world.rulings.refugeYd, controlOf(creature.sheet).radiusYd);
  const claim: Claim = hold ? { radius, medium: 'air' } : {};
  if (checkClaim(world, claim, creature, claimCase)) return;
  record(context, 'G2', line`${creature} is in danger, and tries to claim.`);
  yield* prepareToTake(context, claim, creature, hold);
  runClaim(context, claim, creature, claimCase, true);
}

/** G2, claim when in danger. It uses the second that is ending, if the creature has not. */
export function* claimWhenInDanger(context: LimboContext): Steps<void> {
  const { world } = context;
  let land: WorldLand | null = null;
  for (const { creature, visitor } of visitorsOf(world)) {
    // The ring of a hold would give a hidden creature away.
    if (!visitor.standingOrders.claimInDanger || creature.hidden || visitor.spared || senseless(creature)) continue;
    land ??= landOf(world);
    const at = positionOf(world, creature);
    if (!creature.goal && openAirAlong(land, at)) continue;
    const now = terrainAt(world, at, land, rawHarmFor(creature));
    // A cough is not worth giving up something else that takes concentration.
    const busy =
      hazardOf(world, creature, now)?.harm?.effect === 'cough' &&
      !holdOf(world, creature) &&
      context.concentrationOf(creature);
    if (busy) continue;
    const isInDanger = inDanger(world, creature, now, land);
    yield;
    if (!isInDanger) continue;
    declineLuck(context, creature);
    if (!context.forbids(creature, { kind: 'act' }) && !senseless(creature))
      yield* takeRefuge(context, creature, terrainUnder(world, creature));
    land = null;
    yield;
  }
}

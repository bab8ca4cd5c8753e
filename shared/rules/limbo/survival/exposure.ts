import { must } from '../../../core/collections.ts';
import type { Steps } from '../../../core/steps.ts';
import { setCondition } from '../../../gurps/body/conditions.ts';
import { breathLeft, suffocate, SUFFOCATION_SECONDS, tire } from '../../../gurps/body/fatigue.ts';
import { takeDamage } from '../../../gurps/body/injury.ts';
import { recover } from '../../../gurps/body/recovery.ts';
import type { RuleQueries } from '../../../gurps/context.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { defineSuccessRoll, rollRoutinely } from '../../../gurps/dice/deferred-rolls.ts';
import { attributeTest, succeeded } from '../../../gurps/dice/roll.ts';
import { PROBE_YD } from '../../../gurps/movement/walking.ts';
import { line, markImportant, record } from '../../../gurps/record.ts';
import { hasTrait } from '../../../gurps/sheet/traits.ts';
import { positionOf } from '../../../gurps/world.ts';
import { pointsAlong } from '../../../space/stroke.ts';
import type { Point } from '../../../space/vector.ts';
import { isAnarch } from '../holds/control.ts';
import { visitorOf, visitorsOf, type LimboContext, type LimboWorld, type Visitor } from '../state.ts';
import type { Dose, Medium, Substance } from '../substances.ts';
import { FEATURES } from '../terrain/features.ts';
import { openAirAlong } from '../terrain/open-air.ts';
import { isTamed, landOf, terrainAt, terrainUnder, type Terrain } from '../terrain/terrain.ts';

/** What a medium does to one particular creature. */
export interface Hazard {
  airless: boolean;
  harm: Medium['harm'];
}

type Surroundings = Pick<Terrain, 'medium' | 'shaper'>;

/** Whose it is makes no difference to air. */
const OPEN_AIR: Surroundings = { medium: 'air', shaper: null };

/** L16: only another's shaping touches an Anarch. */
export const isAtHome = (world: LimboWorld, creature: Creature, { shaper }: Surroundings): boolean =>
  isAnarch(creature.sheet) && (shaper === null || (shaper === creature.id && world.rulings.ownShapingSpares));

/** What the raw plane may be taken to be where only its harm matters, since none of it harms an Anarch. */
export const rawHarmFor = ({ sheet }: Creature): Substance | undefined => (isAnarch(sheet) ? 'air' : undefined);

/** L3. Null if the medium is safe for this creature. */
export function hazardOf(world: LimboWorld, creature: Creature, surroundings: Surroundings): Hazard | null {
  if (surroundings.medium === 'air' || isAtHome(world, creature, surroundings)) return null;
  const { breath, harm } = world.rulings.media[surroundings.medium];
  const { sheet, statModifiers } = creature;
  const breathless = hasTrait(sheet, "doesn't breathe") || Boolean(statModifiers.breathless);
  const airless = !(
    breathless ||
    breath === 'anyone' ||
    (breath === 'water-breathers' && (hasTrait(sheet, 'gills') || statModifiers.gills))
  );
  const unburnt =
    typeof harm?.effect === 'object' && harm.effect.type === 'burning' && Boolean(statModifiers.fireproof);
  const spared =
    unburnt || (harm?.effect === 'cough' && breathless) || (harm?.effect === 'fatigue' && sheet.fp === null);
  return airless || (harm && !spared) ? { airless, harm: spared ? null : harm } : null;
}

/** How many more seconds in the medium bring its next dose of harm. */
export const secondsToDose = (world: LimboWorld, creature: Creature, medium: Substance, every: number): number =>
  every - ((visitorOf(world, creature).exposure[medium] ?? 0) % every);

/** How many more seconds in these surroundings it takes to cost the creature something. */
export function secondsToHarm(world: LimboWorld, creature: Creature, surroundings: Surroundings): number {
  const hazard = hazardOf(world, creature, surroundings);
  const airSeconds =
    creature.fp === null ? SUFFOCATION_SECONDS - creature.seconds.airless : breathLeft(world, creature) + 1;
  return Math.min(
    hazard?.airless ? airSeconds : Infinity,
    hazard?.harm ? secondsToDose(world, creature, surroundings.medium, hazard.harm.everySeconds) : Infinity,
  );
}

export const CHOKING = defineSuccessRoll({
  id: 'notCoughing',
  label: 'not coughing',
  resolve(context, medium: Substance, roll) {
    record(context, 'L3', line`${roll.by} ${succeeded(roll) ? 'bears' : 'starts coughing in'} the ${medium}.`, [roll]);
    if (!succeeded(roll)) setCondition(context, roll.by, 'coughing');
  },
});

function choke(context: LimboContext, creature: Creature, medium: Substance): void {
  if (!is(creature, 'coughing')) rollRoutinely(context, CHOKING, medium, attributeTest(creature, 'HT'));
}

function dose(context: LimboContext, creature: Creature, medium: Substance, effect: Dose): void {
  if (effect === 'cough') choke(context, creature, medium);
  else if (effect === 'fatigue') tire(context, creature, medium);
  else takeDamage(context, creature, effect, medium);
}

/** L3: notes each medium along a line that the creature has entered, and that would harm it every second. */
export function passThrough(world: LimboWorld, creature: Creature, from: Point, to: Point): void {
  const land = landOf(world);
  const points = pointsAlong([from, to], PROBE_YD);
  const burning = (point: Point): Substance | null => {
    const terrain = terrainAt(world, point, land, rawHarmFor(creature));
    return hazardOf(world, creature, terrain)?.harm?.everySeconds === 1 ? terrain.medium : null;
  };
  for (let index = 1; index < points.length; index++) {
    const medium = burning(points[index] ?? to);
    if (!medium) continue;
    const { entered } = visitorOf(world, creature);
    if (!entered.includes(medium) && medium !== burning(points[index - 1] ?? from)) entered.push(medium);
  }
}

function expose(context: LimboContext, creature: Creature, visitor: Visitor, terrain: Surroundings): void {
  const { medium } = terrain;
  const hazard = hazardOf(context.world, creature, terrain);
  const { entered } = visitor;
  const crossed =
    entered.length === 0 ? entered : entered.splice(0).filter((each) => each !== (hazard?.harm && medium));
  for (const each of crossed) {
    const effect = context.world.rulings.media[each].harm?.effect;
    if (effect && !is(creature, 'dead')) dose(context, creature, each, effect);
  }
  if (is(creature, 'dead')) return;
  if (hazard && visitor.peril !== medium && (creature.player || creature.hidden)) {
    record(context, 'L3', line.danger`${creature} is in ${medium}.`);
    markImportant(context, creature);
  }
  visitor.peril = hazard && medium;
  if (hazard?.harm) {
    const { everySeconds, effect } = hazard.harm;
    const { exposure } = visitor;
    const seconds = (exposure[medium] = (exposure[medium] ?? 0) + 1);
    if (seconds % everySeconds === 0) dose(context, creature, medium, effect);
  }
  if (is(creature, 'dead')) return;
  if (hazard?.airless) suffocate(context, creature);
  else creature.seconds.airless = 0;
  recover(context, creature, hazard === null && crossed.length === 0);
}

/** L3: everyone meets the terrain as it was when the second ended, whatever then happens to a holder. */
/** G7: one that came from a file is spared until it does anything, or if it is the GM's, until the party sees it. */
function isStillSpared(queries: RuleQueries<LimboWorld>, creature: Creature, visitor: Visitor): boolean {
  if (!visitor.spared) return false;
  const { hidden, player, spent } = creature;
  if (hidden || !(spent.includes('walk') || spent.includes('maneuver') || (!player && queries.isKnown(creature))))
    return true;
  delete visitor.spared;
  return false;
}

export function* exposeAll(context: LimboContext): Steps<void> {
  const { world } = context;
  const land = landOf(world);
  const living = visitorsOf(world).filter(
    ({ creature, visitor }) => !is(creature, 'dead') && !isStillSpared(context, creature, visitor),
  );
  const met = living.map(({ creature }) => {
    const at = positionOf(world, creature);
    return openAirAlong(land, at) ? OPEN_AIR : terrainAt(world, at, land, rawHarmFor(creature));
  });
  let index = 0;
  for (const { creature, visitor } of living) {
    const logged = context.log.length;
    expose(context, creature, visitor, must(met[index++], 'a terrain'));
    if (context.log.length > logged) yield;
  }
}

/** L3, B4, L18: yards a second through the terrain where a creature is. */
export function paceIn(world: LimboWorld, creature: Creature, move: number, at = positionOf(world, creature)): number {
  const land = landOf(world);
  if (openAirAlong(land, at)) return move;
  const { medium, feature } = terrainAt(world, at, land);
  const rule = world.rulings.media[medium].move;
  const free =
    rule === 'full' || (rule === 'swim' && (hasTrait(creature.sheet, 'amphibious') || creature.statModifiers.gills));
  const most = feature && FEATURES[feature].slows ? Math.ceil(move / 2) : move;
  return free ? most : Math.min(most, rule === 'swim' ? Math.max(1, Math.floor(move / 5)) : rule);
}

/** Whether a creature could stand at a point unharmed, without leaving made ground for the raw plane. */
export function isSafeAt(world: LimboWorld, creature: Creature, point: Point): boolean {
  const land = landOf(world);
  const here = terrainUnder(world, creature, land);
  const there = terrainAt(world, point, land);
  const leaves = isTamed(here) && !isTamed(there) && !isAnarch(creature.sheet);
  // Someone who is suffering already loses nothing by more of the same.
  return !leaves && (there.medium === here.medium || hazardOf(world, creature, there) === null);
}

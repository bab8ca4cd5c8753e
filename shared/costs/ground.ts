// What a command would cost in holds, features, moorings and shelter.
import { capital, someOf } from '../core/words.ts';
import type { Cost } from '../gurps/command.ts';
import { is, type Creature } from '../gurps/creature.ts';
import { yardsLeft } from '../gurps/moving.ts';
import { creatureById, creaturesOf, positionOf, type Ask } from '../gurps/play.ts';
import { takesTurns } from '../gurps/turns.ts';
import { PROBE_YD, SLACK_YD } from '../gurps/walking.ts';
import { hazardOf } from '../rules/limbo/exposure.ts';
import { topHoldAt } from '../rules/limbo/land.ts';
import { builtOn, describeFeatures, featuresLost } from '../rules/limbo/losses.ts';
import { uniformRaw } from '../rules/limbo/rulings.ts';
import { isAnarch } from '../rules/limbo/score.ts';
import { holdOf, islandOf, type Hold } from '../rules/limbo/state.ts';
import { SUBSTANCES } from '../rules/limbo/substances.ts';
import { isTamed, landOf, terrainAt, type Terrain } from '../rules/limbo/terrain.ts';
import { pointsAlong } from '../space/stroke.ts';
import { distance, type Point } from '../space/vector.ts';
import type { World } from '../world.ts';
import { nameIn, sharing, type Rehearsal } from './stakes.ts';

const MOST_PROBES = 400;

function holdCosts({ before, after, minds }: Rehearsal): Cost[] {
  const ended = before.limbo.holds
    .map(({ holder }) => holder)
    .filter((holder) => !after.limbo.holds.some((hold) => hold.holder === holder) && minds(holder))
    // Handing the island over is what a watch is for.
    .filter((holder) => !after.limbo.camp?.watch.length || !after.creatures[holder]?.conditions.includes('asleep'));
  return sharing(
    'the hold',
    ended,
    () => `The ${ended.length > 1 ? 'holds' : 'hold'} of ${someOf(ended.map((id) => nameIn(before, id)))} would end.`,
  );
}

function featureCosts({ before, after, shown }: Rehearsal): Cost[] {
  const lost = featuresLost(builtOn(before), builtOn(after)).filter(({ id }) => id in shown().shapes);
  return sharing(
    'feature',
    lost.map(({ id }) => id),
    () => `${capital(describeFeatures(lost))} would be lost.`,
  );
}

function mooringCosts({ before, after, minds }: Rehearsal): Cost[] {
  const moored = (world: World, to: string): Hold[] =>
    world.limbo.holds.filter((hold) => islandOf(world, hold).mooredTo === to);
  return before.limbo.landmarks
    .filter(
      ({ id }) =>
        moored(before, id).some(({ holder }) => minds(holder)) &&
        !moored(after, id).some(({ holder }) => minds(holder)),
    )
    .map(({ id, name, hidden }) => ({
      id: `mooring/${id}`,
      text: `The island would lose its mooring${hidden ? '' : ` to ${name}`}.`,
    }));
}

/** What is wrong with a spot for a creature: `raw Limbo`, a medium that harms it, or nothing. */
function perilAt(world: World, creature: Creature, terrain: Terrain): string | undefined {
  if (!world.rulings.limbo && terrain.source === 'raw') return undefined;
  if (terrain.source === 'raw') return RAW;
  return hazardOf(world, creature, terrain) ? terrain.medium : undefined;
}

const RAW = 'raw Limbo';

const perilOf = (world: World, creature: Creature | undefined): string | undefined =>
  creature && !is(creature, 'dead') && !creature.herd
    ? perilAt(world, creature, terrainAt(world, positionOf(world, creature)))
    : undefined;

function exposureCosts({ now, before, after, doer, gm, minds }: Rehearsal): Cost[] {
  const exposed = creaturesOf(after).flatMap((creature) => {
    const old = before.creatures[creature.id];
    const peril = perilOf(after, creature);
    if (!peril || peril === perilOf(before, old)) return [];
    // Anyone else who arrives can look after themselves.
    if (!old)
      return creature.hidden && !isAnarch(creature.sheet) && gm && isRisky(after, creature, peril)
        ? { creature, peril }
        : [];
    const end = positionOf(after, creature);
    const leaves =
      distance(positionOf(now, creatureById(now, creature.id)), end) > SLACK_YD && !topHoldAt(landOf(now), end);
    // What lies at the end of a walk off the island may be out of sight, so `wayCosts` speaks for that.
    if (leaves && (creature.id === doer || !gm || !isRisky(after, creature, peril))) return [];
    return minds(creature.id) ? { creature, peril } : [];
  });
  return [...new Set(exposed.map(({ peril }) => peril))].flatMap((peril) => {
    const creatures = exposed.filter((each) => each.peril === peril).map(({ creature }) => creature);
    return sharing(
      peril,
      creatures.map(({ id }) => id),
      () => `${someOf(creatures.map(({ sheet }) => sheet.name))} would be in ${peril}.`,
    );
  });
}

/** Raw Limbo is no risk to someone whom nothing that it can become would harm. */
function isRisky(world: World, creature: Creature, peril: string): boolean {
  const uniform = uniformRaw(world.rulings);
  return (
    peril !== RAW ||
    (uniform ? [uniform] : SUBSTANCES).some((medium) => hazardOf(world, creature, { medium, shaper: null }))
  );
}

/** The first harm on the way to a point, for a walker who is safe now. */
export function wayCosts(ask: Ask<World>, walker: Creature, to: Point): Cost[] {
  const { world } = ask;
  const from = positionOf(world, walker);
  const land = landOf(world);
  const here = terrainAt(world, from, land);
  if (hazardOf(world, walker, here)) return [];
  const reachYd = takesTurns(world, walker) ? yardsLeft(ask, walker) : Infinity;
  const path = [from, ...(ask.route(from, to) ?? [])];
  for (const point of pointsAlong(
    { path, halfYd: 0 },
    Math.max(PROBE_YD, Math.min(reachYd, distance(from, to)) / MOST_PROBES),
  )) {
    if (distance(from, point) > reachYd) break;
    const there = terrainAt(world, point, land);
    // A holder's own ground comes along.
    if (there.source === 'raw' && holdOf(world, walker)) continue;
    if (isTamed(here) && there.source === 'raw' && isRisky(world, walker, RAW))
      return [{ id: `${RAW}/${walker.id}`, text: 'That way leads off the island, into raw Limbo.' }];
    const seen =
      distance(from, point) <= world.rulings.sightYd ||
      (there.source === 'shaped' && there.hold?.island === walker.leg.frame);
    if (seen && hazardOf(world, walker, there))
      return [{ id: `${there.medium}/${walker.id}`, text: `That way leads into ${there.medium}.` }];
  }
  return [];
}

export const groundCosts = (rehearsal: Rehearsal): Cost[] =>
  [holdCosts, featureCosts, exposureCosts, mooringCosts].flatMap((costs) => costs(rehearsal));

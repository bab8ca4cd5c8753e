// What a command would cost in holds, features, moorings and shelter.
import { idsOf, must } from '../../core/collections.ts';
import type { Steps } from '../../core/steps.ts';
import { capital, someOf } from '../../core/words.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { SLACK_YD } from '../../gurps/movement/walking.ts';
import { sharing, type Cost } from '../../gurps/refusal.ts';
import { creatureById, creaturesOf, positionOf } from '../../gurps/world.ts';
import { isWithin, lastingAmong } from '../../rules/limbo/places/outline.ts';
import { groundsOf } from '../../rules/limbo/places/places.ts';
import { islandOf, isNative, visitorOf, type Hold } from '../../rules/limbo/state.ts';
import { hazardOf } from '../../rules/limbo/survival/exposure.ts';
import { playOut } from '../../rules/limbo/survival/outcome.ts';
import { builtOn, describeFeatures, featuresLost, type Built } from '../../rules/limbo/terrain/losses.ts';
import { landOf, terrainAt, terrainUnder } from '../../rules/limbo/terrain/terrain.ts';
import { covers } from '../../space/disc.ts';
import { distance } from '../../space/vector.ts';
import type { GameContext, World } from '../world.ts';
import type { Asker } from './asker.ts';
import { fearsRaw, RAW } from './way.ts';

/** What there is to lose, at one stage of playing a world out. */
interface Stock {
  handOver: boolean;
  holders: string[];
  built: Built[];
  /** The ids of landmarks. */
  moorings: string[];
  /** By creature: `raw Limbo`, or a medium that harms it. */
  perils: Map<string, string>;
}

function perilOf({ now, gm, doer, seesHold }: Asker, world: World, creature: Creature): string | undefined {
  if (is(creature, 'dead') || isNative(world, creature)) return undefined;
  const at = positionOf(world, creature);
  const old = now.creatures[creature.id];
  if (!old) return undefined;
  const moved = distance(positionOf(now, old), at) > SLACK_YD;
  if (moved && (!gm || creature.id === doer?.id)) {
    // What lies at the end of a walk may be out of sight, so only shelter that is known of counts.
    const isKnown = ({ id, holder }: Hold): boolean =>
      holder === doer?.id || holder === world.limbo.keeper || seesHold(id);
    const sheltered =
      landOf(world).holds.some(({ hold, disc }) => covers(disc, at) && isKnown(hold)) ||
      lastingAmong(groundsOf(world)).some((each) => (gm || !each.place.hidden) && isWithin(each, at));
    return !sheltered && fearsRaw(world, creature) ? RAW : undefined;
  }
  // Raw Limbo is one peril whatever it is made of, which spares its dice.
  const terrain = terrainAt(world, at, landOf(world), 'air');
  if (terrain.source !== 'raw') return hazardOf(world, creature, terrain) ? terrain.medium : undefined;
  return world.rulings.limbo && (!moved || fearsRaw(world, creature)) ? RAW : undefined;
}

function stockOf(asker: Asker, world: World, handOver = false): Stock {
  const holds = world.limbo.holds.filter(({ holder }) => asker.minds(holder));
  const perils = new Map<string, string>();
  for (const creature of creaturesOf(world)) {
    const peril = perilOf(asker, world, creature);
    if (peril && asker.minds(creature.id)) perils.set(creature.id, peril);
  }
  return {
    handOver,
    holders: holds.map(({ holder }) => holder),
    built: builtOn(world),
    moorings: holds.flatMap((hold) => islandOf(world, hold).mooredTo ?? []),
    perils,
  };
}

/** Plays a copy of the world out, and takes stock at each stage. */
const stocksOf = (asker: Asker, context: GameContext): Steps<Stock[]> =>
  playOut(context, (handOver) => stockOf(asker, context.world, handOver));

const keepsAll = (old: Stock, next: Stock): boolean =>
  next.perils.size === 0 &&
  old.holders.every((id) => next.holders.includes(id)) &&
  old.moorings.every((id) => next.moorings.includes(id)) &&
  featuresLost(old.built, next.built).length === 0;

/**
 * Whatever is lost at some stage with the command, and is not yet lost at that stage without it. The command has been
 * run in `commanded`, and `uncommanded` makes a copy of `before` in which it has not.
 */
export function* groundCosts(
  asker: Asker,
  before: World,
  commanded: GameContext,
  uncommanded: () => GameContext,
): Steps<Cost[]> {
  const { now } = asker;
  const start = stockOf(asker, before);
  const withIt = yield* stocksOf(asker, commanded);
  // Only a camp's watchers gain anything by themselves. Otherwise, to keep all that there is now is to lose nothing.
  if (!before.limbo.camp && withIt.every((next) => keepsAll(start, next))) return [];
  const without = yield* stocksOf(asker, uncommanded());
  const stages = withIt.map((next, index) => ({ old: must(without[index] ?? without.at(-1), 'a stage'), next }));
  const lost = (list: (stock: Stock) => string[], among = stages): string[] => [
    ...new Set(among.flatMap(({ old, next }) => list(old).filter((id) => !list(next).includes(id)))),
  ];
  const namesOf = (ids: string[]): string => someOf(ids.map((id) => creatureById(now, id).sheet.name));

  // Handing the island over is what a watch is for.
  const holders = lost(
    (stock) => stock.holders,
    stages.filter(({ next }) => !next.handOver),
  );
  // The last stage says whether a line goes whole.
  const doomed = new Map(
    stages.flatMap(({ old, next }) => featuresLost(old.built, next.built)).map((each) => [each.id, each]),
  );
  const features = start.built.flatMap(({ id }) => doomed.get(id) ?? []).filter(asker.seesFeature);
  const unmoored = lost((stock) => stock.moorings);
  const moorings = now.limbo.landmarks.filter(({ id }) => unmoored.includes(id));
  const exposed = stages.flatMap(({ old, next }) =>
    [...next.perils].filter(([id, peril]) => old.perils.get(id) !== peril),
  );
  return [
    ...sharing('hold', holders, `The ${holders.length > 1 ? 'holds' : 'hold'} of ${namesOf(holders)} would end.`),
    ...sharing('feature', idsOf(features), `${capital(describeFeatures(features))} would be lost.`),
    ...[...new Set(exposed.map(([, peril]) => peril))].flatMap((peril) => {
      const ids = [...new Set(exposed.flatMap(([id, each]) => (each === peril ? id : [])))];
      return sharing(peril, ids, `${namesOf(ids)} would be in ${peril}.`);
    }),
    ...moorings.map(({ id, name, hidden }) => ({
      id: `mooring/${id}`,
      text: `The island would lose its mooring${hidden ? '' : ` to ${name}`}.`,
    })),
  ];
}

/** Hiding a creature in raw Limbo, where it will not claim. A GM who has one lying there already is not told again. */
export function ambushCosts({ now, gm }: Asker, after: World): Cost[] {
  const hiddenInRaw = (world: World): Creature[] =>
    creaturesOf(world).filter(
      (each) =>
        each.hidden &&
        !visitorOf(world, each).spared &&
        !is(each, 'dead') &&
        fearsRaw(world, each) &&
        terrainUnder(world, each).source === 'raw',
    );
  return (gm && hiddenInRaw(now).length === 0 ? hiddenInRaw(after) : [])
    .filter(({ id }) => !now.creatures[id]?.hidden)
    .map(({ id, sheet }) => ({
      id: `hidden/${id}`,
      text: `${sheet.name} would lie in raw Limbo and come to harm, since the hidden do not claim.`,
    }));
}

// What a command would cost in holds, features, moorings and shelter.
import { idsOf, must } from '../../core/collections.ts';
import { capital, someOf } from '../../core/words.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { SLACK_YD } from '../../gurps/movement/walking.ts';
import { sharing, type Cost } from '../../gurps/refusal.ts';
import { creatureById, creaturesOf, positionOf } from '../../gurps/world.ts';
import { islandOf, isNative } from '../../rules/limbo/state.ts';
import { hazardOf } from '../../rules/limbo/survival/exposure.ts';
import { playOut } from '../../rules/limbo/survival/outcome.ts';
import { builtOn, describeFeatures, featuresLost, type Built } from '../../rules/limbo/terrain/losses.ts';
import { holdDisc, terrainAt, terrainUnder } from '../../rules/limbo/terrain/terrain.ts';
import { anyCovers } from '../../space/disc.ts';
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

function perilOf({ now, gm, doer, shown }: Asker, world: World, creature: Creature): string | undefined {
  if (is(creature, 'dead') || isNative(world, creature)) return undefined;
  const at = positionOf(world, creature);
  const old = now.creatures[creature.id];
  if (!old) return undefined;
  const moved = distance(positionOf(now, old), at) > SLACK_YD;
  if (moved && (!gm || creature.id === doer?.id)) {
    // What lies at the end of a walk may be out of sight, so only shelter that is known of counts.
    const holds = world.limbo.holds.filter(
      ({ id, holder }) => holder === doer?.id || holder === world.limbo.keeper || id in shown().holds,
    );
    const places = world.limbo.landmarks.filter(({ fill, hidden }) => fill && (gm || !hidden)).map(({ disc }) => disc);
    const sheltered = anyCovers([...holds.map((hold) => holdDisc(world, hold)), ...places], at);
    return !sheltered && fearsRaw(world, creature) ? RAW : undefined;
  }
  const terrain = terrainAt(world, at);
  if (terrain.source !== 'raw') return hazardOf(world, creature, terrain) ? terrain.medium : undefined;
  return world.rulings.limbo && (!moved || fearsRaw(world, creature)) ? RAW : undefined;
}

/** Plays a copy of the world out, and takes stock at each stage. */
export function stocksOf(asker: Asker, context: GameContext): Stock[] {
  const { world } = context;
  return Array.from(playOut(context), (stage) => {
    const holds = world.limbo.holds.filter(({ holder }) => asker.minds(holder));
    return {
      handOver: stage === 'hand-over',
      holders: holds.map(({ holder }) => holder),
      built: builtOn(world),
      moorings: holds.flatMap((hold) => islandOf(world, hold).mooredTo ?? []),
      perils: new Map(
        creaturesOf(world).flatMap((creature) => {
          const peril = asker.minds(creature.id) && perilOf(asker, world, creature);
          return peril ? [[creature.id, peril]] : [];
        }),
      ),
    };
  });
}

/** Whatever is lost at some stage with the command, and is not yet lost at that stage without it. */
export function groundCosts(asker: Asker, without: Stock[], withIt: Stock[]): Cost[] {
  const { now, shown } = asker;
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
  const features = [...doomed.values()].filter(({ id }) => id in shown().shapes);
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
      (each) => each.hidden && !is(each, 'dead') && fearsRaw(world, each) && terrainUnder(world, each).source === 'raw',
    );
  return (gm && hiddenInRaw(now).length === 0 ? hiddenInRaw(after) : [])
    .filter(({ id }) => !now.creatures[id]?.hidden)
    .map(({ id, sheet }) => ({
      id: `hidden/${id}`,
      text: `${sheet.name} would lie in raw Limbo and come to harm, since the hidden do not claim.`,
    }));
}

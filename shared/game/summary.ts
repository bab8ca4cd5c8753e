// What a stretch of time did to the party, for the end of a skip.
import { someOf } from '../core/words.ts';
import { is, type Creature } from '../gurps/creature.ts';
import { positionOf } from '../gurps/world.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { compass, distance, ORIGIN, subtract, type Point } from '../space/vector.ts';
import { RULE_SETS, type World } from './world.ts';

/** One of the party, as it was when the stretch began. */
export interface Member {
  id: string;
  at: Point;
  gauges: Record<string, number | null>;
  plight: string | undefined;
}

const gaugesOf = (world: World, creature: Creature): Member['gauges'] =>
  Object.assign({ HP: creature.hp, FP: creature.fp }, ...RULE_SETS.map((rules) => rules.gauges?.(world, creature)));

const plightOf = (creature: Creature): string | undefined =>
  (['dead', 'unconscious'] as const).find((condition) => is(creature, condition));

export const membersOf = (world: World): Member[] =>
  partyOf(world).map((each) => ({
    id: each.id,
    at: positionOf(world, each),
    gauges: gaugesOf(world, each),
    plight: plightOf(each),
  }));

/** Those who ended up this close to where the same journey would have put them count as having made it together. */
const TOGETHER_YD = 10;

function describeTravel(world: World, before: Member[]): string[] {
  const journeys = before.flatMap(({ id, at }) => {
    const creature = world.creatures[id];
    return creature ? { name: creature.sheet.name, way: subtract(positionOf(world, creature), at) } : [];
  });
  const sentences: string[] = [];
  for (let left = journeys; left[0];) {
    const { way } = left[0];
    const yards = Math.round(distance(way, ORIGIN));
    const group = left.filter(
      (each) => distance(each.way, way) <= Math.min(TOGETHER_YD, yards / 2) || each.way === way,
    );
    const who =
      group.length > 1 && group.length === journeys.length ? 'The party' : someOf(group.map(({ name }) => name));
    if (yards > 0) sentences.push(`${who} moved ${yards.toLocaleString('en')} yd ${compass(way)}.`);
    left = left.filter((each) => !group.includes(each));
  }
  return sentences;
}

/** A sentence for each journey, and for each body that has changed. */
export function describeChanges(world: World, members: Member[]): string[] {
  // Players read this, and a plan may have hidden someone meanwhile.
  const before = members.filter(({ id }) => !world.creatures[id]?.hidden);
  const bodies = before.flatMap(({ id, gauges, plight }) => {
    const creature = world.creatures[id];
    if (!creature) return [];
    const changes = Object.entries(gaugesOf(world, creature)).flatMap(([name, now]) =>
      now === gauges[name] ? [] : `${name} ${gauges[name]} to ${now}`,
    );
    const now = plightOf(creature);
    if (now && now !== plight) changes.push(`and is ${now}`);
    return changes.length > 0 ? [`${creature.sheet.name}: ${changes.join(', ')}.`] : [];
  });
  return [...describeTravel(world, before), ...(bodies.length > 0 ? bodies : ['No HP or FP changed.'])];
}

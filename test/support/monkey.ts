import seedrandom from 'seedrandom';
import { apply } from '../../shared/game/game.ts';
import { SLAAD } from '../../shared/game/gm/templates.ts';
import { newWorld } from '../../shared/game/world.ts';
import { STYLES } from '../../shared/gurps/combat/approach.ts';
import { POSTURES } from '../../shared/gurps/combat/maneuvers.ts';
import { CONDITIONS } from '../../shared/gurps/creature.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { GROUNDS, SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES } from '../../shared/rules/limbo/terrain/features.ts';
import { SPELLS } from '../../shared/rules/lorn/spells.ts';
import { SITE_KINDS } from '../../shared/rules/lorn/state.ts';
import { BOW, SWORD } from './fighters.ts';

export const GM = { role: 'gm' };

/** A crowded table on the real raw plane, with creatures tough enough to last. */
export function crowd(secret) {
  const world = newWorld(secret, { realDice: true, turning: true, lorn: true });
  for (const [index, iq] of [9, 10, 11, 12, 13].entries()) {
    const sheet = {
      name: `Player ${index}`,
      iq,
      hp: 400,
      dr: 30,
      fp: null,
      traits: {
        "Doesn't Breathe": 1,
        Anarch: index % 4 === 0 ? 1 : 0,
        Luck: (index % 2) * 20,
        'Turn Undead': index,
        Magery: 1,
        Initiation: index,
      },
      spells: Object.fromEntries(SPELLS.map(({ name }) => [name, 11 + index])),
      attacks: [BOW, SWORD],
      undead: index === 4 ? 'lich' : null,
    };
    apply(world, GM, { do: 'spawn', sheet, at: { x: index * 9, y: (index % 2) * 12 }, player: index < 4 });
  }
  apply(world, GM, { do: 'spawn', ...SLAAD, at: { x: -20, y: 5 } });
  return world;
}

/** Makes up commands, most of them legal, for the creatures that `canAct`. */
export function monkey(seed, canAct = () => true) {
  const random = seedrandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const maybe = (value) => (random() < 0.5 ? value : undefined);
  return (world, gmOnly = false) => {
    const creatures = Object.values(world.creatures).filter(canAct);
    const [self, other] = [pick(creatures), pick(creatures)];
    const here = positionOf(world, self);
    const near = (yards) => ({ x: here.x + (random() - 0.5) * yards, y: here.y + (random() - 0.5) * yards });
    const fill = { ground: maybe(pick(GROUNDS)), medium: maybe(pick(['air', 'air', ...SUBSTANCES])) };
    const claim = { do: 'claim', radius: pick([3, 7, 10, 15, 30]), ...fill };
    const prompt = world.prompts.find(({ who }) => who === self.id);
    const own = [
      claim,
      claim,
      claim,
      { ...claim, against: pick(world.limbo.holds)?.id },
      { do: 'shape', ...fill },
      { do: 'shape', ...fill },
      { do: 'shape', feature: pick(FEATURE_NAMES), at: near(12) },
      pick([
        { do: 'shape', feature: pick(['wall', 'stream', 'bridge']), at: near(12), to: near(12) },
        { do: 'paint', ...fill, path: [near(12), near(12), near(12)], width: pick([1, 4]) },
        { do: 'trick', target: other.id, effect: pick(['aid', 'hinder', 'slow']) },
      ]),
      { do: 'move', to: near(50) },
      { do: 'move', to: positionOf(world, other) },
      { do: 'consent', to: other.id },
      { do: 'orders', follow: pick([null, other.id]), typesDice: random() < 0.3, consentToFriends: random() < 0.3 },
      pick([
        { do: 'travel', landmark: pick(world.limbo.landmarks)?.id },
        { do: 'moor' },
        { do: 'say', text: '/roll 3d vs 9' },
      ]),
      { do: 'answer', prompt: pick(world.prompts)?.id, option: pick(['Consent', 'Refuse', 'Maybe', '9']) },
      pick([
        { do: 'attack', target: other.id, style: pick(STYLES), anyway: true },
        { do: pick(['grapple', 'slam']), target: other.id, anyway: true },
        { do: pick(['turn', 'turn', 'doubleDefense', 'increasedDefense', 'breakFree']), anyway: true },
        { do: 'posture', to: pick(POSTURES), anyway: true },
        { do: 'endTurn', byOrders: true },
        ...[{ target: other.id }, { at: near(12) }, {}].map((aim) => ({
          do: 'cast',
          spell: pick(SPELLS).name,
          keep: 'always',
          anyway: true,
          ...aim,
        })),
      ]),
      { do: 'answer', prompt: prompt?.id, option: pick(prompt?.options ?? []) },
      { do: pick(['release', 'stop', 'ask', 'ask', 'night', 'dance']) },
    ];
    const gms = [
      { do: 'pocket', substance: pick(SUBSTANCES), at: near(20), radius: 6, seconds: maybe(8), over: random() < 0.5 },
      { do: 'injure', who: self.id, amount: pick([1, 3, -2]), iron: random() < 0.3 },
      { do: 'condition', who: self.id, set: pick(CONDITIONS) },
      { do: 'restore', who: self.id },
      { do: 'restore', who: other.id },
      { do: pick(['grant', 'strip', 'freeze']), who: self.id },
      { do: 'group', members: [self.id, other.id], at: near(40), teleport: random() < 0.5 },
      pick([
        { do: 'site', kind: pick(SITE_KINDS), at: near(20), yards: 20 },
        {
          do: 'give',
          who: self.id,
          item: pick([
            { kind: 'robe', name: 'Robe', dr: 1 },
            { kind: 'emmilstone', name: 'Stone', capacity: 3 },
          ]),
        },
        { do: 'storm', at: near(30), radius: 15, seconds: 20 },
        { do: 'reroll', at: near(30), when: pick(['now', 'next']), substance: maybe(pick(SUBSTANCES)) },
        { do: 'landmark', name: 'Place', kind: pick(['ground', 'landmark']), at: near(60), radius: 8, ...fill },
        { do: 'schedule', second: Math.floor(world.tick / 10) + 5, command: { do: 'injure', who: self.id, amount: 1 } },
        { do: 'camp', seconds: 60, watch: [self.id, other.id], anyway: true },
      ]),
      { do: world.turns || random() < 0.7 ? 'endTurns' : 'startTurns' },
      { do: 'drift', who: self.id, heading: pick([0, 135, 'pinned', 'free']) },
    ];
    const [actor, command] =
      !gmOnly && random() < 0.8 ? [{ role: 'player', creature: self.id }, pick(own)] : [GM, pick(gms)];
    return { actor, command, ticks: pick([0, 0, 1, 7, 10, 30]) };
  };
}

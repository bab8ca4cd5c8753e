// What the bot that plays a creature can ask for. Nothing is worked out until it does.
import type { BotView, Interest, Senses } from '../../bots/policy.ts';
import { drawCheaply } from '../../core/random.ts';
import { takesTurns } from '../../gurps/combat/turns.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creaturesOf } from '../../gurps/world.ts';
import { holdOf } from '../../rules/limbo/state.ts';
import { outlookOf } from '../../rules/limbo/status.ts';
import { perceives } from '../../rules/limbo/terrain/sight.ts';
import { landOf } from '../../rules/limbo/terrain/terrain.ts';
import type { World } from '../world.ts';
import { SECTIONS, view } from './index.ts';

/** Without the raw areas, which cost the most and which bots have no use for. */
const BOT_SECTIONS = Object.keys(SECTIONS).filter((name) => !name.startsWith('areas')) as (keyof BotView)[];

const INTERESTS: Record<Interest, (world: World, other: Creature) => boolean> = {
  everyone: () => true,
  nobody: () => false,
  players: (_, { player }) => player,
  'players who hold': (world, other) => other.player && holdOf(world, other) !== undefined,
  undead: (_, { sheet }) => sheet.undead !== null,
};

export const sensesOf = (world: World, creature: Creature): Senses => ({
  tick: world.tick,
  elapsed: takesTurns(world, creature) ? Infinity : 1,
  outlook: () => outlookOf(world, creature, landOf(world)),
  sees: (interest) =>
    creaturesOf(world).some(
      (other) => other !== creature && INTERESTS[interest](world, other) && perceives(world, creature, other),
    ),
  view: <Name extends keyof BotView>(
    sections: readonly Name[] = BOT_SECTIONS as Name[],
    interest: Interest = 'everyone',
  ) =>
    view(
      world,
      { role: 'player', creature: creature.id, looksFor: (other) => INTERESTS[interest](world, other) },
      sections,
    ),
  random: () => drawCheaply(world, `bot/${creature.id}`),
});

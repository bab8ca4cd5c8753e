// What the bot that plays a creature can ask for. Nothing is worked out until it does.
import { NEAR_YD, type BotView, type Interest, type Senses } from '../../bots/policy.ts';
import { LIMITS } from '../../core/limits.ts';
import { drawCheaply } from '../../core/random.ts';
import { senseless, type Creature } from '../../gurps/creature.ts';
import { creaturesOf, yardsBetween } from '../../gurps/world.ts';
import { holdOf, isNative } from '../../rules/limbo/state.ts';
import { coming, outlookOf } from '../../rules/limbo/status.ts';
import { perceives } from '../../rules/limbo/terrain/sight.ts';
import { landOf, terrainUnder } from '../../rules/limbo/terrain/terrain.ts';
import type { World } from '../world.ts';
import { SECTIONS, view } from './index.ts';

/** Without the raw areas, which cost the most and which bots have no use for. */
const BOT_SECTIONS = Object.keys(SECTIONS).filter((name) => !name.startsWith('areas')) as (keyof BotView)[];

const INTERESTS: Record<Interest, (world: World, other: Creature, bot: Creature) => boolean> = {
  everyone: () => true,
  nobody: () => false,
  players: (_, { player }) => player,
  'players who hold': (world, other) => other.player && holdOf(world, other) !== undefined,
  undead: (_, { sheet }) => sheet.undead !== null,
  'those near': (world, other, bot) => other.player || yardsBetween(world, bot, other) <= NEAR_YD,
  'foes near': (world, other, bot) =>
    !other.player && other.side === 'foe' && !senseless(other) && yardsBetween(world, bot, other) <= NEAR_YD,
};

/** The nearest of those that it is interested in. No bot has any use for the native animals. */
function worthALook(world: World, bot: Creature, interest: Interest): Creature[] {
  const counts = INTERESTS[interest];
  const all = creaturesOf(world).filter(
    (other) => counts(world, other, bot) && other !== bot && !other.hidden && !isNative(world, other),
  );
  if (all.length <= LIMITS.creaturesSeenByBot) return all;
  return all
    .map((other) => ({ other, awayYd: yardsBetween(world, bot, other) }))
    .toSorted((a, b) => a.awayYd - b.awayYd)
    .slice(0, LIMITS.creaturesSeenByBot)
    .map(({ other }) => other);
}

export const sensesOf = (world: World, bot: Creature, elapsed: number): Senses => ({
  tick: world.tick,
  elapsed,
  outlook: () => outlookOf(world, bot, landOf(world)),
  next: () => coming(world, bot, terrainUnder(world, bot), landOf(world)),
  sees: (interest) => worthALook(world, bot, interest).some((other) => perceives(world, bot, other)),
  view<Name extends keyof BotView>(
    sections: readonly Name[] = BOT_SECTIONS as Name[],
    interest: Interest = 'everyone',
  ) {
    const sought = worthALook(world, bot, interest);
    return view(world, { role: 'player', creature: bot.id, looksFor: (other) => sought.includes(other) }, sections);
  },
  random: () => drawCheaply(world, `bot/${bot.id}`),
});

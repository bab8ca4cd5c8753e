// The game's two verbs, `apply` and `step`.
import { z } from 'zod';
import { answer } from './answers.ts';
import { BOTS } from '../bots/index.ts';
import type { Policy } from '../bots/policy.ts';
import { sheetCommands } from './builder/commands.ts';
import type { Entry } from '../core/log.ts';
import { draw } from '../core/random.ts';
import { startOfSecond, TICKS_PER_SECOND } from '../core/time.ts';
import { gmCommands } from './gm/index.ts';
import { planCommands, reviewPlans, runPlans } from './gm/plans.ts';
import { assignColours } from '../gurps/colours.ts';
import {
  unprepared,
  type Actor,
  type Command,
  type Order,
  type Prepared,
  type Preview,
  type Refusal,
} from '../gurps/command.ts';
import { helpless, senseless, type Creature } from '../gurps/creature.ts';
import { declineLuck, luckOffers } from '../gurps/dice/luck.ts';
import { maneuverCommands } from '../gurps/combat/maneuvers.ts';
import { riseToWalk } from '../gurps/movement/moving.ts';
import { creaturesOf, type Ask, type Play } from '../gurps/context.ts';
import { fightByOrders } from '../gurps/combat/pursuit.ts';
import { lapsePrompts, rewordPrompts } from '../gurps/prompts.ts';
import { announce, line, recordFor } from '../gurps/record.ts';
import { beginSecond, upkeep } from '../gurps/combat/seconds.ts';
import { takesTurns } from '../gurps/combat/turns.ts';
import { walk } from '../gurps/movement/walking.ts';
import { outlookOf } from '../rules/limbo/status.ts';
import { landOf } from '../rules/limbo/terrain/terrain.ts';
import { say } from './chat/say.ts';
import { beginRound, settleTurns, turnCommands, type Stage } from '../gurps/combat/turn-order.ts';
import { botView } from './view/index.ts';
import { askOf, firstAnswer, RULE_SETS, ruleCommands, startPlay, type World } from './world.ts';

const POLICIES = new Map<string | null, Policy>(Object.entries(BOTS).map(([name, { policy }]) => [name, policy]));

function actAlone(play: Play<World>, creature: Creature): void {
  const { world } = play;
  // A hidden creature lies in wait, since anything that it did could give the ambush away.
  if (creature.hidden || senseless(creature)) return;
  const compulsion = firstAnswer((rules) => rules.compulsion?.(world, creature));
  if (compulsion) return helpless(creature) ? undefined : compulsion(play);
  fightByOrders(play, creature);
  const order = POLICIES.get(creature.policy)?.({
    tick: world.tick,
    elapsed: takesTurns(world, creature) ? Infinity : 1,
    outlook: () => outlookOf(world, creature, landOf(world)),
    view: () => botView(world, creature),
    random: () => draw(world, `bot/${creature.id}`),
  });
  if (order) prepare(play, { role: 'player', creature: creature.id }, order).run?.(play);
}

function endSecond(play: Play<World>): void {
  const { world } = play;
  const logged = play.log.length;
  const each = (work: (creature: Creature) => void): void => creaturesOf(world).forEach(work);
  for (const rules of RULE_SETS) rules.beforeSurroundings?.(play);
  each((creature) => takesTurns(world, creature) || actAlone(play, creature));
  each((creature) => upkeep(play, creature));
  for (const rules of RULE_SETS) rules.surroundings?.(play);
  each(beginSecond);
  beginRound(world);
  for (const rules of RULE_SETS) rules.afterSurroundings?.(play);
  each((creature) => creature.goal && riseToWalk(play, creature));
  lapsePrompts(play);
  if (play.log.length > logged) reviewPlans(play, prepareAsGm);
  if (runPlans(play, prepareAsGm)) assignColours(world);
}

function tick(play: Play<World>): void {
  const { world } = play;
  world.tick += 1;
  for (const creature of creaturesOf(world)) walk(play, creature);
  if (world.tick % TICKS_PER_SECOND === 0) endSecond(play);
  for (const rules of RULE_SETS) rules.afterTick?.(play);
  rewordPrompts(play);
}

const stage: Stage<World> = {
  actAlone,
  finishSecond(play) {
    do tick(play);
    while (play.world.tick % TICKS_PER_SECOND !== 0);
  },
};

export const prepareAsGm = (ask: Ask<World>, order: unknown): Prepared<World> => prepare(ask, { role: 'gm' }, order);

const commands = {
  ...ruleCommands,
  ...maneuverCommands,
  ...turnCommands(stage),
  ...sheetCommands,
  say,
  ...gmCommands,
  ...planCommands(prepareAsGm),
  answer,
};
export type GameOrder = Order<typeof commands>;
export const COMMANDS = new Map<unknown, Command<World>>(Object.entries(commands));

const anyOrder = z.looseObject({ do: z.string() });

export function prepare(ask: Ask<World>, actor: Actor, order: unknown): Prepared<World> {
  const parsed = anyOrder.safeParse(order);
  if (!parsed.success) return unprepared('That is not a command.');
  const { do: name, ...fields } = parsed.data;
  return COMMANDS.get(name)?.prepare(ask, actor, fields) ?? unprepared(`There is no command "${name.slice(0, 40)}".`);
}

/** Why a command would be refused, if it would. */
export const check = (world: World, actor: Actor, order: unknown): Refusal | undefined =>
  prepare(askOf(world), actor, order).refusal;

/** The same, with what the command would come to. */
export function preview(world: World, actor: Actor, order: unknown): Preview {
  const { refusal, forecast } = prepare(askOf(world), actor, order);
  return { refusal: refusal ?? null, forecast: forecast?.() ?? null };
}

export type Applied = ({ ok: false } & Refusal) | { ok: true; log: Entry[]; made: string | null };

/**
 * Carries out a command, or refuses it having changed and rolled nothing. Typed dice are taken from the front.
 * `onAccepted` is called while the world is still as it was.
 */
export function apply(
  world: World,
  actor: Actor,
  order: unknown,
  typedDice: number[] = [],
  onAccepted?: () => void,
): Applied {
  const play = startPlay(world, typedDice);
  let prepared = prepare(play, actor, order);
  if (prepared.refusal) return { ok: false, ...prepared.refusal };
  onAccepted?.();
  if (prepared.doer && luckOffers(world, prepared.doer).length > 0) {
    // The roll that is let stand may leave the creature in no state to go on.
    const { doer } = prepared;
    declineLuck(play, doer);
    prepared = prepare(play, actor, order);
    if (prepared.refusal)
      recordFor(doer)(play, 'M3', line`With that roll standing, ${doer} cannot go on. ${prepared.refusal.reason}`);
  }
  const made = prepared.run?.(play) ?? null;
  rewordPrompts(play);
  settleTurns(play, stage, true);
  rewordPrompts(play);
  assignColours(world);
  if (play.log.length > 0) reviewPlans(play, prepareAsGm);
  return { ok: true, made, log: play.log };
}

/** Advances game time by ticks of 100 ms, and returns what was logged. */
export function step(world: World, ticks = 1, typedDice: number[] = []): Entry[] {
  const play = startPlay(world, typedDice);
  for (const untilTick = world.tick + ticks; world.tick < untilTick;) {
    // While nobody walks, the ticks within a second only let things run out, which one of them does as well as nine.
    const lastQuietTick = Math.min(untilTick, startOfSecond(world.tick) + TICKS_PER_SECOND - 1);
    if (lastQuietTick > world.tick + 1 && creaturesOf(world).every(({ goal }) => !goal)) world.tick = lastQuietTick - 1;
    tick(play);
    if (world.tick % TICKS_PER_SECOND === 0) settleTurns(play, stage, false);
  }
  return play.log;
}

/** G1: steps on, but stops after the first second in which something matters. */
export function skip(world: World, ticks: number, typedDice: number[] = []): Entry[] {
  const untilTick = world.tick + ticks;
  const log: Entry[] = [];
  while (world.tick < untilTick) {
    const entries = step(
      world,
      Math.min(untilTick - world.tick, TICKS_PER_SECOND - (world.tick % TICKS_PER_SECOND)),
      typedDice,
    );
    log.push(...entries);
    if (entries.some(({ matters }) => matters)) break;
  }
  return log;
}

/** A log entry about the table's clock or timeline. */
export function note(world: World, rule: string, text: string, secret: boolean): Entry[] {
  const play = startPlay(world, []);
  announce(play, rule, text, { secret });
  return play.log;
}

// The game's two verbs, `apply` and `step`.
import { encounterRules } from '../adventure/encounters.ts';
import { adventureCommands } from '../adventure/index.ts';
import { BOTS } from '../bots/index.ts';
import type { Policy } from '../bots/policy.ts';
import { anyCommand } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import type { LogEntry } from '../core/log.ts';
import { allAtOnce, type Steps } from '../core/steps.ts';
import { secondOf, startOfSecond, TICKS_PER_SECOND } from '../core/time.ts';
import { fightByOrders } from '../gurps/combat/pursuit.ts';
import { beginSecond, upkeep } from '../gurps/combat/seconds.ts';
import { beginRound, settleTurns, turnCommands, type TurnHooks } from '../gurps/combat/turn-order.ts';
import { takesTurns } from '../gurps/combat/turns.ts';
import { unprepared, type Actor, type CommandDefinition, type CommandOf, type Prepared } from '../gurps/command.ts';
import { finishDeferred, type RuleQueries } from '../gurps/context.ts';
import { helpless, senseless, type Creature } from '../gurps/creature.ts';
import { declineLuck, luckOffers } from '../gurps/dice/luck.ts';
import { baseCommands } from '../gurps/index.ts';
import { followLeaders } from '../gurps/movement/commands.ts';
import { riseToWalk } from '../gurps/movement/moving.ts';
import { findWays, walk } from '../gurps/movement/walking.ts';
import { lapsePrompts, rewordPrompts } from '../gurps/prompts.ts';
import { announce, line, recordFor } from '../gurps/record.ts';
import type { Preview, Refusal } from '../gurps/refusal.ts';
import { assignColours } from '../gurps/roster.ts';
import { creaturesOf, yardsBetween } from '../gurps/world.ts';
import { limboCommands } from '../rules/limbo/index.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { lornCommands } from '../rules/lorn/index.ts';
import { turningCommands } from '../rules/turning/index.ts';
import { addAdventureCommand } from './adventure/add.ts';
import { answer } from './answers.ts';
import { sheetCommands } from './builder/commands.ts';
import { rollCallCommands } from './chat/roll-call.ts';
import { say } from './chat/say.ts';
import { comeUponWilds } from './crossing/wilds.ts';
import { creatureCommands } from './gm/creatures.ts';
import { groupCommands } from './gm/groups.ts';
import { planCommands, reviewPlans, runPlans } from './gm/plans.ts';
import { rulingCommands } from './gm/rulings.ts';
import { sensesOf } from './view/senses.ts';
import { contextOf, firstAnswer, queriesOf, RULE_SETS, type GameContext, type World } from './world.ts';

const BOTS_BY_NAME = new Map(Object.entries(BOTS));

/** `elapsed` is the seconds since its bot was last asked, or 0 if that is not asked now. The bot is left to be run. */
function actAlone(context: GameContext, creature: Creature, elapsed = Infinity): Steps<unknown> | void {
  const { world } = context;
  // A hidden creature lies in wait, since anything that it did could give the ambush away.
  if (creature.hidden || senseless(creature)) return;
  const compulsion = firstAnswer((rules) => rules.compulsion?.(world, creature));
  if (compulsion) return helpless(creature) ? undefined : compulsion(context);
  fightByOrders(context, creature);
  const { policy, wakesWithinYd } = BOTS_BY_NAME.get(creature.policy ?? '') ?? {};
  const sleeps = wakesWithinYd && partyOf(world).every((each) => yardsBetween(world, each, creature) > wakesWithinYd);
  if (policy && elapsed > 0 && !sleeps) return playBot(context, creature, policy, elapsed);
}

function* playBot(context: GameContext, creature: Creature, policy: Policy, elapsed: number): Steps<void> {
  // Its orders may have set it off, and it looks round from where that ends.
  if (context.deferred.length > 0) yield* finishDeferred(context);
  const command = policy(sensesOf(context.world, creature, elapsed));
  if (command) yield* prepare(context, { role: 'player', creature: creature.id }, command).run?.(context) ?? [];
}

/** Work that was put off can change what a prompt offers, and a prompt that is left with no choice can put off more. */
function* catchUp(context: GameContext): Steps<void> {
  do {
    if (context.deferred.length > 0) yield* finishDeferred(context);
    rewordPrompts(context);
  } while (context.deferred.length > 0);
}

/** A bot may look all round it, but the others take so little time that this many share a step. */
const CREATURES_A_STEP = 16;

/** Everyone who takes no turns acts. More bots than a second has time for are asked by rota. */
function* actOnTheClock(context: GameContext): Steps<void> {
  const { world } = context;
  const creatures = creaturesOf(world);
  const isBot = ({ policy, hidden }: Creature): boolean => policy !== null && !hidden;
  const bots = creatures.reduce((sum, each) => sum + Number(isBot(each)), 0);
  const rotaSeconds = Math.ceil(bots / LIMITS.botsPerSecond);
  let place = secondOf(world.tick);
  let count = 0;
  for (const creature of creatures) {
    const isAsked = isBot(creature) && place++ % rotaSeconds === 0;
    if (++count % CREATURES_A_STEP === 0 || isAsked) yield;
    const command = takesTurns(world, creature) ? undefined : actAlone(context, creature, isAsked ? rotaSeconds : 0);
    if (command) yield* command;
  }
}

function* endSecond(context: GameContext): Steps<void> {
  const { world } = context;
  const logged = context.log.length;
  const each = (work: (creature: Creature) => void): void => creaturesOf(world).forEach(work);
  for (const rules of RULE_SETS) if (rules.moveTerrain) yield* rules.moveTerrain(context);
  yield* followLeaders(context);
  for (const rules of RULE_SETS) {
    const steps = rules.beforeSurroundings?.(context);
    if (steps) yield* steps;
  }
  yield* actOnTheClock(context);
  each((creature) => upkeep(context, creature));
  for (const rules of RULE_SETS) if (rules.surroundings) yield* rules.surroundings(context);
  each(beginSecond);
  beginRound(world);
  for (const rules of RULE_SETS) rules.afterSurroundings?.(context);
  each((creature) => creature.goal && riseToWalk(context, creature));
  lapsePrompts(context);
  if (world.adventure.encounterTables.length > 0) yield* encounters.rollWhenDue(context);
  if (world.rulings.wilds > 0) yield* comeUponWilds(context, prepareAsGm);
  if (world.plans.length === 0) return;
  if (context.log.length > logged) yield* reviewPlans(context, prepareAsGm);
  if (yield* runPlans(context, prepareAsGm)) assignColours(world);
}

/** Goes on to that tick, or to the end of this second if that comes first. */
function* tickUntil(context: GameContext, untilTick: number): Steps<void> {
  const { world } = context;
  const lastTick = Math.min(untilTick, startOfSecond(world.tick) + TICKS_PER_SECOND);
  const lastQuietTick = Math.min(untilTick, startOfSecond(world.tick) + TICKS_PER_SECOND - 1);
  while (world.tick < lastTick) {
    const walking = creaturesOf(world).some(({ goal }) => goal);
    // While nobody walks, the ticks within a second only let things run out, which one of them does as well as nine.
    world.tick = walking ? world.tick + 1 : Math.max(world.tick + 1, lastQuietTick);
    if (walking) {
      let waiting = false;
      for (const creature of creaturesOf(world)) {
        if (!creature.goal) continue;
        walk(context, creature);
        waiting ||= creature.goal?.waiting !== undefined;
      }
      if (waiting) yield* findWays(context);
      yield;
    }
    if (world.tick % TICKS_PER_SECOND === 0) yield* endSecond(context);
    for (const rules of RULE_SETS) rules.afterTick?.(context);
    yield* catchUp(context);
  }
}

const hooks: TurnHooks<World> = {
  *actAlone(context, creature) {
    yield* actAlone(context, creature) ?? [];
    yield* finishDeferred(context);
    yield;
  },
  finishSecond: (context) => tickUntil(context, Infinity),
};

export const prepareAsGm = (queries: RuleQueries<World>, command: unknown): Prepared<World> =>
  prepare(queries, { role: 'gm' }, command);

const encounters = encounterRules(prepareAsGm);

const commands = {
  ...baseCommands,
  ...limboCommands,
  ...turningCommands,
  ...lornCommands,
  ...turnCommands(hooks),
  ...sheetCommands,
  say,
  ...rollCallCommands,
  ...adventureCommands,
  ...encounters.commands,
  addAdventure: addAdventureCommand(prepareAsGm, definitionOf),
  ...creatureCommands,
  ...groupCommands,
  ...rulingCommands,
  ...planCommands(prepareAsGm, definitionOf),
  answer,
};
export type GameCommand = CommandOf<typeof commands>;
/** Every command of the game, by its verb. */
export const GAME_COMMANDS = new Map<string, CommandDefinition<World>>(Object.entries(commands));

function definitionOf(verb: string): CommandDefinition<World> | undefined {
  return GAME_COMMANDS.get(verb);
}

export function prepare(queries: RuleQueries<World>, actor: Actor, command: unknown): Prepared<World> {
  const parsed = anyCommand.safeParse(command);
  if (!parsed.success) return unprepared('That is not a command.');
  const { do: name, ...fields } = parsed.data;
  return (
    definitionOf(name)?.prepare(queries, actor, fields) ?? unprepared(`There is no command "${name.slice(0, 40)}".`)
  );
}

/** Why a command would be refused, if it would. */
export const check = (world: World, actor: Actor, command: unknown): Refusal | undefined =>
  prepare(queriesOf(world), actor, command).refusal;

/** The same, with what the command would come to. */
export function preview(world: World, actor: Actor, command: unknown): Preview {
  const { refusal, forecast } = prepare(queriesOf(world), actor, command);
  return { refusal: refusal ?? null, forecast: forecast?.() ?? null };
}

export type Applied = ({ ok: false } & Refusal) | { ok: true; log: LogEntry[]; made: string | null };

/**
 * Carries out a command, or refuses it having changed and rolled nothing. Typed dice are taken from the front.
 * `onAccepted` is called while the world is still as it was.
 */
export function* applying(
  world: World,
  actor: Actor,
  command: unknown,
  typedDice: number[] = [],
  onAccepted?: () => void,
): Steps<Applied> {
  const context = contextOf(world, typedDice);
  let prepared = prepare(context, actor, command);
  if (prepared.refusal) return { ok: false, ...prepared.refusal };
  // What one of the party does is play, whoever says so.
  context.isPreparing = actor.role === 'gm' && world.adventure.preparing && !prepared.doer?.player;
  onAccepted?.();
  if (prepared.doer && luckOffers(world, prepared.doer).length > 0) {
    // The roll that is let stand may leave the creature in no state to go on.
    const { doer } = prepared;
    declineLuck(context, doer);
    prepared = prepare(context, actor, command);
    if (prepared.refusal)
      recordFor(doer)(context, 'M3', line`With that roll standing, ${doer} cannot go on. ${prepared.refusal.reason}`);
  }
  yield;
  const made = (prepared.run && (yield* prepared.run(context))) ?? null;
  yield;
  yield* catchUp(context);
  if (world.turns) {
    yield* settleTurns(context, hooks, true);
    yield* catchUp(context);
  }
  assignColours(world);
  if (context.log.length > 0) yield* reviewPlans(context, prepareAsGm);
  return { ok: true, made, log: context.log };
}

export const apply = (...call: Parameters<typeof applying>): Applied => allAtOnce(applying(...call));

/** Advances game time by ticks of 100 ms, and returns what was logged. */
export function* stepping(world: World, ticks = 1, typedDice: number[] = []): Steps<LogEntry[]> {
  const context = contextOf(world, typedDice);
  for (const untilTick = world.tick + ticks; world.tick < untilTick;) {
    yield* tickUntil(context, untilTick);
    if (world.tick % TICKS_PER_SECOND === 0) yield* settleTurns(context, hooks, false);
    yield;
  }
  return context.log;
}

export const step = (...call: Parameters<typeof stepping>): LogEntry[] => allAtOnce(stepping(...call));

/** A log entry about the table's clock or timeline. */
export function note(world: World, rule: string, text: string, secret: boolean): LogEntry[] {
  const context = contextOf(world);
  announce(context, rule, text, { secret, weight: rule === 'Time' ? 'routine' : undefined });
  return context.log;
}

// The game's two verbs, `apply` and `step`, and the only place that names every rule set.
import { routeOver } from './rules/limbo/obstacles.ts';
import { z } from 'zod';
import { keeper } from './bots/keeper.ts';
import type { PolicyName } from './bots/names.ts';
import type { Policy } from './bots/policy.ts';
import { prowler } from './bots/prowler.ts';
import type { Entry } from './core/log.ts';
import type { Prompt } from './core/prompts.ts';
import { draw } from './core/random.ts';
import { TICKS_PER_SECOND } from './core/time.ts';
import { must, newCore, removeWhere } from './core/world.ts';
import { gmCommands } from './gm/index.ts';
import { planCommands, runPlans } from './gm/plans.ts';
import { DEATH, MAJOR_WOUND } from './gurps/injury.ts';
import { announce } from './gurps/record.ts';
import { answersFor } from './gurps/trial.ts';
import { DEFAULT_RULINGS, type Rulings } from './rulebook.ts';
import { talkCommands } from './talk.ts';
import { openCommand, refuse, type Actor, type Command, type Order, type Refusal } from './gurps/command.ts';
import { senseless } from './gurps/creature.ts';
import type { Play, RuleSet } from './gurps/play.ts';
import { beginSecond, upkeep } from './gurps/seconds.ts';
import { walk } from './gurps/walking.ts';
import { id } from './protocol/fields.ts';
import { isConcentrating } from './rules/limbo/concentration.ts';
import { paceIn } from './rules/limbo/exposure.ts';
import { limbo } from './rules/limbo/index.ts';
import { isKnownToPlayers } from './rules/limbo/sight.ts';
import { newLimbo, type LimboWorld } from './rules/limbo/state.ts';
import { outlookOf } from './rules/limbo/status.ts';
import { landOf } from './rules/limbo/terrain.ts';
import { botView } from './view.ts';

/** The version of a saved world, which covers its JSON and the generator of the raw plane. */
export const WORLD_FORMAT = 1;

export interface World extends LimboWorld {
  format: number;
}

export const newWorld = (secret: string, rulings: Partial<Rulings> = {}): World => ({
  format: WORLD_FORMAT,
  ...newCore(secret),
  creatures: {},
  bench: {},
  frames: {},
  rulings: { ...structuredClone(DEFAULT_RULINGS), ...rulings },
  overrides: {},
  limbo: newLimbo(),
});

const RULE_SETS: RuleSet<LimboWorld>[] = [limbo];
const POLICIES = new Map<string | null, Policy>(
  Object.entries({ prowler, keeper } satisfies Record<PolicyName, Policy>),
);

function startPlay(world: World, typedDice: number[]): Play<World> {
  const play: Play<World> = {
    world,
    log: [],
    typedDice,
    tell(fact) {
      for (const rules of RULE_SETS) rules.onFact(play, fact);
    },
    isKnown: (creature) => isKnownToPlayers(world, creature),
    isConcentrating: (creature) => isConcentrating(world, creature),
    paceFor: (creature, move) => paceIn(world, creature, move),
    route: (from, to) => routeOver(landOf(world), from, to),
  };
  return play;
}

const ANSWERS: RuleSet<LimboWorld>['answers'] = { ...answersFor(MAJOR_WOUND, DEATH), ...limbo.answers };

function resume(play: Play<World>, prompt: Prompt, option: string): void {
  // An earlier answer may have closed this prompt too.
  if (removeWhere(play.world.prompts, (each) => each === prompt).length === 0) return;
  must(ANSWERS[prompt.resume.rule], 'the rule of a prompt')(play, prompt, option);
}

const answer = openCommand({
  parse: z.strictObject({ prompt: id, option: z.string() }),
  check(world: World, { prompt: wanted, option }, actor) {
    const prompt = world.prompts.find(
      (each) => each.id === wanted && (actor.role === 'gm' || actor.creature === each.who),
    );
    if (!prompt) return refuse('That question is no longer open.');
    if (prompt.options.includes(option)) return undefined;
    if (!prompt.takesDice) return refuse(`Answer with ${prompt.options.join(' or ')}.`);
    return /^([3-9]|1[0-8])$/.test(option) ? undefined : refuse('Three dice show from 3 to 18.');
  },
  run: (play, { prompt, option }) =>
    resume(
      play,
      must(
        play.world.prompts.find((each) => each.id === prompt),
        'a prompt',
      ),
      option,
    ),
});

const prepareAsGm = (world: World, order: unknown): ReturnType<Command<World>['prepare']> =>
  prepare(world, { role: 'gm' }, order);

const commands = { ...limbo.commands, ...talkCommands, ...gmCommands, ...planCommands(prepareAsGm), answer };

export type GameOrder = Order<typeof commands>;

export const COMMANDS = new Map<unknown, Command<World>>(Object.entries(commands));

const anyOrder = z.looseObject({ do: z.string() });

function prepare(world: World, actor: Actor, order: unknown): ReturnType<Command<World>['prepare']> {
  const parsed = anyOrder.safeParse(order);
  if (!parsed.success) return refuse('That is not a command.');
  const { do: name, ...fields } = parsed.data;
  return COMMANDS.get(name)?.prepare(world, actor, fields) ?? refuse(`There is no command "${name.slice(0, 40)}".`);
}

/** Why a command would be refused, if it would. */
export function check(world: World, actor: Actor, order: unknown): Refusal | undefined {
  const prepared = prepare(world, actor, order);
  return typeof prepared === 'function' ? undefined : prepared;
}

export type Applied = ({ ok: false } & Refusal) | { ok: true; log: Entry[]; made: string | null };

/** Carries out a command, or refuses it having changed and rolled nothing. Typed dice are taken from the front. */
export function apply(world: World, actor: Actor, order: unknown, typedDice: number[] = []): Applied {
  const prepared = prepare(world, actor, order);
  if (typeof prepared !== 'function') return { ok: false, ...prepared };
  const play = startPlay(world, typedDice);
  return { ok: true, made: prepared(play) ?? null, log: play.log };
}

function runBots(play: Play<World>): void {
  const { world } = play;
  for (const creature of Object.values(world.creatures)) {
    const policy = POLICIES.get(creature.policy);
    // A hidden bot lies in wait, since anything that it did could give the ambush away.
    if (!policy || creature.hidden || senseless(creature)) continue;
    const order = policy({
      tick: world.tick,
      outlook: () => outlookOf(world, creature, landOf(world)),
      view: () => botView(world, creature),
      random: () => draw(world, `bot/${creature.id}`),
    });
    const prepared = order && prepare(world, { role: 'player', creature: creature.id }, order);
    if (typeof prepared === 'function') prepared(play);
  }
}

function endSecond(play: Play<World>): void {
  const { world } = play;
  for (const rules of RULE_SETS) rules.beforeSurroundings(play);
  runBots(play);
  for (const creature of Object.values(world.creatures)) upkeep(play, creature);
  for (const rules of RULE_SETS) rules.surroundings(play);
  for (const creature of Object.values(world.creatures)) beginSecond(creature);
  for (const prompt of world.prompts.filter(({ dueTick }) => dueTick <= world.tick))
    resume(play, prompt, prompt.default);
  runPlans(play, prepareAsGm);
}

/** Advances game time by ticks of 100 ms, and returns what was logged. */
export function step(world: World, ticks = 1, typedDice: number[] = []): Entry[] {
  const play = startPlay(world, typedDice);
  for (let done = 0; done < ticks; done++) {
    world.tick += 1;
    for (const creature of Object.values(world.creatures)) walk(play, creature);
    if (world.tick % TICKS_PER_SECOND === 0) endSecond(play);
    for (const rules of RULE_SETS) rules.afterTick(play);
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

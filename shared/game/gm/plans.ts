// The GM's commands, set for a later game time.
import { z } from 'zod';
import type { PrepareAsGm } from '../../adventure/state.ts';
import { hasHappened, readWhen, whenFields, writeWhen } from '../../adventure/story.ts';
import { must, removeWhere, withId } from '../../core/collections.ts';
import { anyCommand, duration, id, idOf, tagged } from '../../core/fields.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { mintId } from '../../core/random.ts';
import type { Steps } from '../../core/steps.ts';
import { formatClock, TICKS_PER_SECOND } from '../../core/time.ts';
import { someOf, verbWords } from '../../core/words.ts';
import { NEVER, type Plan } from '../../core/world.ts';
import { gmCommand, type CommandInfo } from '../../gurps/command.ts';
import { movePlan } from '../../gurps/movement/planned-spots.ts';
import { line, markImportant, recordSecret } from '../../gurps/record.ts';
import { accepted, refusalIn, refuse } from '../../gurps/refusal.ts';
import { bytesOf } from '../../gurps/sheet/size.ts';
import { plainName } from '../../gurps/sheet/traits.ts';
import { topHoldAt } from '../../rules/limbo/terrain/land.ts';
import { landOf } from '../../rules/limbo/terrain/terrain.ts';
import type { GameContext, World } from '../world.ts';

type Prepare = PrepareAsGm<World>;

/** `for 0:10:00`, or `for when the party reaches the abbey`. */
export const dueWords = ({ tick, when }: Plan): string => `for ${when?.words ?? formatClock(tick)}`;

const planned = tagged('command', anyCommand);

/** How a command reads in the list of plans. */
function describe(world: World, command: z.infer<typeof planned>, { plan, schema }: CommandInfo): string {
  function text(value: unknown): string {
    if (Array.isArray(value)) return someOf(value.map(text));
    if (typeof value === 'object' && value) return 'name' in value ? text(value.name) : 'a spot';
    const key = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? `${value}` : '';
    const creature = id.safeParse(key).success ? (world.creatures[key] ?? world.bench[key]) : undefined;
    return (
      creature?.sheet.name ??
      withId(world.limbo.landmarks, key)?.name ??
      withId(world.adventure.notes, key)?.title ??
      key
    );
  }
  const words = Object.fromEntries(Object.keys(schema.shape).map((key) => [key, text(command[key])]));
  const who = words.who || words.as || words.creature || words.members || '';
  return plainName(plan ? plan({ ...words, who }) : `${who && `${who}:`} ${verbWords(command.do)} ${words.text ?? ''}`);
}

/** `prepare` checks a GM's command, which is checked again when its time comes. */
export function planCommands(prepare: Prepare, infoOf: (verb: string) => CommandInfo | undefined) {
  const schedule = gmCommand({
    about: 'Plans a command for a later game second, or for when something happens.',
    plan: false,
    fields: { second: duration(0, 1e12).optional(), when: whenFields.optional(), command: planned },
    check(world: World, { second, when, command }, _, queries) {
      if ((second === undefined) === (when === undefined)) return refuse('Name a time, or something to wait for.');
      const unawaitable = when && refusalIn(readWhen(world, when));
      if (unawaitable) return unawaitable;
      if (second !== undefined && second * TICKS_PER_SECOND <= world.tick)
        return refuse(`That time has passed: it is ${formatClock(world.tick)}.`);
      if (world.plans.length >= LIMITS.plans) return refuse(`A table has room for ${LIMITS.plans} planned events.`);
      const info = infoOf(command.do);
      if (!info) return refuse(`"${command.do.slice(0, 40)}" is not a command that can be planned.`);
      if (info.plan === false) return refuse('A plan cannot make plans, or pass time.');
      // Its own schema comes first, since that soon refuses a list that is too long, and anything that is not JSON.
      const { refusal } = prepare(queries, command);
      if (refusal) return refusal;
      const bytes = world.plans.reduce((sum, plan) => sum + bytesOf(plan.command), bytesOf(command));
      return bytes > LIMITS.plansBytes
        ? refuse(`A table has room for ${megabytes(LIMITS.plansBytes)} of planned events. Cancel one first.`)
        : undefined;
    },
    run(context, { second, when, command }) {
      const { world } = context;
      const plan = {
        id: mintId(world, 'plans'),
        tick: second === undefined ? NEVER : second * TICKS_PER_SECOND,
        ...(when && { when: accepted(readWhen(world, when)) }),
        label: describe(world, command, must(infoOf(command.do), 'a command')),
        // As it will be saved, without any field that is undefined.
        command: JSON.parse(JSON.stringify(command)) as Plan['command'],
      };
      world.plans = [...world.plans, plan].toSorted((a, b) => a.tick - b.tick);
      recordSecret(context, 'GM', line`Planned ${dueWords(plan)}: ${plan.label}.`);
    },
  });
  const cancelPlan = gmCommand({
    about: 'Cancels a planned command.',
    rehearse: false,
    fields: { plan: idOf('plan') },
    check: (world: World, { plan }) => (withId(world.plans, plan) ? undefined : refuse('That is no longer planned.')),
    run: (context, { plan }) => void removeWhere(context.world.plans, (each) => each.id === plan),
  });
  return { schedule, cancelPlan };
}

/** Tells the GM as soon as a plan can no longer happen, rather than when it is due. */
export function* reviewPlans(context: GameContext, prepare: Prepare): Steps<void> {
  const { world } = context;
  for (const plan of world.plans) {
    const under = plan.adriftAt && topHoldAt(landOf(world), plan.adriftAt);
    if (under) movePlan(world, plan, under.hold.island);
    const refusal =
      (plan.when && plan.tick === NEVER && refusalIn(readWhen(world, writeWhen(plan.when)))) ||
      prepare(context, plan.command).refusal;
    const trouble = refusal?.tooSoon ? undefined : refusal?.reason;
    if (trouble && !plan.trouble)
      recordSecret(
        context,
        'GM',
        line`As things stand, the plan ${dueWords(plan)} cannot happen (${plan.label}): ${trouble}`,
      );
    if (trouble) plan.trouble = trouble;
    else delete plan.trouble;
    yield;
  }
}

/** Returns whether any was due. */
export function* runPlans(context: GameContext, prepare: Prepare): Steps<boolean> {
  const { world } = context;
  const due = removeWhere(
    world.plans,
    ({ tick, when }) => tick <= world.tick || (when !== undefined && hasHappened(world, when)),
  );
  for (const { label, command } of due) {
    const { refusal, run } = prepare(context, command);
    recordSecret(
      context,
      'G1',
      line.scene`A planned event ${refusal ? `cannot happen (${label}): ${refusal.reason}` : `comes: ${label}.`}`,
    );
    markImportant(context);
    if (run) yield* run(context);
    yield;
  }
  return due.length > 0;
}

// The GM's commands, set for a later game time.
import { z } from 'zod';
import { mintId } from '../core/random.ts';
import { formatClock, TICKS_PER_SECOND } from '../core/time.ts';
import { removeWhere } from '../core/world.ts';
import { gmCommand, refuse, type Prepared } from '../gurps/command.ts';
import { creaturesOf, type Ask, type Play, type Scene } from '../gurps/play.ts';
import { flag, line, recordSecret } from '../gurps/record.ts';
import { id, wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';

type Prepare<W extends Scene> = (ask: Ask<W>, order: unknown) => Prepared<W>;

const planned = z
  .looseObject({ do: z.string(), who: z.unknown().optional(), as: z.unknown().optional() })
  .catchall(z.json());

function describe(world: Scene, order: z.infer<typeof planned>): string {
  const who = creaturesOf(world).find((each) => each.id === order.who || each.id === order.as);
  const sheet = z.object({ name: z.string() }).safeParse(order.sheet).data;
  const details = [who?.sheet.name, sheet?.name, order.name, order.substance, order.amount, order.set, order.text];
  return [order.do, ...details.flat().filter((each) => typeof each === 'string' || typeof each === 'number')]
    .join(' ')
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 120);
}

/** `prepare` checks a GM's command, which is checked again when its time comes. */
export function planCommands<W extends Scene>(prepare: Prepare<W>) {
  const schedule = gmCommand({
    parse: z.strictObject({ second: wholeNumber(0, 1e12), order: planned }),
    check(world: W, { second, order }, _, ask) {
      if (second * TICKS_PER_SECOND <= world.tick)
        return refuse(`That time has passed: it is ${formatClock(world.tick)}.`);
      if (world.plans.length >= LIMITS.plans) return refuse(`A table has room for ${LIMITS.plans} planned events.`);
      if (order.do === 'schedule' || order.do === 'nextRound') return refuse('A plan cannot make plans, or pass time.');
      return prepare(ask, order).refusal;
    },
    run(play, { second, order }) {
      const { world } = play;
      const plan = {
        id: mintId(world, 'plans'),
        tick: second * TICKS_PER_SECOND,
        label: describe(world, order),
        order,
      };
      world.plans = [...world.plans, plan].toSorted((a, b) => a.tick - b.tick);
      recordSecret(play, 'GM', line`Planned for ${formatClock(plan.tick)}: ${plan.label}.`);
    },
  });
  const cancelPlan = gmCommand({
    parse: z.strictObject({ plan: id }),
    check: (world: W, { plan }) =>
      world.plans.some((each) => each.id === plan) ? undefined : refuse('That is no longer planned.'),
    run: (play, { plan }) => void removeWhere(play.world.plans, (each) => each.id === plan),
  });
  return { schedule, cancelPlan };
}

export function runPlans<W extends Scene>(play: Play<W>, prepare: Prepare<W>): boolean {
  const { world } = play;
  const due = removeWhere(world.plans, ({ tick }) => tick <= world.tick);
  for (const { label, order } of due) {
    const { refusal, run } = prepare(play, order);
    recordSecret(
      play,
      'G1',
      line`A planned event ${refusal ? `cannot happen (${label}): ${refusal.reason}` : `comes: ${label}.`}`,
    );
    flag(play);
    run?.(play);
  }
  return due.length > 0;
}

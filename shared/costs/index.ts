// What a command would cost. It is rehearsed on a copy of the world, so no command has to list its own side effects.
import { z } from 'zod';
import { prepare, prepareAsGm } from '../game.ts';
import { reviewPlans } from '../gm/plans.ts';
import type { Actor, Cost } from '../gurps/command.ts';
import type { Creature } from '../gurps/creature.ts';
import type { Play } from '../gurps/play.ts';
import { NO_MEMO } from '../memo.ts';
import { point } from '../protocol/fields.ts';
import { playOut } from '../rules/limbo/outcome.ts';
import { planePoint } from '../rules/limbo/shaping.ts';
import { holdOf } from '../rules/limbo/state.ts';
import { commonView, type CommonView } from '../view/common.ts';
import { lookAt } from '../view/look.ts';
import { askOf, startPlay, type World } from '../world.ts';
import { groundCosts, wayCosts } from './ground.ts';
import { recordCosts } from './records.ts';
import type { Rehearsal } from './stakes.ts';

/** These destroy nothing, or only let dice fall and time pass. */
const UNREHEARSED = new Set(['say', 'roll', 'secretRoll', 'answer', 'endTurn', 'nextRound', 'schedule', 'cancelPlan']);
const WALKS = new Set(['move', 'travel', 'stop']);

/** The kind of cost that is the very thing that a command says it does. */
const PURPOSES: Record<string, string> = {
  release: 'the hold',
  strip: 'the hold',
  moor: 'mooring',
  drift: 'mooring',
  cancelCasting: 'the casting',
  maintain: 'magic',
  dispel: 'magic',
};

const addressed = z.object({
  do: z.string(),
  as: z.string().optional(),
  to: z.unknown().optional(),
  on: z.string().optional(),
  landmark: z.string().optional(),
});

function walkCosts(world: World, walker: Creature, order: z.infer<typeof addressed>): Cost[] {
  const spot = point.safeParse(order.to).data;
  const to = spot
    ? planePoint(world, spot, order.on)
    : world.limbo.landmarks.find(({ id }) => id === order.landmark)?.disc;
  return to ? wayCosts(askOf(world), walker, to) : [];
}

function rehearsed(json: string, act?: (play: Play<World>) => void): World {
  const play: Play<World> = Object.assign(startPlay(JSON.parse(json) as World, []), { rehearsal: true } as const);
  act?.(play);
  playOut(play);
  return play.world;
}

function rehearse(world: World, actor: Actor, order: unknown, doer: Creature | undefined): Rehearsal {
  const json = JSON.stringify(world);
  const gm = actor.role === 'gm';
  const ask = askOf(world);
  let view: CommonView | undefined;
  const shown = (): CommonView =>
    (view ??= commonView(lookAt(world, { role: actor.role, creature: doer?.id ?? null }, NO_MEMO)));
  function minds(id: string): boolean {
    const creature = world.creatures[id];
    if (!creature || !doer || creature === doer) return gm || creature === doer;
    return gm
      ? ask.isWithParty(doer) || !ask.isWithParty(creature)
      : ask.isWithParty(creature) && id in shown().creatures;
  }
  const after = rehearsed(json, (play) => {
    prepare(play, actor, order).run?.(play);
    reviewPlans(play, prepareAsGm);
  });
  return { now: world, before: rehearsed(json), after, doer: doer?.id, gm, shown, minds };
}

/**
 * What a command would cost, and the command as it is to be given once that is agreed to. One that would be refused
 * costs nothing. What hangs on dice is not foreseen, but a claim is taken to succeed.
 */
export function costsOf(world: World, actor: Actor, asked: unknown): { order: unknown; costs: Cost[] } {
  const ask = askOf(world);
  const warning = prepare(ask, actor, asked).refusal;
  const order = warning?.onlyAWarning ? { ...(asked as object), anyway: true } : asked;
  const prepared = prepare(ask, actor, order);
  const fields = addressed.safeParse(order).data;
  if (prepared.refusal || !fields || UNREHEARSED.has(fields.do)) return { order, costs: [] };

  const doer = world.creatures[(actor.role === 'player' ? actor.creature : fields.as) ?? ''];
  const walker = WALKS.has(fields.do) ? doer : undefined;
  const costs = [...(warning?.costs ?? []), ...prepared.costs(), ...(walker ? walkCosts(world, walker, fields) : [])];
  // Walking is most of what is sent, and changes nothing else unless a hold comes along or is no longer followed.
  if (!walker || holdOf(world, walker) || walker.orders.follow) {
    const rehearsal = rehearse(world, actor, order, doer);
    costs.push(...groundCosts(rehearsal), ...recordCosts(rehearsal));
  }
  const purpose = `${PURPOSES[fields.do]}/`;
  return {
    order,
    costs: costs.filter(
      ({ id }, index) => !id.startsWith(purpose) && costs.findIndex((each) => each.id === id) === index,
    ),
  };
}

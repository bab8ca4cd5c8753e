// What a command would cost. It is rehearsed on a copy of the world, so no command has to list its own side effects.
import { z } from 'zod';
import { prepare, prepareAsGm } from '../game.ts';
import { reviewPlans } from '../gm/plans.ts';
import type { Actor, Cost } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import { luckOffers } from '../../gurps/dice/luck.ts';
import { creaturesOf, type RuleQueries, type RuleContext } from '../../gurps/context.ts';
import { point } from '../../core/fields.ts';
import { planePoint } from '../../rules/limbo/terrain/shaping.ts';
import { holdOf } from '../../rules/limbo/state.ts';
import { queriesOf, contextOf, type World } from '../world.ts';
import { askerOf } from './asker.ts';
import { ambushCosts, groundCosts, stocksOf } from './ground.ts';
import { recordCosts } from './records.ts';
import { passageCosts, wayCosts } from './way.ts';

/** These destroy nothing, or only let dice fall and time pass. */
const UNREHEARSED = new Set(['say', 'roll', 'secretRoll', 'answer', 'endTurn', 'nextRound', 'cancelPlan']);
const WALKS = new Set(['move', 'travel', 'stop']);

/** The kind of cost that is the very thing that a command says it does. */
const PURPOSES: Record<string, string> = {
  release: 'the hold',
  strip: 'the hold',
  bench: 'the hold',
  remove: 'the hold',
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
  command: z.unknown().optional(),
  base: z.unknown().optional(),
  substance: z.string().optional(),
});

function purposeOf({ do: verb, base, substance }: z.infer<typeof addressed>): string | undefined {
  // An edit from a `base` takes off a sheet only what was taken off by hand.
  if (base) return 'sheet';
  return verb === 'pocket' ? substance : PURPOSES[verb];
}

function walkCosts(queries: RuleQueries<World>, walker: Creature, command: z.infer<typeof addressed>): Cost[] {
  const { world } = queries;
  const spot = point.safeParse(command.to).data;
  const to = spot
    ? planePoint(world, spot, command.on)
    : world.limbo.landmarks.find(({ id }) => id === command.landmark)?.disc;
  return to ? wayCosts(queries, walker, to) : [];
}

const copyOf = (json: string): RuleContext<World> =>
  Object.assign(contextOf(JSON.parse(json) as World, []), { rehearsal: true } as const);

function rehearse(world: World, actor: Actor, command: unknown, doer: Creature | undefined): Cost[] {
  const json = JSON.stringify(world);
  const asker = askerOf(world, actor, doer);
  const context = copyOf(json);
  prepare(context, actor, command).run?.(context);
  reviewPlans(context, prepareAsGm);
  const atOnce = [
    ...(doer ? passageCosts(world, context.world, doer) : []),
    ...ambushCosts(asker, context.world),
    ...recordCosts(asker, context.world),
  ];
  return [...groundCosts(asker, stocksOf(asker, copyOf(json)), stocksOf(asker, context)), ...atOnce];
}

/** Walking is most of what is sent, and changes nothing else unless a hold or a follower has a part in it. */
const walksAlone = (world: World, walker: Creature): boolean =>
  !holdOf(world, walker) &&
  !walker.orders.follow &&
  creaturesOf(world).every(({ orders }) => orders.follow !== walker.id);

/**
 * What a command would cost, and the command as it is to be given once that is agreed to. One that would be refused
 * costs nothing. What hangs on dice is not foreseen, but a claim is taken to succeed.
 */
export function costsOf(world: World, actor: Actor, asked: unknown): { command: unknown; costs: Cost[] } {
  const queries = queriesOf(world);
  const asAsked = prepare(queries, actor, asked);
  const warning = asAsked.refusal?.onlyAWarning ? asAsked.refusal : undefined;
  const command = warning ? { ...(asked as object), anyway: true } : asked;
  const prepared = warning ? prepare(queries, actor, command) : asAsked;
  const fields = addressed.safeParse(command).data;
  if (prepared.refusal || !fields) return { command, costs: [] };
  const luck = (prepared.doer ? luckOffers(world, prepared.doer) : [])
    .filter(({ vital }) => vital)
    .map(({ id, text }) => ({ id: `luck/${id}`, text: `${text} That roll would stand, with no Luck.` }));
  if (UNREHEARSED.has(fields.do)) return { command, costs: luck };

  if (fields.do === 'schedule') {
    const { costs } = costsOf(world, actor, fields.command);
    return { command, costs: costs.map(({ id, text }) => ({ id, text: `If it happened now: ${text}` })) };
  }

  const doer = world.creatures[(actor.role === 'player' ? actor.creature : fields.as) ?? ''];
  const walker = WALKS.has(fields.do) ? doer : undefined;
  const costs = [
    ...luck,
    ...(warning?.costs ?? []),
    ...prepared.costs(),
    ...(walker ? walkCosts(queries, walker, fields) : []),
  ];
  if (!walker || !walksAlone(world, walker)) costs.push(...rehearse(world, actor, command, doer));
  const purpose = `${purposeOf(fields)}/`;
  return {
    command,
    costs: costs.filter(
      ({ id }, index) => !id.startsWith(purpose) && costs.findIndex((each) => each.id === id) === index,
    ),
  };
}

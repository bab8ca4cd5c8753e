// What a command would cost. It is rehearsed on a copy of the world, so no command has to list its own side effects.
import { must } from '../../core/collections.ts';
import type { Actor } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import { luckOffers } from '../../gurps/dice/luck.ts';
import type { Cost } from '../../gurps/refusal.ts';
import { creaturesOf } from '../../gurps/world.ts';
import { holdOf } from '../../rules/limbo/state.ts';
import { GAME_COMMANDS, prepare, prepareAsGm } from '../game.ts';
import { reviewPlans } from '../gm/plans.ts';
import { contextOf, queriesOf, type GameContext, type World } from '../world.ts';
import { askerOf } from './asker.ts';
import { ambushCosts, groundCosts, stocksOf } from './ground.ts';
import { recordCosts } from './records.ts';
import { passageCosts, wayCosts } from './way.ts';

const copyOf = (json: string): GameContext =>
  Object.assign(contextOf(JSON.parse(json) as World), { rehearsal: true } as const);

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
  !walker.standingOrders.follow &&
  creaturesOf(world).every(({ standingOrders: orders }) => orders.follow !== walker.id);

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
  if (prepared.refusal) return { command, costs: [] };
  // Since it was accepted, it is known to have its command's fields.
  const fields = command as { do: string; as?: string; command?: unknown };
  const definition = must(GAME_COMMANDS.get(fields.do), 'a command');

  const luck = (prepared.doer ? luckOffers(world, prepared.doer) : [])
    .filter(({ vital }) => vital)
    .map(({ id, text }) => ({ id: `luck/${id}`, text: `${text} That roll would stand, with no Luck.` }));
  if (definition.rehearse === false) return { command, costs: luck };

  if (fields.do === 'schedule') {
    const { costs } = costsOf(world, actor, fields.command);
    return { command, costs: costs.map(({ id, text }) => ({ id, text: `If it happened now: ${text}` })) };
  }

  const doer = world.creatures[(actor.role === 'player' ? actor.creature : fields.as) ?? ''];
  const walker = definition.destination && doer;
  const to = definition.destination?.(world, fields);
  const costs = [
    ...luck,
    ...(warning?.costs ?? []),
    ...prepared.costs(),
    ...(walker && to ? wayCosts(queries, walker, to) : []),
  ];
  if (!walker || !walksAlone(world, walker)) costs.push(...rehearse(world, actor, command, doer));
  const purpose = `${definition.purpose?.(fields)}/`;
  return {
    command,
    costs: costs.filter(
      ({ id }, index) => !id.startsWith(purpose) && costs.findIndex((each) => each.id === id) === index,
    ),
  };
}

// What a command would cost.
import { must } from '../../core/collections.ts';
import type { Steps } from '../../core/steps.ts';
import type { Actor } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import { luckOffers } from '../../gurps/dice/luck.ts';
import type { Cost } from '../../gurps/refusal.ts';
import { creaturesOf } from '../../gurps/world.ts';
import { holdOf } from '../../rules/limbo/state.ts';
import { GAME_COMMANDS, prepare } from '../game.ts';
import { queriesOf, type World } from '../world.ts';
import { askerOf } from './asker.ts';
import { rehearse } from './rehearsal.ts';
import { wayCosts } from './way.ts';

/** Walking is most of what is sent, and changes nothing else unless a hold or a follower has a part in it. */
const walksAlone = (world: World, walker: Creature): boolean =>
  !holdOf(world, walker) &&
  !walker.standingOrders.follow &&
  creaturesOf(world).every(({ standingOrders: orders }) => orders.follow !== walker.id);

/** What a command would cost, and the command as it is to be given once that is agreed to. */
interface Costing {
  command: unknown;
  costs: Cost[];
}

/** One that would be refused costs nothing. What hangs on dice is not foreseen, but a claim is taken to succeed. */
export function* findCosts(world: World, actor: Actor, asked: unknown): Steps<Costing> {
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
    const { costs } = yield* findCosts(world, actor, fields.command);
    return { command, costs: costs.map(({ id, text }) => ({ id, text: `If it happened now: ${text}` })) };
  }

  const doer = world.creatures[(actor.role === 'player' ? actor.creature : fields.as) ?? ''];
  const walker = definition.destination && doer;
  const to = definition.destination?.(world, fields);
  const costs = [
    ...luck,
    ...(warning?.costs ?? []),
    ...prepared.costs(),
    ...(walker && to ? yield* wayCosts(queries, walker, to) : []),
  ];
  if (!walker || !walksAlone(world, walker))
    costs.push(...(yield* rehearse(askerOf(world, actor, doer), actor, fields)));
  const purpose = `${definition.purpose?.(fields)}/`;
  const named = new Set<string>();
  return { command, costs: costs.filter(({ id }) => !id.startsWith(purpose) && !named.has(id) && named.add(id)) };
}

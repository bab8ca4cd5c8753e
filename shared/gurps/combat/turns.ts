// B5: the turn order, and who may act in it. turn-order.ts moves it on.
import { removeWhere } from '../../core/collections.ts';
import { stream } from '../../core/random.ts';
import type { Prompt } from '../../core/world.ts';
import type { RuleQueries } from '../context.ts';
import { helpless, is, type Creature } from '../creature.ts';
import { halt } from '../movement/walking.ts';
import type { Refusal } from '../refusal.ts';
import { creatureById, creaturesOf, type BaseWorld, type Turns } from '../world.ts';

export const takesTurns = ({ turns }: BaseWorld, creature: Creature): boolean =>
  turns?.order.includes(creature.id) ?? false;

/** The prompt that the fight waits for. An offer of Luck does not hold up its owner, who declines it by going on. */
export const blockingPrompt = ({ turns, prompts }: BaseWorld, goer?: Creature): Prompt | undefined =>
  prompts.find(({ who, kind }) => turns?.order.includes(who) && !(kind === 'luck' && who === goer?.id));

export function checkTurn(queries: RuleQueries, creature: Creature): Refusal | undefined {
  const { world } = queries;
  if (!takesTurns(world, creature)) return undefined;
  const nameOf = (id: string | null | undefined): string => {
    const other = world.creatures[id ?? ''];
    return other && queries.knowsOf(creature, other) ? other.sheet.name : 'the GM';
  };
  const prompt = blockingPrompt(world, creature);
  if (world.turns?.current !== creature.id)
    return {
      reason: `It is not ${creature.sheet.name}’s turn: it is ${nameOf(world.turns?.current)}’s.`,
      tooSoon: true,
    };
  return (
    prompt && {
      reason: `The fight waits for ${creature.player && !creatureById(world, prompt.who).player ? 'the GM' : nameOf(prompt.who)} to answer.`,
      tooSoon: true,
    }
  );
}

export function leaveTurns({ turns }: BaseWorld, creature: Creature): void {
  if (turns) removeWhere(turns.order, (id) => id === creature.id);
}

/** Speed, then DX, then a die. The function returned is above 0 if the first goes before the second. */
function leadIn({ secret, salt }: BaseWorld): (a: Creature, b: Creature) => number {
  const dice = new Map<string, number>();
  function die({ id }: Creature): number {
    const thrown = dice.get(id) ?? stream(secret, `turns/${id}/${salt}`)();
    dice.set(id, thrown);
    return thrown;
  }
  return (a, b) => a.sheet.speed - b.sheet.speed || a.sheet.dx - b.sheet.dx || die(a) - die(b);
}

/** Drops the dead, the hidden and the gone, and gives each newcomer its place. The rest keep the GM's order. */
export function enlist(queries: RuleQueries, turns: Turns): void {
  const { world } = queries;
  const fit = (creature: Creature | undefined): boolean =>
    creature !== undefined && !creature.hidden && !is(creature, 'dead') && !queries.isNative(creature);
  removeWhere(turns.order, (id) => !fit(world.creatures[id]));
  removeWhere(turns.held, ({ id }) => !fit(world.creatures[id]) || helpless(creatureById(world, id)) !== undefined);
  const enlisted = new Set(turns.order);
  const lead = leadIn(world);
  for (const creature of creaturesOf(world)) {
    if (enlisted.has(creature.id) || !fit(creature) || !queries.isKnown(creature)) continue;
    const slower = turns.order.findIndex((id) => lead(creature, creatureById(world, id)) > 0);
    turns.order.splice(slower < 0 ? turns.order.length : slower, 0, creature.id);
    halt(world, creature);
  }
}

// T3, T6, T7: what follows a turning's contest. Each step may wait for a choice or for real dice.
import { idsOf, must } from '../../core/collections.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { setCondition } from '../../gurps/body/conditions.ts';
import { injure } from '../../gurps/body/injury.ts';
import type { PromptDefinition } from '../../gurps/context.ts';
import { defineDiceRoll } from '../../gurps/dice/deferred-rolls.ts';
import { openPrompt } from '../../gurps/prompts.ts';
import { cue, line, listed, record, type Roll } from '../../gurps/record.ts';
import { creatureById } from '../../gurps/world.ts';
import { livingAmong, mark, type TurningContext, type TurningWorld } from './state.ts';
import { describeSmiting, type Smiting } from './tables.ts';

export interface Rite {
  priest: string;
  control: boolean;
  /** Whether the priest is asked for the choices, rather than taking the usual ones. */
  choose: boolean;
  /** Each way to smite, with those that it could take, the usual victims first. */
  ways: (Smiting & { victims: string[] })[];
  /** Each 2d of damage that is still to be rolled, with those that it hurts. */
  hurts: string[][];
}
type Way = Rite['ways'][number];

/** How many a way destroys on average. */
function yieldOf({ dice, victims }: Way): number {
  let totals = [0];
  for (let die = 0; die < dice; die++)
    totals = totals.flatMap((total) => [1, 2, 3, 4, 5, 6].map((face) => total + face));
  return totals.reduce((sum, total) => sum + Math.min(total, victims.length), 0) / totals.length;
}

const HURT_ROLL = defineDiceRoll<TurningWorld, Rite>(
  'harmOfTurning',
  (context, { hurts: [first = [], ...hurts], ...rite }, roll) => {
    for (const undead of livingAmong(context.world, first)) injure(context, undead, roll.total, 'holy power', [roll]);
    hurtSurvivors(context, { ...rite, hurts });
  },
);

export function hurtSurvivors(context: TurningContext, rite: Rite): void {
  const hurts = rite.hurts.filter((ids) => livingAmong(context.world, ids).length > 0);
  if (hurts.length > 0)
    HURT_ROLL.roll(
      context,
      { ...rite, hurts },
      { by: creatureById(context.world, rite.priest), count: 2, label: 'damage to the undead' },
    );
}

function fell(context: TurningContext, rite: Rite, ids: string[], rolls: Roll[]): void {
  const { world } = context;
  const priest = creatureById(world, rite.priest);
  const victims = livingAmong(world, ids);
  const fate = rite.control ? line.feat`${priest} takes control of ` : line.feat`${priest} disintegrates `;
  if (victims.length > 0) record(context, rite.control ? 'T7' : 'T3', [...fate, ...listed(victims), '.'], rolls);
  if (victims.length > 0 && !rite.control) cue(context, 'dust');
  for (const victim of victims) {
    if (rite.control) {
      const { row = '9-10' } = world.turning.turned[victim.id] ?? {};
      const untilTick = world.tick + world.rulings.turningSeconds * TICKS_PER_SECOND;
      world.turning.turned[victim.id] = { priest: priest.id, row, untilTick, obeys: { bid: 'follow', foe: null } };
    } else {
      mark(world, victim, { dust: true });
      setCondition(context, victim, 'dead');
    }
  }
  hurtSurvivors(context, rite);
}

const VICTIMS: PromptDefinition<TurningWorld, Rite> = {
  id: 'victimsOfTurning',
  take: (context, rite, { picked }) => fell(context, rite, picked, []),
};

const COUNT_ROLL = defineDiceRoll<TurningWorld, { rite: Rite; victims: string[] }>(
  'reachOfTurning',
  (context, { rite, victims: ids }, roll) => {
    const { by: priest, total: count } = roll;
    const victims = livingAmong(context.world, ids);
    if (!rite.choose || count >= victims.length) return fell(context, rite, idsOf(victims.slice(0, count)), [roll]);
    record(context, 'T3', line`${priest} may choose ${count} of the undead.`, [roll]);
    const from = victims.map((each) => ({
      id: each.id,
      label: context.knowsOf(priest, each) ? each.sheet.name : 'Something unseen',
    }));

    openPrompt(context, VICTIMS, rite, {
      who: priest,
      about: [],
      text: `${priest.sheet.name}: choose ${count}.`,
      labels: { these: rite.control ? 'Control these' : 'Destroy these' },
      default: 'these',
      pick: { count, from },
    });
  },
);

const smiteBy = (context: TurningContext, rite: Rite, { dice, victims }: Way): void =>
  COUNT_ROLL.roll(
    context,
    { rite, victims },
    {
      by: creatureById(context.world, rite.priest),
      count: dice,
      label: `undead ${rite.control ? 'controlled' : 'destroyed'}`,
    },
  );

const WAYS: PromptDefinition<TurningWorld, Rite> = {
  id: 'wayOfTurning',
  take: (context, rite, { option }, { options }) =>
    smiteBy(context, rite, must(rite.ways[options.indexOf(option)], 'a way to smite')),
};

export function smite(context: TurningContext, rite: Rite): void {
  const priest = creatureById(context.world, rite.priest);
  const ways = rite.ways.filter(({ victims }) => victims.length > 0).toSorted((a, b) => yieldOf(b) - yieldOf(a));
  const [best] = ways;
  if (!best) return hurtSurvivors(context, rite);
  const allAlike = ways.every(({ dice, victims }) => dice >= victims.length && victims.join() === best.victims.join());
  if (!rite.choose || ways.length === 1 || allAlike) return smiteBy(context, rite, best);
  const labels = Object.fromEntries(
    ways.map((way, index) => [`way-${index}`, `${describeSmiting(way)} (${way.victims.length} qualify)`]),
  );
  const text = `${priest.sheet.name}: how many dice of undead to ${rite.control ? 'control' : 'destroy'}, and up to what strength?`;
  openPrompt(context, WAYS, { ...rite, ways }, { who: priest, about: [], text, labels, default: 'way-0' });
}

export const smitingPrompts: PromptDefinition<TurningWorld>[] = [HURT_ROLL, VICTIMS, COUNT_ROLL, WAYS];

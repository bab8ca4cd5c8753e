// B9: putting an attack to its defender.
import type { Modifier } from '../../core/log.ts';
import { setCondition } from '../body/conditions.ts';
import { owesConsciousnessRoll, STAYING_CONSCIOUS, takeConsciousnessTest } from '../body/fatigue.ts';
import type { PromptDefinition, RuleContext, RuleQueries, Wording } from '../context.ts';
import { senseless, spoilAim, type Creature } from '../creature.ts';
import { defineSuccessRoll, promptsAbout, rollSuccess } from '../dice/deferred-rolls.ts';
import { declineLuck } from '../dice/luck.ts';
import { asRolled, targetOf } from '../dice/roll.ts';
import { stepTo } from '../movement/moving.ts';
import { openPrompt, settlePrompt } from '../prompts.ts';
import { creatureById, type BaseWorld } from '../world.ts';
import { defencesOf, defenceTest, isContest, retreatPoint, usualDefence, withBonus } from './defence.ts';
import type { Defence, Threat } from './threat.ts';

const NO_DEFENCE = 'no-defence';

/** It holds the number to roll against, so that an answer to an offer that has since changed is not taken. */
const optionOf = (defender: Creature, defence: Defence): string =>
  `${defence.kind.toLowerCase()}${defence.move ? `-${defence.move}` : ''}-${targetOf(asRolled(defenceTest(defender, defence)))}`;

const labelOf = (defender: Creature, defence: Defence): string =>
  `${defence.kind}${defence.move ? ` + ${defence.move}` : ''} ${targetOf(asRolled(defenceTest(defender, defence)))}`;

/** What choosing a defence costs, whether or not it works. */
function commit(context: RuleContext, defender: Creature, threat: Threat, { kind, move }: Defence): void {
  const back = move === 'retreat' && retreatPoint(context, defender, threat);
  context.emit({ kind: 'engaged', creature: defender });
  spoilAim(defender);
  if (kind === 'Parry' || kind === 'Block') defender.spent.push(kind);
  if (move === 'drop') setCondition(context, defender, 'prone');
  if (!back) return;
  defender.spent.push('retreat');
  stepTo(context, defender, back);
  context.emit({ kind: 'retreated', creature: defender });
}

/** The question as things stand, or null if there is no choice to make. */
function wordingOf(queries: RuleQueries, defender: Creature, threat: Threat): Wording | null {
  const defences = defencesOf(queries, defender, threat);
  if (defences.length < (isContest(threat) ? 2 : 1)) return null;
  const usual = usualDefence(queries, defender, threat, defences);
  const attacker = creatureById(queries.world, threat.attacker);
  const back = defences.some(({ move }) => move === 'retreat') && retreatPoint(queries, defender, threat);
  const stake = queries.concentrationOf(defender);
  const text = [
    threat.tried
      ? `${defender.sheet.name} may try a second defence.`
      : `${queries.knowsOf(defender, attacker) ? attacker.sheet.name : 'Something unseen'} attacks ${defender.sheet.name} with ${threat.what}.`,
    stake?.fragile && `Defending tests the ${stake.on}.`,
    owesConsciousnessRoll(defender) && 'Defending calls for a roll to stay conscious.',
    back && !queries.isSafeAt(defender, back) && 'A retreat leads off safe ground.',
  ];
  return {
    kind: 'defence',
    takesModifier: true,
    text: text.filter(Boolean).join(' '),
    labels: {
      ...Object.fromEntries(defences.map((each) => [optionOf(defender, each), labelOf(defender, each)])),
      ...(!isContest(threat) && { [NO_DEFENCE]: 'No defence' }),
    },
    default: usual ? optionOf(defender, usual) : NO_DEFENCE,
  };
}

/**
 * Puts a threat to a defender, and carries on once a defence, or none, is chosen. `effortRoll` names the roll that a
 * defence calls for at 0 HP.
 */
export function defineDefence<Data extends { threat: Threat }>(
  id: string,
  effortRoll: { id: string; label: string },
  carryOn: (context: RuleContext, defender: Creature, data: Data, defence: Defence | undefined) => void,
) {
  function defend(context: RuleContext, defender: Creature, data: Data, defence: Defence | undefined): void {
    if (defence) commit(context, defender, data.threat, defence);
    carryOn(context, defender, data, defence);
  }

  const effort = defineSuccessRoll<BaseWorld, { data: Data; defence: Defence }>({
    ...effortRoll,
    vital: true,
    concerns: ({ data }) => data.threat.attacker,
    resolve(context, { data, defence }, roll) {
      STAYING_CONSCIOUS.resolve(context, 'B6', roll);
      if (context.world.creatures[data.threat.attacker])
        defend(context, roll.by, data, senseless(roll.by) ? undefined : defence);
    },
  });

  function take(context: RuleContext, defender: Creature, data: Data, option?: string, modifier?: Modifier): void {
    // Whether it is still on its feet, and what it has used up, has to be known first.
    for (const prompt of promptsAbout(context.world, defender, effort)) settlePrompt(context, prompt);
    const defences = defencesOf(context, defender, data.threat);
    const chosen =
      option === undefined
        ? usualDefence(context, defender, data.threat, defences)
        : defences.find((each) => optionOf(defender, each) === option);
    const defence = chosen && modifier ? withBonus(chosen, modifier.reason, modifier.amount) : chosen;
    const isGone = !defence && option !== undefined && option !== NO_DEFENCE;
    if (isGone && askDefender(context, defender, data)) return;
    const test = defence && takeConsciousnessTest(defender);
    if (test) rollSuccess(context, effort, { data, defence }, [test]);
    else defend(context, defender, data, defence);
  }

  const asked: PromptDefinition<BaseWorld, Data> = {
    id,
    take: (context, data, { option, unanswered, modifier }, { who }) =>
      take(context, creatureById(context.world, who), data, unanswered ? undefined : option, modifier),
    reword: (queries, { threat }, { who }) => wordingOf(queries, creatureById(queries.world, who), threat),
  };

  /** False if there is no choice to make. */
  function askDefender(context: RuleContext, defender: Creature, data: Data): boolean {
    const wording = wordingOf(context, defender, data.threat);
    const about = [creatureById(context.world, data.threat.attacker)];
    if (wording)
      openPrompt(context, asked, data, {
        ...wording,
        who: defender,
        about,
        seconds: context.world.rulings.defenceSeconds,
      });
    return wording !== null;
  }

  function threaten(context: RuleContext, defender: Creature, data: Data): void {
    // What the last roll did has to be known before the next is made.
    declineLuck(context, defender);
    if (!defender.standingOrders.asksDefence || !askDefender(context, defender, data)) take(context, defender, data);
  }

  return { prompts: [asked, effort], threaten };
}

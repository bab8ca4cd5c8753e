// B9: putting an attack to its defender.
import { setCondition } from '../body/conditions.ts';
import { senseless, type Creature } from '../creature.ts';
import { defencesOf, isContest, retreatPoint, usualDefence, type Defence, type Threat } from './defence.ts';
import { owesConsciousnessRoll, stayConscious, takeConsciousnessTest } from '../body/exertion.ts';
import { declineLuck } from '../dice/luck.ts';
import { stepTo } from '../movement/moving.ts';
import { creatureById, type Ask, type Play, type Scene } from '../context.ts';
import { pose, question, resume, type Wording } from '../prompts.ts';
import { targetOf } from '../dice/roll.ts';
import { attempt, trial, waiting } from '../dice/deferred-rolls.ts';

const NO_DEFENCE = 'No defence';

const labelOf = (defence: Defence): string =>
  `${defence.kind}${defence.move ? ` + ${defence.move}` : ''} ${targetOf(defence)}`;

/** What choosing a defence costs, whether or not it works. */
function commit(play: Play, defender: Creature, threat: Threat, { kind, move }: Defence): void {
  const back = move === 'retreat' && retreatPoint(play, defender, threat);
  defender.edge = 0;
  if (kind === 'Parry' || kind === 'Block') defender.spent.push(kind);
  if (move === 'drop') setCondition(play, defender, 'prone');
  if (!back) return;
  defender.spent.push('retreat');
  stepTo(play, defender, back);
  play.tell({ kind: 'retreated', creature: defender });
}

/** The question as things stand, or null if there is no choice to make. */
function wordingOf(ask: Ask, defender: Creature, threat: Threat): Wording | null {
  const defences = defencesOf(ask, defender, threat);
  if (defences.length < (isContest(threat) ? 2 : 1)) return null;
  const usual = usualDefence(ask, defender, threat, defences);
  const attacker = creatureById(ask.world, threat.attacker);
  const back = defences.some(({ move }) => move === 'retreat') && retreatPoint(ask, defender, threat);
  const stake = ask.concentrationOf(defender);
  const text = [
    threat.tried
      ? `${defender.sheet.name} may try a second defence.`
      : `${!defender.player || ask.sees(defender, attacker) ? attacker.sheet.name : 'Something unseen'} attacks ${defender.sheet.name} with ${threat.what}.`,
    stake?.fragile && `Defending tests ${stake.on}.`,
    owesConsciousnessRoll(defender) && 'Defending calls for a roll to stay conscious.',
    back && !ask.isSafeAt(defender, back) && 'A retreat leads off safe ground.',
  ];
  return {
    kind: 'defence',
    text: text.filter(Boolean).join(' '),
    options: [...defences.map(labelOf), ...(isContest(threat) ? [] : [NO_DEFENCE])],
    default: usual ? labelOf(usual) : NO_DEFENCE,
  };
}

/**
 * Returns the function that puts a threat to a defender, and carries on once a defence, or none, is chosen. The ids are
 * those of the question, and of the roll that a defence calls for at 0 HP.
 */
export function defending<Data extends { threat: Threat }>(
  id: string,
  effortId: string,
  carryOn: (play: Play, defender: Creature, data: Data, defence: Defence | undefined) => void,
): (play: Play, defender: Creature, data: Data) => void {
  function defend(play: Play, defender: Creature, data: Data, defence: Defence | undefined): void {
    if (defence) commit(play, defender, data.threat, defence);
    carryOn(play, defender, data, defence);
  }

  const effort = trial<Scene, { data: Data; defence: Defence }>({
    id: effortId,
    vital: true,
    concerns: ({ data }) => data.threat.attacker,
    resolve(play, { data, defence }, roll) {
      stayConscious(play, 'B6', roll);
      if (play.world.creatures[data.threat.attacker])
        defend(play, roll.by, data, senseless(roll.by) ? undefined : defence);
    },
  });

  function take(play: Play, defender: Creature, data: Data, option?: string): void {
    // Whether it is still on its feet, and what it has used up, has to be known first.
    for (const prompt of waiting(play.world, defender, effort)) resume(play, prompt);
    const defences = defencesOf(play, defender, data.threat);
    const defence =
      option === undefined
        ? usualDefence(play, defender, data.threat, defences)
        : defences.find((each) => labelOf(each) === option);
    const isGone = !defence && option !== undefined && option !== NO_DEFENCE;
    if (isGone && ask(play, defender, data)) return;
    const test = defence && takeConsciousnessTest(defender);
    if (test) attempt(play, effort, { data, defence }, [test]);
    else defend(play, defender, data, defence);
  }

  const asked = question<Scene, Data>(
    id,
    (play, data, { option, unanswered }, { who }) =>
      take(play, creatureById(play.world, who), data, unanswered ? undefined : option),
    (queries, { threat }, { who }) => wordingOf(queries, creatureById(queries.world, who), threat),
  );

  /** False if there is no choice to make. */
  function ask(play: Play, defender: Creature, data: Data): boolean {
    const wording = wordingOf(play, defender, data.threat);
    const about = [creatureById(play.world, data.threat.attacker)];
    if (wording)
      pose(play, asked, data, { ...wording, who: defender, about, seconds: play.world.rulings.defenceSeconds });
    return wording !== null;
  }

  return (play, defender, data) => {
    // What the last roll did has to be known before the next is made.
    declineLuck(play, defender);
    if (!defender.orders.asksDefence || !ask(play, defender, data)) take(play, defender, data);
  };
}

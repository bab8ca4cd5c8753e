// B9: an attack from its roll, through the defence, to where it lands.
import { describeDamage, type Damage } from '../body/damage.ts';
import { isNearTheTorso, locationNamed, locationRolled, mainLocation, RANDOM } from '../body/locations.ts';
import type { PromptDefinition, RuleContext, Wording } from '../context.ts';
import { helpless, is, senseless, type Creature } from '../creature.ts';
import { defineDiceRoll, defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { succeeded, type Test } from '../dice/roll.ts';
import { STEP_YD } from '../movement/walking.ts';
import { openPrompt } from '../prompts.ts';
import { cue, line, markImportant, record, recordFor, type Roll } from '../record.ts';
import { creatureById, yardsBetween, type BaseWorld } from '../world.ts';
import { wound, type Blow } from './blow.ts';
import { defenceTest } from './defence.ts';
import { defineDefence } from './defending.ts';
import type { Defence, Threat } from './threat.ts';

/** An attack on its way. */
interface PendingAttack extends Pick<Blow, 'target' | 'location' | 'halved' | 'iron'> {
  threat: Threat;
  /** Null if the game cannot work it out. */
  damage: Damage | null;
  /** For the GM to judge. */
  note?: string;
  /** The second of two, which is made once this one is over. */
  next?: PlannedStrike;
}

/** An attack that has been aimed and paid for. */
export interface PlannedStrike
  extends Omit<PendingAttack, 'threat'>, Pick<Threat, 'kind' | 'what' | 'deceptive' | 'feinted' | 'retreated'> {
  test: Omit<Test, 'by'>;
  /** For one that has to wait its turn: how far off its target may be by then, but for a retreat. */
  withinYd?: number;
}

/** For an attack that has had to wait for another roll. */
export function strikeIfAble(context: RuleContext, by: Creature, planned: PlannedStrike): void {
  const { world } = context;
  const target = world.creatures[planned.target];
  if (helpless(by)) return;
  const withinYd = (planned.withinYd ?? Infinity) + (planned.retreated ? STEP_YD : 0);
  if (!target || is(target, 'dead') || yardsBetween(world, by, target) > withinYd)
    return record(context, 'B13', line.routine`The next blow of ${by} has nobody to land on.`);
  strike(context, by, planned);
}

const hasRollsToMake = ({ prompts }: BaseWorld, id: string): boolean =>
  prompts.some(({ who, resume }) => who === id && resume.rule !== NEXT_BLOW.id);

const STRIKE = 'strike';
const HOLD_BACK = 'hold-back';

const nextBlowWording = (by: Creature): Wording => ({
  text: `The next blow of ${by.sheet.name} waits until the first has been settled.`,
  labels: { [STRIKE]: 'Strike then', [HOLD_BACK]: 'Hold it back' },
  default: STRIKE,
});

/** It settles itself as soon as the victim's own rolls have been made. */
const NEXT_BLOW: PromptDefinition<BaseWorld, PendingAttack> = {
  id: 'nextBlow',
  take(context, attack, { option, unanswered }, { who }) {
    if (unanswered && attack.next) strikeIfAble(context, creatureById(context.world, who), attack.next);
    else if (option === STRIKE) finish(context, attack);
  },
  reword: ({ world }, { target }, { who }) =>
    hasRollsToMake(world, target) ? nextBlowWording(creatureById(world, who)) : null,
};

function finish(context: RuleContext, attack: PendingAttack): void {
  const by = context.world.creatures[attack.threat.attacker];
  if (!by || !attack.next) return;
  if (hasRollsToMake(context.world, attack.target))
    openPrompt(context, NEXT_BLOW, attack, { ...nextBlowWording(by), who: by, about: [] });
  else strikeIfAble(context, by, attack.next);
}

function deal(context: RuleContext, attack: PendingAttack, roll?: Roll): void {
  const { threat, damage, note } = attack;
  const by = creatureById(context.world, threat.attacker);
  const target = context.world.creatures[attack.target];
  if (damage) wound(context, { ...attack, damage, attacker: by.id, what: threat.what }, roll);
  if (target && (note || !damage)) {
    const where = attack.location ? `’s ${attack.location}` : '';
    const text = note ? `: ${note}` : '';
    // What a creature of the GM's can do is not for players to read.
    const judged = by.player ? text : { gmOnly: text };
    if (!damage)
      record(context, 'B9', line`${by} hits ${target}${where} with ${threat.what}, for the GM to judge${judged}.`);
    else recordFor(by)(context, 'B9', line`The ${threat.what} of ${by} does more, for the GM to judge${text}.`);
  }
  finish(context, attack);
}

const DAMAGE_ROLL = defineDiceRoll<BaseWorld, PendingAttack>('damage', deal);

const LOCATION_ROLL = defineDiceRoll<BaseWorld, PendingAttack>('location', (context, attack, roll): void => {
  const target = context.world.creatures[attack.target];
  if (!target) return finish(context, attack);
  const { name } = locationRolled(target.sheet, roll.total);
  record(context, 'B11', line.routine`The blow of ${roll.by} finds ${target}’s ${name}.`, [roll]);
  land(context, { ...attack, location: name });
});

function land(context: RuleContext, attack: PendingAttack): void {
  const { damage, threat, location } = attack;
  const by = creatureById(context.world, threat.attacker);
  if (location === RANDOM) LOCATION_ROLL.roll(context, attack, { by, count: 3, label: 'the location' });
  else if (!damage?.dice) deal(context, attack);
  else
    DAMAGE_ROLL.roll(context, attack, { by, count: damage.dice, sides: damage.sides, label: describeDamage(damage) });
}

const VERBS = { Dodge: 'dodge', Parry: 'parry', Block: 'block', Resist: 'resist' };
const MOVES = { retreat: ' gives ground, and', drop: ' drops flat, and' };

const DEFENCE = defineSuccessRoll<BaseWorld, { blow: PendingAttack } & Pick<Defence, 'kind' | 'move'>>({
  id: 'defence',
  label: 'a defence',
  concerns: ({ blow }) => blow.threat.attacker,
  resolve(context, { blow, kind, move }, roll): void {
    const defender = roll.by;
    if (!context.world.creatures[blow.threat.attacker]) return;
    if (is(defender, 'dead')) return finish(context, blow);
    // Something else may have felled it while its dice were awaited.
    if (senseless(defender)) return land(context, blow);
    const outcome = succeeded(roll) ? (kind === 'Parry' ? 'parries' : `${VERBS[kind]}s`) : `fails to ${VERBS[kind]}`;
    record(context, 'B9', line`${defender}${move ? MOVES[move] : ''} ${outcome}.`, [roll]);
    context.emit({ kind: 'defended', creature: defender });
    if (succeeded(roll)) return finish(context, blow);
    if (blow.threat.stance === 'double defense' && !blow.threat.tried)
      threaten(context, defender, { ...blow, threat: { ...blow.threat, tried: kind } });
    else land(context, blow);
  },
});

const { threaten, prompts } = defineDefence<PendingAttack>(
  'attackToDefendAgainst',
  { id: 'stayingConsciousToDefend', label: 'staying conscious to defend' },
  (context, defender, blow, defence): void => {
    if (!defence) return land(context, blow);
    const { kind, move } = defence;
    // A retreat from the first of two blows is a retreat from both.
    const next = move === 'retreat' && blow.next?.target === defender.id && { next: { ...blow.next, retreated: true } };
    rollSuccess(context, DEFENCE, { blow: { ...blow, ...next }, kind, ...(move && { move }) }, [
      defenceTest(defender, defence),
    ]);
  },
);

const ATTACK = defineSuccessRoll({
  id: 'attack',
  label: 'an attack',
  resolve(context, attack: PendingAttack, roll): void {
    const target = context.world.creatures[attack.target];
    if (!target || senseless(roll.by)) return finish(context, attack);
    const { result, margin } = roll.test;
    const main = mainLocation(target.sheet);
    const aimedAt = locationNamed(target.sheet, attack.location ?? '') ?? main;
    // A 17 or an 18 misses altogether, whatever the margin.
    const strays = margin === -1 && roll.total < 17 && aimedAt !== main && isNearTheTorso(aimedAt);
    const critical = result === 'critical success';
    const miss = strays ? `wide, but on the ${main.name}` : 'a miss';
    const outcome = critical ? 'a critical hit' : succeeded(roll) ? 'on target' : miss;
    const where = aimedAt === main ? '' : `’s ${aimedAt.name}`;
    record(context, 'B9', line`${roll.by} attacks ${target}${where} with ${attack.threat.what}: ${outcome}.`, [roll]);
    cue(context, 'attack');
    markImportant(context, target);
    if (critical) land(context, attack);
    else if (succeeded(roll)) threaten(context, target, attack);
    else if (strays) threaten(context, target, { ...attack, location: main.name });
    else finish(context, attack);
  },
});

export function strike(context: RuleContext, by: Creature, planned: PlannedStrike): void {
  const feintOn = ({ target, feinted }: PlannedStrike): number =>
    feinted ?? (by.feint?.target === target ? by.feint.penalty : 0);
  const {
    test,
    kind,
    what,
    deceptive = 0,
    retreated = false,
    feinted: _feinted,
    withinYd: _withinYd,
    ...attack
  } = planned;
  const { stance } = creatureById(context.world, attack.target);
  const threat = { attacker: by.id, kind, what, stance, deceptive, feinted: feintOn(planned), retreated };
  // The feint may have run out by the time that the second blow is struck.
  if (attack.next) attack.next = { ...attack.next, feinted: feintOn(attack.next) };
  context.emit({ kind: 'engaged', creature: by });
  rollSuccess(context, ATTACK, { threat, ...attack }, [{ ...test, by }]);
}

export const strikePrompts: PromptDefinition[] = [DAMAGE_ROLL, LOCATION_ROLL, DEFENCE, ATTACK, NEXT_BLOW, ...prompts];

// B9: meeting an attack.
import type { Modifier } from '../core/log.ts';
import { distance, toward, type Point } from '../space/vector.ts';
import { grapplerOf, setCondition } from './conditions.ts';
import { attributeModifiers, hampered, is, postureOf, senseless, type Creature, type Stance } from './creature.ts';
import { declineLuck } from './luck.ts';
import { checkWalker, shift, SLACK_YD } from './moving.ts';
import { creatureById, positionOf, type Ask, type Play, type Scene } from './play.ts';
import { pose, question } from './questions.ts';
import { targetOf, type Test } from './roll.ts';
import { STEP_YD } from './walking.ts';
import { blockOf, parryOf } from './weapons.ts';

export interface Threat {
  attacker: string;
  kind: 'melee' | 'ranged' | 'grapple' | 'slam';
  /** What it is, to go after "with" in a sentence. */
  what: string;
  /** The defender's stance when the attack was made. */
  stance: Stance | null;
  /** The defence that has failed already, in a double defence. */
  tried?: Defence['kind'];
}

export interface Defence {
  /** `Resist` is the defender's side of a contest of DX. */
  kind: 'Dodge' | 'Parry' | 'Block' | 'Resist';
  move?: 'retreat' | 'drop';
  base: number;
  modifiers: Modifier[];
}

const NO_DEFENCE = 'No defence';

export const stanceOf = ({ tick }: Scene, { stance }: Creature): Stance | null =>
  stance && tick <= stance.untilTick ? stance.kind : null;

export const isContest = ({ kind }: Threat): boolean => kind === 'grapple' || kind === 'slam';

export const withBonus = (defence: Defence, reason: string, amount: number): Defence => ({
  ...defence,
  modifiers: [...defence.modifiers, { reason, amount }],
});

export const defenceTest = (by: Creature, { kind, base, modifiers }: Defence): Test => ({
  by,
  label: kind === 'Resist' ? 'DX' : kind,
  base,
  modifiers,
});

/** One yard straight back, or null if it cannot go there. */
function retreatPoint(ask: Ask, defender: Creature, { attacker, kind }: Threat): Point | null {
  const { world } = ask;
  if (
    kind === 'ranged' ||
    defender.spent.includes('retreat') ||
    postureOf(defender) !== 'standing' ||
    checkWalker(ask, defender)
  )
    return null;
  const from = positionOf(world, defender);
  const to = toward(from, positionOf(world, creatureById(world, attacker)), -STEP_YD);
  const way = ask.route(from, to);
  return way?.length === 1 && way.every((end) => distance(end, to) < SLACK_YD) ? to : null;
}

function plainDefences(ask: Ask, defender: Creature, threat: Threat): Defence[] {
  const { world } = ask;
  const { sheet, spent } = defender;
  const modifiers = [
    { reason: postureOf(defender), amount: { standing: 0, kneeling: -2, prone: -3 }[postureOf(defender)] },
    { reason: 'stunned', amount: is(defender, 'stunned') ? -4 : 0 },
    { reason: 'grappled', amount: grapplerOf(world, defender) ? -2 : 0 },
    { reason: 'attacker unseen', amount: ask.sees(defender, creatureById(world, threat.attacker)) ? 0 : -4 },
    { reason: 'a trick', amount: defender.edge },
  ];
  if (isContest(threat))
    return [{ kind: 'Resist', base: sheet.dx, modifiers: [...attributeModifiers(defender, 'DX'), ...modifiers] }];
  if (threat.stance === 'all-out attack') return [];
  modifiers.push({ reason: 'PD', amount: defender.boons.guard ?? 0 });
  const scores = [
    ['Dodge', hampered(defender, sheet.dodge)],
    ['Parry', threat.kind === 'ranged' || spent.includes('Parry') ? null : parryOf(sheet)],
    ['Block', spent.includes('Block') ? null : blockOf(sheet)],
  ] as const;
  return scores.flatMap(([kind, base]) => (base === null || kind === threat.tried ? [] : [{ kind, base, modifiers }]));
}

function defencesOf(ask: Ask, defender: Creature, threat: Threat): Defence[] {
  if (senseless(defender)) return [];
  const mayRetreat = threat.stance !== 'all-out attack' && retreatPoint(ask, defender, threat) !== null;
  const base = plainDefences(ask, defender, threat).flatMap((defence): Defence[] => {
    const bonus = { Dodge: 3, Parry: 1, Block: 1, Resist: 0 }[defence.kind];
    return mayRetreat ? [defence, withBonus({ ...defence, move: 'retreat' }, 'retreat', bonus)] : [defence];
  });
  const worthwhile = ({ move, modifiers }: Defence): boolean =>
    move !== 'retreat' || modifiers.some(({ reason, amount }) => reason === 'retreat' && amount > 0);
  return ask.amendDefences(defender, threat, base).filter(worthwhile);
}

const nameOf = ({ kind, move }: Defence): string => (move ? `${kind} + ${move}` : kind);

/** G2. */
function usualDefence(ask: Ask, defender: Creature, threat: Threat, defences: Defence[]): Defence | undefined {
  const order = defender.orders.defence;
  const back = order === 'retreat' && retreatPoint(ask, defender, threat);
  const mayRetreat = back && ask.isSafeAt(defender, back);
  return defences
    .filter(
      ({ kind, move }) =>
        (!move || (move === 'retreat' && mayRetreat)) &&
        (kind === 'Resist' || (order !== 'none' && (order !== 'dodge' || kind === 'Dodge'))),
    )
    .toSorted((a, b) => targetOf(b) - targetOf(a))[0];
}

/** What choosing a defence costs, whether or not it works. */
function commit(play: Play, defender: Creature, threat: Threat, { kind, move }: Defence): void {
  const back = move === 'retreat' && retreatPoint(play, defender, threat);
  defender.edge = 0;
  if (kind === 'Parry' || kind === 'Block') defender.spent.push(kind);
  if (move === 'drop') setCondition(play, defender, 'prone');
  if (!back) return;
  defender.spent.push('retreat');
  shift(play, defender, back);
  play.tell({ kind: 'retreated', creature: defender });
}

/** Returns the function that puts a threat to a defender, and carries on once a defence, or none, is chosen. */
export function defending<Data extends { threat: Threat }>(
  id: string,
  carryOn: (play: Play, defender: Creature, data: Data, defence: Defence | undefined) => void,
): (play: Play, defender: Creature, data: Data) => void {
  function take(play: Play, defender: Creature, data: Data, defence: Defence | undefined): void {
    if (defence) commit(play, defender, data.threat, defence);
    carryOn(play, defender, data, defence);
  }

  const asked = question<Scene, Data>(id, (play, data, { option }, { who }) => {
    const defender = creatureById(play.world, who);
    const defences = defencesOf(play, defender, data.threat);
    // Another attack may have used up the chosen defence meanwhile.
    const chosen =
      defences.find((each) => nameOf(each) === option.replace(/ -?\d+$/, '')) ??
      usualDefence(play, defender, data.threat, defences);
    take(play, defender, data, option === NO_DEFENCE ? undefined : chosen);
  });

  return (play, defender, data) => {
    const { threat } = data;
    // What the last roll did has to be known before the next is made.
    declineLuck(play, defender);
    const defences = defencesOf(play, defender, threat);
    const usual = usualDefence(play, defender, threat, defences);
    if (!defender.orders.asksDefence || defences.length < (isContest(threat) ? 2 : 1))
      return take(play, defender, data, usual);
    const attacker = creatureById(play.world, threat.attacker);
    const back = defences.some(({ move }) => move === 'retreat') && retreatPoint(play, defender, threat);
    const label = (defence: Defence): string => `${nameOf(defence)} ${targetOf(defence)}`;
    const stake = play.concentrationOf(defender);
    const text = [
      threat.tried
        ? `${defender.sheet.name} may try a second defence.`
        : `${!defender.player || play.sees(defender, attacker) ? attacker.sheet.name : 'Something unseen'} attacks ${defender.sheet.name} with ${threat.what}.`,
      stake?.fragile && `Defending tests ${stake.on}.`,
      back && !play.isSafeAt(defender, back) && 'A retreat leads off safe ground.',
    ];
    pose(play, asked, data, {
      who: defender,
      about: [attacker],
      kind: 'defence',
      text: text.filter(Boolean).join(' '),
      options: [...defences.map(label), ...(isContest(threat) ? [] : [NO_DEFENCE])],
      default: usual ? label(usual) : NO_DEFENCE,
      seconds: play.world.rulings.defenceSeconds,
    });
  };
}

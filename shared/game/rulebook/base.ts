import { LIMITS } from '../../core/limits.ts';
import { capital } from '../../core/words.ts';
import { HUMANOID, partOf, type Part } from '../../gurps/body/locations.ts';
import type { Rule } from './rule.ts';

const LIMB = 'impaling and piercing at most x1; crippled by more than';

const WOUNDS_AT: Record<Part, string> = {
  torso: 'as usual',
  skull: 'x4, except toxic; DR +2; knockdown -10',
  eye: 'as the skull, with no extra DR; impaling and piercing only',
  face: 'corrosion x1.5; knockdown -5',
  neck: 'crushing and corrosion x1.5, cutting x2',
  vitals: 'x3; impaling and piercing only; knockdown -5',
  groin: 'knockdown -5',
  arm: `${LIMB} HP/2`,
  leg: `${LIMB} HP/2`,
  hand: `${LIMB} HP/3`,
  foot: `${LIMB} HP/3`,
};

export const BASE_RULES: Rule[] = [
  {
    id: 'B1',
    title: 'Rolls',
    source: '3d at or under the target, with the usual criticals. 17 and 18 fail. Nothing below 3 may be attempted.',
    ruling:
      'Whoever rolls, or the GM, may add a free modifier of up to 30 either way, which the log shows. One that is given beforehand counts toward the creature’s next success roll, unless that is typed in the chat or made in secret.',
  },
  { id: 'B2', title: 'Quick Contests', source: 'A success beats a failure, and then the better margin wins.' },
  { id: 'B3', title: 'The Size table', source: '2, 3, 5, 7, 10 and 15 yd, then ten times each, without end.' },
  {
    id: 'B4',
    title: 'Derived values',
    source:
      'HP, FP, Will, Per, Speed, Move and Dodge follow from the attributes unless a sheet gives them, and Block from the Shield skill. Combat Reflexes adds 1 to each defence that the game works out; a sheet’s own figure includes it. Swimming is a fifth of Move, at least 1, or all of it if Amphibious.',
  },
  {
    id: 'B5',
    title: 'Seconds',
    source:
      'One maneuver a second, and a round is one second. Turns go by Speed, then DX, then a die. Getting up takes one maneuver to kneel and another to stand. Shock, a stun, a stance, parries, the block and the retreat are counted by a creature’s own turns.',
    ruling:
      'On the clock, a creature’s turn is its maneuver, or a whole second without one. A maneuver allows a step of 1 yd. In turns a creature covers its ground at once, and only those that players know of take part: the rest join when they are seen. Someone prone who is told to walk gets up first, but a holder crawls.',
  },
  {
    id: 'B6',
    title: 'Injury',
    source:
      'DR comes off damage, and what is left is multiplied: by 1/2 for small piercing, 1.5 for cutting and large piercing, and 2 for impaling and huge piercing. Shock takes 1 from DX and IQ for each HP lost (from 20 HP, for each full tenth of HP), at most 4, in the victim’s next turn only. A wound of more than half HP calls for HT: a miss stuns and knocks down, and a miss by 5 or a critical failure knocks out. The stunned lose their next turn, and roll HT as each turn ends. Whoever passes out falls, and makes no more such rolls. Below a third of HP, Move and Dodge are halved. At 0 HP or less, acting or defending calls for HT to stay conscious, once a turn. Each multiple of HP below zero calls for HT against death, and five kill. A miss by 1 or 2 is a mortal wound: unconscious, with HT each half hour or death, until a critical success. Any further missed death roll kills.',
    ruling:
      'Injury wakes a sleeper. Shock does not hinder resisting a grapple, a contest or a collision. The GM’s Restore ends a mortal wound.',
  },
  {
    id: 'B7',
    title: 'Breath and fatigue',
    source:
      'Below a third of FP, Move and Dodge are halved. At 0 FP or less, a maneuver or a walk calls for Will or the creature collapses, and each FP lost costs 1 HP too. At minus its full FP it passes out, and further loss comes off HP alone. Once breath runs out, 1 FP a second, and from 0 FP Will each second or pass out. 240 s without air kills.',
    ruling: 'Breath is held as under mild effort. Someone who collapses is unconscious.',
    settings: [{ key: 'breathSecondsPerHt', label: 'Seconds of breath for each point of HT', range: [0, 20] }],
  },
  {
    id: 'B8',
    title: 'Corrosion',
    source: 'Each 5 points wear away 1 DR.',
    ruling: 'Small doses count toward the 5.',
    settings: [{ key: 'corrosionAddsUp', label: 'Small doses of corrosion add up' }],
  },
  {
    id: 'B9',
    title: 'Attacks',
    source:
      'An attack roll, a defence unless the hit was critical, then damage. The target’s Size Modifier adds to the roll. At or beyond the half-damage range, basic damage is halved. All-Out Defense allows a second, different defence. One Block and one retreat a turn. Each Parry after the first in a turn is at a further -4, or -2 with a fencing weapon. A retreat of 1 yd from a melee attack gives +3 to Dodge, or +1 to Parry or Block. Shots take the Size table as a penalty, and cannot be parried. Kneeling is -2 to attack and defend; prone is -4 and -3.',
    ruling:
      'A reach extends half a yard further than it says, and an attack takes its step by itself. Parries are counted for the creature, not the weapon. A defence against an unseen attacker is at -4. A grapple or a slam is a Quick Contest of DX. The grappled cannot move, attack at -4, defend at -2, and break free by a contest of ST. A slam may follow a full move, and knocks down. Anyone with no melee attack can punch, for thrust less 1; from ST 50, thrust goes by the table’s row at or below the ST. A hidden attacker is revealed. Damage that the game cannot work out is left to the GM once the attack has hit.',
    settings: [
      { key: 'defenceSeconds', label: 'Game seconds that a defender has to answer, on the clock', range: [1, 60] },
    ],
  },
  {
    id: 'B11',
    title: 'Hit locations',
    source:
      'A miss by 1 at the skull, eye, face, neck, vitals or groin hits the torso. A random location is rolled before damage. Crippling is a major wound, and injury beyond the least that cripples is lost. Any shock from the head or the vitals calls for a knockdown roll, and the penalties below count for a major wound. An imported body has its own locations, penalties and DR.',
    ruling:
      'A crippled leg or foot fells its owner, who cannot stand again unless it goes on more than two. What a crippled arm or hand cannot hold is for the GM to say. Crippling ends at full HP. A wing is wounded as an arm, a tail or a fin as a hand, and any other part as a torso.',
    rows: HUMANOID.map(
      ({ name, penalty, rolls, ...kind }) =>
        `${capital(name)}, ${penalty}${rolls ? `, on ${[...new Set(rolls)].join(' to ')}` : ''}: ${WOUNDS_AT[partOf(kind) ?? 'torso']}`,
    ),
    settings: [{ key: 'hitLocations', label: 'Blows can be aimed at hit locations' }],
  },
  {
    id: 'B12',
    title: 'Armour and Injury Tolerance',
    source:
      'DR goes by location and by type of damage. A divisor divides it, rounding down, and against a divisor below 1, DR 0 stops 1 point. No Brain makes the skull and the eye a face, No Eyes makes the eye one, No Vitals makes the vitals and the groin torso, and No Neck the neck. The Homogenous and the Diffuse have no brain and no vitals.',
    ruling: 'A substance meets the torso’s DR against its type, and harms the Diffuse in full.',
    rows: [
      'Unliving: impaling and huge piercing x1, large piercing x1/2, piercing x1/3, small piercing x1/5; the skull, eye and vitals as usual',
      'Homogenous: impaling and huge piercing x1/2, large piercing x1/3, piercing x1/5, small piercing x1/10; no location multiplies',
      'Diffuse: at most 1 HP from impaling or piercing, and 2 from any other blow; never crippled',
    ],
  },
  {
    id: 'B13',
    title: 'Maneuvers and options',
    rows: [
      'Aim: the weapon’s Accuracy to the next shot, and +1 for each of a second and a third turn. A defence, a move or a failed Will roll on injury spoils it',
      'Evaluate: +1 a turn, at most +3, to the next melee attack or feint',
      'Ready: a weapon whose shots are spent needs as many as its reload. A Fast-Draw roll saves one',
      'Feint: a Quick Contest of weapon skill against the foe’s best melee skill, Shield or DX. The margin of success, or of victory if both succeed, comes off the foe’s defences against the feinter’s next turn',
      'Deceptive Attack: -2 to hit for each -1 to the defence, in melee, while the final skill is 10 or more',
      'All-Out Attack: half Move, and no defence after. Determined is +4, or +1 to a shot. In melee, Strong is +2 damage or +1 a die, Double is two attacks, and Feint is a feint and then an attack',
      'Rapid Strike: two melee attacks at -6',
      'Move and Attack: -4 and at most 9 in melee, or the worse of -2 and Bulk for a shot. No parry or retreat after',
      'Wild Swing: -5 and at most 9, after any move',
      'Wait: in turns, it holds the turn, to be taken between any two others',
    ],
    source: 'An unbalanced weapon that has attacked cannot parry until its owner’s next turn.',
    ruling:
      'Aim and Evaluate last through seconds without a maneuver, and end with any other, or with a turn of moving more than a step. Fast-Draw is rolled by itself, once for each reload, if its specialty is the weapon or what that shoots. A held turn lapses when its owner’s next comes. The second of two attacks is lost if its target has been knocked out of reach. Without Lorn, a retreat from the first counts against both.',
  },
  {
    id: 'B14',
    title: 'Knockback',
    source:
      'Crushing damage, or cutting that does not get through, moves its target 1 yd straight back for each full ST-2 of basic damage. ST-2 is at least 1, and HP stand in for no ST. The target rolls the best of DX, Acrobatics and Judo, at -1 for each yard after the first, or falls.',
    ruling: `An obstacle stops it, and does no harm. It goes at most ${LIMITS.knockbackYd} yd, through whatever lies on the way, and breaks a grapple.`,
    settings: [{ key: 'knockback', label: 'Heavy blows knock back' }],
  },
  {
    id: 'B15',
    title: 'Spells from a sheet, and magic without Lorn',
    source:
      'Any spell on a sheet can be cast, at the sheet’s cost, time and duration. With Lorn, it goes by Lorn’s rules. Without, it costs FP: 1 less at skill 15, and 1 less for each further 5, to cast and to maintain. A failure costs 1 if a success would have cost any, a critical failure all, and a critical success nothing. Each spell kept up is -1 to other castings. A casting is one Concentrate a second, and injury or a defence meanwhile calls for Will-3.',
    ruling:
      'The caster types whatever the sheet does not give as a plain number, and may add an effect, which the sheet remembers. With none, the GM judges the spell. Distance, mana and any resistance but an effect’s are left to the free modifier and the GM. In Lorn, the table’s list comes before the sheet, and a spell that heals is a ritual. Without Lorn, the sheet comes before the spells that the list starts with, Magery is not asked for, and damage dice are d6.',
  },
  {
    id: 'M3',
    title: 'Luck',
    source:
      'After a poor roll, its owner may roll twice more and keep the best of the three: once in an hour of play for each level.',
    ruling:
      'A poor roll is a failure or a lost contest, and what follows from it waits for the answer. Doing anything else declines. The hour is real time while anyone is connected, and game time in a scenario. Luck needs no other rule of Lorn.',
    settings: [
      { key: 'luckSeconds', label: 'Game seconds that an offer of Luck waits, on the clock', range: [1, 600] },
    ],
  },
  {
    id: 'B16',
    title: 'The fallen',
    ruling:
      'A maneuver picks up someone helpless within a yard, or puts them down. The carrier has half Move, and takes no other maneuver, so cannot attack or concentrate. Where the table allows it, ten seconds of tending in a safe medium wake someone who is out, at 1 HP and at least 1 FP, and end a mortal wound. A step or another maneuver breaks it off.',
    settings: [{ key: 'tending', label: 'Ten seconds of tending wake the unconscious' }],
  },
  {
    id: 'B10',
    title: 'Recovery',
    ruling:
      "In a safe medium rest restores FP, the unconscious wake if their HP and FP are above 0 and they have no mortal wound, and a cough ends. Eight hours' sleep heal 1 HP on an HT roll. A conscious character's player may mark HP and FP lost or regained by hand, in the open log. With no GM at the table, they regain only what they took off themselves.",
    settings: [
      { key: 'restMinutesPerFp', label: 'Minutes of rest for 1 FP', range: [1, 600] },
      { key: 'wakeMinutes', label: 'Minutes before the unconscious wake', range: [1, 1440] },
      { key: 'coughSeconds', label: 'Seconds of clean air that end a cough', range: [1, 600] },
      { key: 'fallenReturn', label: 'Fallen or lost players may return to the haven' },
      { key: 'returnSeconds', label: 'Seconds before the fallen return', range: [1, 3600] },
    ],
  },
];

import type { Rule } from './rule.ts';

export const BASE_RULES: Rule[] = [
  {
    id: 'B1',
    title: 'Rolls',
    source: '3d at or under the target, with the usual criticals. 17 and 18 fail. Nothing below 3 may be attempted.',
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
      'DR comes off damage. Shock takes 1 from DX and IQ for each HP lost (from 20 HP, for each full tenth of HP), at most 4, in the victim’s next turn only. A wound of more than half HP calls for HT: a miss stuns and knocks down, and a miss by 5 or a critical failure knocks out. The stunned lose their next turn, and roll HT as each turn ends. Whoever passes out falls, and makes no more such rolls. Below a third of HP, Move and Dodge are halved. At 0 HP or less, acting or defending calls for HT to stay conscious, once a turn. Each multiple of HP below zero calls for HT against death, and five kill. A miss by 1 or 2 is a mortal wound: unconscious, with HT each half hour or death, until a critical success. Any further missed death roll kills.',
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
      'An attack roll, a defence unless the hit was critical, then damage. All-Out Attack gives +4 (+1 to a shot) and half Move, and leaves no defence. A Wild Swing is at -5 and at most 9, after any move. All-Out Defense allows a second, different defence. One Block and one retreat a turn. Each Parry after the first in a turn is at a further -4, or -2 with a fencing weapon. A retreat of 1 yd from a melee attack gives +3 to Dodge, or +1 to Parry or Block. Shots take the Size table as a penalty, and cannot be parried. Kneeling is -2 to attack and defend; prone is -4 and -3.',
    ruling:
      'A reach extends half a yard further than it says, and an attack takes its step by itself. Parries are counted for the creature, not the weapon. A defence against an unseen attacker is at -4. A grapple or a slam is a Quick Contest of DX. The grappled cannot move, attack at -4, defend at -2, and break free by a contest of ST. A slam may follow a full move, and knocks down. Anyone with no melee attack can punch, for thrust less 1; from ST 50, thrust goes by the table’s row at or below the ST. A hidden attacker is revealed.',
    settings: [
      { key: 'defenceSeconds', label: 'Game seconds that a defender has to answer, on the clock', range: [1, 60] },
    ],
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

// Every rule and ruling in words, with the settings that belong to it. The Rulings page and docs/rules.md both show this.
import { BASE_RULINGS, type BaseRulings } from './gurps/rulings.ts';
import { LIMBO_RULINGS, type LimboRulings } from './rules/limbo/rulings.ts';

export type Rulings = BaseRulings & LimboRulings;

export const DEFAULT_RULINGS: Rulings = { ...BASE_RULINGS, ...LIMBO_RULINGS };

export interface Setting {
  key: Exclude<keyof Rulings, 'raw' | 'media'>;
  label: string;
  /** A whole number in this range. Without one, it is a switch. */
  range?: readonly [number, number];
}

export interface Rule {
  id: string;
  title: string;
  /** What base GURPS or the house rules say. */
  source?: string;
  /** What this project chose where they are silent. */
  ruling?: string;
  settings?: Setting[];
}

const BASE: Rule[] = [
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
      'HP, FP, Will, Per, Speed, Move and Dodge follow from the attributes unless a sheet gives them. Swimming is a fifth of Move, at least 1, or all of it if Amphibious.',
  },
  {
    id: 'B5',
    title: 'Seconds',
    source: 'One maneuver a second.',
    ruling: 'A maneuver slows a walker to a step for one second.',
  },
  {
    id: 'B6',
    title: 'Injury',
    source: 'DR, shock, major wounds, stun, reeling, rolls to stay conscious and rolls against death.',
    ruling:
      'Injury wakes a sleeper. A prone creature gets up when told to walk, which is a maneuver, so a holder crawls instead.',
  },
  {
    id: 'B7',
    title: 'Breath and fatigue',
    source:
      'Once breath runs out, 1 FP a second, and HP too below 0 FP. At 0 FP, Will each second or pass out. 240 s without air kills.',
    ruling: 'Breath is held as under mild effort.',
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
    id: 'B10',
    title: 'Recovery',
    ruling:
      "In a safe medium rest restores FP, the unconscious wake if their HP and FP are above 0, and a cough ends. Eight hours' sleep heal 1 HP on an HT roll.",
    settings: [
      { key: 'restMinutesPerFp', label: 'Minutes of rest for 1 FP', range: [1, 600] },
      { key: 'wakeMinutes', label: 'Minutes before the unconscious wake', range: [1, 1440] },
      { key: 'coughSeconds', label: 'Seconds of clean air that end a cough', range: [1, 600] },
      { key: 'fallenReturn', label: 'Fallen or lost players may return to the haven' },
      { key: 'returnSeconds', label: 'Seconds before the fallen return', range: [1, 3600] },
    ],
  },
];

const LIMBO: Rule[] = [
  {
    id: 'L1',
    title: 'The raw table',
    source: 'Two dice pick what a raw area is.',
    ruling:
      'As printed, the ranges 1-3 and 2-6 overlap, so the second is read as 4-6. Soup then comes 1 time in 4, and each other substance 1 in 12.',
  },
  {
    id: 'L2',
    title: 'Timers',
    source: 'Each 10-yd area rerolls every 2d game minutes, and areas drift.',
    ruling:
      'They drift about 2 yd a minute, which is part of how the plane is made and cannot be changed. An area churns before it rerolls.',
    settings: [{ key: 'churnSeconds', label: 'Seconds of churning before a reroll', range: [0, 60] }],
  },
  {
    id: 'L3',
    title: 'What substances do',
    source: "Soup's harm, breath and Vision penalty.",
    ruling:
      'The rest of the table. The medium acts as each second ends, and time in it adds up across visits. The ground never harms.',
  },
  {
    id: 'L4',
    title: 'Sight',
    ruling: "Vision penalties add up along the line. Players always know where each other's characters are.",
    settings: [
      { key: 'sightYd', label: 'Yards of raw Limbo that a player is shown', range: [10, 110] },
      { key: 'blindPenalty', label: 'The Vision penalty at which a creature is unseen', range: [1, 50] },
    ],
  },
  {
    id: 'L5',
    title: "The GM's pockets",
    ruling:
      'They lie over raw areas and under shaped ground, and stay put. One dropped on an island replaces its ground and medium, and rides with it.',
  },
  { id: 'L6', title: 'The control score', source: 'IQ, or for an Anarch the higher of Will and Chaos Shaping.' },
  {
    id: 'L7',
    title: 'Radius',
    source: "The Size table at IQ-5, or at an Anarch's whole score: 15 yd at IQ 10, 70 at 14, 300 at 18.",
    ruling: 'A claimant may ask for less.',
  },
  {
    id: 'L8',
    title: 'Claims',
    source: 'A Concentrate maneuver and a roll against the score.',
    ruling: "Claiming again on one's own ground changes the radius with no roll.",
  },
  {
    id: 'L9',
    title: 'Contests',
    source: 'A claim on held ground is a Quick Contest.',
    ruling:
      'The winner takes his own disc as it stands, and a hold that he wholly covers ends. The two islands become one, and part when their holds no longer touch.',
    settings: [
      { key: 'tieToHolder', label: 'A tie goes to the holder' },
      { key: 'retryPenalty', label: 'The penalty for each recent try not won', range: [0, 10] },
      { key: 'retrySeconds', label: 'Seconds that a try counts as recent', range: [1, 3600] },
    ],
  },
  {
    id: 'L10',
    title: 'Consent',
    ruling: "With the holder's consent, a claim is a plain roll and ends no hold. The haven consents to every player.",
  },
  {
    id: 'L11',
    title: 'Collisions',
    ruling: "When a higher hold drifts over another island's holder, they contest once and the islands merge.",
    settings: [{ key: 'friendsGiveWay', label: 'Players give way to each other in collisions, danger and watches' }],
  },
  {
    id: 'L12',
    title: 'Shaping',
    source: 'A change spreads from the shaper at 1 yd a second.',
    ruling: 'Ground and medium are separate layers. Claimed ground acts as raw until it is shaped.',
  },
  {
    id: 'L13',
    title: 'Tiers',
    source:
      'Simple features at any score, natural ones from 9, simple buildings from 14, and great buildings and animals from 18.',
    ruling: 'A feature lasts while a hold covers it, and new ground wipes it out.',
  },
  {
    id: 'L14',
    title: 'Keeping a hold',
    source:
      'It lasts while its holder concentrates: a step a second, Will-3 when injured, and no hold once stunned, asleep or unconscious.',
    ruling: 'The hold follows him and fills the ground that it gains. Ground that no hold covers is raw at once.',
  },
  {
    id: 'L15',
    title: 'Drift',
    source: 'An island drifts 1 yd a second.',
    ruling:
      'It carries everyone on it, and turns every 2d minutes. The GM may steer or pin it, and a holder may moor it to a landmark that it touches.',
    settings: [{ key: 'drift', label: 'Islands drift' }],
  },
  {
    id: 'L16',
    title: 'Anarchs',
    source: 'Raw Limbo never harms them. They claim as a free action, and hold even while senseless.',
    ruling:
      "One claim a second. Another's shaping does harm them. While senseless they resist contests, but their changes stand still.",
    settings: [{ key: 'ownShapingSpares', label: "An Anarch's own shaping spares him" }],
  },

  {
    id: 'L17',
    title: 'Tricks',
    source: 'Control of Limbo allows small tricks in a fight.',
    ruling:
      'Once a second, a holder may roll his score to give someone on his ground +1 or -1 on their next attack or defence, or -1 Move for a second. A trick does no damage.',
  },
  {
    id: 'L18',
    title: 'Features',
    ruling:
      'Buildings and walls block walking and sight. Trees, boulders, hedges, wells and fountains block walking. All of those give cover within a yard, and so does a forest to anyone in it. Forest, hills, marsh, snow and streams halve Move. A pond is water, and a bridge is dry. A line goes up as the front passes along it, and is lost whole when any of its ground is. Native animals wander, and vanish with their ground.',
    settings: [{ key: 'coverPenalty', label: 'The penalty to hit someone in cover', range: [0, 10] }],
  },
];

const TABLE: Rule[] = [
  {
    id: 'G1',
    title: 'What matters',
    ruling:
      "A skip stops when a player's creature comes into a harmful medium, is injured, loses FP, reaches a landmark or has its hold contested or ended; when a prompt opens; and at a planned event, a failed hand-over or the end of a camp.",
    settings: [{ key: 'pauseOnDanger', label: 'The same things pause a running clock' }],
  },
  {
    id: 'G2',
    title: 'Standing orders and watches',
    ruling:
      'With "claim when in danger" on, a creature that has not used its second claims when its area churns or harm is near, before the surroundings act. It waits for a fill that will come in time, and never starts a contest. On a friend\'s ground it takes a small refuge; on its own it reshapes a danger that it did not make. In camp, each watcher claims with consent before the last one sleeps, and a camp of eight hours is a night\'s sleep for all.',
    settings: [
      { key: 'warningSeconds', label: 'Seconds before harm that the order starts', range: [1, 20] },
      { key: 'refugeYd', label: "Yards of refuge on a friend's ground", range: [1, 100] },
      { key: 'handOverTries', label: 'Tries before a hand-over fails', range: [1, 100] },
      { key: 'promptSeconds', label: 'Game seconds that a prompt waits', range: [1, 600] },
    ],
  },
  {
    id: 'G3',
    title: 'Secrets and dice',
    ruling:
      "Hidden creatures are absent from players' views, logs and exports, and so are the dice of the GM's creatures. Players share one log. Real dice can be typed for claims, contests, tricks, concentration, major wounds and death; the table rolls the rest.",
    settings: [{ key: 'realDice', label: 'Players may type real dice' }],
  },
  {
    id: 'G4',
    title: 'Slaadi',
    ruling: "The sources give them no statistics, so the templates are this project's own samples.",
  },
  {
    id: 'G5',
    title: 'Storms and places',
    ruling:
      'Under a chaos storm each area rerolls every 10 s. Forced rerolls leave timers alone. Stabilised ground lies over raw areas, under pockets and shaping. A portal leads to another landmark, or out of Limbo, and ends a hold.',
  },
];

const LIMBO_SWITCH: Setting = { key: 'limbo', label: 'The Limbo rules are in use' };

export const RULEBOOK: { title: string; switch?: Setting; rules: Rule[] }[] = [
  { title: 'Limbo', switch: LIMBO_SWITCH, rules: LIMBO },
  { title: 'The table', rules: TABLE },
  { title: 'Base GURPS', rules: BASE },
];

export const SETTINGS: Setting[] = [
  LIMBO_SWITCH,
  ...[...LIMBO, ...TABLE, ...BASE].flatMap(({ settings = [] }) => settings),
];

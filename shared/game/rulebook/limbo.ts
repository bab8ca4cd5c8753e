import { LIMITS } from '../../core/limits.ts';
import { FEATURE_NAMES, FEATURES, TIER_SCORES } from '../../rules/limbo/terrain/features.ts';
import type { Rule } from './rule.ts';

export const LIMBO_RULES: Rule[] = [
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
      'The rest of the table. The medium acts as each second ends, and time in it adds up across visits. One that harms each second also harms, once, whoever entered and left it within the second. Its pace holds along the whole of a path, in turns too. The ground never harms. Coughing gives -3 DX and -1 IQ.',
  },
  {
    id: 'L4',
    title: 'Sight',
    ruling:
      "Vision penalties add up along the line, and apply to attacks. Players always know where each other's characters are. A player is shown raw Limbo, with its pockets, storms and islands, for some way beyond the shore of the ground that they stand on. Holds and stabilised ground that touch count as one. Around very wide ground, the map shows the part nearest its middle.",
    settings: [
      {
        key: 'sightYd',
        label: 'Yards of raw Limbo that a player is shown, beyond their shore or around them',
        range: [10, 110],
      },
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
    ruling:
      "A new hold ranks below all others, and starts as earth with air unless the claimant chooses. Where holds overlap, the higher one rules. Claiming again on one's own ground changes the radius with no roll.",
  },
  {
    id: 'L9',
    title: 'Contests',
    source: 'A claim on held ground is a Quick Contest.',
    ruling:
      'The winner ranks just above the loser and takes his own disc as it stands, and a hold that he wholly covers ends. The two islands become one, and part when their holds no longer touch.',
    settings: [
      { key: 'tieToHolder', label: 'A tie goes to the holder' },
      { key: 'retryPenalty', label: 'The penalty for each recent try not won', range: [0, 10] },
      { key: 'retrySeconds', label: 'Seconds that a try counts as recent', range: [1, 3600] },
    ],
  },
  {
    id: 'L19',
    title: 'Duels',
    ruling:
      'Where the table allows it, either side of a contest for ground may spend up to 3 FP beforehand, for +1 each, but never their last. A player’s holder is asked, for as long as a defender is, and then their standing order answers; in a collision it answers at once. Each friend within a hold may take a maneuver and an IQ roll to give +1 to its holder’s next contest.',
    settings: [{ key: 'duels', label: 'Contests for ground take FP and help' }],
  },
  {
    id: 'L10',
    title: 'Consent',
    ruling:
      "With the holder's consent, a claim is a plain roll and ends no hold. The haven consents to every player. A refusal lasts until the holder lifts it, and denies even a refuge. An Ask that gets no answer is no refusal.",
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
    ruling: `Ground and medium are separate layers. Claimed ground acts as raw until it is shaped. A player may take back their last feature, line or stroke until ${LIMITS.takeBackSeconds} s after it is finished, and a fill while it spreads and the hold stays put. What was there comes back at once, but not if that would harm someone else in sight.`,
  },
  {
    id: 'L13',
    title: 'Tiers',
    source:
      'Simple features at any IQ, natural ones from 9, simple buildings from 14, and great buildings and animals from 18.',
    ruling:
      'The tier goes by the control score. A feature lasts while a hold covers it, and new ground at its middle wipes it out, or of a line, the stretch that it covers. The eraser takes a solid one wherever it touches it. A solid one also gives way to another, or to a pond, that covers its middle.',
    rows: Object.entries(TIER_SCORES).map(
      ([tier, score]) =>
        `${score ? `From ${score}` : 'Anyone'}: ${FEATURE_NAMES.filter((name) => FEATURES[name].tier === Number(tier)).join(', ')}`,
    ),
  },
  {
    id: 'L14',
    title: 'Keeping a hold',
    source:
      'It lasts while its holder concentrates: a step a second, Will-3 when injured or defending, no other maneuver, and no hold once stunned, asleep or unconscious.',
    ruling:
      'The hold follows him and fills the ground that it gains, and an enlarged one fills from its old edge. Ground that no hold covers is raw at once.',
  },
  {
    id: 'L15',
    title: 'Drift',
    source: 'An island drifts 1 yd a second.',
    ruling:
      'It carries everyone on it, and turns every 2d minutes. Merged islands keep the older one’s heading. The GM may steer or pin it, and a holder may moor it to a landmark that it touches.',
    settings: [{ key: 'drift', label: 'Islands drift' }],
  },
  {
    id: 'L16',
    title: 'Anarchs',
    source: 'Raw Limbo never harms them. They claim as a free action, and hold even while senseless.',
    ruling:
      "One claim a second. The GM's pockets count as raw, but another's shaping does harm them. Death ends the hold. While senseless they resist contests, but their changes stand still.",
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
      'Buildings and walls block walking and sight. Trees, boulders, hedges, wells and fountains block walking. All of those give cover within a yard, against attacks from their side, and so does a forest to anyone in it. Lying in cover doubles it against shots. Forest, hills, marsh, snow and streams halve Move. A pond is water, and a bridge is dry. A line goes up as the front passes along it, and loses only the stretch whose ground is lost. Native animals wander, and vanish with their ground.',
    settings: [{ key: 'coverPenalty', label: 'The penalty to hit someone in cover', range: [0, 10] }],
  },
];

import { ADVANTAGES, FLUENCY, LORN_PRICES, SKILLS } from '../builder/catalogue.ts';
import { HINDRANCES, INITIATION } from '../../rules/lorn/tables.ts';
import type { Rule } from './rule.ts';

export const LORN_RULES: Rule[] = [
  {
    id: 'M1',
    title: 'Characters',
    source:
      'Lorn prices ST and HT below DX and IQ, for new characters only. HP go by ST and FP by HT. Languages have a scale of their own. One is native and free, and a second native one costs 6. Nobody reads a language better than they know its writing. Related languages may default to each other, for understanding only. There is no Physician or Surgery.',
    ruling:
      'Skills take 1, 2, 4 and 8 points, then 4 a level. A spell or a ritual is IQ/Hard, and a weapon DX/Average. Turn Undead costs 5 a level, and Literacy 10. Block above the usual costs 5 a level. Traits that are not listed here are not priced. An import is worth its file’s total, moved by the price of later changes, and keeps its own prerequisites. Under a budget a player also needs every prerequisite, and only the GM gives an advantage at level 0, Rare or Arcane spells, or a very strong attack.',
    rows: [
      `DX and IQ from 6 to 18: ${LORN_PRICES.mind.join(', ')}`,
      `ST and HT from 6 to 18: ${LORN_PRICES.body.join(', ')}`,
      `Languages: ${FLUENCY.map(({ level, points, means }) => `${level} for ${points} (${means})`).join(', ')}`,
      ...ADVANTAGES.map(
        ({ name, prices, further, about }) =>
          `${name}, ${prices.join('/')}${further ? ` and ${further} a level` : ''}: ${about}`,
      ),
      ...SKILLS.map(({ name, kind, about }) => `${name}, ${kind}: ${about}`),
    ],
  },
  {
    id: 'M2',
    title: 'Defences',
    source:
      'A retreat gives +3 to any defence against one melee attack, and to the contest of a grapple or slam. On his next turn the defender can step in to attack only with a Wild Swing. Dodge and Drop gives +3, against shots too, and leaves him prone, with any cover counting only against later shots. All-Out Defense may give +2 to one defence in place of a second defence.',
  },

  {
    id: 'M4',
    title: 'Acarian casting',
    source:
      'This is the magic of the Flan Acar, which few humans learn and none so well. It needs Magery, Acarian Runes at 12 to learn, and a loud voice and free gestures to cast. The cost is read at the effective skill: +2 at 10 or less, +1 at 11 or 12, -1 from 17 and -2 from 22. Injury taken while casting comes off the skill in place of shock, and the caster may take longer or give up. Damage dice are d4.',
    ruling:
      'A casting is one Concentrate a second and is rolled as the last one ends, or at once if it takes one second. It ends an ordinary hold, and maintaining does not. Success costs in full, failure 1, a critical failure in full with a roll on its table, and a critical success nothing. A missile is shot at the level of its spell, and other attacks are resisted by Will. Two spells that give the same thing do not add up. Someone senseless can maintain nothing. The source gives both -5 and -4 for silence, and its table’s -4 is used. Coughing, being grappled and having no air to speak with count by themselves, and the caster declares the other hindrances.',
    rows: [
      `Hindrances: ${Object.entries(HINDRANCES)
        .map(([name, amount]) => `${name} ${amount}`)
        .join(', ')}`,
    ],
  },
  {
    id: 'M5',
    title: 'Casting time',
    source: 'More time gives a better chance.',
    ruling: 'The source’s table is missing. Nothing takes under one second.',
    settings: [
      { key: 'quarterTime', label: 'The penalty for a quarter of the time', range: [0, 20] },
      { key: 'halfTime', label: 'The penalty for half the time', range: [0, 20] },
      { key: 'doubleTime', label: 'The bonus for twice the time', range: [0, 20] },
      { key: 'fourfoldTime', label: 'The bonus for four times the time', range: [0, 20] },
      { key: 'eightfoldTime', label: 'The bonus for eight times the time', range: [0, 20] },
    ],
  },
  {
    id: 'M6',
    title: 'The tally',
    source:
      'Casting and maintaining add to a tally, and each night takes some off. Adding to it above the threshold calls for a Calamity roll: 3d, +1 for each full 5 over, and -5 if maintaining. Common spells are easy to find, Rare ones hard, and Arcane ones all but lost. That says how well known a spell is, not how strong, and many are classed wrongly.',
    ruling:
      'A night is eight hours of sleep or camp, or else a day without one. The minus signs under Safer Threshold are read as slips. The spells and both tables are this project’s own, and the GM can rewrite them.',
    settings: [
      { key: 'threshold', label: 'The threshold', range: [0, 1000] },
      { key: 'recovery', label: 'What a night takes off the tally', range: [0, 1000] },
    ],
  },
  {
    id: 'M7',
    title: 'Wounds and iron',
    source:
      'A mage who is wounded while casting or maintaining rolls HT, +3 with High Pain Threshold. On a failure the casting is ruined and nothing can be maintained further. On a failure by 5 the casting fails critically, maintained spells end, and iron stuns. Iron is painful to all who use this magic, and iron that pierces such a mage adds pain equal to the wound, at least 3. Once it is out, an HT roll each second eases one point.',
    ruling:
      'With iron that pierces, the HT roll is at minus the wound. A wounded druid rolls for his ritual in the same way, but iron is nothing to him. Pain counts toward reeling and passing out, and never toward death. An iron missile stays in until someone takes a maneuver to pull it out.',
  },
  {
    id: 'M8',
    title: 'Places',
    source:
      'Rituals are at +1 in the north and -2 in the south, and spells at +1 in the south. Single places can have more or less mana than that. Ley lines cross the land, and old Acarian strongholds and many cities stand where they meet. Every place has its lesser spirits, and holy places favour rituals.',
    ruling:
      'A maneuver and a roll against Acarian Lore draw on a ley line, which takes 1 off the cost of the next spell, or 2 at a crossing, if that is begun soon. A holy place gives rituals +1, and takes 1 off their cost. The GM may give any painted place a mana modifier of its own, which adds to all magic there. Places stay put while islands drift, and a casting counts as being where it began.',
    settings: [
      { key: 'northPenalty', label: 'The penalty to spells in the north', range: [0, 10] },
      { key: 'leyYd', label: 'Yards from which a ley line can be drawn on', range: [1, 1000] },
      { key: 'leySeconds', label: 'Seconds in which a spell must be begun to use what was drawn', range: [1, 3600] },
    ],
  },
  {
    id: 'M9',
    title: 'Druids',
    source:
      'Druids’ magic follows GURPS Voodoo. Initiation is inborn, and druids seek out children who have it. Armour does not hinder them, and they cannot use emmilstones. Healing is only ever a ritual, and starts with a minute of Diagnosis. If that fails the ritual is at -3, and any failure is critical.',
    ruling:
      'A ritual is a skill roll after its listed time, and costs FP. Someone with no Initiation is at -5. Sensing spirits shows hidden holy places, and the way to undead that cannot be seen. A commanded spirit follows the druid and fights for him. The other gifts are for the GM to judge.',
    rows: INITIATION.map(({ gives }, level) => `Initiation ${level}: ${gives}`),
    settings: [{ key: 'senseYd', label: 'Yards within which spirits are sensed', range: [1, 1000] }],
  },
  {
    id: 'M10',
    title: 'Items',
    source:
      'An emmilstone, a rare gem of marbled blue, is the only known powerstone, though the Flan Acar are said to have alloyed it with silver. A talisman, made of something that suits its spells, adds skill or cuts cost. An Acarian robe gives PD or DR until it is badly damaged, and the silks of the Flan Acar are said not to tear.',
    ruling:
      'One stone pays for a casting as far as it can, and regains 1 a night. Of several talismans, the best bonus and the best saving count. Neither a stone nor a talisman lowers the cost of maintaining. Only the newest robe counts. PD adds to every active defence. A robe fails once blows and harmful substances have done injury through it equal to its wearer’s HP.',
  },
  {
    id: 'M11',
    title: 'Invisibility',
    source: 'It only bends the light, and leaves a shimmer.',
    ruling: 'Each second, anyone near rolls Vision to notice. Until then the subject is absent from their view.',
    settings: [
      { key: 'shimmerYd', label: 'Yards within which a shimmer can be noticed', range: [1, 300] },
      { key: 'shimmerPenalty', label: 'The penalty to notice a shimmer, and to attack it', range: [0, 20] },
      { key: 'stillPenalty', label: 'The penalty to notice one that keeps still', range: [0, 20] },
    ],
  },
];

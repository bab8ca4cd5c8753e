import { UNDEAD_TYPES } from '../../gurps/sheet/sheet.ts';
import { describeRow, EQUIVALENTS, ROW_NAMES, ROWS } from '../../rules/turning/tables.ts';
import type { Rule } from './rule.ts';

export const TURNING_RULES: Rule[] = [
  {
    id: 'T1',
    title: 'Turning',
    source:
      'A priest presents a holy symbol, prays, and rolls IQ plus levels of Turn Undead against a figure for each type of undead.',
    rows: [UNDEAD_TYPES.map((type) => `${type} ${EQUIVALENTS[type] ?? 'its IQ'}`).join(', ')],
    ruling:
      'It is a maneuver. It reaches the undead in range that are not hidden, whose presence the priest feels even through murk. A priest gets one try against each for as long as a turning lasts. A dracolich resists with the IQ on its sheet.',
    settings: [
      { key: 'turningYd', label: 'Yards that a turning reaches', range: [1, 100] },
      { key: 'turningSeconds', label: 'Seconds that a turning lasts', range: [1, 3600] },
    ],
  },
  {
    id: 'T2',
    title: 'The result',
    source: 'The difference of the two margins picks a row.',
    rows: ROW_NAMES.map((row) => `${row}: ${describeRow(ROWS[row])}`),
    ruling:
      'The priest rolls once, and then each type, weakest first. Below 0 nothing happens, and above 30 is the last row, which keeps the choice of 3d from the row before it.',
  },
  {
    id: 'T3',
    title: 'Disintegration',
    ruling:
      'It is rolled once, on the best row reached, and takes only undead whose own row could destroy them. The priest chooses the dice beforehand and the victims afterwards. The usual choices are the dice that destroy most on average, and the weakest and then the nearest.',
  },
  {
    id: 'T4',
    title: 'The turned',
    source: 'They approach at a penalty, hang back, leave or flee. Cornering them breaks the turning.',
    ruling:
      'They act by themselves, and keep to safe ground. One that is held or cannot walk is not cornered. A priest’s death frees them. To leave is to get twice the range away. The penalty counts in full against attacks, and by half against Parry and Block.',
    settings: [
      { key: 'followYd', label: 'Yards at which they follow', range: [1, 50] },
      { key: 'cornerYd', label: 'Yards at which a priest corners one with no way out', range: [1, 20] },
    ],
  },
  {
    id: 'T5',
    title: 'Criticals',
    source:
      "Only a 3 or an 18 is critical. The priest's 3 destroys 1d undead of up to 18, or 3d of up to 15. The undead's 3 makes them proof against that god's priests, and +4 to attack. Their 18 takes 5 off their figure and does 2d damage. The priest's 18 rolls 1d: on 1 he faints for 1d minutes and gains a mild phobia; on 2 or 5 they attack at +4; on 3 or 4 at +2; on 6 he flees for 1d minutes and gains a severe phobia.",
    ruling:
      "The priest's 3 replaces the row's disintegration, and takes any undead in range that is not proof. His 18 turns nothing. The undead's 18 lasts, but does not change this difference. Bonuses to attack do not add up. A phobia hinders attacks on that type, and a severe one twice as much.",
    settings: [{ key: 'phobiaPenalty', label: 'The penalty of a mild phobia', range: [0, 10] }],
  },
  {
    id: 'T6',
    title: 'Damage',
    ruling: 'Each 2d is rolled once, after disintegration, for all the survivors that it applies to. It ignores DR.',
  },
  {
    id: 'T7',
    title: 'Control',
    source: 'The same figures serve for controlling undead.',
    ruling:
      'A priest may control instead of turning. Those that would be disintegrated follow, stay or attack at his word until the turning ends.',
  },
];

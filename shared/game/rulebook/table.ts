import type { Rule } from './rule.ts';

export const TABLE_RULES: Rule[] = [
  {
    id: 'G1',
    title: 'What matters',
    ruling:
      "A skip stops when a player's creature comes into a harmful medium, is injured, loses FP, passes out, is left behind by its island, reaches a landmark or has its hold contested or ended; when a prompt opens; and at a planned event, a failed hand-over or the end of a camp.",
    settings: [{ key: 'pauseOnDanger', label: 'The same things pause a running clock' }],
  },
  {
    id: 'G2',
    title: 'Standing orders and watches',
    ruling:
      'With "claim when in danger" on, a creature that has not used its second claims when its area churns or harm is near, before the surroundings act. It waits for a fill that will come in time, and never starts a contest. A hidden creature does nothing by itself. On a friend\'s ground it takes a small refuge; on its own it reshapes a danger that it did not make. A creature that fights by its orders goes for foes in sight within 30 yd, but never over unsafe ground, and never while it concentrates on a hold. The party and its friends go for those who are looking for a fight; anyone else goes for the party, and for friends who fight. Those who close on one creature, or follow it, stand a yard apart. It holds its next blow while a foe who rolls real dice is still dealing with the last. Making camp halts the party, and moors a drifting island to any landmark that it touches. In camp, each watcher claims with consent before the last one sleeps, and a camp of eight hours is a night\'s sleep for all.',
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
      "Hidden creatures are absent from players' views, logs and exports, and so are the dice of the GM's creatures. Players share one log. Real dice can be typed for whatever a creature does, and for its rolls against wounds. The table rolls harm from the surroundings, collisions and standing claims, and on the clock the rolls that a body makes each second.",
    settings: [{ key: 'realDice', label: 'Players may type real dice' }],
  },
  {
    id: 'G4',
    title: 'Sample creatures',
    ruling: "The sources give slaadi and undead no statistics, so the templates are this project's own samples.",
  },
  {
    id: 'G5',
    title: 'Storms and places',
    ruling:
      'Under a chaos storm each area rerolls every 10 s. Forced rerolls leave timers alone. Stabilised ground lies over raw areas, under pockets and shaping. A portal leads to another landmark, or out of Limbo, and ends a hold.',
  },
  {
    id: 'G6',
    title: 'Walk-in characters',
    ruling:
      'Players may make and change their own characters, and the log says so. The GM can hold them to a budget, priced as in M1. A sheet over the budget may change if it gets no dearer.',
    settings: [
      { key: 'pointBudget', label: 'Points for a player’s own character, or 0 for no limit', range: [0, 2000] },
    ],
  },
];
